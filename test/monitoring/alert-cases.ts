export type Labels = Readonly<Record<string, string>>;

/** Values are one a minute, in promtool's notation. */
export type Series = readonly [metric: string, labels: Labels, values: string];

export interface Case {
  readonly alert: string;
  readonly when: string;
  readonly series: readonly Series[];
  /** By minute, the alerts that fire then, less the labels that their rule gives to all. */
  readonly expected: Readonly<Record<number, readonly Labels[]>>;
}

export const [warning, critical] = [{ severity: 'warning' }, { severity: 'critical' }];
const flow = { kind: 'Flow', namespace: 'team-a', name: 'app' };
const output = { kind: 'Output', namespace: 'team-a', name: 'sink' };
const logging = { kind: 'Logging', name: 'main' };
const teamA = { namespace: 'team-a', tenant: 'team-a' };
const worker = { namespace: 'team-a', worker_id: '0' };
const losses = { ...worker, id: 'flow:team-a:app', reason: 'budget' };

function problem(resource: Labels, reason: string, values = '1x40'): Series {
  return ['bulkhead_problems', { ...resource, reason }, values];
}

function disk(unit: string, used: string, labels: Labels = worker): Series[] {
  return [
    [`bulkhead_disk_${unit}`, labels, used],
    [`bulkhead_disk_budget_${unit}`, labels, '100x40'],
  ];
}

function onLogging(alert: string, reason: string, wait: number, severity: Labels): Case {
  return {
    alert,
    when: `the Logging has had ${reason} for ${wait} minutes`,
    series: [problem(logging, reason), problem({ ...logging, name: 'other' }, 'WriteFailed')],
    expected: { [wait - 1]: [], [wait]: [{ namespace: 'logging', name: 'main', ...severity }] },
  };
}

function deaths(cause: string, values: string, labels: Labels = {}): Series {
  return ['bulkhead_cell_deaths_total', { cause, worker_id: '0', ...labels }, values];
}

const restarting = { namespace: 'logging', instance: 'first', ...warning };
const invalid = { ...flow, ...teamA, ...warning, reason: 'MissingOutput' };

export const bulkheadCases: readonly Case[] = [
  {
    alert: 'BulkheadResourceInvalid',
    when: 'a Flow stays refused, and not for what other alerts tell',
    series: [
      problem(flow, 'MissingOutput', '1x10 stale'),
      problem(output, 'OutputFailing'),
      problem(flow, 'RecordsDropped'),
      problem(flow, 'RecordsAtRisk'),
      problem(flow, 'RecordsRejected'),
      problem(logging, 'InvalidField'),
    ],
    expected: { 4: [], 5: [invalid], 15: [] },
  },
  {
    alert: 'BulkheadResourceInvalid',
    when: 'another replica takes over',
    series: [
      problem(flow, 'MissingOutput', '1x10 stale'),
      problem({ ...flow, instance: 'next' }, 'MissingOutput', '_x12 1x10'),
    ],
    expected: { 11: [invalid], 14: [invalid] },
  },
  {
    alert: 'BulkheadFlowStale',
    when: 'a Flow has been stale for half an hour, though Prometheus has seen only the end of it',
    series: [['bulkhead_flow_stale_seconds', flow, '1500+60x20']],
    expected: { 5: [], 7: [{ ...flow, ...teamA, ...warning }] },
  },
  {
    alert: 'BulkheadHoldFilling',
    when: 'the bytes in one pod near the budget',
    series: [
      ...disk('bytes', '69x9 75x9 95x9'),
      ...disk('bytes', '0x40', { ...worker, instance: 'second' }),
      ...disk('files', '1x40'),
    ],
    expected: {
      9: [],
      14: [],
      15: [{ ...teamA, ...warning }],
      21: [
        { ...teamA, ...warning },
        { ...teamA, ...critical },
      ],
    },
  },
  {
    alert: 'BulkheadHoldFilling',
    when: 'files near the limit, and not for a namespace without one',
    series: [
      ...disk('bytes', '1x40'),
      ...disk('files', '80x40'),
      ['bulkhead_disk_bytes', { ...worker, namespace: 'admin' }, '999x40'],
    ],
    expected: { 6: [{ ...teamA, ...warning }] },
  },
  {
    alert: 'BulkheadRecordsDropped',
    when: 'the count rises',
    series: [
      ['up', {}, '1x40'],
      ['bulkhead_dropped_records_total', losses, '5x9 8x20'],
    ],
    expected: { 9: [], 10: [{ ...teamA, ...critical }], 16: [] },
  },
  {
    alert: 'BulkheadRecordsDropped',
    when: 'there is one first loss',
    series: [
      ['up', {}, '1x40'],
      ['bulkhead_dropped_records_total', losses, '_x10 3x20'],
    ],
    expected: { 9: [], 10: [{ ...teamA, ...critical }], 16: [] },
  },
  {
    alert: 'BulkheadRecordsDropped',
    when: 'old losses come back with their target: never',
    series: [
      ['up', {}, '1x4 0x9 1x20'],
      ['bulkhead_dropped_records_total', losses, '3x4 stale _x9 3x20'],
    ],
    expected: { 15: [], 17: [], 21: [] },
  },
  {
    alert: 'BulkheadRecordsDropped',
    when: 'only the operator is scraped',
    series: [problem(flow, 'RecordsDropped', '_x2 1x4 stale')],
    expected: { 1: [], 2: [{ ...teamA, ...critical }], 8: [] },
  },
  {
    alert: 'BulkheadOutputFailing',
    when: 'an Output keeps failing, once for it and not for each Flow',
    series: [
      problem(output, 'OutputFailing'),
      problem(flow, 'OutputFailing'),
      problem({ ...output, name: 'brief' }, 'OutputFailing', '1x2 stale'),
    ],
    expected: { 4: [], 5: [{ ...output, ...teamA, ...warning }] },
  },
  {
    alert: 'BulkheadRecordsRejected',
    when: 'a Flow rejects most of its records',
    series: [problem(flow, 'RecordsRejected', '1x10 stale'), problem(output, 'OutputFailing')],
    expected: { 0: [], 1: [{ ...flow, ...teamA, ...warning }], 15: [] },
  },
  {
    alert: 'BulkheadRecordsAtRisk',
    when: "a namespace's records are at risk, once for all its Flows",
    series: [
      problem(flow, 'RecordsAtRisk', '1x10 stale'),
      problem({ ...flow, name: 'other' }, 'RecordsAtRisk', '1x10 stale'),
      problem({ ...flow, namespace: 'team-b' }, 'OutputFailing'),
    ],
    expected: { 0: [], 1: [{ ...teamA, ...critical }], 15: [] },
  },
  {
    alert: 'BulkheadRecordsAtRisk',
    when: 'those of a namespace with no Flow are',
    series: [problem(logging, 'RecordsAtRisk')],
    expected: { 1: [{ namespace: 'logging', tenant: 'logging', ...critical }] },
  },
  {
    alert: 'BulkheadCellRestarting',
    when: 'a third cell of one pod ends, whatever the cause, and the first made the series',
    series: [
      ['up', {}, '1x60'],
      deaths('memory', '_x20 1x1 2x38'),
      deaths('stuck', '_x25 1x35', { worker_id: '1' }),
      deaths('died', '0x20 2x40', { instance: 'second' }),
    ],
    expected: { 24: [], 25: [restarting], 45: [] },
  },
  {
    alert: 'BulkheadCellRestarting',
    when: 'a count that was there goes on rising',
    series: [deaths('memory', '7x20 8 9 10x30')],
    expected: { 22: [], 23: [restarting], 40: [] },
  },
  {
    alert: 'BulkheadCellRestarting',
    when: 'old deaths come back with their target: never',
    series: [['up', {}, '1x4 0x19 1x30'], deaths('died', '5x4 stale _x19 5x30')],
    expected: { 25: [], 30: [], 41: [] },
  },
  {
    alert: 'BulkheadUnknownSender',
    when: 'a sender goes on, and not for a stray line',
    series: [
      ['bulkhead_unknown_sender_records_total', { outcome: 'held', job: 'steady' }, '1+5x40'],
      ['bulkhead_unknown_sender_records_total', { outcome: 'held', job: 'stray' }, '1 2x39'],
    ],
    expected: { 9: [], 12: [{ namespace: 'logging', job: 'steady', ...warning }] },
  },
  onLogging('BulkheadChecksInconclusive', 'CheckInconclusive', 10, warning),
  onLogging('BulkheadCollectorBlocked', 'CollectorBlocked', 5, critical),
  {
    alert: 'BulkheadPodsUnready',
    when: "collectors stay unready, once and not again for the agent's own status",
    series: [
      problem(logging, 'PodsUnready'),
      problem({ kind: 'FluentbitAgent', name: 'nodes' }, 'PodsUnready'),
    ],
    expected: { 4: [], 5: [{ ...logging, namespace: 'logging', ...warning }] },
  },
  onLogging('BulkheadConfigFrozen', 'Frozen', 5, critical),
  onLogging('BulkheadAggregatorUnavailable', 'AggregatorUnavailable', 5, critical),
  {
    alert: 'BulkheadLoggingProblem',
    when: 'a Logging has a problem that no other alert tells',
    series: [
      problem(logging, 'WriteFailed'),
      problem(logging, 'Frozen'),
      problem(logging, 'RecordsAtRisk'),
      problem(flow, 'InvalidField'),
    ],
    expected: { 9: [], 10: [{ ...logging, namespace: 'logging', reason: 'WriteFailed', ...warning }] },
  },
  {
    alert: 'BulkheadOperatorDown',
    when: 'the leader goes and the standby does not take over',
    series: [
      ['bulkhead_leader', {}, '1x9 stale'],
      ['bulkhead_leader', { instance: 'standby' }, '0x19 1x9'],
    ],
    expected: { 9: [], 14: [], 15: [critical], 24: [] },
  },
  {
    alert: 'BulkheadOperatorStuck',
    when: 'one scrape saw it stuck before it was restarted',
    series: [['bulkhead_stuck', {}, '0x4 1 0x30']],
    expected: { 4: [], 10: [{ namespace: 'logging', ...critical }], 21: [] },
  },
  {
    alert: 'BulkheadWatchFailing',
    when: "the leader's watch fails, and not for a standby's",
    series: [
      ['bulkhead_leader', {}, '1x40'],
      ['bulkhead_watch_healthy', { kind: 'Flow' }, '0x40'],
      ['bulkhead_watch_healthy', { kind: 'Output' }, '1x40'],
      ['bulkhead_leader', { instance: 'standby' }, '0x40'],
      ['bulkhead_watch_healthy', { kind: 'Secret', instance: 'standby' }, '0x40'],
    ],
    expected: { 9: [], 10: [{ namespace: 'logging', kind: 'Flow', ...critical }] },
  },
];
