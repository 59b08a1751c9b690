import { beforeEach, expect, test } from 'vitest';
import { endpoint, refusedText, SimulatedLogging, stamped } from '../../../test/support/simulated-logging.js';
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
  expect(world.status('Output', 'a/sink').reasons).toEqual({ Ready: 'Live', Delivering: 'AwaitingDelivery' });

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
  expect(world.status('Flow', 'a/app')).toMatchObject({
    problems: undefined,
    warnings: [has('ClusterOutput "central" is failing')],
    reasons: { Ready: 'Live' },
  });
});

test('a bad edit of a ClusterOutput is its problem alone, while Flows run its last good version', () => {
  world.apply('ClusterOutput', 'logging/central', endpoint('central'));
  world.apply('Flow', 'a/app', { globalOutputRefs: ['central'] });
  world.settle();
  world.apply('ClusterOutput', 'logging/central', endpoint(refusedText));
  world.settle();
  world.report();
  expect(world.status('ClusterOutput', 'logging/central').reasons).toMatchObject({ Stalled: 'CheckFailed' });
  expect(world.status('Flow', 'a/app')).toMatchObject({
    active: true,
    problems: undefined,
    warnings: [has('"central" is invalid')],
    reasons: { Ready: 'Live', Serving: 'Current' },
  });

  world.apply('Flow', 'a/app', { globalOutputRefs: ['central'], filters: [{ stdout: {} }] });
  world.pass();
  expect(world.status('Flow', 'a/app').reasons.Ready).not.toBe('Live');
});

test('Healthy needs a delivery by the version that runs, and outlasts a restart of Fluentd', () => {
  const after = (delivered: boolean | undefined): string | undefined => {
    reportForA(({ outputs }) => ({
      outputs: Object.fromEntries(Object.entries(outputs).map(([id, slot]) => [id, { ...slot, delivered }])),
    }));
    return world.status('Output', 'a/sink').reasons.Delivering;
  };
  expect([undefined, true, undefined, false, undefined].map(after)).toEqual([
    'AwaitingDelivery',
    'Healthy',
    'Healthy',
    'AwaitingDelivery',
    'AwaitingDelivery',
  ]);
});

test('a Flow that only waits for its Output is not Stalled', () => {
  world.apply('Flow', 'c/app', stamped('v1'));
  world.settle();
  expect(world.status('Flow', 'c/app').reasons).toEqual({ Ready: 'Invalid', Serving: 'Holding' });
});

test.each([
  [{ rejectedHeld: true }, 'rejected earlier wait on disk'],
  [{ throttled: true }, 'A throttle'],
  [{ globally: 'throttled' }, 'globalFilters leave out'],
  [{ globally: 'rejected' }, 'globalFilters reject'],
] as const)('%j is a warning', (change, text) => {
  reportForA(() => change);
  expect(world.status('Flow', 'a/app')).toMatchObject({ warnings: [has(text)], reasons: { Ready: 'Live' } });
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

const behind = { seconds: 300, cause: 'its filters are slow', atRisk: false };

test.each([
  [20, '20 seconds'],
  [60, '60 seconds'],
  [300, '5 minutes'],
  [3600, '60 minutes'],
  [86_400, '24 hours'],
])('a Flow that is %d s behind has a warning, and stays Ready', (seconds, text) => {
  reportForA(() => ({ behind: { ...behind, seconds } }));
  expect(world.status('Flow', 'a/app')).toMatchObject({
    problems: undefined,
    warnings: [`spec: Records are at least ${text} behind: its filters are slow`],
    reasons: { Ready: 'Live', Serving: 'Current' },
  });
  expect(world.status('Flow', 'b/app').warnings).toBeUndefined();
  world.report();
  expect(world.status('Flow', 'a/app').warnings).toBeUndefined();
});

test.each([
  [false, 0, 'warnings', 'Under 1% of the', 'Live'],
  [true, 90, 'problems', 'At least 90% of the', 'RecordsRejected'],
] as const)(
  'rejections name the filter, the share and the error: %s',
  (mostly, percent, list, share, reason) => {
    const filters = [{ stdout: {} }, { parser: { reserve_data: true, parse: { type: 'json' } } }];
    world.apply('Flow', 'a/app', { filters, localOutputRefs: ['sink'] });
    world.settle();
    reportForA(() => ({ rejecting: { filter: 1, cause: 'invalid time format', percent, mostly } }));
    expect(world.status('Flow', 'a/app')).toMatchObject({
      problems: undefined,
      warnings: undefined,
      [list]: [expect.stringMatching(`^spec.filters.1..parser: ${share} recent .*: invalid time format$`)],
      reasons: { Ready: reason },
    });
  },
);

test('an Output that no Flow uses is Ready', () => {
  world.apply('ClusterOutput', 'logging/spare', endpoint('spare'));
  world.settle();
  expect(world.status('ClusterOutput', 'logging/spare').conditions).toContainEqual(
    expect.objectContaining({ type: 'Ready', status: 'True', reason: 'Unused' }),
  );
});

test('of several pods, the one with records at risk is shown, as a problem, and else the one furthest behind', () => {
  world.report();
  const [report] = world.observed.flows.get('flow:a:app')!;
  const statusWith = (...backlogs: (typeof behind)[]) => {
    const reports = backlogs.map((each) => ({ ...report!, behind: each }));
    world.observed = { workers: reports.length, flows: new Map([['flow:a:app', reports]]) };
    world.pass();
    return world.status('Flow', 'a/app');
  };
  expect(statusWith(behind, { ...behind, seconds: 900 }).warnings).toEqual([has('15 minutes')]);
  expect(statusWith(behind, { seconds: 20, cause: 'it floods', atRisk: true })).toMatchObject({
    active: true,
    problems: [expect.stringMatching(/20 seconds behind, and some will be lost.*: it floods$/)],
    warnings: undefined,
    reasons: { Ready: 'RecordsAtRisk', Serving: 'Current' },
  });
});

test.each([
  [{ behind }, 'warnings', 'Live'],
  [{ behind: { ...behind, atRisk: true } }, 'problems', 'RecordsAtRisk'],
  [{ dropping: 'its filters are slow' }, 'problems', 'RecordsDropped'],
] as const)(
  'inboxes with %j are among the %s of the Logging, and change nothing else',
  (change, list, reason) => {
    world.report();
    const others = () => [...world.statuses].filter(([key]) => !key.startsWith('Logging'));
    const before = structuredClone(others());
    const inboxes: FlowReport = { hash: '', state: 'running', outputs: {}, ...change };
    world.observed = { workers: 1, flows: new Map([...world.observed.flows, ['inboxes', [inboxes]]]) };
    const planned = world.pass();
    expect(world.status('Logging')).toMatchObject({
      problems: undefined,
      warnings: undefined,
      [list]: [expect.stringMatching(/^Records of namespaces that have no Flow .*its filters are slow$/)],
      reasons: { Ready: reason },
    });
    expect([others(), planned.writes, world.assess(planned).lagging]).toEqual([before, [], false]);

    world.configure({ fluentd: undefined });
    world.pass();
    expect(JSON.stringify(world.status('Logging'))).not.toContain('filters are slow');
  },
);

test("namespaces that wait in an administrator's filters are a warning there, and pause nothing", () => {
  world.configure({ globalFilters: [{ stdout: {} }] });
  world.apply('ClusterOutput', 'logging/central', endpoint('central'));
  world.apply('ClusterFlow', 'logging/all', { globalOutputRefs: ['central'] });
  world.settle();
  world.report((report, { source }) =>
    source.kind === 'Flow' ? report : { ...report, waiting: 'a stalled' },
  );
  const held = (path: string) => ({
    problems: undefined,
    warnings: [expect.stringMatching(`^${path}: .*held.*: a stalled$`)],
    reasons: { Ready: 'Live' },
  });
  expect(world.status('ClusterFlow', 'logging/all')).toMatchObject(held('spec.filters'));
  expect(world.status('Logging')).toMatchObject(held('spec.globalFilters'));
});

test.each([true, false])("a report's texts are escaped and cut, with atRisk: %s", (atRisk) => {
  const cause = `\u001B[2J\u202E\n${'x'.repeat(50_000)}`;
  reportForA(() => ({ behind: { seconds: 20, cause, atRisk }, waiting: cause }));
  const { problems = [], warnings = [], conditions = [] } = world.status('Flow', 'a/app');
  expect(problems.length + warnings.length).toBe(2);
  for (const text of [...problems, ...warnings, ...conditions.map(({ message }) => message)])
    expect(text).toMatch(/^[ -~…]{1,1100}$/);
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
