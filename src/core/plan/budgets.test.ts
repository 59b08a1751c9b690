import { beforeEach, expect, test } from 'vitest';
import { endpoint, SimulatedLogging, stamped } from '../../../test/support/simulated-logging.js';

const usual = { bytes: 2 * 2 ** 30, files: 2000 };

let world: SimulatedLogging;

beforeEach(() => {
  world = new SimulatedLogging({
    globalFilters: [{ stdout: {} }],
    defaultFlow: { globalOutputRefs: ['central'] },
    errorOutputRef: 'central',
  });
  world.apply('ClusterOutput', 'logging/central', endpoint('central'));
  world.apply('ClusterFlow', 'logging/all', { globalOutputRefs: ['central'] });
  for (const namespace of ['a', 'b', 'logging']) world.tenant(namespace);
});

const pipelines = () => [...world.store.entries.values()].map(({ pipeline }) => pipeline);
const budgetOf = (path: string) => world.pipeline(path)?.owner.budget;
const sources = () => world.pipeline('logging/all', 'clusterflow')?.owner.sources;

function limit(limits: object): void {
  world.configure({ tenancy: { limits } });
  expect(world.pass().checks).toEqual([]);
}

test('there is no rate until one is set, and an override replaces it or turns it off', () => {
  expect(budgetOf('a/app')).toStrictEqual(usual);
  const { hash } = world.pipeline('b/app')!;
  limit({ bytesPerSecond: '1Mi', overrides: { b: { bytesPerSecond: 0 } } });
  expect(budgetOf('a/app')).toEqual({ ...usual, bytesPerSecond: 2 ** 20 });
  expect(world.pipeline('b/app')?.hash).toBe(hash);
  expect(budgetOf('logging/app')).toBeNull();
  limit({ overrides: { b: { bytesPerSecond: '1.5k' } } });
  expect([budgetOf('a/app'), budgetOf('b/app')]).toStrictEqual([usual, { ...usual, bytesPerSecond: 1500 }]);
});

test.each(['fast', '-1', '10m'])('a rate of %s is a problem of the Logging', (bytesPerSecond) => {
  world.configure({ tenancy: { limits: { bytesPerSecond } } });
  expect(JSON.stringify(world.pass().settings.findings.problems)).toContain('"bytesPerSecond"');
});

test("every pipeline but a Flow's has the budgets of its sources", () => {
  const having = pipelines().filter(({ owner }) => 'sources' in owner);
  expect(having.map(({ role }) => role).toSorted()).toEqual(['default', 'errors', 'flow', 'global']);
  for (const { owner, source } of having) {
    expect(source.kind).not.toBe('Flow');
    expect(owner.sources).toEqual({ budget: usual, overrides: { logging: null } });
  }
});

test('the sources list each override that changes a budget, in any order, and never limit the control namespace', () => {
  const overrides = { z: { disk: 5 }, logging: { disk: 6 }, same: { flows: 7 }, c: { bytesPerSecond: 8 } };
  limit({ files: 10, overrides });
  const budget = { ...usual, files: 10 };
  expect(sources()).toEqual({
    budget,
    overrides: { c: { ...budget, bytesPerSecond: 8 }, z: { ...budget, bytes: 5 }, logging: null },
  });
  world.configure({
    tenancy: { limits: { files: 10, overrides: Object.fromEntries(Object.entries(overrides).toReversed()) } },
  });
  expect(world.pass().writes).toEqual([]);
});

test.each([true, false])(
  'changed limits reach last good versions and holds with no check, with skipInvalidResources: %s',
  (skipInvalidResources) => {
    world.configure({ skipInvalidResources });
    world.apply('Flow', 'a/app', stamped('v2', ['absent']));
    world.apply('Flow', 'c/app', stamped('v1', ['absent']));
    world.apply('ClusterFlow', 'logging/all', { globalOutputRefs: ['absent'] });
    world.settle();
    limit({ bytesPerSecond: 100 });
    const budget = { ...usual, bytesPerSecond: 100 };
    expect([budgetOf('a/app'), budgetOf('c/app'), sources()?.budget]).toEqual([budget, budget, budget]);
    expect(['a/app', 'c/app'].map((path) => world.status('Flow', path).reasons.Serving)).toEqual([
      'LastKnownGood',
      'Holding',
    ]);
  },
);
