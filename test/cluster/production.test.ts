/** The production values of docs/install.md under `helm --wait`: installed, taking over, and upgrading a release. */
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { bulkhead, yaml } from '../cli/run-cli.js';
import { chart, helm, productionValues, standInChart } from '../support/chart.js';
import { monitoringCrd } from '../support/cluster/collector-cluster.js';
import { asCollector, idleImage, importIdleImage } from '../support/cluster/idle-collector.js';
import { objectNamed, playReference, recordedObjects } from '../support/cluster/kube-logging-stack.js';
import type { Json } from '../support/cluster/kube.js';
import { importOperatorImage, importReleasedImage } from '../support/cluster/operator-image.js';
import { apiPace } from '../support/cluster/resource.js';
import { smallFluentd, Stack, stackLabel, uniqueName } from '../support/cluster/stack.js';
import type { Tenant } from '../support/cluster/tenant.js';
import { explainFailures, testEnvironment } from '../support/cluster/use-stack.js';
import { mustRun, runCommand } from '../support/command.js';
import { ForwardClient } from '../support/forward-client.js';
import { LogSource } from '../support/log-source.js';
import { isLongRun } from '../support/long.js';
import { type Recorded, recordedCases } from '../support/recordings.js';
import { waitFor } from '../support/wait-for.js';

const { kube, build } = testEnvironment();
const firstRelease = '8628c1b';
const monitorCrds: Recorded[] = ['ServiceMonitor', 'PrometheusRule'].map(monitoringCrd);
const stacks: Stack[] = [];

/** Its name is also the release's. Helm makes the Logging and runs the operator. */
async function newStack(label: string): Promise<Stack> {
  const stack = new Stack(testEnvironment(), uniqueName(label));
  stacks.splice(0, 1, stack);
  await stack.create();
  await stack.logging.delete();
  stack.checks.stop();
  onTestFinished(async () => {
    await helm(['uninstall', stack.name, '--namespace', stack.name, '--ignore-not-found']);
    await kube.delete({ kind: 'FluentbitAgent', name: stack.name });
    await kube.patch(stack.logging.address, { metadata: { finalizers: null } }).catch(() => undefined);
    await stack.remove();
  }, 120_000);
  return stack;
}

/** `documented`, with the test's images, small requests, and what keeps it apart from other tests. */
function valuesFor({ name }: Stack, documented: Recorded, tag = 'now'): Recorded {
  const { logging, webhook, rbac } = documented;
  const ours = { matchLabels: { [stackLabel]: name } };
  return {
    ...documented,
    ...(rbac?.writeNamespaces && { rbac: { ...rbac, writeNamespaces: [name] } }),
    image: { repository: 'rig.test/bulkhead', tag, pullPolicy: 'Never' },
    extraArgs: [`--watch-logging-name=${name}`],
    webhook: { ...webhook, objectSelector: ours },
    logging: {
      ...logging,
      loggingRef: name,
      watchNamespaceSelector: ours,
      fluentd: { ...logging.fluentd, ...smallFluentd },
      fluentbit: { ...logging.fluentbit, image: idleImage, bufferVolumeImage: idleImage },
    },
  };
}

function release({ name }: Stack, values: Json, from = chart): Promise<string> {
  const flags = ['--install', '--namespace', name, '--skip-crds', '--wait', '--timeout=6m'];
  return helm(['upgrade', name, from, ...flags], values);
}

async function sender({ name, aggregator }: Stack): Promise<Pick<ForwardClient, 'send'>> {
  const client = new ForwardClient({ host: await aggregator.clusterIP(), port: 24240 });
  onTestFinished(() => client.close());
  return asCollector(client, name, `${name}-fluentbit`);
}

async function twoTenants(stack: Stack): Promise<Tenant[]> {
  const tenants = await Promise.all(['live', 'buffered'].map((label) => stack.tenant(label)));
  for (const tenant of tenants) await Promise.all([tenant.applyOutput(), tenant.applyFlow('v1')]);
  return tenants;
}

/** Both log all through `change`, while the second one's destination is down. */
async function expectNothingLost(
  stack: Stack,
  tenants: readonly Tenant[],
  change: () => Promise<unknown>,
): Promise<void> {
  const input = await sender(stack);
  const down = tenants[1]!.path();
  stack.sink.answer(down, 503);
  const sources = tenants.map(({ namespace }) => new LogSource(input, { namespace }).start(1000));
  await waitFor('a refused flush', () => stack.sink.requests(down).length, apiPace);
  await change();
  stack.sink.answer(down, 200);
  for (const [index, tenant] of tenants.entries()) {
    await sources[index]!.send();
    expect(await tenant.settle(sources[index]!)).toMatchObject({ lost: 0, foreign: 0 });
  }
}

async function untilWebhookWarns({ name }: Stack): Promise<void> {
  const metadata = { name: 'typo', namespace: name, labels: { [stackLabel]: name } };
  const spec = { loggingRef: name, localOutputRefs: ['absent'] };
  const flow = JSON.stringify({ apiVersion: 'logging.banzaicloud.io/v1beta1', kind: 'Flow', metadata, spec });
  const dryRun = ['sh', '-c', 'echo "$0" | kubectl create --dry-run=server --validate=false -f -', flow];
  await waitFor(
    'a warning',
    async () => (await mustRun(dryRun)).includes('"absent" does not exist'),
    apiPace,
  );
}

async function expectTodaysPods({ name }: Stack): Promise<void> {
  const set = await kube.get<Recorded>({ kind: 'StatefulSet', namespace: name, name: `${name}-fluentd` });
  expect(set.status).toMatchObject({ readyReplicas: 2, updatedReplicas: 2 });
  expect(set.spec.template.spec.containers).toMatchObject([{ name: 'fluentd' }]);
  const monitors = await kube.list({ kind: 'ServiceMonitor', namespace: name });
  expect(monitors.map(({ metadata }) => metadata.name.replace(`${name}-`, ''))).toEqual([
    'bulkhead',
    ...['fluentbit', 'fluentd'].flatMap((each) => [`${each}-buffer-metrics`, `${each}-metrics`]),
  ]);
}

describe.skipIf(!isLongRun)('the production values', { timeout: 900_000 }, () => {
  explainFailures(() => stacks);

  beforeAll(async () => {
    for (const { metadata, spec } of monitorCrds)
      await kube.apply({ kind: 'CustomResourceDefinition', name: metadata.name }, { spec });
    await Promise.all([importOperatorImage('rig.test/bulkhead:now'), importIdleImage(build)]);
  });

  afterAll(async () => {
    for (const { metadata } of monitorCrds)
      await kube.delete({ kind: 'CustomResourceDefinition', name: metadata.name });
  });

  test('install, and after an uninstall the Logging goes on collecting and delivering', async () => {
    const stack = await newStack('fresh');
    const { name, admin } = stack;
    const values = valuesFor(stack, productionValues());
    const flow = (each: string): Json => ({
      name: each,
      spec: { loggingRef: name, globalOutputRefs: ['sink'] },
    });
    values.logging.clusterOutputs = [{ name: 'sink', spec: { loggingRef: name, ...admin.outputTo() } }];
    await release(stack, {
      ...values,
      logging: { ...values.logging, clusterFlows: ['all', 'extra'].map(flow) },
    });
    await expectTodaysPods(stack);
    await untilWebhookWarns(stack);

    await release(stack, { ...values, logging: { ...values.logging, clusterFlows: [flow('all')] } });
    expect(await kube.find(admin.clusterFlow('extra').address)).toBeUndefined();

    const source = new LogSource(await sender(stack), { namespace: name }).start(1000);
    await helm(['uninstall', name, '--namespace', name, '--wait']);
    await mustRun([
      'kubectl',
      '-n',
      name,
      'delete',
      'pods',
      '-l',
      'app.kubernetes.io/name in (fluentd, fluentbit)',
    ]);
    await mustRun([
      'kubectl',
      '-n',
      name,
      'rollout',
      'status',
      `daemonset/${name}-fluentbit`,
      '--timeout=2m',
    ]);
    await source.send();
    expect(await admin.settle(source)).toMatchObject({ lost: 0, foreign: 0 });
    const account = `--as=system:serviceaccount:${name}:${name}-fluentbit`;
    expect(await mustRun(['kubectl', 'auth', 'can-i', 'list', 'pods', '-A', account])).toContain('yes');
    for (const each of [admin.clusterFlow('all'), admin.clusterOutput('sink')]) await each.get();
  });

  test.skipIf(recordedCases.length === 0)("take over from kube-logging's release", async () => {
    const stack = await newStack('taken');
    const { name } = stack;
    const values = valuesFor(stack, productionValues());
    const apiVersion = 'logging.banzaicloud.io/v1beta1';
    const { loggingRef, watchNamespaceSelector } = values.logging;
    const spec = { loggingRef, controlNamespace: name, fluentd: {} };
    const logging = { apiVersion, kind: 'Logging', metadata: { name }, spec };
    const old = standInChart(build, [
      { ...logging, spec: { ...spec, watchNamespaceSelector } },
      { apiVersion, kind: 'FluentbitAgent', metadata: { name }, spec: { loggingRef } },
    ]);
    await helm(['install', name, old, '--namespace', name]);
    const tenants = await twoTenants(stack);

    // Its chart has Fluentd in the Logging, and Fluent Bit in an agent of the same name.
    const isCollectors = ({ metadata }: Recorded): boolean => metadata.name.endsWith('-fluentbit');
    const agents = JSON.stringify(recordedObjects(stack, 'minimal-standalone').filter(isCollectors));
    const objects: Recorded[] = [
      ...recordedObjects(stack, 'minimal').filter((object) => !isCollectors(object)),
      ...JSON.parse(agents.replaceAll(`${name}-nodes`, name)),
    ];
    const resources = await Promise.all(tenants.flatMap((each) => [each.flow().get(), each.output().get()]));
    const { out: config } = await bulkhead(['render', '-'], yaml(logging, ...resources));
    objectNamed(objects, 'Secret', '-fluentd-app').stringData['fluentd.conf'] = config;
    for (const kind of ['StatefulSet', 'DaemonSet'])
      objectNamed(objects, kind, '').spec.template.spec.containers.at(-1).image =
        `${idleImage.repository}:${idleImage.tag}`;
    await playReference(stack, objects);

    await expectNothingLost(stack, tenants, () => release(stack, values));
    await expectTodaysPods(stack);
    await untilWebhookWarns(stack);
  });

  test(`upgrade from ${firstRelease}, whose chart made the webhook's Secret`, async ({ skip }) => {
    skip((await runCommand(['git', 'cat-file', '-e', firstRelease])).status !== 0, 'The clone is shallow.');
    const stack = await newStack('older');
    const source = await importReleasedImage('rig.test/bulkhead:first', firstRelease, build);
    await release(
      stack,
      valuesFor(stack, productionValues(source), 'first'),
      join(source, 'charts/bulkhead'),
    );
    await untilWebhookWarns(stack);
    const tenants = await twoTenants(stack);
    await Promise.all(tenants.map((tenant) => tenant.flow().untilReady()));

    await expectNothingLost(stack, tenants, () => release(stack, valuesFor(stack, productionValues())));
    await expectTodaysPods(stack);
    await untilWebhookWarns(stack);
    const secret = { kind: 'Secret', namespace: stack.name, name: `${stack.name}-bulkhead-webhook` } as const;
    expect(await kube.find(secret)).toBeUndefined();

    await helm(['rollback', stack.name, '--namespace', stack.name]);
    expect(await kube.find(secret)).toBeDefined();
  });
});
