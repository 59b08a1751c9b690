import { expect, test } from 'vitest';
import { expectEditGoesLive } from '../support/cluster/assertions.js';
import { conditionOf } from '../support/cluster/resource.js';
import { intact } from '../support/cluster/tenant.js';
import { useStack } from '../support/cluster/use-stack.js';

const stack = useStack('delivery');

test.concurrent('a Flow delivers its own namespace, and reports that it does', async () => {
  const [one, other] = await Promise.all([stack.tenant('one'), stack.tenant('other')]);
  await Promise.all([one.deploy(), other.deploy()]);
  const [ours, theirs] = [one.source(), other.source()];
  await Promise.all([ours.send(20), theirs.send(20)]);

  expect(await one.settle(ours)).toEqual(intact);
  expect(await other.settle(theirs)).toEqual(intact);
  expect(one.received()[0]).toMatchObject({ message: 'line 1', version: 'v1' });
  const flow = await one.flow().untilReady();
  expect(flow).toMatchObject({ active: true, observedGeneration: 1 });
  expect(conditionOf(flow, 'Ready')?.reason).toBe('Live');
  expect(conditionOf(flow, 'Serving')).toMatchObject({ status: 'True', reason: 'Current' });
  expect(await one.output().untilCondition('Ready', 'Live')).toMatchObject({ active: true });
  await one.output().untilCondition('Delivering', 'True');
});

test.concurrent('an edit goes live without a restart of Fluentd', async () => {
  const before = await stack.aggregator.incarnation();
  const tenant = await (await stack.tenant('edit')).deploy();
  await expectEditGoesLive(tenant, 'v2');
  expect(await stack.aggregator.incarnation()).toBe(before);
});

test.concurrent('each Output of a Flow delivers by itself', async () => {
  const tenant = await stack.tenant('two-outputs');
  stack.sink.answer(tenant.path('slow'), 503);
  await Promise.all([tenant.applyOutput(), tenant.applyOutput('slow')]);
  await tenant.applyFlow('v1', { localOutputRefs: ['slow', 'sink'] });
  await tenant.flow().untilReady();
  const source = tenant.source();
  await source.send(10);
  expect(await tenant.settle(source)).toEqual(intact);
  expect(tenant.received('slow')).toEqual([]);

  stack.sink.answer(tenant.path('slow'), 200);
  expect(await tenant.settle(source, 'slow')).toEqual(intact);
});

test('one check pod has served every edit, and the operator ends cleanly on SIGTERM', async () => {
  expect(stack.checks.all()).toHaveLength(1);
  expect(await stack.operator.stop('SIGTERM')).toBe(0);
});
