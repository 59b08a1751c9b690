import pLimit from 'p-limit';
import { afterAll, expect } from 'vitest';
import type { Findings } from '../../../src/base/problems/problem.js';
import { checkLocally } from '../../../src/cli/validate/local-check.js';
import { type DryRun, dryRun } from '../../../src/offline/dry-run.js';
import { loadManifests } from '../../../src/offline/manifests/load.js';
import { flow, logging, manifest, yaml } from '../../cli/run-cli.js';
import { fluentdInstall } from '../../support/fluentd-install.js';
import type { LogRecord, LogSource, PodIdentity } from '../../support/log-source.js';
import type { Aggregator, AggregatorOptions } from '../host/aggregator.js';
import { aggregatorForFile } from '../host/fixtures.js';
import { Servers } from './servers/servers.js';

/** A namespace with one Flow, one Output and one Secret. */
interface Tenant {
  readonly output: object;
  readonly secret?: Readonly<Record<string, string>>;
  readonly filters?: readonly object[];
  readonly pod?: Partial<PodIdentity>;
  /** The reasons of the warnings that it should get. */
  readonly warnings?: readonly string[];
}

/** Only one install has every plugin's gem. */
export const lacksGems = fluentdInstall().version !== '1.19';

export const password = String.raw`p"a'ss #word #{1+1} \n\ </match> ${'${tag}'} %41+@:/é`;
export const message = 'a "quoted" line \\ with é and 🚢';

export const valueFrom = (key: string): object => ({ valueFrom: { secretKeyRef: { name: 'login', key } } });
export const mountFrom = (key: string): object => ({ mountFrom: { secretKeyRef: { name: 'login', key } } });

export const buffer = {
  flush_mode: 'immediate',
  flush_thread_interval: '0.1',
  flush_thread_burst_interval: '0.01',
  retry_type: 'periodic',
  retry_wait: '0.5',
};

function manifestsOf(namespace: string, { output, secret, filters }: Tenant): object[] {
  return [
    { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login', namespace }, stringData: secret },
    manifest('Output', `${namespace}/sink`, output),
    flow(`${namespace}/logs`, { filters }),
  ];
}

/** Takes tenants' manifests through the plan and the checker into a running aggregator. */
export class Delivery {
  readonly servers = new Servers();
  readonly #inTurn = pLimit(1);
  readonly #waiting = new Map<string, Tenant>();
  readonly #findings = new Map<string, Findings>();

  constructor(readonly host: Aggregator) {}

  /** Tenants that wait together share a run of the checker. */
  async apply(namespace: string, tenant: Tenant): Promise<LogSource> {
    this.#waiting.set(namespace, tenant);
    await this.#inTurn(() => this.#deployWaiting());
    const warnings = (tenant.warnings ?? []).map((reason) => ({ reason }));
    expect(this.#findings.get(namespace)).toMatchObject({ problems: [], warnings });
    return this.host.source(namespace, tenant.pod);
  }

  /** Returns what the operator would say of each resource. */
  async deploy(manifests: string, under = logging()): Promise<DryRun['resources']> {
    const text = `${yaml(under)}---\n${manifests}`;
    const { snapshot, errors } = loadManifests(
      { sources: [{ file: 'tenants.yaml', text, discovered: false }], errors: [] },
      { namespace: 'default', partial: false },
    );
    expect(errors).toEqual([]);

    const checks = dryRun(snapshot).loggings.flatMap((each) => each.checks());
    const install = { ...fluentdInstall(), env: { ...fluentdInstall().env, ...this.host.options.env } };
    const { resources, loggings } = dryRun(snapshot, await checkLocally(install, checks, 1));
    for (const { files } of checks) this.host.files = { ...this.host.files, ...files };
    await this.host.deploy(...loggings.flatMap(({ pipelines }) => pipelines));
    return resources;
  }

  /** Waits until a destination has `count` entries. */
  arrived<T = LogRecord>(
    count: number,
    read: () => readonly T[] | Promise<readonly T[]>,
  ): Promise<readonly T[]> {
    return this.host.until(`${count} entries at the destination`, async () => {
      const entries = await read();
      if (entries.length < count) throw new Error(`it has ${entries.length}\n${this.servers.lastLines()}`);
      return entries;
    });
  }

  /** Waits until the namespace's Output is reported as failing for this cause. */
  async failsWith(namespace: string, cause: RegExp): Promise<void> {
    await this.host.flowWhere(`flow:${namespace}:logs`, ({ outputs }) =>
      Object.values(outputs).some(({ state, message: text = '' }) => state === 'failing' && cause.test(text)),
    );
  }

  async #deployWaiting(): Promise<void> {
    const tenants = [...this.#waiting];
    this.#waiting.clear();
    if (tenants.length === 0) return;
    const resources = await this.deploy(
      yaml(...tenants.flatMap(([namespace, tenant]) => manifestsOf(namespace, tenant))),
    );
    for (const [namespace] of tenants) {
      const own = resources.filter(({ source }) => source.namespace === namespace);
      this.#findings.set(namespace, {
        problems: own.flatMap(({ problems }) => problems),
        warnings: own.flatMap(({ warnings }) => warnings),
      });
    }
  }
}

/** One aggregator for all tests of a file, which keep apart by namespace. */
export async function deliveryForFile(options: AggregatorOptions = {}): Promise<Delivery> {
  const delivery = new Delivery(await aggregatorForFile(options));
  afterAll(() => delivery.servers.stop());
  return delivery;
}

/** What `LogSource.send(count, { message })` sends first. */
export function numbered(count: number): LogRecord[] {
  return Array.from({ length: count }, (_, index) => ({ seq: index + 1, message }));
}
