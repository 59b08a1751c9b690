import { afterEach, expect, test, vi } from 'vitest';
import {
  countingTimer,
  endpoint,
  SimulatedLogging,
  stamped,
} from '../../../test/support/simulated-logging.js';
import { VersionedMap } from '../../base/versioned-map.js';
import { storeOf } from '../shards/store.js';
import { withWrites } from '../../../test/support/shards.js';
import { restAfter } from './pace.js';
import type { PlannerOptions } from './planner.js';
import { TenantRunner } from './tenant-runner.js';

afterEach(() => vi.restoreAllMocks());

/** Each tenant has an Output that no Flow uses, whose verdict never comes. */
function arrived(tenants: number, options?: PlannerOptions): SimulatedLogging {
  const world = new SimulatedLogging({ allowClusterResourcesFromAllNamespaces: true }, options);
  for (let index = 0; index < tenants; index++) {
    for (const name of ['sink', 'spare'])
      world.apply('Output', `t${index}/${name}`, endpoint(`${name}${index}`));
    world.apply('Flow', `t${index}/app`, stamped(`first${index}`));
  }
  return world;
}

/** How often the passes that follow `change` look at a tenant, or at an entry of the maps that have all tenants. */
function looksAfter(world: SimulatedLogging, change: () => void): number {
  const looks = [vi.spyOn(VersionedMap.prototype, 'get'), vi.spyOn(TenantRunner.prototype, 'dueAt', 'get')];
  const walks = vi.spyOn(VersionedMap.prototype, 'entries');
  change();
  for (let pass = 0; pass < 3; pass++) {
    const plan = world.plan();
    world.store = storeOf(withWrites(world.store, plan.writes), world.store);
    world.assess(plan);
    for (const { piece } of plan.checks.filter(({ namespace }) => namespace === 't7')) world.check(piece);
  }
  const walked = walks.mock.contexts.reduce<number>(
    (sum, map) => sum + (map as Map<string, unknown>).size,
    0,
  );
  const count = looks.reduce((sum, { mock }) => sum + mock.calls.length, walked);
  vi.restoreAllMocks();
  return count;
}

test.each([
  ['an edit', (world: SimulatedLogging) => world.apply('Flow', 't7/app', stamped('second')), 'second'],
  ['a deletion', (world: SimulatedLogging) => world.deleteNamespace('t7'), /^$/],
])('%s costs the same among 200 tenants as among 10', (_, change, running) => {
  const [few, many] = [10, 200].map((tenants) => {
    const world = arrived(tenants);
    world.settle();
    const looks = looksAfter(world, () => change(world));
    expect(world.running('t7/app').join()).toMatch(running);
    return looks;
  });
  expect(few).toBeGreaterThan(0);
  expect(many).toBe(few);
});

test("a tenant's verdicts cost the same, however many others await theirs", () => {
  const [few, many] = [10, 200].map((tenants) => {
    const world = arrived(tenants);
    for (const _ of [1, 2]) world.pass();
    const looks = looksAfter(world, () => {});
    expect([world.running('t7/app')[0], world.running('t8/app')]).toEqual([
      expect.stringContaining('first7'),
      ['held'],
    ]);
    return looks;
  });
  expect(many).toBe(few);
});

test('after a restart, an edit goes live before the tenants that have not changed are planned', () => {
  const world = arrived(200, { timer: countingTimer(), inRounds: true });
  world.settle();
  for (const { name, flows, outputs } of world.snapshot().namespaces.values()) {
    const seen = <T extends (typeof flows | typeof outputs)[number]>(each: T): T => ({
      ...each,
      status: { observedGeneration: each.metadata.generation },
    });
    world.namespace(name, { flows: flows.map(seen), outputs: outputs.map(seen) });
  }
  world.apply('Flow', 't198/app', stamped('while-away'));
  world.restart();
  for (const { piece } of world.pass().checks) world.check(piece);
  world.apply('Flow', 't199/app', stamped('since'));
  for (let pass = 0; pass < 3; pass++) for (const { piece } of world.pass().checks) world.check(piece);
  expect([world.running('t198/app')[0], world.running('t199/app')[0]]).toEqual([
    expect.stringContaining('while-away'),
    expect.stringContaining('since'),
  ]);
  expect(world.pass().tenants.size).toBeLessThan(100);
});

test('passes are spaced out for a crowd, but not for a few, nor while the planning is behind', () => {
  const restsFor = (world: SimulatedLogging): number[] =>
    [1, 2, 3].map(() => {
      const before = world.store;
      const plan = world.pass();
      for (const { piece } of plan.checks) world.check(piece);
      return restAfter(plan, before, world.store);
    });
  expect(restsFor(arrived(10))).toEqual([0, 0, 0]);
  expect(restsFor(arrived(120))).toEqual([1000, 1000, 0]);
  expect(restsFor(arrived(120, { timer: countingTimer(), inRounds: true }))).toEqual([0, 0, 0]);
});

test('after a restart, a piece that is deployed is in memory once', () => {
  const world = arrived(1);
  world.settle();
  world.restart();
  const [judged] = world.pass().tenants.get('t0')?.flows ?? [];
  const { filters, outputs } = world.pipeline('t0/app')!;
  expect(judged?.flow.stage?.piece).toBe(filters!.piece);
  expect(judged?.flow.uses[0]?.output.stage?.piece).toBe(outputs[0]!.stage!.piece);
});
