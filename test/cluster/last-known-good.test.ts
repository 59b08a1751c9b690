import { expect, test } from 'vitest';
import { expectNamed, poll } from '../support/cluster/assertions.js';
import { refusedByFluentd, stamp } from '../support/cluster/specs.js';
import { intact, type Tenant } from '../support/cluster/tenant.js';
import { useStack } from '../support/cluster/use-stack.js';

const stack = useStack('last-good');

async function onLastGood(label: string): Promise<Tenant> {
  const tenant = await (await stack.tenant(label)).deploy();
  await tenant.applyFlow('v2', { filters: [stamp('v2'), refusedByFluentd] });
  await tenant.flow().untilProblem(/look-behind/);
  await tenant.flow().untilCondition('Serving', 'LastKnownGood');
  return tenant;
}

async function deployedOf({ namespace }: Tenant): Promise<string> {
  return JSON.stringify(
    (await stack.aggregator.pipelines()).filter(({ source }) => source.namespace === namespace),
  );
}

test.concurrent('a broken edit leaves the version before it running, until the fix', async () => {
  const tenant = await onLastGood('edit');
  await expectNamed(stack, tenant.flow(), 'CheckFailed', /^spec\.filters\[1\]/);
  expect(await tenant.roundTrip()).toMatchObject({ version: 'v1' });

  const source = tenant.source().start();
  await tenant.applyFlow('v3');
  await tenant.untilVersion('v3');
  expect(await tenant.settle(source)).toEqual(intact);
  expect(tenant.received().filter(({ version }) => version === 'v2')).toEqual([]);
});

test.concurrent('a misspelt Output name leaves the Flow delivering where it did', async () => {
  const tenant = await (await stack.tenant('typo')).deploy();
  await tenant.applyFlow('v2', { localOutputRefs: ['snik'] });
  await tenant.flow().untilProblem(/"snik" does not exist.*Did you mean "sink"\?/);
  await tenant.flow().untilCondition('Serving', 'LastKnownGood');
  expect(await tenant.roundTrip()).toMatchObject({ version: 'v1' });
});

test.concurrent("a broken Flow still gets its Output's edit", async () => {
  const tenant = await onLastGood('piece');
  await tenant.output().apply(tenant.outputTo('moved'));
  const source = tenant.source().start();
  expect(await tenant.untilRecord('a record', () => true, 'moved')).toMatchObject({ version: 'v1' });
  await source.stop();
});

test.concurrent('deleting a broken Flow ends its last good version', async ({ expect }) => {
  const tenant = await onLastGood('gone');
  await tenant.flow().delete();
  await expect.poll(() => deployedOf(tenant), poll).toBe('[]');
});

test.concurrent('deleting its Output ends delivery there, and the records wait for the next', async () => {
  const tenant = await (await stack.tenant('no-output')).deploy();
  await tenant.output().delete();
  await tenant.flow().untilCondition('Serving', 'Holding');
  expect(await deployedOf(tenant)).not.toContain(tenant.path());
  const source = tenant.source();
  await source.send(5);

  await tenant.output().apply(tenant.outputTo('successor'));
  expect(await tenant.settle(source, 'successor')).toEqual(intact);
  expect(tenant.received()).toEqual([]);
});

test('the last good version and a hold outlive both the operator and the aggregator', async () => {
  const [broken, held] = await Promise.all([onLastGood('restart'), stack.tenant('held')]);
  await held.applyFlow('v1');
  await held.flow().untilCondition('Serving', 'Holding');
  const source = held.source();
  await source.send(50);

  await stack.operator.stop();
  await stack.aggregator.restart();
  expect(await broken.roundTrip()).toMatchObject({ version: 'v1' });
  await source.send(50);

  await held.applyOutput();
  await stack.operator.start();
  expect(await held.settle(source)).toEqual(intact);
  await broken.flow().untilCondition('Serving', 'LastKnownGood');
  expect(await broken.roundTrip()).toMatchObject({ version: 'v1' });
});

test('with tenancy.lastKnownGood off, a broken Flow is held instead', async () => {
  const tenant = await onLastGood('strict');
  await stack.logging.apply({ tenancy: { lastKnownGood: false } });
  await tenant.flow().untilCondition('Serving', 'Holding');
  const source = tenant.source();
  await source.send(5);

  await tenant.applyFlow('v3');
  expect(await tenant.settle(source)).toEqual(intact);
  expect(tenant.received().filter(({ version }) => version !== 'v3')).toEqual([]);
});
