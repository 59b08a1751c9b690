import { expect, test } from 'vitest';
import { expectEditGoesLive, expectNamed } from '../support/cluster/assertions.js';
import { idleReconciles } from '../support/cluster/quiet.js';
import { refusedByFluentd } from '../support/cluster/specs.js';
import { intact, type Tenant } from '../support/cluster/tenant.js';
import { useStack } from '../support/cluster/use-stack.js';

const stack = useStack('frozen', { skipInvalidResources: undefined });

/** The neighbour's edit waits, through no fault of its own, and its logs go on. */
async function expectFrozenAt(neighbour: Tenant, running: string, edited: string): Promise<void> {
  await neighbour.applyFlow(edited);
  await neighbour.flow().untilCondition('Ready', 'Frozen');
  await idleReconciles(stack);
  expect(await neighbour.flow().problems()).toEqual([]);
  expect(JSON.stringify(await stack.aggregator.pipelines())).not.toContain(edited);
  expect(await neighbour.roundTrip()).toMatchObject({ version: running });
}

test('with skipInvalidResources unset, an invalid Flow stops all changes and is still held', async () => {
  const neighbour = await (await stack.tenant('neighbour')).deploy();
  const guilty = await stack.tenant('guilty');
  await guilty.applyFlow('v1');
  await expectNamed(stack, guilty.flow(), 'MissingOutput', /"sink" does not exist/);
  await guilty.flow().untilCondition('Serving', 'Holding');
  const source = guilty.source().start();

  const { problems = [] } = await stack.logging.untilProblem(/skipInvalidResources/);
  expect(problems.join()).toContain(`${guilty.namespace}/app`);
  await stack.logging.untilEvent('Frozen');
  await expectFrozenAt(neighbour, 'v1', 'waiting-edit');

  await guilty.applyOutput();
  await neighbour.flow().untilReady();
  expect(await neighbour.roundTrip()).toMatchObject({ version: 'waiting-edit' });
  expect(await guilty.settle(source)).toEqual(intact);
  await stack.logging.until('no problems', (status) => !status.problems?.length);
});

test('tenancy.tolerate skips only the reasons that it lists, and turning it off thaws', async () => {
  await stack.logging.apply({ skipInvalidResources: true, tenancy: { tolerate: ['MissingOutput'] } });
  const neighbour = await (await stack.tenant('bystander')).deploy();
  const guilty = await stack.tenant('tolerated');
  await guilty.applyFlow('v1');
  await guilty.flow().untilProblem(/"sink" does not exist/);
  await expectEditGoesLive(neighbour, 'v2');

  await guilty.applyFlow('v2', { filters: [refusedByFluentd] });
  await guilty.applyOutput();
  await guilty.flow().untilProblem(/look-behind/);
  await stack.logging.untilProblem(new RegExp(`${guilty.namespace}/app`));
  await expectFrozenAt(neighbour, 'v2', 'second-edit');

  await stack.logging.apply({ skipInvalidResources: true });
  await neighbour.flow().untilReady();
  expect(await neighbour.roundTrip()).toMatchObject({ version: 'second-edit' });
});
