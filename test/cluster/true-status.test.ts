/** One Logging with all that can go wrong on a record's way. Each cause shows once, on its owner. */
import { chmodSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { alertingOn, expectFired, fired, firedBy } from '../support/alerts.js';
import { expectBlameless, poll } from '../support/cluster/assertions.js';
import { nodeAddress } from '../support/cluster/environment.js';
import type { Json } from '../support/cluster/kube.js';
import { conditionOf, Resource } from '../support/cluster/resource.js';
import { smallFluentd } from '../support/cluster/stack.js';
import { testEnvironment, useStack } from '../support/cluster/use-stack.js';
import { mustRun } from '../support/command.js';
import { freePort } from '../support/free-port.js';
import { isLongRun } from '../support/long.js';

/** The second replica finds no node. */
const apart = {
  topologyKey: 'kubernetes.io/hostname',
  labelSelector: { matchLabels: { 'app.kubernetes.io/name': 'fluentd' } },
};
const fluentd = {
  ...smallFluentd,
  disablePvc: true,
  affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [apart] } },
};
/** The records come from this process, and not from the agents. */
const open = { input: 'open' };
const stack = useStack('true', { flowConfigCheckDisabled: true, fluentd, tenancy: open });
const agents: Resource[] = [];

/** What a real Fluent Bit prints when nothing listens. */
const failingCollector = `#!/bin/sh
while sleep 2; do
  echo "[2026/01/01 00:00:00.000] [error] [net] TCP connection failed: fluentd:24240 (Connection refused)"
  echo "[2026/01/01 00:00:00.000] [error] [output:forward:forward.0] no upstream connections available"
done >&2
`;

async function agent(name: string, spec: Json): Promise<Resource> {
  const quiet = {
    disableVarLog: true,
    disableVarLibDockerContainers: true,
    terminationGracePeriodSeconds: 1,
  };
  const volumes = { positiondb: { emptyDir: {} }, bufferStorageVolume: { emptyDir: {} } };
  const resource = new Resource(stack.kube, { kind: 'FluentbitAgent', name: `${stack.name}-${name}` });
  await resource.apply({
    loggingRef: stack.name,
    resources: { requests: { cpu: '1m' } },
    ...quiet,
    ...volumes,
    ...spec,
  });
  agents.push(resource);
  return resource;
}

beforeAll(async () => {
  await stack.admin.clusterOutput('spare').apply({ nullout: {} });
});

afterAll(() => Promise.all(agents.map((each) => each.delete())));

test('a ClusterOutput that no Flow uses passes a wait, and an ordinary roll is no problem', async () => {
  await mustRun(['kubectl', 'wait', '-n', stack.name, '--for=condition=Ready', 'clusteroutput/spare']);
  await stack.aggregator.restart();
  await stack.logging.untilReady();
  await expectBlameless(stack.logging);
});

test.concurrent('an Output is Healthy only once it has delivered', async () => {
  const tenant = await (await stack.tenant('healthy')).deploy();
  // It is also Ready while its status is still that of an unused Output.
  await tenant.output().untilCondition('Ready', 'Live');
  const delivering = conditionOf(await tenant.output().status(), 'Delivering');
  expect(delivering).toMatchObject({ status: 'Unknown', reason: 'AwaitingDelivery' });
  await tenant.roundTrip();
  await tenant.output().untilCondition('Delivering', 'Healthy');
});

test.concurrent(
  'a ClusterOutput that cannot be reached has the problem, with no record sent, and its Flows stay Ready',
  async () => {
    const archive = stack.admin.clusterOutput('archive');
    await archive.apply({ http: { endpoint: `http://${nodeAddress}:${await freePort()}` } });
    const tenants = await Promise.all(['one', 'two'].map((name) => stack.tenant(name)));
    await archive.untilSeen();
    await Promise.all(tenants.map((tenant) => tenant.flow().apply({ globalOutputRefs: ['archive'] })));
    await archive.untilProblem(/cannot be reached.*refused/);
    for (const tenant of tenants) {
      await tenant.flow().untilReady();
      await tenant.source().send();
      const status = await tenant.flow().until('a warning', ({ warnings }) => warnings);
      expect(status.warnings).toEqual([expect.stringMatching(/"archive" is failing(?!.*refused)/)]);
      expect(conditionOf(status, 'Ready')?.status).toBe('True');
      await expectBlameless(tenant.flow());
    }
  },
);

test.concurrent(
  'a Flow that comes just before its Output gets no event, and one whose Output never comes does',
  async () => {
    const tenant = await stack.tenant('early');
    await tenant.applyFlow('v1');
    await tenant.flow().untilProblem(/"sink" does not exist/);
    await tenant.applyOutput();
    await tenant.flow().untilReady();
    await tenant.flow('orphan').apply({ localOutputRefs: ['absent'] });
    await tenant.flow('orphan').untilEvent('MissingOutput');
    await expectBlameless(tenant.flow());
  },
);

test.concurrent("collectors that cannot pull their image are a problem, in Kubernetes' words", async () => {
  const unpulled = await agent('unpulled', {
    image: { repository: 'rig.test/absent', tag: '5.0.5', pullPolicy: 'Never' },
  });
  await unpulled.untilProblem(/Pod \S+ on node \S+ is not ready: ErrImageNeverPull: .*rig.test\/absent/);
  await stack.logging.untilProblem(/FluentbitAgent .* ErrImageNeverPull/);
});

test.concurrent('collectors that are not admitted are a problem too', async () => {
  const refused = await agent('refused', { podPriorityClassName: 'absent' });
  await refused.untilProblem(/A pod cannot be made: .*no PriorityClass with name absent/);
});

test.concurrent('a collector that cannot send is a problem, with the cause from its log', async () => {
  const folder = mkdtempSync(join(testEnvironment().build, 'collector-'));
  writeFileSync(join(folder, 'fluent-bit'), failingCollector, { mode: 0o755 });
  chmodSync(folder, 0o755);
  const blocked = await agent('blocked', {
    image: { repository: 'rig.test/busybox', tag: '1', pullPolicy: 'Never' },
    extraVolumeMounts: [{ source: folder, destination: '/fluent-bit/bin' }],
  });
  await blocked.untilProblem(/cannot send to Fluentd.*Connection refused/);
});

test.concurrent('a second replica that stays Pending is a problem, while the first delivers', async () => {
  const tenant = await (await stack.tenant('replica')).deploy();
  await stack.logging.apply({ fluentd: { ...fluentd, scaling: { replicas: 2 } } });
  await stack.logging.untilProblem(/spec\.fluentd: .*fluentd-1 is not ready: Unschedulable: .*anti-affinity/);
  await tenant.roundTrip();
});

test.runIf(isLongRun)('each of these fires its alert, for its owner alone', async () => {
  const prometheus = await alertingOn({ bulkhead: new URL(stack.operator.url).host });
  try {
    const [dates, late] = await Promise.all([stack.tenant('dates'), stack.tenant('late')]);
    const tenancy = {
      ...open,
      limits: { overrides: { [late.namespace]: { bytesPerSecond: '1Ki', disk: '1Mi' } } },
    };
    await stack.logging.apply({ fluentd: { ...fluentd, scaling: { replicas: 2 } }, tenancy, syslogNG: {} });
    await Promise.all([dates.deploy(), late.deploy()]);
    await dates.applyFlow('v2', { filters: [{ parser: { parse: { type: 'json' } } }] });
    await dates.flow().untilReady();
    await dates.source().send(20);
    for (let chunk = 0; chunk < 75; chunk++) await late.source().send(10, { filler: 'x'.repeat(10_000) });
    const status = JSON.stringify({ status: { staleSince: '2020-01-01T00:00:00Z' } });
    await mustRun([
      'kubectl',
      'patch',
      '-n',
      `${stack.name}-early`,
      'flow/orphan',
      '--subresource=status',
      '--type=merge',
      '-p',
      status,
    ]);

    await expectFired(prometheus, firedBy.operator);
    const tenants = (await fired(prometheus)).flatMap(({ tenant }) => tenant?.replace(stack.name, '') ?? []);
    expect(new Set(tenants)).toEqual(new Set(['', '-dates', '-early', '-late']));
  } finally {
    await prometheus.stop();
  }
});

test('the problems go with their causes', async () => {
  await Promise.all(agents.map((each) => each.delete()));
  await stack.logging.apply({ fluentd: { ...fluentd, scaling: { replicas: 1 } } });
  await expect.poll(() => stack.logging.problems(), poll).toEqual([]);
});
