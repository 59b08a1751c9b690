import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { megabytes } from '../../bench/processes.js';
import { leaseName } from '../../src/core/takeover/kube-logging.js';
import {
  expectBlameless,
  expectEditDelivers,
  expectEditGoesLive,
  expectNamed,
} from '../support/cluster/assertions.js';
import { buildOperator, removeBuild } from '../support/cluster/build.js';
import { FaultProxy } from '../support/cluster/fault-proxy.js';
import { applyOdd, followProbes } from '../support/cluster/odd-tenant.js';
import { operatorAccount } from '../support/cluster/operator-role.js';
import { apiPace, type LoggingObject, type Status } from '../support/cluster/resource.js';
import { secretRef, stamp } from '../support/cluster/specs.js';
import { Stack, uniqueName } from '../support/cluster/stack.js';
import type { Tenant } from '../support/cluster/tenant.js';
import { explainFailures, testEnvironment } from '../support/cluster/use-stack.js';
import { mustRun } from '../support/command.js';
import { freePort } from '../support/free-port.js';
import { isLongRun } from '../support/long.js';
import { hardNamespaces, type OddNamespace, oddNamespace } from '../support/odd-specs.js';
import { waitFor } from '../support/wait-for.js';

const { kube } = testEnvironment();
const build = await buildOperator();
const folder = mkdtempSync(join(build, 'limits-'));
const proxy = new FaultProxy(kube);
const webhookPort = await freePort();
const token = 'the-token-of-the-webhook';
const stack = new Stack(
  { kube, build },
  uniqueName('limits'),
  {},
  {
    kubeconfig: join(folder, 'kubeconfig'),
    flags: [
      '--enable-leader-election',
      `--webhook-addr=127.0.0.1:${webhookPort}`,
      `--webhook-cert-dir=${folder}`,
    ],
  },
);
let neighbour: Tenant;
let edits = 0;
explainFailures(() => [stack]);

/** Two bugs that no test has found: this build has them in the code that reads a Flow's filters. */
function injectBugs(): void {
  const parts = join(build, 'dist/parts');
  const start = 'function compileFilters(filters, path, context, known) {';
  const bugs = `if (JSON.stringify(filters).includes('THROW')) null.field; while (JSON.stringify(filters).includes('SPIN'));`;
  const file = readdirSync(parts)
    .map((name) => join(parts, name))
    .find((each) => readFileSync(each, 'utf8').includes(start));
  writeFileSync(file!, readFileSync(file!, 'utf8').replace(start, start + bugs));
}

beforeAll(async () => {
  injectBugs();
  await proxy.start();
  const openssl =
    'openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=webhook -addext subjectAltName=IP:127.0.0.1';
  await mustRun([...openssl.split(' '), '-keyout', join(folder, 'tls.key'), '-out', join(folder, 'tls.crt')]);
  writeFileSync(join(folder, 'token'), token);
  const config = {
    clusters: [{ name: 'test', cluster: { server: proxy.url, 'insecure-skip-tls-verify': true } }],
    users: [{ name: 'test', user: { token: await kube.token(operatorAccount, operatorAccount) } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test', namespace: operatorAccount } }],
    'current-context': 'test',
  };
  writeFileSync(join(folder, 'kubeconfig'), JSON.stringify(config));
  await stack.start();
  neighbour = await (await stack.tenant('good')).deploy();
});

afterAll(async () => {
  await stack.remove();
  proxy.stop();
  removeBuild(build);
});

async function restart(meanwhile?: () => Promise<unknown>): Promise<void> {
  await stack.operator.stop('SIGTERM');
  await meanwhile?.();
  await stack.operator.start();
}

async function oddTenant(): Promise<Tenant> {
  const tenant = await (await stack.tenant(`odd-${++edits}`)).deploy();
  onTestFinished(async () => {
    const { namespace } = tenant;
    await kube.delete({ kind: 'Namespace', name: namespace });
    const isGone = async () =>
      (await kube.isEmpty({ kind: 'Flow', namespace })) &&
      (await kube.isEmpty({ kind: 'Output', namespace }));
    await waitFor('the odd resources to go', isGone, { timeoutMs: 230_000, intervalMs: 1000 });
  }, 240_000);
  return tenant;
}

/** A neighbour's edit goes live after `harm`, the probes answer, the Lease is kept, and the operator stays small. */
async function expectContained(harm: () => Promise<unknown>): Promise<void> {
  const lease = async (): Promise<unknown> => {
    const { spec } = await kube.get<{ spec: { acquireTime: string } }>({
      kind: 'Lease',
      namespace: operatorAccount,
      name: leaseName,
    });
    return spec.acquireTime;
  };
  const pid = stack.operator.pid!;
  // Resets the peak to what is resident now.
  writeFileSync(`/proc/${pid}/clear_refs`, '5');
  const [term, before] = [await lease(), megabytes(pid)];
  const stopProbes = followProbes((path) => stack.operator.probe(path));
  await harm();
  await expectEditGoesLive(neighbour, `v${++edits}`);
  await stopProbes();
  expect(await lease()).toBe(term);
  expect(megabytes(pid, 'VmHWM') - before).toBeLessThan(100);
  expect(await stack.logging.problems()).toEqual([]);
}

function problemsIn({ namespace }: Tenant, expected: number): Promise<string[]> {
  const probe = async (): Promise<string[] | undefined> => {
    const lists = await Promise.all(
      (['Flow', 'Output'] as const).map((kind) => kube.list<LoggingObject>({ kind, namespace })),
    );
    const stated = lists.flat().filter(({ status }) => status && status.observedGeneration !== -1);
    return stated.length >= expected ? stated.flatMap(({ status }) => status?.problems ?? []) : undefined;
  };
  return waitFor('statuses', probe, { timeoutMs: 400_000, intervalMs: 5000 });
}

const hardCases = Object.entries(hardNamespaces).slice(0, isLongRun ? undefined : 2);

test.each(hardCases)(
  '%s harms no neighbour, and is told its limit',
  { timeout: 600_000 },
  async (_, make) => {
    const [tenant, odd] = [await oddTenant(), make()];
    await expectContained(() => applyOdd(stack, tenant, odd));
    const problems = await problemsIn(tenant, Math.ceil(odd.resources.length * 0.9) + 2);
    expect(problems.length > 0).toBe(odd.limit !== undefined);
    expect(problems.filter((problem) => !odd.limit?.test(problem))).toEqual([]);
    expect(await tenant.roundTrip()).toMatchObject({ version: 'v1' });
  },
);

test.runIf(isLongRun).each([3, 11, 47])(
  'the odd namespace of seed %d harms no neighbour',
  { timeout: 600_000 },
  async (seed) => {
    const tenant = await oddTenant();
    await expectContained(() => applyOdd(stack, tenant, oddNamespace(seed, 3 * 2 ** 20)));
  },
);

/** As the API server asks it for a dry run. */
async function review(
  { namespace }: Tenant,
  { kind, name, spec }: OddNamespace['resources'][number],
): Promise<string[]> {
  const object = { kind, metadata: { namespace, name }, spec: { loggingRef: stack.name, ...spec } };
  const options = {
    method: 'POST',
    ca: readFileSync(join(folder, 'tls.crt')),
    headers: { 'content-type': 'application/json' },
  };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(`https://127.0.0.1:${webhookPort}/review/${token}`, options, resolve)
      .on('error', reject)
      .end(
        JSON.stringify({
          request: { uid: '1', object, userInfo: { username: 'admin', groups: ['system:masters'] } },
        }),
      );
  });
  return JSON.parse(await text(response)).response.warnings;
}

test('dry runs past a limit harm no neighbour, and are told the limit', async () => {
  const tenant = await oddTenant();
  const [secretBomb, filters] = hardCases.map(([, make]) => make());
  await tenant.applySecret('large', { key: secretBomb!.secrets['large']! });
  await expectContained(async () => {
    expect(await review(tenant, secretBomb!.resources[0]!)).toEqual([
      expect.stringContaining('past the size limit of 256 KiB'),
    ]);
    const answers = await Promise.all(
      Array.from({ length: 40 }, () => review(tenant, filters!.resources[0]!)),
    );
    expect(new Set(answers.flat())).toEqual(new Set([expect.stringContaining('past the limit of 1000')]));
  });
});

test('a bug that throws, and one that never returns, stay with their tenant', async () => {
  const tenant = await oddTenant();
  await expectContained(async () => {
    await tenant.applyFlow('THROW');
    await expectNamed(stack, tenant.flow(), 'InternalError', /an error of its own on Flow "app"/);
    await tenant.applyFlow('SPIN');
    await tenant.flow().untilProblem(/passed its time limit on Flow "app"/);
  });
  expect(await tenant.roundTrip()).toMatchObject({ version: 'v1' });
  expect(stack.operator.log).toMatch(/"error":"TypeError","stack":"[^"]*compileFilters/);
  await tenant.applyFlow('v2');
  await tenant.flow().untilReady();
});

test("objects that a tenant labels as the operator's do not fill it", async () => {
  const { namespace } = await oddTenant();
  const metadata = {
    labels: { 'logging.banzaicloud.io/operator': 'bulkhead' },
    annotations: { filler: 'x'.repeat(250_000) },
  };
  await expectContained(async () => {
    for (let index = 0; index < (isLongRun ? 500 : 4); index++)
      await kube.create(
        { kind: index % 2 === 0 ? 'Secret' : 'ConfigMap', namespace },
        { metadata: { name: `n${index}`, ...metadata } },
      );
  });
});

test('after a restart, deletions and edits do not wait for a Secret that cannot be read', async () => {
  const tenant = await oddTenant();
  await tenant.applySecret('login', { password: 'made-up-password' });
  await tenant.output().apply(
    tenant.outputTo('sink', {
      auth: { username: { value: 'a' }, password: secretRef('login', 'password') },
    }),
  );
  await tenant.flow('doomed').apply({
    filters: [stamp('doomed')],
    localOutputRefs: ['sink'],
    match: [{ select: { hosts: ['none'] } }],
  });
  await tenant.output().untilReady();
  await tenant.flow('doomed').untilReady();
  const isDeployed = async (name: string) =>
    (await stack.aggregator.pipelines()).some(({ id }) => id === `flow:${tenant.namespace}:${name}`);
  onTestFinished(() => void (proxy.fault = () => undefined));

  proxy.fault = ({ url }) => (url.endsWith('/secrets/login') ? { status: 403 } : undefined);
  await restart(() => tenant.flow('doomed').delete());
  await waitFor('the deleted Flow to go', async () => !(await isDeployed('doomed')), apiPace);
  await expectEditGoesLive(neighbour, `v${++edits}`);
  await tenant.output().untilProblem(/Secret "login" cannot be read/);
  expect(await tenant.roundTrip()).toMatchObject({ version: 'v1' });

  proxy.fault = () => undefined;
  await tenant.output().untilReady();
  await tenant.flow().untilReady();
});

test('specs that the cache has no room for are fetched, also after a restart', async () => {
  const tenant = await oddTenant();
  const names = Array.from({ length: 30 }, (_, index) => `large-${index}`);
  for (const name of names)
    await tenant.output(name).apply(tenant.outputTo(name, { headers: { filler: 'x'.repeat(200_000) } }));
  await restart();
  await tenant.applyFlow('v2', { localOutputRefs: ['large-9'] });
  await tenant.flow().untilReady();
  await expectBlameless(...names.map((name) => tenant.output(name)));
  expect(JSON.stringify(await stack.aggregator.pipelines())).toContain(`${tenant.path('large-9')}\\n`);
});

test.runIf(isLongRun)(
  'a namespace with too many objects runs on through a restart, is told, and recovers',
  { timeout: 600_000 },
  async () => {
    const tenant = await oddTenant();
    const { namespace } = tenant;
    // They come first in a list. With its own Flow, the namespace is two past the limit.
    const names = Array.from({ length: 5001 }, (_, index) => `a-${index}`);
    const warning = /past its limit of 5000 Flows/;
    const isWarned = ({ warnings = [] }: Status): boolean => warnings.some((each) => warning.test(each));
    const deployed = async () =>
      (await stack.aggregator.pipelines()).filter(({ id }) => id.startsWith(`flow:${namespace}:`));
    const resources = names.map((name) => ({ kind: 'Flow', name, spec: { loggingRef: 'nobody' } }) as const);
    await expectContained(() => applyOdd(stack, tenant, { description: '', resources, secrets: {} }));
    await tenant.flow().until('the warning', isWarned);
    await tenant.flow('late').apply({ localOutputRefs: ['sink'], match: [{ select: { hosts: ['none'] } }] });
    const before = await deployed();

    await restart();
    await expectEditGoesLive(neighbour, `v${++edits}`);
    expect(await deployed()).toEqual(before);
    expect(await tenant.roundTrip()).toMatchObject({ version: 'v1' });
    await expectEditDelivers(tenant, 'v2');
    for (const resource of [tenant.flow(), tenant.output()]) {
      expect(await resource.problems()).toEqual([]);
      expect((await resource.warningEvents()).filter(({ reason }) => reason !== 'TooMany')).toEqual([]);
    }
    await tenant.flow().untilEvent('TooMany');
    expect(await tenant.flow('late').status()).toEqual({ observedGeneration: -1 });

    for (const name of names.slice(0, 3)) await tenant.flow(name).delete();
    await tenant.flow('late').untilReady();
    await tenant.flow().until('the warning to go', (status) => !isWarned(status));
  },
);

test('Secrets of a later format are left alone and named, and changes go on beside them', async () => {
  const used = new Set(
    (await stack.aggregator.shards())
      .filter(({ data }) => Object.values(data ?? {})[0]!.length > 200)
      .map(({ metadata }) => metadata.name),
  );
  const empty = (await stack.aggregator.shards())
    .map(({ metadata }) => metadata.name)
    .filter((name) => !used.has(name));
  const later = gzipSync(JSON.stringify({ version: 2, what: 'unknown' })).toString('base64');
  const keys = new Map([
    ...empty.slice(1).map((name) => [name, 'shard.json.gz'] as const),
    [`${stack.aggregator.name}-verdicts`, 'verdicts.json.gz'],
    [`${stack.aggregator.name}-settings`, 'settings.json.gz'],
  ]);
  const address = (name: string) => ({ kind: 'Secret', namespace: stack.name, name }) as const;
  await restart(async () => {
    for (const [name, key] of keys) await kube.patch(address(name), { data: { [key]: later } });
  });
  const { problems = [] } = await stack.logging.untilProblem(/is in a format of a later Bulkhead/);
  expect([...keys.keys()].filter((name) => !problems.some((problem) => problem.includes(name)))).toEqual([]);
  await expectEditGoesLive(neighbour, `v${++edits}`);
  await (await stack.tenant('late')).deploy();
  for (const [name, key] of keys)
    expect((await kube.get<{ data: Record<string, string> }>(address(name))).data[key]).toBe(later);

  for (const name of keys.keys()) await kube.delete(address(name));
  await stack.logging.untilReady();
});
