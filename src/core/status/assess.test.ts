import { beforeEach, expect, test } from 'vitest';
import { endpoint, SimulatedLogging, stamped } from '../../../test/support/simulated-logging.js';
import type { Pipeline } from '../../formats/pipeline.js';
import type { FlowReport } from '../../formats/report.js';
import { nothingObserved } from './assessment.js';
import { statusPatch } from './status-patch.js';

const has = (text: string) => expect.stringContaining(text);

let world: SimulatedLogging;

beforeEach(() => {
  world = new SimulatedLogging();
  world.tenant('a');
  world.tenant('b');
});

function reportForA(change: (report: FlowReport) => Partial<FlowReport>) {
  world.report((report, { owner }: Pipeline) =>
    owner.namespace === 'a' ? { ...report, ...change(report) } : report,
  );
}

function slots(state: 'failing' | 'retrying') {
  return ({ outputs }: FlowReport) => ({
    outputs: Object.fromEntries(
      Object.entries(outputs).map(([id, slot]) => [id, { ...slot, state, message: '401 Unauthorized' }]),
    ),
  });
}

test('Ready waits until every worker runs the current spec', () => {
  expect(world.status('Flow', 'a/app').reasons).toEqual({ Ready: 'Deploying', Serving: 'Current' });
  world.report();
  expect(world.status('Flow', 'a/app').reasons.Ready).toBe('Live');
  expect(world.status('Output', 'a/sink').reasons).toEqual({ Ready: 'Live', Delivering: 'Healthy' });

  world.apply('Output', 'a/sink', endpoint('new'));
  world.settle();
  expect(world.status('Flow', 'a/app').reasons.Ready).toBe('Deploying');
  world.report();
  world.observed = { ...world.observed, workers: 2 };
  world.pass();
  expect(world.status('Flow', 'a/app').reasons.Ready).toBe('Deploying');
});

test('Serving says Holding only once Fluentd holds', () => {
  world.report();
  world.apply('Flow', 'c/app', stamped('v1'));
  world.apply('Output', 'a/sink', undefined);
  const serving = () => ['a/app', 'c/app'].map((path) => world.status('Flow', path).reasons.Serving);
  world.settle();
  expect(serving()).toEqual(['LastKnownGood', 'Deploying']);
  world.report();
  expect(serving()).toEqual(['Holding', 'Holding']);
});

test('a Logging is Ready only when its own Flows run, and those that it removed do not', () => {
  for (const globalFilters of [[{ stdout: {} }], undefined]) {
    world.report();
    world.configure({ globalFilters });
    world.pass();
    expect(world.status('Logging').reasons.Ready).toBe(globalFilters ? 'Checking' : 'Deploying');
    world.settle();
    expect(world.status('Logging').reasons.Ready).toBe('Deploying');
    world.report();
    expect(world.status('Logging').reasons.Ready).toBe('Live');
  }
});

test('an aggregator that is away changes no status of a Flow or an Output', () => {
  world.report();
  const before = structuredClone(world.statuses);
  world.observed = nothingObserved;
  world.pass();
  expect(world.statuses).toEqual(before);
});

test('a failing Output is named, its Flow points to it, and both stay active', () => {
  reportForA(slots('retrying'));
  expect(world.status('Output', 'a/sink').problems).toBeUndefined();
  reportForA(slots('failing'));
  expect(world.status('Output', 'a/sink')).toMatchObject({
    active: true,
    problems: [has('401 Unauthorized')],
    reasons: { Delivering: 'OutputFailing' },
  });
  expect(world.status('Flow', 'a/app').problems).toEqual([
    'spec.localOutputRefs[0]: Output "sink" is failing: 401 Unauthorized',
  ]);
  expect(world.status('Flow', 'b/app').problems).toBeUndefined();
});

test("a tenant is not told a ClusterOutput's details", () => {
  world.apply('ClusterOutput', 'logging/central', endpoint('central'));
  world.apply('Flow', 'a/app', { globalOutputRefs: ['central'] });
  world.settle();
  reportForA(slots('failing'));
  expect(world.status('ClusterOutput', 'logging/central').problems).toEqual([has('401')]);
  expect(JSON.stringify(world.status('Flow', 'a/app'))).not.toContain('401');
  expect(world.status('Flow', 'a/app').problems).toEqual([has('ClusterOutput "central" is failing')]);
});

test.each([
  [{ state: 'paused', message: 'stalled' }, 'Holding', 'its records are held'],
  [{ state: 'fallback', message: 'stalled' }, 'LastKnownGood', 'the version before it runs'],
  [{ dropping: 'past the disk budget' }, 'Dropping', 'past the disk budget'],
] as const)('%j shows as %s', (change, reason, text) => {
  reportForA(() => change);
  expect(world.status('Flow', 'a/app')).toMatchObject({
    problems: [has(text)],
    reasons: { Serving: reason },
  });
});

test('a Flow with very many problems lists the first, and counts all', () => {
  world.apply(
    'Flow',
    'a/app',
    stamped(
      'v',
      Array.from({ length: 60 }, (_, index) => `absent-${index}`),
    ),
  );
  world.settle();
  const { problems, problemsCount } = world.status('Flow', 'a/app');
  expect([problems?.length, problems?.at(-1), problemsCount]).toEqual([51, '…and 10 more.', 60]);
});

test('a status is patched only when a field that the server keeps differs', () => {
  const wanted = world.statuses.get('Flow a/app')!;
  expect(statusPatch(wanted, JSON.parse(JSON.stringify(wanted)), true)).toBeUndefined();
  expect(statusPatch(wanted, { active: true }, false)).toBeUndefined();
  expect(statusPatch(wanted, { active: true }, true)).toMatchObject({
    observedGeneration: wanted.observedGeneration,
  });
  expect(statusPatch(wanted, { active: true, problems: ['old'] }, false)).toMatchObject({ problems: null });
});
