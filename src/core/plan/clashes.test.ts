import { beforeEach, describe, expect, test } from 'vitest';
import { endpoint, SimulatedLogging, stamped } from '../../../test/support/simulated-logging.js';

const has = (text: string) => expect.stringContaining(text);
const labelled = (flowLabel: string, outputs = ['sink']) => ({ flowLabel, localOutputRefs: outputs });

let world: SimulatedLogging;

beforeEach(() => {
  world = new SimulatedLogging();
  world.tenant('a');
  world.tenant('b');
});

describe('labels', () => {
  test('are private to a namespace', () => {
    for (const namespace of ['a', 'b']) {
      world.apply('Flow', `${namespace}/audit`, labelled('@audit'));
      world.apply('Output', `${namespace}/jump`, { relabel: { label: '@audit' } });
      world.apply('Flow', `${namespace}/app`, { localOutputRefs: ['jump'] });
    }
    world.settle();
    expect(world.pipeline('a/app')?.outputs[0]?.stage?.labels).toEqual({ '@audit': 'flow:a:audit' });
    expect(world.pipeline('b/app')?.outputs[0]?.stage?.labels).toEqual({ '@audit': 'flow:b:audit' });
  });

  test.each(['@theirs', '@common', '@ROOT', '@ERROR', '@FLUENT_LOG'])(
    '%s is out of reach of a tenant',
    (label) => {
      world.apply('Flow', 'b/audit', labelled('@theirs'));
      world.apply('ClusterOutput', 'logging/central', endpoint('central'));
      world.apply('ClusterFlow', 'logging/common', { flowLabel: '@common', globalOutputRefs: ['central'] });
      world.apply('Output', 'a/sink', { relabel: { label } });
      world.settle();
      expect(world.status('Output', 'a/sink').problems).toEqual([
        expect.stringMatching(/^spec.relabel.label: /),
      ]);
      expect(world.running('a/app')[1]).toContain('http');
    },
  );

  test("a ClusterOutput reaches a ClusterFlow's, even where the tenant has one of that name", () => {
    world.apply('ClusterOutput', 'logging/central', endpoint('central'));
    world.apply('ClusterOutput', 'logging/jump', { relabel: { label: '@common' } });
    world.apply('ClusterFlow', 'logging/common', { flowLabel: '@common', globalOutputRefs: ['central'] });
    world.apply('Flow', 'a/squatter', labelled('@common'));
    world.apply('Flow', 'a/app', { globalOutputRefs: ['jump'] });
    world.settle();
    expect(world.pipeline('a/app')?.outputs[0]?.stage?.labels).toEqual({
      '@common': 'clusterflow:logging:common',
    });
  });

  test('stay with the Flow that runs with them, even against an older one', () => {
    world.apply('Flow', 'a/younger', labelled('@audit'));
    world.settle();
    world.apply('Flow', 'a/app', labelled('@audit'));
    world.settle();
    expect(world.status('Flow', 'a/younger').active).toBe(true);
    expect(world.status('Flow', 'a/app').problems).toEqual([
      has('Flow "younger" already has the label "@audit"'),
    ]);
  });

  test('may not form a cycle', () => {
    for (const [from, to] of [
      ['x', 'y'],
      ['y', 'x'],
    ]) {
      world.apply('Output', `a/to-${to}`, { relabel: { label: `@${to}` } });
      world.apply('Flow', `a/${from}`, labelled(`@${from}`, [`to-${to}`]));
    }
    world.apply('Flow', 'a/app', { localOutputRefs: ['to-x'] });
    world.settle();
    expect(world.status('Flow', 'a/x').problems).toEqual([
      has('spec.localOutputRefs[0]: The label "@y" leads back'),
    ]);
    expect(world.status('Flow', 'a/app').problems).toBeUndefined();
  });

  test('records are held when the Flow behind one is deleted', () => {
    world.apply('Flow', 'a/audit', labelled('@audit'));
    world.apply('Output', 'a/jump', { relabel: { label: '@audit' } });
    world.apply('Flow', 'a/app', { localOutputRefs: ['jump'] });
    world.settle();
    world.apply('Flow', 'a/audit', undefined);
    world.pass();
    expect(world.running('a/app')).toEqual(['held']);
  });
});

describe('a metric name', () => {
  const counting = (labels: object) => ({
    filters: [{ prometheus: { metrics: [{ name: 'lines', type: 'counter', desc: 'Lines', labels }] } }],
    localOutputRefs: ['sink'],
  });

  test('can be shared with the same label keys, and otherwise stays with the incumbent', () => {
    world.apply('Flow', 'a/younger', counting({ team: 'b' }));
    world.settle();
    world.apply('Flow', 'a/app', counting({ pod: 'a' }));
    world.settle();
    expect(world.status('Flow', 'a/app').problems).toEqual([has('Another Flow exports the metric "lines"')]);
    expect(world.status('Flow', 'a/younger').active).toBe(true);
    world.apply('Flow', 'a/app', counting({ team: 'a' }));
    world.settle();
    expect(world.status('Flow', 'a/app').active).toBe(true);
  });

  test('is not taken from another tenant, nor from an administrator', () => {
    world.apply('Flow', 'b/app', counting({ team: 'b' }));
    world.settle();
    world.apply('Flow', 'a/app', counting({ pod: 'a' }));
    world.apply('ClusterOutput', 'logging/central', endpoint('central'));
    world.apply('ClusterFlow', 'logging/all', {
      filters: counting({ node: 'n' }).filters,
      globalOutputRefs: ['central'],
    });
    world.settle();
    const statuses = [
      world.status('Flow', 'a/app'),
      world.status('Flow', 'b/app'),
      world.status('ClusterFlow', 'logging/all'),
    ];
    expect(statuses.map(({ active }) => active)).toEqual([true, true, true]);
  });

  test('can get other label keys from the only Flow that has it', () => {
    world.apply('Flow', 'a/app', counting({ team: 'a' }));
    world.settle();
    world.apply('Flow', 'a/app', counting({ pod: 'a' }));
    world.settle();
    expect(world.running('a/app')[0]).toContain('pod');
  });
});

describe('limits', () => {
  test('on Flows fall on the newcomer, which gets no hold', () => {
    world.configure({ tenancy: { limits: { flows: 1, overrides: { b: { flows: 2 } } } } });
    for (const namespace of ['a', 'b']) world.apply('Flow', `${namespace}/another`, stamped('another'));
    world.settle();
    expect(world.pipeline('a/another')).toBeUndefined();
    expect(world.status('Flow', 'a/another')).toMatchObject({
      problems: [has('tenancy.limits.flows')],
      reasons: { Serving: 'Dropping' },
    });
    expect(world.status('Flow', 'b/another').active).toBe(true);
  });

  test('on config fall on the Flow that grew', () => {
    world.configure({ tenancy: { limits: { configBytes: '10Ki' } } });
    world.apply('Flow', 'a/younger', stamped('y'.repeat(6000)));
    world.settle();
    world.apply('Flow', 'a/app', stamped('x'.repeat(6000)));
    world.settle();
    expect(world.status('Flow', 'a/app').problems).toEqual([has('tenancy.limits.configBytes')]);
    expect(world.status('Flow', 'a/younger').active).toBe(true);
  });

  test.each([
    ['500Mi', 500 * 2 ** 20],
    ['1.5G', 1.5e9],
    ['2k', 2000],
    ['1e3', 1000],
    [4096, 4096],
  ])('a disk of %s is %d bytes', (disk, bytes) => {
    world.configure({ tenancy: { limits: { disk } } });
    world.settle();
    expect(world.pipeline('a/app')?.owner.budget).toEqual({ bytes, files: 2000 });
  });
});

test('namespace_labels follow the namespaces, with no check, also in a last good version', () => {
  world.apply('ClusterOutput', 'logging/central', endpoint('central'));
  const match = [{ select: { namespace_labels: { ship: 'yes' } } }];
  world.apply('ClusterFlow', 'logging/all', { match, globalOutputRefs: ['central'] });
  world.settle();
  expect(world.pipeline('logging/all', 'clusterflow')?.route.rules[0]?.labelledNamespaces).toEqual([]);
  world.apply('ClusterFlow', 'logging/all', { globalOutputRefs: ['absent'] });
  world.settle();
  world.namespace('b', { labels: { ship: 'yes' } });
  expect(world.pass().checks).toEqual([]);
  expect(world.pipeline('logging/all', 'clusterflow')?.route.rules[0]?.labelledNamespaces).toEqual(['b']);
});
