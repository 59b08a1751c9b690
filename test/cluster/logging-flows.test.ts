import { beforeAll, expect, test } from 'vitest';
import type { Json } from '../support/cluster/kube.js';
import { refusedByFluentd, stamp } from '../support/cluster/specs.js';
import { intact, type Tenant } from '../support/cluster/tenant.js';
import { useStack } from '../support/cluster/use-stack.js';
import { namespaceOf } from '../support/log-source.js';

const stack = useStack('own-flows');
const { admin } = stack;
let tenant: Tenant;

beforeAll(async () => {
  for (const name of ['rest', 'errors']) await admin.clusterOutput(name).apply(admin.outputTo(name));
  tenant = await (await stack.tenant('team')).deploy();
});

async function configure(spec: Json): Promise<void> {
  await stack.logging.apply(spec);
  await stack.logging.untilReady();
}

test('globalFilters run before every Flow, and defaultFlow takes what no Flow matched', async () => {
  const before = await stack.aggregator.incarnation();
  await configure({
    globalFilters: [stamp('eu', 'region')],
    defaultFlow: { filters: [stamp('default')], globalOutputRefs: ['rest'] },
  });
  expect(await tenant.roundTrip()).toMatchObject({ region: 'eu', version: 'v1' });
  expect(await admin.roundTrip('rest')).toMatchObject({ region: 'eu', version: 'default' });
  expect(admin.received('rest').map(namespaceOf)).toEqual([admin.namespace]);
  expect(await admin.clusterOutput('rest').untilCondition('Ready', 'Live')).toMatchObject({ active: true });
  expect(await stack.aggregator.incarnation()).toBe(before);
});

test('errorOutputRef gets the records that a filter rejects', async () => {
  await configure({ errorOutputRef: 'errors' });
  const strict = await stack.tenant('parser');
  await strict.applyOutput();
  await strict.applyFlow('v1', { filters: [{ parser: { key_name: 'message', parse: { type: 'json' } } }] });
  await strict.flow().untilReady();

  const source = strict.source();
  await source.send(1, { message: 'not JSON' });
  await source.send(1, { message: '{"level": "info"}' });
  expect(await strict.untilRecord('a parsed record', () => true)).toEqual({ level: 'info' });
  expect(await admin.untilRecord('a rejected record', () => true, 'errors')).toMatchObject({
    message: 'not JSON',
  });
});

test('with no good globalFilters, records wait and never pass unfiltered', async () => {
  await configure({});
  await stack.logging.apply({ globalFilters: [stamp('us', 'region'), refusedByFluentd] });
  await stack.logging.untilProblem(/^spec\.globalFilters\[1\].*look-behind/);
  expect(await tenant.flow().problems()).toEqual([]);
  const source = tenant.source();
  await source.send(5);

  await stack.logging.apply({ globalFilters: [stamp('fixed', 'region')] });
  expect(await tenant.settle(source)).toEqual(intact);
  const regions = tenant
    .received()
    .flatMap((record) => (record['source'] === source.id ? [record['region']] : []));
  expect(new Set(regions)).toEqual(new Set(['fixed']));
});

test('the deprecated selectors and outputRefs work, with a warning', async () => {
  const old = await stack.tenant('deprecated');
  await old.applyOutput();
  await old.flow().apply({ selectors: { app: 'wanted' }, outputRefs: ['sink'] });
  const { problems = [], warnings = [] } = await old.flow().untilReady();
  expect(problems).toEqual([]);
  expect(warnings.toSorted()).toEqual([
    expect.stringMatching(/^spec\.outputRefs/),
    expect.stringMatching(/^spec\.selectors/),
  ]);
  await old.flow().untilEvent('Deprecated');

  await old.source({ labels: { app: 'other' } }).send(3);
  const wanted = old.source({ labels: { app: 'wanted' } });
  await wanted.send(3);
  expect(await old.settle(wanted)).toEqual(intact);
  expect(old.received()).toHaveLength(3);
});
