import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { kubeLoggingAnnotation, takeoverAnnotation } from '../../src/core/takeover/kube-logging.js';
import type { PreflightItem } from '../../src/offline/preflight.js';
import { bulkhead, yaml } from '../cli/run-cli.js';
import type { Json } from '../support/cluster/kube.js';
import {
  connectToPod,
  objectNamed,
  objectsOf,
  playReference,
  recordedObjects,
} from '../support/cluster/kube-logging-stack.js';
import { idleReconciles, untilQuiet } from '../support/cluster/quiet.js';
import { apiPace } from '../support/cluster/resource.js';
import { smallFluentd, Stack, uniqueName } from '../support/cluster/stack.js';
import { intact, type Tenant } from '../support/cluster/tenant.js';
import { explainFailures, testEnvironment } from '../support/cluster/use-stack.js';
import { ForwardClient } from '../support/forward-client.js';
import { LogSource } from '../support/log-source.js';
import { type Recorded, recordedCases } from '../support/recordings.js';
import { waitFor } from '../support/wait-for.js';

const outsideThePolicy = {
  filters: [{ record_transformer: { enable_ruby: true, records: [{ home: '${ENV["HOME"]}' }] } }],
};

function newStack(label: string, spec: Json): Stack {
  const stack = new Stack(testEnvironment(), uniqueName(label), spec);
  explainFailures(() => [stack]);
  afterAll(async () => {
    await stack.kube.patch(stack.logging.address, { metadata: { finalizers: null } }).catch(() => undefined);
    await stack.kube.delete({ kind: 'FluentbitAgent', name: `${stack.name}-nodes` });
    await stack.remove();
  });
  return stack;
}

/** kube-logging's config for what the stack has now. `test/compat` shows that `render` gives just that. */
async function stockConfig({ kube, name, namespaces, logging }: Stack): Promise<string> {
  const objects: object[] = [
    { ...(await logging.get()), spec: { loggingRef: name, controlNamespace: name, fluentd: {} } },
  ];
  for (const namespace of namespaces)
    for (const kind of ['Flow', 'Output', 'ClusterFlow', 'ClusterOutput'] as const)
      objects.push(...(await kube.list({ kind, namespace })));
  const { status, out, err } = await bulkhead(['render', '-'], yaml(...objects));
  if (status === 2) throw new Error(err);
  return out;
}

async function preflight({ name, namespaces }: Stack): Promise<string[]> {
  const { findings } = JSON.parse((await bulkhead(['preflight', '-o', 'json'])).out) as {
    findings: PreflightItem[];
  };
  return findings
    .filter((item) => item.name === name || namespaces.has(item.namespace))
    .map((item) =>
      `${item.severity} ${item.reason} ${item.kind} ${item.namespace}`.replace(name, 'L').trim(),
    );
}

async function volumeFolder({ kube, name }: Stack): Promise<string> {
  const [claim] = await kube.list<Recorded>({ kind: 'PersistentVolumeClaim', namespace: name });
  return (await kube.get<Recorded>({ kind: 'PersistentVolume', name: claim.spec.volumeName })).spec.local
    .path;
}

function statefulSet({ kube, name, aggregator }: Stack): Promise<Recorded> {
  return kube.get({ kind: 'StatefulSet', namespace: name, name: aggregator.name });
}

/** What is still kube-logging's, each with a mark that any edit changes. */
async function inherited(stack: Stack): Promise<string[]> {
  return [...(await objectsOf(stack))]
    .filter(([key, { metadata }]) => metadata.annotations?.[kubeLoggingAnnotation] && !key.startsWith('Pod/'))
    .map(([key, { metadata }]) => `${key} ${metadata.generation ?? metadata.resourceVersion}`);
}

async function untilNothingInherited(stack: Stack): Promise<void> {
  const probe = async (): Promise<true> => {
    expect(await inherited(stack)).toEqual([]);
    return true;
  };
  await waitFor("kube-logging's objects to be adopted or removed", probe, apiPace);
}

function accept({ kube, logging }: Stack): Promise<unknown> {
  return kube.patch(logging.address, { metadata: { annotations: { [takeoverAnnotation]: 'accept' } } });
}

async function buffer(stack: Stack, input: ForwardClient, tenant: Tenant): Promise<LogSource> {
  stack.sink.answer(tenant.path(), 503);
  const source = new LogSource(input, { namespace: tenant.namespace });
  await source.send(5);
  await waitFor('a refused flush', () => stack.sink.requests(tenant.path()).length);
  await source.send(5);
  return source;
}

describe.skipIf(recordedCases.length === 0).concurrent("from kube-logging's recorded objects", () => {
  describe('with a FluentdConfig and a FluentbitAgent', () => {
    const stack = newStack('inherit', { fluentd: undefined });
    const { kube, name, operator, logging, aggregator } = stack;

    test('it waits for a refused Flow, is killed halfway, and delivers every chunk to its own tenant', async () => {
      await stack.create();
      const [usual, pathed, refused] = (await Promise.all(
        ['usual', 'pathed', 'refused'].map((each) => stack.tenant(each)),
      )) as [Tenant, Tenant, Tenant];
      await Promise.all([
        usual.applyOutput(),
        refused.applyOutput(),
        usual.applyFlow('v1'),
        pathed.applyFlow('v1'),
      ]);
      await pathed.output().apply(pathed.outputTo('sink', {}, { path: '/buffers/mine' }));
      await refused.applyFlow('v1', outsideThePolicy);
      await kube.apply(
        { kind: 'FluentdConfig', namespace: name, name: 'aggregator' },
        { spec: smallFluentd },
      );
      await kube.apply({ kind: 'FluentbitAgent', name: `${name}-nodes` }, { spec: { loggingRef: name } });
      const objects = recordedObjects(stack, 'minimal-standalone');
      objectNamed(objects, 'Secret', '-fluentd-app').stringData['fluentd.conf'] = await stockConfig(stack);
      await playReference(stack, objects);
      const input = await connectToPod(stack);
      const sources = await Promise.all(
        [usual, pathed, refused].map((tenant) => buffer(stack, input, tenant)),
      );
      input.close();
      const [before, untouched, oldPod] = await Promise.all([
        statefulSet(stack),
        inherited(stack),
        aggregator.pod(),
      ]);

      expect(await preflight(stack)).toEqual(
        expect.arrayContaining([
          'error Refused Flow L-refused',
          'warning Adjusted Output L-pathed',
          'note Roll StatefulSet L',
        ]),
      );
      await operator.start();
      await logging.untilProblem(new RegExp(`Flow ${refused.namespace}/app: spec.filters`));
      await Promise.all(
        [usual, pathed].map((tenant) => tenant.flow().until('active', ({ active }) => active)),
      );
      await idleReconciles(stack);
      expect(await inherited(stack)).toEqual(untouched);
      expect((await logging.get()).metadata.finalizers).toBeUndefined();

      await accept(stack);
      for (const kind of ['Service', 'StatefulSet']) {
        const line = new RegExp(`"kind":"${kind}".*"adopted"`);
        await waitFor(`a ${kind} to be adopted`, () => line.test(operator.log), {
          ...apiPace,
          intervalMs: 2,
        });
        await operator.stop();
        await operator.start();
      }
      await aggregator.untilReady(oldPod.metadata.uid);
      await refused.applyFlow('v2');
      for (const [index, tenant] of [usual, pathed, refused].entries()) {
        stack.sink.answer(tenant.path(), 200);
        expect(await tenant.settle(sources[index]!)).toEqual(intact);
      }

      await untilNothingInherited(stack);
      const after = await statefulSet(stack);
      const { uid } = (await logging.get()).metadata;
      expect(after.metadata).toMatchObject({ uid: before.metadata.uid, ownerReferences: [{ uid }] });
      expect(after.spec.volumeClaimTemplates).toEqual(before.spec.volumeClaimTemplates);
      expect(after.spec.template.spec.containers).toMatchObject([{ name: 'fluentd' }]);
      const claims = await kube.list({ kind: 'PersistentVolumeClaim', namespace: name });
      expect(claims.map(({ metadata }) => metadata.ownerReferences)).toEqual([undefined]);
      const left = [...(await objectsOf(stack)).keys()];
      expect(left).toContain(`DaemonSet/${name}-nodes-fluentbit`);
      expect(left.filter((key) => /ac2d4553|-output$|-app$|Role.*-fluentd$/.test(key))).toEqual([]);
      await logging.untilReady();
      await untilQuiet(stack);
    });
  });

  describe('with two workers and a root folder of their own', () => {
    const fluentd = {
      ...smallFluentd,
      workers: 2,
      rootDir: '/buffers/root',
      scaling: { podManagementPolicy: 'Parallel' },
    };
    const stack = newStack('workers', { fluentd, flowConfigCheckDisabled: true });

    test('it goes ahead by itself, and delivers what each worker had buffered', async () => {
      await stack.create();
      const { admin, sink } = stack;
      const endpoint = sink.url(admin.path());
      await admin.clusterOutput('sink').apply({ http: { endpoint, buffer: { flush_interval: '10s' } } });
      await admin.clusterFlow('everything').apply({ globalOutputRefs: ['sink'] });
      const objects = recordedObjects(stack, 'drain');
      const [main, app] = ['-fluentd', '-fluentd-app'].map(
        (suffix) => objectNamed(objects, 'Secret', suffix).stringData,
      );
      main['input.conf'] = main['input.conf']
        .replace('workers 1', 'workers 2')
        .replace('/buffers', fluentd.rootDir);
      app['fluentd.conf'] = app['fluentd.conf'].replace(/https:.*/, endpoint).replace(/ *path .*\n/, '');
      objectNamed(objects, 'StatefulSet', '').spec.replicas = 1;
      await playReference(stack, objects);
      sink.answer(admin.path(), 503);

      const sources: LogSource[] = [];
      (await connectToPod(stack)).close();
      const volume = await volumeFolder(stack);
      const hasChunk = (worker: number): boolean =>
        readdirSync(join(volume, `root/worker${worker}`), { recursive: true }).some((file) =>
          file.includes('.log'),
        );
      await waitFor('a chunk in each worker', async () => {
        const input = await connectToPod(stack);
        const source = new LogSource(input, { namespace: admin.namespace });
        sources.push(source);
        await source.send(3);
        input.close();
        return [0, 1].every(hasChunk);
      });
      const oldPod = await stack.aggregator.pod();
      await stack.operator.start();
      await stack.aggregator.untilReady(oldPod.metadata.uid);
      sink.answer(admin.path(), 200);
      for (const source of sources) expect(await admin.settle(source)).toEqual(intact);
    });
  });

  describe("in Rancher's shape", () => {
    const stack = newStack('rancher', {
      skipInvalidResources: false,
      flowConfigCheckDisabled: true,
      fluentd: {
        ...smallFluentd,
        disablePvc: true,
        image: { repository: 'rig.test/fluentd', tag: '1' },
        configReloaderImage: { repository: 'rig.test/busybox', tag: '1' },
        livenessProbe: { initialDelaySeconds: 30, periodSeconds: 15, tcpSocket: { port: 24240 } },
      },
      // A collector's image cannot be pulled here, which becomes a problem of the Logging after 30 seconds.
      fluentbit: { nodeSelector: { nowhere: 'true' } },
      // This process is none of its collectors.
      tenancy: { trustedSenders: ['10.0.0.0/8'] },
    });

    test('accepting one refusal holds only that Flow, and node logs keep arriving', async () => {
      await stack.create();
      const { admin, sink, logging, aggregator } = stack;
      const [team, refused] = await Promise.all([stack.tenant('team'), stack.tenant('refused')]);
      await admin.clusterOutput('sink').apply(admin.outputTo());
      await admin.clusterFlow('everything').apply({ globalOutputRefs: ['sink'] });
      await team.output().apply(team.outputTo('sink', {}, { overflow_action: 'block' }));
      await Promise.all([
        team.applyFlow('v1'),
        refused.applyOutput(),
        refused.applyFlow('v1', outsideThePolicy),
      ]);
      const objects = recordedObjects(stack, 'buffer-no-pvc');
      objectNamed(objects, 'Secret', '-fluentd-app').stringData['fluentd.conf'] = await stockConfig(stack);
      const { spec: pod } = objectNamed(objects, 'StatefulSet', '').spec.template;
      const waits = ['sh', '-c', 'trap exit TERM; sleep 3600 & wait'];
      Object.assign(pod.containers[1], { image: 'rig.test/busybox:1', command: waits, args: [] });
      await playReference(stack, objects);
      (await connectToPod(stack)).close();
      const input = new ForwardClient({ host: await aggregator.clusterIP(), port: 24240 });
      const oldPod = await aggregator.pod();

      expect(await preflight(stack)).toEqual(
        expect.arrayContaining([
          'error Refused Flow L-refused',
          'error Frozen Logging',
          'warning BuffersLost StatefulSet L',
          'warning Adjusted Output L-team',
        ]),
      );
      await stack.operator.start();
      await logging.untilProblem(/Takeover waits/);
      const source = new LogSource(input, { namespace: team.namespace });
      await source.send();
      expect(await team.settle(source)).toEqual(intact);

      await accept(stack);
      await aggregator.untilReady(oldPod.metadata.uid);
      const isClosed = async (): Promise<boolean> => (await aggregator.log()).includes('the input is closed');
      await waitFor('the input to close', isClosed, apiPace);
      await source.send();
      await input.send('k3s', [{ message: 'from the node' }]);
      await admin.untilRecord('the line of the node', ({ message }) => message === 'from the node');
      expect(await team.settle(source)).toEqual(intact);
      input.close();
      await refused.flow().untilCondition('Serving', 'Holding');
      await logging.until('the freeze alone', ({ problems = [] }) =>
        /^spec.skipInvalid[^\n]*$/.test(problems.join('\n')),
      );
      await untilNothingInherited(stack);
      expect(sink.requests(refused.path())).toEqual([]);
    });
  });
});
