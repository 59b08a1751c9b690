import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { checkPodSelector, type Pod } from '../support/cluster/aggregator.js';
import { expectBlameless, expectEditGoesLive } from '../support/cluster/assertions.js';
import { CheckPodWebhook, podFaults } from '../support/cluster/pod-webhook.js';
import { endlessPatterns, endlessToLoad, refusedByFluentd, stamp } from '../support/cluster/specs.js';
import type { Tenant } from '../support/cluster/tenant.js';
import { testEnvironment, useStack } from '../support/cluster/use-stack.js';
import { isLongRun } from '../support/long.js';

const stack = useStack('checks');
const webhook = new CheckPodWebhook(testEnvironment(), stack.name);
let tenant: Tenant;
let neighbour: Tenant;

beforeAll(async () => {
  await webhook.start();
  [tenant, neighbour] = await Promise.all([stack.tenant('team'), stack.tenant('neighbour')]);
  await Promise.all([tenant.deploy(), neighbour.deploy()]);
});
afterEach(() => webhook.clear());
afterAll(() => webhook.stop());

async function checkPod(): Promise<Pod> {
  const [pod, ...others] = await stack.aggregator.checkPods();
  if (!pod || others.length > 0) throw new Error('There is not exactly one check pod.');
  return pod;
}

/** The next edit gets a pod with this fault. */
async function withFault(fault: keyof typeof podFaults, count?: number): Promise<void> {
  await stack.aggregator.deleteCheckPods();
  webhook.inject(podFaults[fault], count);
}

async function checks(outcome: string): Promise<number> {
  return (await stack.operator.metrics()).sum('bulkhead_checks_total', { logging: stack.name, outcome });
}

test("a check pod runs on the aggregator's image, with no token", async () => {
  const { metadata, spec } = await checkPod();
  expect(metadata.name).toMatch(`${stack.name}-fluentd-configcheck-`);
  expect(spec.containers).toMatchObject([
    { image: (await stack.aggregator.pod()).spec.containers[0]?.['image'] },
  ]);
  expect(JSON.stringify(spec['volumes'])).not.toContain('serviceAccountToken');
  expect(await checks('passed')).toBeGreaterThan(0);
});

test('an operator that restarts adopts the pod, and sweeps what an earlier release has left', async () => {
  const { uid, labels, ownerReferences } = (await checkPod()).metadata;
  await stack.operator.stop();
  const left = {
    kind: 'Secret',
    namespace: stack.name,
    name: `${stack.name}-fluentd-configcheck-old`,
  } as const;
  await stack.kube.apply(left, { metadata: { labels, ownerReferences } });
  await stack.operator.start();
  await expectEditGoesLive(neighbour, 'after-restart');
  expect(stack.checks.all().map(({ metadata }) => metadata.uid)).toEqual([uid]);
  expect(await stack.kube.list({ kind: 'Secret', namespace: stack.name }, checkPodSelector)).toEqual([]);
});

test('a sidecar that never ends hides neither verdict', async () => {
  await withFault('sidecar');
  await tenant.applyFlow('v1', { filters: [refusedByFluentd] });
  await expectEditGoesLive(neighbour, 'beside-sidecar');
  await tenant.flow().untilProblem(/look-behind/);

  expect((await checkPod()).spec.containers).toHaveLength(2);
  expect([await checks('failed'), await checks('inconclusive')]).toEqual([1, 0]);
});

test("40 Flows that load without end are their tenant's problem, and hold up no other", async () => {
  const slow = await stack.tenant('slow');
  await slow.applySecret('grok', { patterns: endlessPatterns });
  await slow.applyOutput();
  const { uid } = (await checkPod()).metadata;
  const flows = Array.from({ length: 40 }, (_, index) => slow.flow(`slow-${index}`));
  for (const [index, flow] of flows.entries())
    await flow.apply({ filters: [stamp(`${index}`), endlessToLoad], localOutputRefs: ['sink'] });

  await expectEditGoesLive(neighbour, 'beside-slow');
  expect(stack.operator.checksOf(slow.namespace).length).toBeLessThan(20);
  await flows[0]?.untilProblem(/loading it took more than/);
  await Promise.all(flows.map((flow) => flow.delete()));
  await slow.applyFlow('mended');
  await slow.flow().untilReady();
  expect([await checks('inconclusive'), (await checkPod()).metadata.uid]).toEqual([0, uid]);
});

test('an idle pod goes, and the next edit gets another', async () => {
  await withFault('impatient', 1);
  await expectEditGoesLive(neighbour, 'before-idle');
  await stack.aggregator.untilNoCheckPod();
  await expectEditGoesLive(neighbour, 'after-idle');
  expect(await checks('inconclusive')).toBe(0);
});

test('a pod that is deleted while an edit waits is replaced', async () => {
  await withFault('hang', 1);
  await neighbour.applyFlow('waiting');
  const status = await neighbour.flow().untilCondition('Ready', 'Checking');
  expect(status.active).toBe(true);
  expect(await neighbour.roundTrip()).toMatchObject({ version: 'after-idle' });
  const { name } = (await checkPod()).metadata;
  await stack.kube.delete({ kind: 'Pod', namespace: stack.name, name });
  await neighbour.flow().untilReady();
  expect(await neighbour.roundTrip()).toMatchObject({ version: 'waiting' });
  await expectBlameless(neighbour.flow(), neighbour.output());
});

test.runIf(isLongRun)('a checker that freezes after it has answered is replaced', async () => {
  await withFault('freezing', 1);
  await expectEditGoesLive(neighbour, 'thawed');
  const before = await checkPod();
  await expectEditGoesLive(neighbour, 'frozen');
  expect((await checkPod()).metadata.uid).not.toBe(before.metadata.uid);
});

test.each(isLongRun ? (['hang', 'unschedulable'] as const) : (['hang'] as const))(
  'a check past its deadline (%s) shows on the Logging, blames no tenant and is tried again',
  async (fault) => {
    const before = await checks('inconclusive');
    await stack.logging.apply({ configCheck: { timeoutSeconds: 10 } });
    await stack.logging.untilReady();
    await withFault(fault);
    await neighbour.applyFlow(`late-${fault}`);
    await stack.logging.untilProblem(/check/i);
    await stack.logging.untilEvent('CheckInconclusive');
    expect(await checks('inconclusive')).toBeGreaterThan(before);

    await stack.logging.apply();
    webhook.clear();
    await neighbour.flow().untilReady();
    expect(await neighbour.roundTrip()).toMatchObject({ version: `late-${fault}` });
    await expectBlameless(neighbour.flow());
    await stack.logging.until('no problems', (status) => !status.problems?.length);
  },
);

test('an image that is too old is a problem on the Logging, and on no tenant', async () => {
  await withFault('oldImage');
  await neighbour.applyFlow('on-old-image');
  await stack.logging.untilProblem(/^spec.fluentd.image: .*Fluentd 1.14.6.*needs Fluentd 1.16/);
  await expectBlameless(neighbour.flow());
  webhook.clear();
  await neighbour.flow().untilReady();
});
