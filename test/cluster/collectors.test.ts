import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import {
  at,
  cluster,
  configOf,
  get,
  install,
  monitoringCrd,
  operator,
  podOf,
  resource,
  setting,
  statuslessAgentCrd,
  unchecked,
  until,
  untilGone,
  useCollectorCluster,
  writesOnceIdle,
} from '../support/cluster/collector-cluster.js';
import { ourCrd } from '../support/cluster/control-plane.js';
import type { Address, Json } from '../support/cluster/kube.js';
import { apiPace } from '../support/cluster/resource.js';
import { filesOf, type Sent } from '../support/collectors.js';
import { recordedCases, recording } from '../support/recordings.js';
import { waitFor } from '../support/wait-for.js';

useCollectorCluster();

describe.concurrent('side by side', () => {
  test('Fluent Bit follows its spec while a check waits, and a bad setting changes nothing', async () => {
    const { logging, own } = await setting('inline');
    await cluster.kube.apply(at('Output', 'sink', 'inline'), { spec: { loggingRef: 'inline', nullout: {} } });
    await cluster.kube.apply(at('Flow', 'all', 'inline'), {
      spec: { loggingRef: 'inline', localOutputRefs: ['sink'] },
    });
    await logging.apply({ fluentd: {}, fluentbit: {} });
    await until(own('DaemonSet'));
    await resource(at('Flow', 'all', 'inline')).untilCondition('Ready', 'Checking');
    await logging.apply({ fluentd: {}, fluentbit: { logLevel: 'warn' } });
    const secret = await until(own('Secret'), (each) => configOf(each).includes('Log_Level warn'));
    expect(configOf(secret)).toContain('Host inline-fluentd.inline.svc.cluster.local.');
    await until(own('DaemonSet'), ({ metadata }) => metadata.generation === 2);

    await logging.apply({ fluentd: {}, fluentbit: { inputTail: { Path: '/a\n[OUTPUT]' } } });
    await logging.untilProblem(/^spec\.fluentbit\.inputTail\.Path: /);
    await logging.apply({ fluentd: {}, fluentbit: { tolerations: [{ operator: 'Perhaps' }] } });
    await logging.untilProblem(/^spec\.fluentbit: .*tolerations\[0\]/);
    expect((await get(own('Secret'))).metadata.resourceVersion).toBe(secret.metadata.resourceVersion);
    expect((await get(own('DaemonSet'))).metadata.generation).toBe(2);

    await logging.apply({ fluentd: {} });
    for (const kind of [
      'DaemonSet',
      'ClusterRoleBinding',
      'ClusterRole',
      'ServiceAccount',
      'Secret',
    ] as const)
      await untilGone(own(kind));
    await get(at('ServiceAccount', 'inline-fluentd', 'inline'));
    await logging.delete();
  });

  test('several agents follow the replicas and the certificates, and go with their resource', async () => {
    const { logging, agent, own } = await setting('agents');
    const second = resource(at('FluentbitAgent', 'second'), { loggingRef: 'agents' });
    const tls = { enabled: true, secretName: 'tls', sharedKey: 'not-for-logs' };
    await logging.apply(unchecked);
    await agent.apply({
      enableUpstream: true,
      filterKubernetes: { Use_Kubelet: 'On' },
      security: { createOpenShiftSCC: true },
    });
    await second.apply({ tls });
    await agent.untilReady();
    await second.untilProblem(/^spec\.tls\.secretName: Secret "tls" does not exist/);

    await until(at('StatefulSet', 'agents-fluentd', 'agents'));
    await cluster.kube.patch(at('StatefulSet', 'agents-fluentd', 'agents'), { spec: { replicas: 2 } });
    await until(own('Secret'), (secret) => filesOf(secret)['upstream.conf']?.includes('agents-fluentd-1.'));

    const set = at('DaemonSet', 'second-fluentbit', 'agents');
    const checksum = (each: Sent): unknown => each.spec.template.metadata.annotations['checksum/tls'];
    await cluster.kube.apply(at('Secret', 'tls', 'agents'), { stringData: { 'tls.crt': 'first' } });
    const first = checksum(await until(set, checksum));
    await second.untilReady();
    await cluster.kube.apply(at('Secret', 'tls', 'agents'), { stringData: { 'tls.crt': 'renewed' } });
    await until(set, (each) => checksum(each) !== first);
    expect(operator.log + JSON.stringify(await second.status())).not.toContain(tls.sharedKey);

    await second.delete();
    await untilGone(set);
    await untilGone(at('ClusterRole', 'second-fluentbit'));
    await get(own('DaemonSet'));
  });

  test("a route sends each tenant's logs to its aggregator", async () => {
    const { logging, agent, own } = await setting('source');
    const tenant = await setting('shop');
    const route = resource(at('LoggingRoute', 'tenants'));
    await logging.apply();
    await tenant.logging.apply({ ...unchecked, watchNamespaceSelector: { matchLabels: { team: 'shop' } } });
    await agent.apply();
    await route.apply({ source: 'source', targets: { matchLabels: { tenant: 'yes' } } });
    await route.until('a warning', ({ warnings }) => warnings);

    await cluster.kube.patch(tenant.logging.address, { metadata: { labels: { tenant: 'yes' } } });
    await until(own('Secret'), (secret) => configOf(secret).includes('Host shop-fluentd.shop.svc'));
    await cluster.kube.apply(at('Namespace', 'shop-jobs'), { metadata: { labels: { team: 'shop' } } });
    await until(own('Secret'), (secret) => configOf(secret).includes('*_shop-jobs_*.log'));
    const tenants = [{ name: 'shop', namespaces: ['shop', 'shop-jobs'] }];
    await until(route.address, ({ status }) => isDeepStrictEqual(status.tenants, tenants));
  });

  test('a HostTailer runs, keeps running after a bad edit, and ends with its last tailer', async () => {
    await setting('tailers');
    const tailer = resource(at('HostTailer', 'node', 'tailers'));
    const set = at('DaemonSet', 'node-host-tailer', 'tailers');
    await tailer.apply({ fileTailers: [{ name: 'audit', path: '/var/log/audit/audit.log' }] });
    await tailer.untilReady();
    await tailer.apply({ fileTailers: [{ name: 'audit', path: 'audit.log' }] });
    await tailer.untilProblem(/^spec\.fileTailers\[0\]\.path: /);
    await cluster.kube.delete(set);
    expect(podOf(await until(set)).containers[0].command).toContain('path=/var/log/audit/audit.log');
    await tailer.apply({ fileTailers: [{ name: 'audit', disabled: true }] });
    await untilGone(set);
  });

  test('an EventTailer runs once its CRD is there, and a change to its claim is reported', async () => {
    await setting('events');
    await install(ourCrd('eventtailers'));
    const tailer = resource(at('EventTailer', 'all'), { controlNamespace: 'events' });
    const claim = (storage: string): Json => ({
      positionVolume: {
        pvc: { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } } } },
      },
    });
    await tailer.apply(claim('1Gi'));
    await tailer.untilReady();
    expect((await get(at('ClusterRoleBinding', 'all-event-tailer'))).subjects).toMatchObject([
      { namespace: 'events' },
    ]);
    await tailer.apply(claim('2Gi'));
    await tailer.untilProblem(/^spec\.positionVolume: StatefulSet events\/all-event-tailer stays as it was/);
    await cluster.kube.delete(at('StatefulSet', 'all-event-tailer', 'events'));
    await tailer.untilReady();
  });

  test('what Bulkhead does not implement is a problem on its resource', async () => {
    const { logging } = await setting('syslog');
    const flow = resource(at('SyslogNGFlow', 'flow', 'syslog'));
    await flow.apply();
    await logging.apply({ syslogNG: {}, routeConfig: { enableTelemetryControllerRoute: true } });
    expect(await flow.untilProblem(/does not run syslog-ng/)).toMatchObject({
      active: false,
      problemsCount: 1,
    });
    await flow.untilEvent('Unsupported');
    await logging.untilProblem(/^spec\.syslogNG: /);
    await logging.untilProblem(/^spec\.routeConfig\.enableTelemetryControllerRoute: /);
  });

  test("monitors wait for their CRDs, and the operator survives a CRD's removal", async () => {
    const { logging, agent, own } = await setting('monitors');
    const metrics = { enabled: true, serviceMonitor: true, prometheusRules: true };
    await logging.apply({ ...unchecked, fluentd: { metrics } });
    await agent.apply({ metrics });
    await agent.untilProblem(/^spec\.metrics\.prometheusRules: .*no PrometheusRule CRD/);
    await logging.untilProblem(/^FluentbitAgent "monitors": spec\.metrics\.serviceMonitor: /);
    await logging.untilProblem(/^spec\.fluentd\.metrics\.serviceMonitor: /);
    await get(own('DaemonSet'));

    await Promise.all(['ServiceMonitor', 'PrometheusRule'].map(monitoringCrd).map(install));
    for (const kind of ['ServiceMonitor', 'PrometheusRule'] as const)
      for (const app of ['fluentbit', 'fluentd'])
        await until(at(kind, `monitors-${app}-metrics`, 'monitors'));
    await agent.untilReady();

    await cluster.kube.delete(at('CustomResourceDefinition', 'servicemonitors.monitoring.coreos.com'));
    await agent.untilProblem(/no ServiceMonitor CRD/);
    await agent.apply({ metrics: { enabled: true } });
    await untilGone(at('PrometheusRule', 'monitors-fluentbit-metrics', 'monitors'));
    await agent.untilReady();
  });

  test('an edited or deleted child is put back, and what belongs to others is left', async () => {
    const { logging, agent, own } = await setting('drift');
    const theirs = at('Service', 'drift-fluentbit-metrics', 'drift');
    await cluster.kube.apply(theirs, { spec: { ports: [{ port: 80 }] } });
    await logging.apply(unchecked);
    await agent.apply();
    const before = await until(own('DaemonSet'));

    const edit = { nodeSelector: { added: 'by-hand' }, containers: [{ name: 'other', image: 'other' }] };
    await cluster.kube.patch(own('DaemonSet'), {
      metadata: { labels: { team: 'ops' } },
      spec: { template: { spec: edit } },
    });
    const after = await until(own('DaemonSet'), (set) => isDeepStrictEqual(podOf(set), podOf(before)));
    expect(after.metadata).toMatchObject({ uid: before.metadata.uid, labels: { team: 'ops' } });
    await cluster.kube.patch(own('DaemonSet'), {
      metadata: { labels: { 'logging.banzaicloud.io/operator': null } },
    });
    await until(own('DaemonSet'), ({ metadata }) => metadata.labels['logging.banzaicloud.io/operator']);
    await cluster.kube.delete(own('ClusterRoleBinding'));
    await until(own('ClusterRoleBinding'));

    await agent.apply({ metrics: { enabled: true } });
    await agent.untilProblem(/Service drift\/drift-fluentbit-metrics exists, and Bulkhead did not make it/);
    await agent.apply();
    await agent.untilReady();
    expect((await get(theirs)).spec.ports).toMatchObject([{ port: 80 }]);
  });

  test('a change to the selector is reported, and recreates the DaemonSet once the Logging allows it', async () => {
    const { logging, agent, own } = await setting('immutable');
    await logging.apply(unchecked);
    await agent.apply();
    const { uid } = (await until(own('DaemonSet'))).metadata;
    await agent.apply({ labels: { team: 'infra' } });
    await agent.untilProblem(/^spec\.labels: .*spec\.selector.*enableRecreateWorkloadOnImmutableFieldChange/);
    expect((await get(own('Secret'))).metadata.labels.team).toBeUndefined();

    // A DaemonSet that could not be made again is not deleted.
    await agent.apply();
    await agent.untilReady();
    await logging.apply({ ...unchecked, enableRecreateWorkloadOnImmutableFieldChange: true });
    await logging.until('the new spec', () => true);
    await agent.apply({ labels: { team: 'infra' }, tolerations: [{ operator: 'Perhaps' }] });
    await agent.untilProblem(/tolerations/);
    expect((await get(own('DaemonSet'))).metadata.uid).toBe(uid);
    await agent.apply({ labels: { team: 'infra' } });
    await until(own('DaemonSet'), ({ spec }) => spec.selector.matchLabels.team === 'infra');
  });

  test('a terminating namespace is left to go, and holds nothing up', async () => {
    const { logging, agent, own } = await setting('doomed');
    const blocker = at('ConfigMap', 'blocker', 'doomed');
    await cluster.kube.apply(blocker, { metadata: { finalizers: ['example.com/hold'] } });
    await logging.apply(unchecked);
    await agent.apply();
    await until(own('DaemonSet'));
    await cluster.kube.delete(at('Namespace', 'doomed'));
    await untilGone(own('DaemonSet'));

    await agent.apply({ filterKubernetes: { Use_Kubelet: 'On' } });
    await until(own('ClusterRole'), ({ rules }) => rules[0].resources.includes('nodes'));
    await agent.untilCondition('Ready', 'Waiting');
    await Promise.all([logging.delete(), agent.delete()]);
    await untilGone(own('ClusterRole'));
  });
});

test.runIf(recordedCases.length > 0)("kube-logging's tailers are adopted in place", async () => {
  const { kube } = cluster;
  const documents = (file: string): Sent[] =>
    ['host-tailer', 'event-tailer'].flatMap((name) => recording(name, file));
  await operator.stop();
  await kube.apply(at('Namespace', 'logging'));
  const tailers: Sent[] = [];
  for (const input of documents('input').filter(({ kind }) => kind.endsWith('Tailer')))
    tailers.push(await kube.create({ kind: input.kind, namespace: input.metadata.namespace }, input));
  const withOwners = (_: string, value: Sent): Sent => {
    const owner =
      value?.controller &&
      tailers.find(({ kind, metadata }) => kind === value.kind && metadata.name === value.name);
    return owner ? { ...value, apiVersion: owner.apiVersion, uid: owner.metadata.uid } : value;
  };
  const objects: Sent[] = [];
  for (const recorded of documents('objects').filter(({ kind }) => kind !== 'PersistentVolumeClaim')) {
    const object: Sent = JSON.parse(JSON.stringify(recorded, withOwners));
    objects.push(await kube.create({ kind: object.kind, namespace: object.metadata.namespace }, object));
  }
  await operator.start();

  const addressOf = ({ kind, metadata }: Sent): Address => at(kind, metadata.name, metadata.namespace);
  for (const tailer of tailers) await resource(addressOf(tailer)).untilReady();
  for (const before of objects) {
    const { metadata, spec } = await get(addressOf(before));
    expect(metadata).toMatchObject({
      uid: before.metadata.uid,
      labels: { 'logging.banzaicloud.io/operator': 'bulkhead' },
    });
    if (/^(plain|old)-/.test(metadata.name) && before.kind === 'StatefulSet') {
      // kube-logging sets no resources, which a ResourceQuota refuses.
      podOf(before).containers[0].resources = { requests: expect.anything(), limits: expect.anything() };
      expect(spec).toEqual(before.spec);
    }
  }
  expect(podOf(await get(at('DaemonSet', 'overridden-host-tailer', 'logging'))).volumes).toHaveLength(4);
});

test('what was edited while the operator was down is put back, and nothing else is written', async () => {
  const [set, secret] = [
    at('DaemonSet', 'drift-fluentbit', 'drift'),
    at('Secret', 'drift-fluentbit', 'drift'),
  ];
  const [pod, data] = [podOf(await get(set)), (await get(secret)).data];
  await operator.stop();
  await cluster.kube.patch(set, { spec: { template: { spec: { hostPID: true } } } });
  await cluster.kube.patch(secret, { data: { 'fluent-bit.conf': null } });
  await resource(at('FluentbitAgent', 'monitors'), { loggingRef: 'monitors' }).apply();
  operator.log = '';
  await operator.start();
  await until(set, (each) => isDeepStrictEqual(podOf(each), pod));
  await until(secret, (each) => isDeepStrictEqual(each.data, data));
  await untilGone(at('Service', 'monitors-fluentbit-metrics', 'monitors'));

  await writesOnceIdle();
  const applied = operator.log.split('\n').filter((line) => line.includes('"msg":"applied"'));
  expect(applied.filter((line) => !/"(drift|monitors)-fluentbit"/.test(line))).toEqual([]);
});

test('where an agent can have no status, its Logging and an event name the problem, with no write loop', async () => {
  const { logging, agent, own } = await setting('foreign');
  await install(statuslessAgentCrd());
  await logging.apply(unchecked);
  await waitFor(
    'the CRD to take effect',
    async () => !(await get(at('FluentbitAgent', 'drift'))).status.conditions,
    apiPace,
  );
  await agent.apply();
  await until(own('DaemonSet'));
  await agent.apply({ logLevel: 'loud' });
  await logging.untilProblem(/^FluentbitAgent "foreign": spec\.logLevel: /);
  await agent.untilEvent('InvalidField');

  const isQuiet = async (): Promise<boolean> =>
    isDeepStrictEqual(await operator.writes(), await writesOnceIdle());
  await waitFor('the operator to stop writing', isQuiet, { ...apiPace, timeoutMs: 30_000 });
  expect(await agent.warningEvents()).toHaveLength(1);
  expect(await agent.status()).toEqual({});
});
