import { EventEmitter, on } from 'node:events';
import pLimit from 'p-limit';
import type { Json } from '../../test/support/cluster/kube.js';
import { conditionOf, type LoggingObject } from '../../test/support/cluster/resource.js';
import { stamp } from '../../test/support/cluster/specs.js';
import { type Stack, stackLabel } from '../../test/support/cluster/stack.js';
import { Tenant } from '../../test/support/cluster/tenant.js';
import { waitFor } from '../../test/support/wait-for.js';
import type { Figure, Figures } from '../figures.js';
import type { Options } from '../options.js';

export function isLive({ metadata, status }: LoggingObject): boolean {
  const ready = status && conditionOf(status, 'Ready');
  return ready?.status === 'True' && ready.observedGeneration === metadata.generation;
}

export async function inParallel<T>(items: Iterable<T>, work: (item: T) => Promise<unknown>): Promise<void> {
  const limit = pLimit(16);
  await Promise.all([...items].map((item) => limit(work, item)));
}

/** A Logging and its tenants. Each has one Flow and one Output, and no two have a piece in common. */
export class Estate {
  readonly tenants: Tenant[] = [];
  readonly #live = new Set<string>();
  readonly #flows = new EventEmitter();
  #turn = 0;

  constructor(
    readonly stack: Stack,
    readonly options: Options,
    readonly figures: Figures,
  ) {}

  get operatorPid(): number {
    return this.stack.operator.pid ?? NaN;
  }

  note(figure: Omit<Figure, 'tenants'>): void {
    this.figures.add({ tenants: this.tenants.length, ...figure });
  }

  /** The first tenant never edits. */
  get neighbour(): Tenant {
    return this.#tenantAt(0);
  }

  nextEditor(): Tenant {
    return this.#tenantAt(1 + (this.#turn++ % (this.tenants.length - 1)));
  }

  /** Polling would add its interval to every time, and its load to the API server. */
  async follow(): Promise<void> {
    await this.stack.kube.watch<LoggingObject>({ kind: 'Flow' }, (flow) => {
      const key = `${flow.metadata.namespace}/${flow.metadata.name}`;
      if (isLive(flow)) this.#live.add(key);
      else this.#live.delete(key);
      this.#flows.emit(key, flow);
    });
  }

  /** Applies the tenant's Flow, and returns the moment at which its new version passed `test`. */
  async edit(tenant: Tenant, spec: Json, test: (flow: LoggingObject) => boolean): Promise<number> {
    const versions = on(this.#flows, `${tenant.namespace}/app`, { signal: AbortSignal.timeout(300_000) });
    const { generation } = (await tenant.flow().apply({ localOutputRefs: ['sink'], ...spec })).metadata;
    for await (const [flow] of versions as AsyncIterable<[LoggingObject]>) {
      if (flow.status?.observedGeneration === generation && test(flow)) break;
    }
    return performance.now();
  }

  /** They have no Flow yet, and do not count. */
  async makeNamespaces(labels: readonly string[]): Promise<Tenant[]> {
    const { kube, name } = this.stack;
    const made = labels.map((label) => new Tenant(this.stack, `${name}-${label}`));
    await inParallel(made, ({ namespace }) =>
      kube.create({ kind: 'Namespace' }, { metadata: { name: namespace, labels: { [stackLabel]: name } } }),
    );
    return made;
  }

  nextNamespaces(count: number): Promise<Tenant[]> {
    return this.makeNamespaces(
      Array.from({ length: count }, (_, index) => String(this.tenants.length + index)),
    );
  }

  createOutput(tenant: Tenant): Promise<unknown> {
    return this.#create('Output', tenant, 'sink', tenant.outputTo());
  }

  createFlow(tenant: Tenant, name = 'app'): Promise<unknown> {
    return this.#create('Flow', tenant, name, {
      filters: [stamp(`${tenant.namespace}/${name}`)],
      localOutputRefs: ['sink'],
    });
  }

  async moveIn(newcomers: readonly Tenant[]): Promise<void> {
    const applying = inParallel(newcomers, (tenant) =>
      this.createOutput(tenant).then(() => this.createFlow(tenant)),
    );
    await Promise.all([applying, this.untilLive(newcomers.map(({ namespace }) => `${namespace}/app`))]);
    this.tenants.push(...newcomers);
  }

  async untilLive(flows: readonly string[]): Promise<void> {
    const live = (): number => flows.filter((key) => this.#live.has(key)).length;
    const progress = setInterval(() => console.log(`  ${live()} of ${flows.length} Flows are live`), 20_000);
    await waitFor('every Flow to go live', () => live() === flows.length, {
      timeoutMs: 3_600_000,
      intervalMs: 250,
    }).finally(() => clearInterval(progress));
  }

  /** Until the operator has written nothing for some seconds: the trials of new Outputs change their status. */
  async untilAtRest(): Promise<void> {
    let before = '';
    const unchanged = async (): Promise<boolean> =>
      before === (before = JSON.stringify(await this.stack.operator.writes()));
    await waitFor('the operator to come to rest', unchanged, { timeoutMs: 1_800_000, intervalMs: 3000 });
  }

  #create(kind: 'Flow' | 'Output', { namespace }: Tenant, name: string, spec: Json): Promise<unknown> {
    return this.stack.kube.create(
      { kind, namespace },
      { metadata: { name }, spec: { loggingRef: this.stack.name, ...spec } },
    );
  }

  #tenantAt(index: number): Tenant {
    const tenant = this.tenants[index];
    if (!tenant) throw new Error(`There is no tenant ${index}.`);
    return tenant;
  }
}
