/** One release, from its install to its second: the tests are the steps of that story, in order. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { bulkhead, type Run } from '../cli/run-cli.js';
import { chart, helm } from '../support/chart.js';
import { Aggregator, type Secret } from '../support/cluster/aggregator.js';
import { nodeAddress } from '../support/cluster/environment.js';
import type { Json } from '../support/cluster/kube.js';
import { importOperatorImage } from '../support/cluster/operator-image.js';
import { apiPace, Resource } from '../support/cluster/resource.js';
import { secretRef } from '../support/cluster/specs.js';
import { smallFluentd, stackLabel, uniqueName } from '../support/cluster/stack.js';
import { intact, Tenant } from '../support/cluster/tenant.js';
import { testEnvironment } from '../support/cluster/use-stack.js';
import { mustRun, runCommand } from '../support/command.js';
import { ForwardClient } from '../support/forward-client.js';
import { HttpSink } from '../support/http-sink.js';
import { waitFor } from '../support/wait-for.js';

const { kube, build } = testEnvironment();
/** Of the release, its namespace, its Logging and the loggingRef. */
const name = uniqueName('chart');
const team = `${name}-team`;
const fullname = `${name}-bulkhead`;
const ours = { [stackLabel]: name };
const logging = new Resource(kube, { kind: 'Logging', name });
const aggregator = new Aggregator(kube, name, name);
const context = {
  kube,
  name,
  sink: await HttpSink.start(nodeAddress),
  input: new ForwardClient({ port: 0 }),
};
const tenant = new Tenant(context, team);

const restricted = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };
const values = {
  image: { repository: 'rig.test/bulkhead', tag: 1, pullPolicy: 'Never' },
  extraArgs: [`--watch-logging-name=${name}`],
  // A namespace selector would let other tests' Loggings through, as they have no namespace.
  webhook: { enabled: true, timeoutSeconds: 30, objectSelector: { matchLabels: ours } },
  networkPolicy: { enabled: true },
  rbac: { writeNamespaces: [name] },
  logging: {
    enabled: true,
    loggingRef: name,
    watchNamespaceSelector: { matchLabels: ours },
    fluentbitDisabled: true,
    fluentd: { ...smallFluentd, security: { securityContext: restricted } },
    clusterOutputs: [{ name: 'archive', spec: { loggingRef: name, nullout: {} } }],
  },
};

/** The cluster's CRDs are shared with other tests. */
function release(verb: 'install' | 'upgrade', ...settings: string[]): Promise<string> {
  const flags = ['--namespace', name, '--skip-crds', ...settings.flatMap((setting) => ['--set', setting])];
  return helm([verb, name, chart, ...flags], values);
}

function rollout(): Promise<string> {
  return mustRun(['kubectl', '-n', name, 'rollout', 'status', `deployment/${fullname}`, '--timeout=3m']);
}

async function connect(): Promise<void> {
  await logging.untilReady();
  context.input.close();
  context.input = new ForwardClient({ host: await aggregator.clusterIP(), port: 24240 });
}

function manifest(kind: string, resource: string, spec: Json): Json {
  const metadata = { name: resource, namespace: team, labels: ours };
  return {
    apiVersion: 'logging.banzaicloud.io/v1beta1',
    kind,
    metadata,
    spec: { loggingRef: name, ...spec },
  };
}

/** Runs `kubectl apply`, which has to succeed, and returns its warnings. */
async function apply(items: readonly Json[], ...flags: string[]): Promise<string[]> {
  const file = join(build, `${name}.json`);
  writeFileSync(file, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  const output = await mustRun(['kubectl', 'apply', '--validate=false', '-f', file, ...flags]);
  return [...output.matchAll(/^Warning: (.*)$/gm)].map(([, warning]) => warning!);
}

const misspelt = manifest('Flow', 'typo', { localOutputRefs: ['snik'], globalOutputRefs: ['archiv'] });

function untilWebhookAnswers(): Promise<boolean> {
  const probe = async (): Promise<boolean> => (await apply([misspelt], '--dry-run=server')).length > 1;
  return waitFor('the webhook to answer', probe, { ...apiPace, intervalMs: 1000 });
}

async function credentials(): Promise<Secret['data']> {
  return (await kube.get<Secret>({ kind: 'Secret', namespace: name, name: `${fullname}-admission` })).data;
}

beforeAll(async () => {
  const enforced = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await kube.apply({ kind: 'Namespace', name }, { metadata: { labels: enforced } });
  await kube.apply({ kind: 'Namespace', name: team }, { metadata: { labels: ours } });
  await importOperatorImage('rig.test/bulkhead:1');
});

afterEach(async ({ task }) => {
  if (task.result?.state !== 'fail') return;
  for (const look of ['get pods,events', `logs deployment/${fullname} --tail=40`]) {
    console.error((await runCommand(['kubectl', '-n', name, ...look.split(' ')])).output);
  }
});

afterAll(async () => {
  context.input.close();
  await context.sink.down();
  await helm(['uninstall', name, '--namespace', name, '--ignore-not-found']);
  await Promise.all([name, team].map((each) => kube.delete({ kind: 'Namespace', name: each })));
});

test('an install into a restricted namespace delivers logs, under its own ServiceAccount', async () => {
  expect(await release('install')).toContain('buffer claims stay');
  await Promise.all([connect(), tenant.deploy()]);
  expect(await tenant.roundTrip()).toMatchObject({ version: 'v1' });
  expect(await kube.list({ kind: 'Pod', namespace: name }, 'app.kubernetes.io/name=bulkhead')).toMatchObject([
    { spec: { serviceAccountName: fullname }, status: { containerStatuses: [{ restartCount: 0 }] } },
  ]);
  expect(await kube.list({ kind: 'Lease', namespace: name })).toHaveLength(1);
  const { output } = await runCommand(['kubectl', '-n', name, 'logs', `deployment/${fullname}`]);
  expect(
    output
      .trim()
      .split('\n')
      .filter((line) => !line.startsWith('{"level"')),
  ).toEqual([]);
});

/** The memory limit of the operator's pod, and the heap limit that it logged. V8 adds its young generation. */
async function memory(): Promise<{ limit: unknown; heapMiB: number }> {
  const label = 'app.kubernetes.io/name=bulkhead';
  const pod = await waitFor(
    'one operator pod',
    async () => {
      const pods = await kube.list({ kind: 'Pod', namespace: name }, label);
      return pods.length === 1 && pods[0]?.metadata.name;
    },
    apiPace,
  );
  const path = '-o=jsonpath={.spec.containers[0].resources.limits.memory}';
  const limit = await mustRun(['kubectl', '-n', name, 'get', 'pod', pod, path]);
  const log = await mustRun(['kubectl', '-n', name, 'logs', pod]);
  return { limit, heapMiB: Number(/"heapLimitMiB":(\d+)/.exec(log)?.[1]) };
}

test('the operator runs under the default memory limit, and its heap gets three quarters of that', async () => {
  const { limit, heapMiB } = await memory();
  expect(limit).toBe('768Mi');
  expect(heapMiB).toBeGreaterThanOrEqual(576);
  expect(heapMiB).toBeLessThan(650);
});

test("kubectl apply prints an editor's mistakes, names no other namespace, and refuses nothing", async () => {
  const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'edit' };
  await kube.apply(
    { kind: 'RoleBinding', namespace: team, name: 'editor' },
    { roleRef, subjects: [{ kind: 'User', name: 'editor' }] },
  );
  await untilWebhookAnswers();
  expect(await apply([misspelt], '--as=editor')).toEqual([
    `Flow ${team}/typo has a problem: spec.globalOutputRefs[0]: ClusterOutput "archiv" does not exist. Create it, or correct the name.`,
    `Flow ${team}/typo has a problem: spec.localOutputRefs[0]: Output "snik" does not exist in namespace ${team}. Did you mean "sink"?`,
  ]);
  await tenant.flow('typo').untilProblem(/snik/);

  const sound = [
    manifest('Output', 'fresh', { nullout: {} }),
    manifest('Flow', 'typo', { localOutputRefs: ['fresh'], globalOutputRefs: ['archive'] }),
  ];
  expect(await apply(sound, '--as=editor')).toEqual([]);
  await expect(apply([manifest('ClusterFlow', 'all', {})], '--as=editor')).rejects.toThrow(/forbidden/);
});

/** With the `edit` or the `view` role in the team's namespace, and no other right. */
async function commandAs(role: string): Promise<(...args: string[]) => Promise<Run>> {
  const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: role };
  const account = { kind: 'ServiceAccount', namespace: team, name: role } as const;
  await kube.apply(account);
  await kube.apply({ kind: 'RoleBinding', namespace: team, name: role }, { roleRef, subjects: [account] });
  const kubeconfig = join(build, `${name}-${role}.json`);
  const users = [{ name: role, user: { token: await kube.token(team, role) } }];
  const contexts = [{ name: role, context: { cluster: role, user: role, namespace: team } }];
  const clusters = [{ ...kube.config.clusters[0], name: role }];
  writeFileSync(kubeconfig, JSON.stringify({ clusters, users, contexts, 'current-context': role }));
  return (...args) => bulkhead([...args, '--kubeconfig', kubeconfig]);
}

test('an editor of one namespace sees its counts, its records and its ClusterOutputs, through the API server', async () => {
  const asEditor = await commandAs('edit');
  const source = tenant.source().start();
  const tailed = await asEditor('tail', 'app', '--count', '2', '-o', 'json');
  await tenant.settle(source);
  expect(tailed).toMatchObject({ status: 0, err: expect.stringContaining('Watching') });
  expect(
    tailed.out
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject(Array(2).fill({ record: { version: 'v1', source: source.id } }));
  const sent = tenant.received().length;
  await expect
    .poll(async () => (await asEditor('status', 'app')).out, { timeout: 30_000, interval: 1000 })
    .toMatch(
      new RegExp(
        `^Flow app +${sent}( +0){4} +${sent} .*\nOutput sink +${sent}( +0){4} +${sent} +\\d+s ago`,
        'm',
      ),
    );
  expect((await tenant.flow().get()).metadata).toMatchObject({ generation: 1 });
  expect((await tenant.flow().get()).metadata.annotations).toBeUndefined();

  const usable = `ClusterOutputs that Flows of ${team} may use:\n  archive (nullout`;
  expect((await asEditor('status')).out).toContain(usable);
  expect((await asEditor('explain', '-l', 'app=web')).out).toContain('-> ClusterOutput archive (nullout)');
});

test('who may not edit a Flow gets none of that, and the Service serves nothing else', async () => {
  const rules = [{ apiGroups: ['logging.banzaicloud.io'], resources: ['flows'], verbs: ['get', 'list'] }];
  await kube.apply({ kind: 'ClusterRole', name: `${name}-reader` }, { rules });
  const asReader = await commandAs(`${name}-reader`);
  expect(await asReader('tail', 'app')).toMatchObject({
    status: 2,
    out: '',
    err: expect.stringContaining('Only who may edit'),
  });
  const raw = (service: string, path: string): Promise<string> =>
    runCommand([
      'kubectl',
      '--as=stranger',
      'get',
      '--raw',
      `/api/v1/namespaces/${name}/services/${service}/proxy/${path}`,
    ]).then(({ output }) => output);
  const service = `${fullname}-tenants:tenants`;
  expect(await raw(service, `v1/namespaces/${team}/flows/app/records`)).toMatch(/logged in|Unauthorized/);
  expect(await raw(service, 'metrics')).toMatch(/NotFound/);
  expect(await raw(`${fullname}:http`, 'metrics')).toMatch(/Forbidden/);
});

test('a dry run tells of Secrets only to one who may read them', async () => {
  const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: `${fullname}-edit` };
  await kube.apply(
    { kind: 'RoleBinding', namespace: team, name: 'outputs-only' },
    { roleRef, subjects: [{ kind: 'User', name: 'outputs-only' }] },
  );
  await tenant.applySecret('login', { password: 'hunter2' });
  const guesses = Object.entries({ login: 'pasword', absent: 'password' }).map(([secret, key]) =>
    manifest(
      'Output',
      secret,
      tenant.outputTo('sink', { auth: { username: { value: 'a' }, password: secretRef(secret, key) } }),
    ),
  );
  expect(await apply(guesses, '--dry-run=server', '--as=editor')).toEqual([
    expect.stringContaining('Secret "login" has no key "pasword". Did you mean "password"?'),
    expect.stringContaining('Secret "absent" does not exist'),
  ]);
  expect(await apply(guesses, '--dry-run=server', '--as=outputs-only')).toEqual([]);
});

test("an administrator's resources are judged too", async () => {
  const clusterWide = (kind: string, spec: Json): Json => ({
    ...manifest(kind, name, {}),
    metadata: { name: `${name}-2`, labels: ours },
    spec,
  });
  const items = [
    clusterWide('Logging', {
      loggingRef: `${name}-2`,
      controlNamespace: team,
      fluentd: {},
      errorOutputRef: 'errors',
    }),
    clusterWide('FluentbitAgent', { loggingRef: name }),
    clusterWide('LoggingRoute', {
      source: 'nobody',
      targets: { matchLabels: { 'app.kubernetes.io/instance': name } },
    }),
  ];
  expect(await apply(items, '--dry-run=server')).toEqual([
    expect.stringMatching(/^Logging \S+ has a problem: spec.errorOutputRef: /),
    expect.stringMatching(/^LoggingRoute \S+: spec.source: No Logging has the loggingRef "nobody"/),
  ]);
});

test('an upgrade replaces the operator, and keeps the certificate, Fluentd and every record', async () => {
  const [before, incarnation] = await Promise.all([credentials(), aggregator.incarnation()]);
  const source = tenant.source().start();
  await release('upgrade', 'podLabels.round=two');
  await rollout();
  await tenant.applyFlow('v2');
  await tenant.untilVersion('v2');
  expect(await tenant.settle(source)).toEqual(intact);
  expect(await credentials()).toEqual(before);
  expect(await aggregator.incarnation()).toBe(incarnation);
});

test("the heap follows a limit of the user's, also below the default request", async () => {
  await release('upgrade', 'podLabels.round=two', 'resources.limits.memory=256Mi');
  await rollout();
  const { limit, heapMiB } = await memory();
  expect(limit).toBe('256Mi');
  expect(heapMiB).toBeGreaterThanOrEqual(192);
  expect(heapMiB).toBeLessThan(220);
});

test('the operator renews a certificate that is short of its life, and the token with it', async () => {
  const before = await credentials();
  await release('upgrade', 'podLabels.round=two', 'webhook.certificateDays=20000');
  await expect.poll(credentials, { timeout: 120_000, interval: 500 }).not.toEqual(before);
  expect((await credentials())?.['token']).not.toBe(before?.['token']);
  await untilWebhookAnswers();
});

test('with no operator, kubectl apply works and logs flow', async () => {
  await release('upgrade', 'podLabels.round=two', 'replicaCount=0');
  const operators = (): Promise<unknown[]> => kube.list({ kind: 'Pod', namespace: name }, 'round=two');
  await waitFor('the operator to go', async () => (await operators()).length === 0, apiPace);
  expect(await apply([misspelt])).toEqual([]);
  expect(await tenant.roundTrip()).toMatchObject({ version: 'v2' });
});

test('an uninstall leaves nothing of the release but its buffer claim, and a second install delivers again', async () => {
  await tenant.flow('typo').delete();
  await helm(['uninstall', name, '--namespace', name]);
  const leftovers = async (): Promise<true> => {
    const kinds = ['Pod', 'StatefulSet', 'PersistentVolumeClaim', 'Secret', 'Service'] as const;
    const left = (await Promise.all(kinds.map((kind) => kube.list({ kind, namespace: name })))).flat();
    expect(left.map(({ metadata }) => metadata.name)).toEqual([`${name}-fluentd-buffer-${name}-fluentd-0`]);
    return true;
  };
  await waitFor('all else to go', leftovers, apiPace);
  expect(await kube.list({ kind: 'ClusterRole' }, `app.kubernetes.io/instance=${name}`)).toEqual([]);

  await tenant.applyFlow('v3');
  await release('install', 'webhook.enabled=false', 'logging.flowConfigCheckDisabled=true');
  await Promise.all([connect(), tenant.flow().untilReady()]);
  expect(await tenant.roundTrip()).toMatchObject({ version: 'v3' });
});
