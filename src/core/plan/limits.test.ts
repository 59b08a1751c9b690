import { describe, expect, test } from 'vitest';
import { caseCount, isLongRun } from '../../../test/support/long.js';
import {
  collections,
  filled,
  hardNamespaces,
  many,
  noise,
  type OddNamespace,
  oddNamespace,
  secretKey,
  specWith,
} from '../../../test/support/odd-specs.js';
import {
  countingTimer,
  endpoint,
  SimulatedLogging,
  stamped,
} from '../../../test/support/simulated-logging.js';
import { encode } from '../../formats/codec.js';

const has = (text: string) => expect.stringContaining(text);
const mebibyte = 2 ** 20;

function twoTenants(spec = {}): SimulatedLogging {
  const world = new SimulatedLogging({ enableRawFluentdFilter: true, ...spec });
  world.tenant('odd');
  world.tenant('neighbour');
  return world;
}

function statusesIn(world: SimulatedLogging, namespace: string) {
  return [...world.statuses].filter(([key]) => key.includes(` ${namespace}/`)).map(([, status]) => status);
}

function storedBytes(world: SimulatedLogging): number {
  return world.store.shards.reduce((sum, shard) => sum + JSON.stringify(shard).length, 0);
}

/** `settle` itself fails when a tenant's plan throws. */
function expectContained(odd: OddNamespace): SimulatedLogging {
  const world = twoTenants();
  world.applyAll('odd', odd);
  world.apply('Flow', 'neighbour/app', stamped('edited'));
  world.tenant('newcomer');
  const { description } = odd;
  expect([world.running('neighbour/app')[0], world.running('newcomer/app')[0]], description).toEqual([
    has('edited'),
    has('newcomer-v1'),
  ]);
  expect(world.running('odd/app')[0], description).toContain('odd-v1');
  const others = [
    ...statusesIn(world, 'neighbour'),
    ...statusesIn(world, 'newcomer'),
    world.status('Logging'),
  ];
  expect(
    others.flatMap(({ problems }) => problems ?? []),
    description,
  ).toEqual([]);
  const own = statusesIn(world, 'odd');
  const isUnused = ({ conditions = [] }: (typeof own)[number]): boolean =>
    conditions.some(({ reason }) => reason === 'Unused');
  expect(
    own.filter((status) => !status.active && !status.problems && !isUnused(status)),
    description,
  ).toEqual([]);
  expect(storedBytes(world), description).toBeLessThan(11 * mebibyte);
  expect(JSON.stringify(own).length, description).toBeLessThan(10 * mebibyte);
  expect(Math.max(...world.store.shards.map((shard) => encode(shard).length)), description).toBeLessThan(
    mebibyte,
  );
  return world;
}

test.each(Object.entries(hardNamespaces))('%s: the neighbours go on, and the limit is named', (_, make) => {
  const odd = make();
  const problems = statusesIn(expectContained(odd), 'odd').flatMap((status) => status.problems ?? []);
  expect(problems.length > 0).toBe(odd.limit !== undefined);
  expect(problems.filter((problem) => !odd.limit?.test(problem))).toEqual([]);
});

test.each(Array.from({ length: caseCount(12, 150) }, (_, seed) => seed))(
  'the odd namespace of seed %d harms no other',
  (seed) => {
    expectContained(oddNamespace(seed, (isLongRun ? 12 : 0.5) * mebibyte));
  },
);

test('every list and map has a limit, which its problem names', () => {
  const world = twoTenants();
  const resources = collections.map((place, index) => ({
    kind: place.kind,
    name: `n${index}`,
    spec: specWith(
      place,
      filled(place.field, 1001, () => 0),
    ),
  }));
  world.applyAll('odd', { resources, secrets: {} });
  expect(world.pass().checks).toEqual([]);
  expect(resources.length).toBeGreaterThan(50);
  for (const { kind, name } of resources)
    expect(world.status(kind, `odd/${name}`).problems).toEqual([
      has(': This has 1001 entries, past the limit of 1000.'),
    ]);
});

test.each([true, false])(
  'what runs goes on running when it is past a limit, with lastKnownGood %s',
  (lastKnownGood) => {
    const world = twoTenants({ tenancy: { lastKnownGood } });
    const before = world.running('odd/app');
    world.apply('Flow', 'odd/app', stamped('x'.repeat(600_000)));
    world.apply('Output', 'odd/sink', endpoint('x'.repeat(600_000)));
    world.restart();
    expect(world.settle().writes).toEqual([]);
    expect(world.running('odd/app')).toEqual(before);
    expect(world.status('Flow', 'odd/app').problems).toEqual([
      'spec.filters[0].record_transformer.records[0].version: With this, the spec is past its size limit of 512 KiB. Make it smaller.',
    ]);
  },
);

test("a namespace's limit falls on its largest resources, and follows configBytes", () => {
  const world = twoTenants();
  world.applyAll('odd', {
    resources: many('Output', 50, (index) => endpoint('x'.repeat(200_000 - index))),
    secrets: {},
  });
  world.settle();
  const refused = (): string[] =>
    [...world.statuses].filter(([, { problems }]) => problems).map(([key]) => key);
  expect(refused()).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8].map((index) => `Output odd/odd-${index}`));
  expect(world.status('Output', 'odd/odd-0').problems).toEqual([has('past their size limit of 8 MiB')]);
  world.configure({ tenancy: { limits: { overrides: { odd: { configBytes: '6Mi' } } } } });
  world.settle();
  expect(refused()).toEqual([]);
});

test('each Output that a Flow names counts against the size limit of its namespace', () => {
  const world = twoTenants();
  const outputs = many('Output', 64, (index) => endpoint(`odd-${index}`));
  const localOutputRefs = outputs.map(({ name }) => name);
  const resources = [...outputs, ...many('Flow', 300, () => ({ localOutputRefs }))];
  world.applyAll('odd', { resources, secrets: {} });
  world.settle();
  const problems = statusesIn(world, 'odd').flatMap((status) => status.problems ?? []);
  expect(problems).toContainEqual(has('past their size limit of 8 MiB'));
  expect(world.running('odd/app')[0]).toContain('odd-v1');
});

test('of 10,000 Flows, the first 2,000 past the limit are told so', () => {
  const world = twoTenants();
  world.applyAll('odd', { resources: many('Flow', 10_000, () => stamped('same')), secrets: {} });
  world.settle();
  expect(statusesIn(world, 'odd').filter(({ problems }) => problems)).toHaveLength(2000);
  expect(world.store.byTenant.get('odd')?.size).toBe(1000);
});

describe('the shards', () => {
  const large = (seed: string, outputs?: string[]) => stamped(noise(seed, 20_000), outputs);

  test('have no more of a namespace than its limit, though it breaks its Flows to make room for others', () => {
    const world = twoTenants({ tenancy: { limits: { configBytes: '100Ki' } } });
    for (let round = 0; round < 8; round++) {
      const names = [0, 1, 2, 3].map((index) => `odd/f${round}-${index}`);
      for (const name of names) world.apply('Flow', name, large(name));
      world.settle();
      if (round < 7) for (const name of names) world.apply('Flow', name, stamped('broken', ['absent']));
    }
    expect(storedBytes(world)).toBeLessThan(300 * 1024);
    expect(world.status('Flow', 'odd/f7-3').problems).toEqual([
      has('what is stored for the namespace is past its limit of'),
    ]);
    expect([world.running('odd/f0-0')[0], world.running('odd/f7-3')]).toEqual([
      has('record_transformer'),
      ['held'],
    ]);
  });

  test('do not grow by the routes of holds that are refused, and a refusal stands while its tenant is planned', () => {
    const world = new SimulatedLogging(
      { tenancy: { limits: { configBytes: '1Ki' } } },
      { timer: countingTimer(), inRounds: true },
    );
    const names = Array.from({ length: 40 }, (_, index) => `odd/f${index}`);
    const apply = (length: number): void => {
      for (const name of names)
        world.apply('Flow', name, {
          ...stamped('v', ['absent']),
          match: [{ select: { hosts: [noise(name, length)] } }],
        });
    };
    apply(1);
    world.settle();
    world.apply('Flow', 'odd/filler', {
      ...stamped('v', ['absent']),
      match: [{ select: { hosts: [noise('filler', 55_000)] } }],
    });
    world.settle();
    apply(800);
    const { refused } = world.settle();
    expect(refused.size).toBeGreaterThan(20);
    expect(storedBytes(world)).toBeLessThan(2 * 1024 + 41 * 2048 + 32 * 70);

    world.apply('Output', 'odd/unrelated', endpoint('unrelated'));
    expect(world.pass()).toMatchObject({ resumeInMs: expect.any(Number), refused });
  });

  test('do not take an Output that has grown past the limit in all the Flows that share it', () => {
    const world = twoTenants({ tenancy: { limits: { configBytes: '100Ki' } } });
    world.applyAll('odd', { resources: many('Flow', 50, () => stamped('same')), secrets: {} });
    world.settle();
    world.apply('Output', 'odd/sink', endpoint(noise('grown', 50_000)));
    world.settle();
    expect(storedBytes(world)).toBeLessThan(320 * 1024);
  });

  test('keep room for a newcomer by refusing the largest, evict nothing, and warn before', () => {
    const world = twoTenants({ tenancy: { limits: { configBytes: '64Mi' } } });
    const grow = (namespace: string, round: number): void => {
      const names = [0, 1, 2, 3, 4, 5, 6, 7].map((index) => `file-${round}-${index}`);
      for (const name of names) {
        world.secret(`${namespace}/${name}`, {
          key: Buffer.from(noise(namespace + name, 380_000), 'base64url'),
        });
        world.apply(
          'Output',
          `${namespace}/${name}`,
          endpoint(name, { tls_ca_cert_path: secretKey(name, 'mountFrom') }),
        );
        world.apply('Flow', `${namespace}/${name}`, { localOutputRefs: [name] });
      }
      world.settle();
    };
    const refusals = (namespace: string): string[] =>
      statusesIn(world, namespace).flatMap(({ problems }) => problems ?? []);
    let warnedAt = Infinity;
    let round = 0;
    for (; refusals('odd').length === 0; round++) {
      grow('odd', round);
      if (world.status('Logging').warnings?.[0]?.includes('most by the namespaces odd'))
        warnedAt = Math.min(warnedAt, round);
    }
    expect(warnedAt).toBeLessThan(round - 1);
    expect(refusals('odd')[0]).toContain('may not take more than it leaves free');
    const running = [...(world.store.byTenant.get('odd') ?? [])].filter(
      ([, { pipeline }]) => pipeline.filters,
    );

    grow('newcomer', 0);
    expect(refusals('newcomer')).toEqual([]);
    expect(
      running.filter(([id, { pipeline }]) => world.store.entries.get(id)?.pipeline !== pipeline),
    ).toEqual([]);
    world.apply('Flow', 'odd/app', stamped('v2'));
    world.settle();
    expect(world.running('odd/app')[0]).toContain('v2');
  });
});
