import { expect, test } from 'vitest';
import { expectBlameless, expectEditGoesLive, expectNamed } from '../support/cluster/assertions.js';
import { refusedByFluentd, stamp } from '../support/cluster/specs.js';
import { intact, type Tenant } from '../support/cluster/tenant.js';
import { useStack } from '../support/cluster/use-stack.js';

const stack = useStack('skip');

async function withNeighbour(label: string): Promise<[Tenant, Tenant]> {
  const neighbour = await stack.tenant(`${label}-neighbour`);
  return Promise.all([stack.tenant(label), neighbour.deploy()]);
}

test.concurrent(
  'a Flow made before its Output goes live by itself, with the logs from in between',
  async () => {
    const [early, neighbour] = await withNeighbour('early');
    await early.applyFlow('v1');
    await expectNamed(
      stack,
      early.flow(),
      'MissingOutput',
      /^spec\.localOutputRefs\[0\]: Output "sink" does not exist/,
    );
    await early.flow().untilCondition('Serving', 'Holding');
    const source = early.source().start();
    await expectEditGoesLive(neighbour, 'v2');

    await early.applyOutput();
    expect((await early.flow().untilReady()).problems ?? []).toEqual([]);
    expect(await early.settle(source)).toEqual(intact);
    expect(early.received().filter(({ version }) => version !== 'v1')).toEqual([]);
  },
);

test.concurrent('a new Flow that only Fluentd refuses is named down to the field, and held', async () => {
  const [guilty, neighbour] = await withNeighbour('regexp');
  await guilty.applyOutput();
  await guilty.applyFlow('v1', { filters: [stamp('broken'), refusedByFluentd] });
  await expectNamed(
    stack,
    guilty.flow(),
    'CheckFailed',
    /^spec\.filters\[1\]\.grep\.regexp\[0\]\.pattern: .*look-behind/,
  );
  await expectBlameless(guilty.output());
  await guilty.flow().untilCondition('Serving', 'Holding');
  const source = guilty.source().start();
  await expectEditGoesLive(neighbour, 'v2');
  expect(guilty.received()).toEqual([]);

  await guilty.applyFlow('fixed');
  expect(await guilty.settle(source)).toEqual(intact);
  expect(guilty.received().filter(({ version }) => version !== 'fixed')).toEqual([]);
});

test.concurrent('an Output that Fluentd refuses is named, and its Flow points to it', async () => {
  const [guilty, neighbour] = await withNeighbour('buffer');
  await guilty.output().apply(guilty.outputTo('sink', {}, { flush_mode: 'immediate' }));
  await guilty.applyFlow('v1');
  await expectNamed(stack, guilty.output(), 'CheckFailed', /^spec\.http\b.*flush_interval/);
  await expectNamed(stack, guilty.flow(), 'InvalidOutput', /^spec\.localOutputRefs\[0\]: .*"sink"/);
  await guilty.flow().untilCondition('Serving', 'Holding');
  const source = guilty.source().start();
  await expectEditGoesLive(neighbour, 'v2');

  await guilty.applyOutput();
  expect(await guilty.settle(source)).toEqual(intact);
});

test.concurrent('what is skipped reaches neither a check nor the aggregator', async () => {
  const [guilty, neighbour] = await withNeighbour('skipped');
  const checked = stack.operator.checksOf(guilty.namespace);
  await guilty.applyFlow('never-checked', { localOutputRefs: ['absent'] });
  await guilty.flow().untilProblem(/"absent"/);
  await expectEditGoesLive(neighbour, 'checked-beside');

  const deployed = JSON.stringify(await stack.aggregator.pipelines());
  expect(deployed).toContain('checked-beside');
  expect(deployed).not.toContain('never-checked');
  expect(stack.operator.checksOf(neighbour.namespace)).toContain('passed');
  expect(stack.operator.checksOf(guilty.namespace)).toEqual(checked);
});

test("the tenants' faults never showed on the Logging", async () => {
  expect((await stack.logging.untilReady()).problems ?? []).toEqual([]);
});
