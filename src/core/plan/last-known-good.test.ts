import { beforeEach, describe, expect, test } from 'vitest';
import { endpoint, refusedText, SimulatedLogging, stamped } from '../../../test/support/simulated-logging.js';

const has = (text: string) => expect.stringContaining(text);
const login = {
  auth: {
    username: { value: 'me' },
    password: { valueFrom: { secretKeyRef: { name: 'login', key: 'password' } } },
  },
};
const ruby = {
  filters: [{ record_transformer: { enable_ruby: true, records: [{ pid: '${Process.pid}' }] } }],
  localOutputRefs: ['sink'],
};

let world: SimulatedLogging;

beforeEach(() => {
  world = new SimulatedLogging();
  world.tenant('a');
  world.tenant('b');
});

describe('a refused edit', () => {
  test.each([
    [
      'a missing Output',
      stamped('v2', ['snik']),
      'Output "snik" does not exist in namespace a. Did you mean "sink"?',
    ],
    ['no Output', stamped('v2', []), 'spec.localOutputRefs: This Flow has no outputs.'],
    ['a failed check', stamped(refusedText), 'Fluentd refuses this config: no such thing'],
    ['too much config', stamped('x'.repeat(300_000)), 'past the size limit of 256 KiB'],
  ])('with %s leaves the last good version running, and the neighbour free', (_, spec, problem) => {
    const before = world.pipeline('a/app');
    world.apply('Flow', 'a/app', spec);
    world.apply('Flow', 'b/app', stamped('b-v2'));
    world.settle();

    expect(world.pipeline('a/app')).toBe(before);
    expect(world.status('Flow', 'a/app')).toMatchObject({
      active: false,
      problems: [has(problem)],
      reasons: { Serving: 'LastKnownGood' },
    });
    expect(world.running('b/app')[0]).toContain('b-v2');
    expect(world.status('Flow', 'b/app')).toMatchObject({ active: true, problems: undefined });
    expect(world.status('Logging').problems).toBeUndefined();
  });

  test('that validation finds never reaches a check', () => {
    world.apply('Output', 'a/other', endpoint('never'));
    world.apply('Flow', 'a/app', stamped('never', ['other', 'absent']));
    world.settle();
    expect(world.checked.join()).not.toContain('never');
  });

  test('still gets the new password of its Output', () => {
    world.secret('a/login', { password: 'first' });
    world.apply('Output', 'a/sink', endpoint('a', login));
    world.apply('Flow', 'a/app', stamped(refusedText));
    world.settle();
    world.secret('a/login', { password: 'second' });
    world.settle();
    expect(world.running('a/app')).toEqual([has('a-v1'), has('second')]);
    expect(world.status('Output', 'a/sink').active).toBe(true);
  });

  test('that moves to a broken Output stays on the old one', () => {
    world.apply('Output', 'a/other', endpoint(refusedText));
    world.apply('Flow', 'a/app', stamped('a-v2', ['other']));
    world.settle();
    expect(world.running('a/app')).toEqual([has('a-v1'), has('example.test/a')]);
    expect(world.status('Flow', 'a/app').problems).toEqual([
      has('Output "other" is invalid: spec.http: Fluentd refuses'),
    ]);
  });

  test('of an Output does not hold back an edit of its Flow', () => {
    world.apply('Output', 'a/sink', endpoint('a', login));
    world.apply('Flow', 'a/app', stamped('a-v2'));
    world.settle();
    expect(world.running('a/app')).toEqual([has('a-v2'), expect.not.stringContaining('auth')]);
    expect(world.status('Flow', 'a/app')).toMatchObject({ active: false, problems: [has('"login"')] });
  });

  test('is held with lastKnownGood off, and a pending one is not', () => {
    world.configure({ tenancy: { lastKnownGood: false } });
    world.apply('Flow', 'a/app', stamped(refusedText));
    world.pass();
    expect(world.running('a/app')[0]).toContain('a-v1');
    world.settle();
    expect(world.running('a/app')).toEqual(['held']);
  });
});

test('a pending check does not make active flap', () => {
  world.apply('Flow', 'a/app', stamped('a-v2'));
  world.apply('Output', 'a/sink', endpoint('new'));
  world.pass();
  expect(world.status('Flow', 'a/app')).toMatchObject({ active: true, reasons: { Ready: 'Checking' } });
  expect(world.status('Output', 'a/sink')).toMatchObject({ active: true, reasons: { Ready: 'Checking' } });
});

test('a Flow that comes before its Output holds, and then goes live by itself', () => {
  world.apply('Flow', 'c/app', { ...stamped('c-v1'), match: [{ select: { labels: { app: 'web' } } }] });
  world.settle();
  expect(world.pipeline('c/app')).toMatchObject({
    filters: null,
    route: { provisional: false, rules: [{ namespaces: ['c'], labels: { app: 'web' } }] },
  });
  expect(world.status('Flow', 'c/app').reasons.Serving).toBe('Holding');
  world.apply('Output', 'c/sink', endpoint('c'));
  world.settle();
  expect(world.status('Flow', 'c/app')).toMatchObject({ active: true, problems: undefined });
});

describe('intent overrides the last good version', () => {
  test('a deleted Output stops at once, and the others of its Flow go on', () => {
    world.apply('Output', 'a/second', endpoint('second'));
    world.apply('Flow', 'a/app', stamped('a-v1', ['sink', 'second']));
    world.settle();
    world.apply('Output', 'a/sink', undefined);
    world.pass();
    expect(world.running('a/app')).toEqual([has('a-v1'), 'held', has('second')]);
    world.apply('Output', 'a/second', undefined);
    world.pass();
    expect(world.running('a/app')).toEqual(['held']);
  });

  test('an Output that is made again does not inherit the old one', () => {
    world.apply('Output', 'a/sink', undefined);
    world.apply('Output', 'a/sink', endpoint(refusedText));
    world.settle();
    expect(world.running('a/app')).toEqual(['held']);
  });

  test('a ClusterOutput that becomes protected stops for Flows only', () => {
    world.apply('ClusterOutput', 'logging/central', endpoint('central'));
    world.apply('Flow', 'a/app', { globalOutputRefs: ['central'] });
    world.apply('ClusterFlow', 'logging/all', { globalOutputRefs: ['central'] });
    world.settle();
    world.apply('ClusterOutput', 'logging/central', { ...endpoint('central'), protected: true });
    world.pass();
    expect(world.pipeline('a/app')).toMatchObject({ filters: null, outputs: [{ stage: null }] });
    expect(world.running('logging/all', 'clusterflow')).toEqual(['', has('central')]);
  });

  test.each([
    ['a name', ['a'], { allowedNamespaces: ['b'] }, { tier: 'gold' }],
    ['a name, by an edit that also breaks it', ['a'], { allowedNamespaces: [], http: {} }, { tier: 'gold' }],
    ["the namespace's label", { matchLabels: { tier: 'gold' } }, {}, {}],
  ])(
    'taking back %s from allowedNamespaces stops the Flow, until it is given again',
    (_, allowedNamespaces, edit, labels) => {
      const grant = (change: object, now: Record<string, string>): void => {
        world.namespace('a', { labels: now });
        world.apply('ClusterOutput', 'logging/central', {
          ...endpoint('central'),
          allowedNamespaces,
          ...change,
        });
        world.settle();
      };
      world.apply('Flow', 'a/app', { globalOutputRefs: ['central'] });
      world.apply('ClusterFlow', 'logging/all', { globalOutputRefs: ['central'] });
      grant({}, { tier: 'gold' });
      expect(world.running('a/app')).toEqual(['', has('central')]);
      grant(edit, labels);
      expect(world.pipeline('a/app')).toMatchObject({ filters: null, outputs: [{ stage: null }] });
      expect(world.running('logging/all', 'clusterflow')).toEqual(['', has('central')]);
      grant({}, { tier: 'gold' });
      expect(world.running('a/app')).toEqual(['', has('central')]);
    },
  );

  test('allowedNamespaces that cannot be read stop nobody, and let nobody else in', () => {
    world.apply('ClusterOutput', 'logging/central', { ...endpoint('central'), allowedNamespaces: ['a'] });
    world.apply('Flow', 'a/app', { globalOutputRefs: ['central'] });
    world.settle();
    world.apply('ClusterOutput', 'logging/central', {
      ...endpoint('central'),
      allowedNamespaces: { matchLabel: {} },
    });
    world.apply('Flow', 'c/app', { globalOutputRefs: ['central'] });
    world.settle();
    expect([world.running('a/app'), world.running('c/app')]).toEqual([['', has('central')], ['held']]);
  });

  test('a raw Output stops when its namespace is no longer trusted', () => {
    world.configure({ tenancy: { trustedNamespaces: ['a'] } });
    world.apply('Output', 'a/sink', { raw: { config: '@type exec' } });
    world.settle();
    expect(world.running('a/app')).toContainEqual(has('exec'));
    world.configure({});
    world.settle();
    expect(world.running('a/app')).toEqual(['held']);
  });

  test.each([[{ policy: 'warn' }], [{ trustedNamespaces: ['a'] }]])(
    'Ruby that %j allowed stops when that is taken back',
    (tenancy) => {
      world.configure({ tenancy });
      world.apply('Flow', 'a/app', ruby);
      world.settle();
      expect(world.running('a/app')[0]).toContain('Process.pid');
      const neighbour = world.pipeline('b/app');
      world.configure({});
      world.pass();
      expect(world.running('a/app')).toEqual(['held']);
      expect(world.pipeline('b/app')).toBe(neighbour);
    },
  );

  test('an unwatched namespace and a deleted Flow go', () => {
    world.configure({ watchNamespaces: ['b'] });
    world.apply('Flow', 'b/app', undefined);
    world.pass();
    expect(world.store.entries.size).toBe(0);
  });

  test('a namespace that is made again inherits nothing', () => {
    const before = world.pipeline('a/app');
    world.deleteNamespace('a');
    world.apply('Output', 'a/sink', endpoint('a'));
    world.apply('Flow', 'a/app', stamped(refusedText));
    world.settle();
    expect(world.running('a/app')).toEqual(['held']);
    expect(world.pipeline('a/app')?.owner.uid).not.toBe(before?.owner.uid);
  });
});

test('without good globalFilters, records wait', () => {
  world.configure({ globalFilters: [{ record_transformer: { records: [{ site: refusedText }] } }] });
  world.settle();
  expect(world.store.entries.get('globalFilter')?.pipeline).toMatchObject({ role: 'global', filters: null });
  expect(world.status('Logging').problems).toEqual([
    expect.stringMatching(/^spec.globalFilters.*Fluentd refuses/),
  ]);
});
