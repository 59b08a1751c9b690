import { describe, expect, test } from 'vitest';
import { many, secretKey } from '../../../test/support/odd-specs.js';
import {
  countingTimer,
  endpoint,
  SimulatedLogging,
  stamped,
} from '../../../test/support/simulated-logging.js';
import { timer } from '../../operator/common/timer.js';
import { emptyShard, storeOf } from '../shards/store.js';
import { planTenant } from './plan-tenant.js';
import type { PlannerOptions } from './planner.js';

const has = (text: string) => expect.stringContaining(text);

function twoTenants(spec: object, options: PlannerOptions = {}): SimulatedLogging {
  const world = new SimulatedLogging(spec, options);
  world.tenant('a');
  world.tenant('b');
  return world;
}

function expectNeighbourEdits(world: SimulatedLogging, version: string): void {
  world.apply('Flow', 'b/app', stamped(version));
  world.settle();
  expect(world.running('b/app')[0]).toContain(version);
  expect(world.status('Flow', 'b/app')).toMatchObject({ active: true, problems: undefined });
}

test('a Logging is not Ready for an edit that is still being planned', () => {
  const world = twoTenants({}, { timer: countingTimer(), inRounds: true });
  for (let index = 0; index < 300; index++)
    world.apply('ClusterOutput', `logging/out-${index}`, endpoint('x'));
  world.settle();
  world.report();
  expect(world.status('Logging').reasons.Ready).toBe('Live');

  world.configure({ globalFilters: [{ stdout: {} }] });
  expect(world.pass().complete).toBe(false);
  expect(world.status('Logging').reasons.Ready).toBe('Checking');
});

/** A planner with a bug that strikes when it gets to a Flow whose spec has the word `BUG`. */
function withBug(strike: () => void): typeof planTenant {
  return function* (input, cache) {
    const trigger = input.namespace.flows.find(({ spec }) => JSON.stringify(spec).includes('BUG'));
    const steps = planTenant(input, cache);
    for (let next = steps.next(); ; next = steps.next()) {
      if (next.done) return next.value;
      yield next.value;
      if (!input.failure && next.value === `Flow "${trigger?.metadata.name}"`) strike();
    }
  };
}

const overflow = (depth = 0): number => 1 + overflow(depth + 1);

describe.each([
  ['throws', () => JSON.parse('made-up-password'), 'ran into an error of its own on Flow "app"'],
  ['overflows the stack', overflow, 'ran into an error of its own on Flow "app"'],
  ['never returns', () => /^(a+)+$/.test(`${'a'.repeat(60)}!`), 'passed its time limit on Flow "app"'],
])('a bug that %s', (_, strike, message) => {
  test.each([true, false])('stays with its tenant, with skipInvalidResources %s', (skipInvalidResources) => {
    const clock = countingTimer();
    const world = twoTenants(
      { skipInvalidResources },
      { planTenant: withBug(strike), timer: { ...timer, now: clock.now }, inRounds: true },
    );
    world.apply('Flow', 'a/doomed', stamped('doomed'));
    world.settle();

    world.apply('Flow', 'a/app', stamped('BUG'));
    expectNeighbourEdits(world, 'b-v2');
    expect(world.running('a/app')[0]).toContain('a-v1');
    expect(world.status('Flow', 'a/app')).toMatchObject({
      problems: [has(message)],
      reasons: { Serving: 'LastKnownGood' },
    });
    expect(world.status('Output', 'a/sink').problems).toEqual([has(message)]);
    expect(world.status('Logging').problems).toBeUndefined();
    expect(JSON.stringify([...world.statuses])).not.toContain('made-up-password');

    world.apply('Flow', 'a/doomed', undefined);
    world.apply('Flow', 'a/new', stamped('new'));
    world.settle();
    expect([world.running('a/doomed'), world.running('a/new')]).toEqual([[], ['held']]);

    world.apply('Flow', 'a/app', stamped('a-v2'));
    clock.skip(10_000);
    world.settle();
    expect([world.running('a/app')[0], world.running('a/new')[0]]).toEqual([has('a-v2'), has('new')]);
    expect(world.status('Flow', 'a/app').problems).toBeUndefined();
  });
});

test('a tenant that cannot be planned at all keeps what it has, less what is deleted, and the Logging names it', () => {
  let isBroken = false;
  const broken: typeof planTenant = function* (input, cache) {
    if (isBroken && input.namespace.name === 'a') throw new Error('no');
    return yield* planTenant(input, cache);
  };
  const world = twoTenants({}, { planTenant: broken });
  world.apply('Flow', 'a/doomed', stamped('doomed'));
  world.settle();
  isBroken = true;
  world.apply('Flow', 'a/doomed', undefined);
  expectNeighbourEdits(world, 'b-v2');
  expect([world.running('a/app')[0], world.running('a/doomed')]).toEqual([has('a-v1'), []]);
  expect(world.status('Logging').problems).toEqual([has('cannot plan namespace a.')]);
});

test('one stall of the machine blames nobody', () => {
  let stalls = 0;
  const stall = (): void => {
    if (stalls++ === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  };
  const world = twoTenants({}, { planTenant: withBug(stall), timer });
  world.apply('Flow', 'a/app', stamped('BUG'));
  expect(world.pass().failures).toEqual([]);
  world.settle();
  expect([stalls > 1, world.running('a/app')[0]]).toEqual([true, has('BUG')]);
});

test("a neighbour's edit takes as many passes beside a tenant with much to do as it does alone", () => {
  const world = twoTenants({}, { timer: countingTimer(), inRounds: true });
  world.applyAll('a', { resources: many('Flow', 300, (index) => stamped(`${index}`)), secrets: {} });
  world.pass();
  world.apply('Flow', 'b/app', stamped('b-v2'));
  for (const { piece } of world.pass().checks) world.check(piece);
  expect(world.pass().resumeInMs).toBeLessThan(100);
  expect(world.running('b/app')[0]).toContain('b-v2');
  expect([world.running('a/odd-0'), world.running('a/app')[0]]).toEqual([[], has('a-v1')]);

  world.settle();
  expect(world.running('a/odd-299')[0]).toContain('299');
});

test('with skipInvalidResources off, nothing goes live before every tenant has been read', () => {
  const world = twoTenants({ skipInvalidResources: false }, { timer: countingTimer(), inRounds: true });
  world.apply('Flow', 'b/app', stamped('b-v2'));
  for (const { piece } of world.pass().checks) world.check(piece);
  world.applyAll('a', {
    resources: many('Flow', 200, (index) => stamped('v', [index < 199 ? 'sink' : 'absent'])),
    secrets: {},
  });
  expect(world.settle().blockers).toHaveLength(1);
  expect(world.running('b/app')[0]).toContain('b-v1');
});

describe('what was deleted while the operator was away', () => {
  function afterRestart(): SimulatedLogging {
    const world = twoTenants({}, { timer: countingTimer(), inRounds: true });
    for (const name of ['gone', 'reborn', 'outputless', 'sharing', 'two']) world.tenant(name);
    world.apply('ClusterOutput', 'logging/central', endpoint('central'));
    world.apply('Flow', 'sharing/app', { globalOutputRefs: ['central'] });
    world.apply('Output', 'two/other', endpoint('other'));
    world.apply('Flow', 'two/app', stamped('two', ['sink', 'other']));
    world.settle();
    world.restart();
    world.apply('Flow', 'a/app', undefined);
    world.deleteNamespace('gone');
    world.namespace('reborn', { uid: 'another' });
    world.apply('Output', 'outputless/sink', undefined);
    world.apply('Output', 'two/sink', undefined);
    world.apply('ClusterOutput', 'logging/central', { ...endpoint('central'), protected: true });
    return world;
  }

  function expectRevoked(world: SimulatedLogging): void {
    const paths = ['a', 'gone', 'outputless', 'sharing', 'two', 'b'].map((name) => `${name}/app`);
    expect(paths.map((path) => world.running(path))).toEqual([
      [],
      [],
      ['held'],
      ['held'],
      [has('two'), 'held', has('/other')],
      [has('b-v1'), has('/b')],
    ]);
  }

  test('is taken out before anything is planned', () => {
    const world = afterRestart();
    expect(world.pass()).toMatchObject({ tenants: { size: 0 }, resumeInMs: 0 });
    expectRevoked(world);
    expect(world.running('reborn/app')).toEqual([]);
    world.settle();
    expectRevoked(world);
  });

  test('is taken out while no Secret can be fetched', () => {
    const world = afterRestart();
    for (const name of world.snapshot().namespaces.keys()) world.namespace(name, { loading: true });
    expect(world.settle()).toMatchObject({ tenants: { size: 0 }, complete: false });
    expectRevoked(world);
  });
});

test('a Secret that cannot be read is a problem of those that name it, and freezes nobody', () => {
  const world = twoTenants({ skipInvalidResources: false, tenancy: { lastKnownGood: false } });
  const auth = { username: { value: 'a' }, password: secretKey('login', 'valueFrom') };
  world.secret('a/login', { key: 'first-password' });
  world.apply('Output', 'a/sink', endpoint('a', { auth }));
  world.settle();
  world.namespace('a', { secrets: new Map(), secretErrors: new Map([['login', 'forbidden']]) });
  expectNeighbourEdits(world, 'b-v2');
  expect(world.status('Output', 'a/sink').problems).toEqual([
    'spec: Secret "login" cannot be read, and is asked for again: forbidden',
  ]);
  expect(world.running('a/app')[1]).toContain('first-password');
});

test('a Flow that runs from a shard of a later format is not replaced by a hold', () => {
  const world = twoTenants({});
  world.report();
  const { shard } = world.store.entries.get('flow:a:app')!;
  world.apply('Flow', 'a/app', stamped('broken', ['absent']));
  world.apply('Flow', 'a/new', stamped('broken', ['absent']));
  world.store = storeOf(world.store.shards.with(shard, emptyShard));
  world.closedShards = new Set([shard]);
  world.restart();
  world.settle();
  expect([world.running('a/app'), world.running('a/new'), world.store.shards[shard]?.fragments]).toEqual([
    [],
    ['held'],
    [],
  ]);
});

test('after a restart, the Logging says nothing until the tenant that freezes it has been planned', () => {
  const world = twoTenants({ skipInvalidResources: false }, { timer: countingTimer(), inRounds: true });
  world.applyAll('a', {
    resources: many('Flow', 60, (index) => stamped('v', [index < 59 ? 'sink' : 'absent'])),
    secrets: {},
  });
  world.settle();
  world.restart();
  const said = [];
  do said.push(world.status('Logging').problems?.length ?? world.status('Logging').conditions);
  while (world.pass().resumeInMs !== undefined);
  expect(new Set(said)).toEqual(new Set([1, undefined]));
});
