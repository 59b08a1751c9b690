import { type AlertRule, annotations, label, type RuleGroup, type Severity } from './rule.js';
import { inOwnNamespace } from './tenants.js';

interface Alert {
  readonly expr: string;
  readonly wait?: string;
  readonly severity: Severity;
  readonly summary: string;
  readonly description: string;
}

function rule(alert: string, parts: Alert, labels: AlertRule['labels'] = {}): AlertRule {
  const { expr, wait, severity, summary, description } = parts;
  return {
    alert,
    expr,
    // The operator's series are absent while it restarts, which must not resolve an alert and start its wait anew.
    ...(wait && { for: wait, keep_firing_for: '2m' }),
    labels: { service: 'bulkhead', severity, ...labels },
    annotations: annotations(alert, summary, description),
  };
}

function tenantRule(alert: string, parts: Alert): AlertRule {
  return rule(alert, parts, { tenant: label('namespace') });
}

const resource = `${label('kind')} ${label('namespace')}/${label('name')}`;
const tenantKinds = 'Flow|ClusterFlow|Output|ClusterOutput';

function problems(matchers: string, by: string): string {
  return `max by (${by}) (${inOwnNamespace(`bulkhead_problems{${matchers}}`)})`;
}

/** Of each pod, by bytes or by files. */
export function budgetUsed(matchers = ''): string {
  const of = matchers && `{${matchers}}`;
  const share = (unit: string): string =>
    `label_replace(bulkhead_disk_${unit}${of} / bulkhead_disk_budget_${unit}${of}, "unit", "${unit}", "", "")`;
  return `${share('bytes')} or ${share('files')}`;
}

function holdFilling(severity: Severity, percent: number, wait: string): AlertRule {
  return tenantRule('BulkheadHoldFilling', {
    expr: `max by (namespace) (${inOwnNamespace(budgetUsed())}) > ${percent / 100}`,
    wait,
    severity,
    summary: 'A namespace is using up its disk budget.',
    description: `Buffers and holds of ${label('namespace')} take over ${percent}% of its budget. Past it, records are lost.`,
  });
}

const dropped = 'bulkhead_dropped_records_total';
const recentLosses = [
  `increase(${dropped}[5m]) > 0`,
  // The first loss makes the series, so it is no increase. That a target has just come back is no loss.
  `((${dropped} unless ${dropped} offset 5m) and on (job, instance) up offset 5m == 1)`,
  // Without the aggregator's metrics.
  'bulkhead_problems{reason="RecordsDropped"}',
].join(' or ');

const deaths = 'bulkhead_cell_deaths_total';
/** Within 15 minutes. As with losses, a series that is new counts in full, unless its target has just come back. */
export const cellDeaths = `((${deaths} unless ${deaths} offset 15m) and on (job, instance) up offset 15m == 1) or increase(${deaths}[15m])`;

const tenantRules = [
  tenantRule('BulkheadResourceInvalid', {
    expr: problems(
      `kind=~"${tenantKinds}", reason!~"OutputFailing|RecordsAtRisk|RecordsDropped|RecordsRejected"`,
      'namespace, kind, name, reason',
    ),
    wait: '5m',
    severity: 'warning',
    summary: 'A Flow or an Output cannot run as it is written.',
    description: `${resource} has the problem ${label('reason')}. Its status names the field.`,
  }),
  tenantRule('BulkheadFlowStale', {
    expr: `max by (namespace, kind, name) (${inOwnNamespace('bulkhead_flow_stale_seconds')}) > 1800`,
    wait: '1m',
    severity: 'warning',
    summary: 'A Flow runs an old version, or none.',
    description: `The current spec of ${resource} has not been running for over 30 minutes.`,
  }),
  holdFilling('warning', 70, '5m'),
  holdFilling('critical', 90, '1m'),
  tenantRule('BulkheadRecordsAtRisk', {
    expr: problems('reason="RecordsAtRisk"', 'namespace'),
    wait: '1m',
    severity: 'critical',
    summary: 'A namespace is behind, and about to lose records.',
    description: `Records wait for their turn in Fluentd, and some will be lost if that goes on. The Flows of ${label('namespace')}, or its Logging, say how far behind they are and why.`,
  }),
  tenantRule('BulkheadRecordsDropped', {
    expr: `group by (namespace) (${inOwnNamespace(recentLosses)})`,
    severity: 'critical',
    summary: 'Log records are being lost.',
    description: `Records of ${label('namespace')} were dropped within the last 5 minutes.`,
  }),
  tenantRule('BulkheadRecordsRejected', {
    expr: problems('reason="RecordsRejected"', 'namespace, kind, name'),
    wait: '1m',
    severity: 'warning',
    summary: "A Flow's filters reject most of its records.",
    description: `Most records of ${resource} do not reach its Outputs. Its status names the filter and the error.`,
  }),
  tenantRule('BulkheadOutputFailing', {
    expr: problems('kind=~"Output|ClusterOutput", reason="OutputFailing"', 'namespace, kind, name'),
    wait: '5m',
    severity: 'warning',
    summary: 'An Output cannot deliver.',
    description: `${resource} cannot start or reach its destination. Its records wait on disk.`,
  }),
];

const logging = `Logging ${label('name')}`;

function loggingProblem(reason: string): string {
  return problems(`kind="Logging", reason="${reason}"`, 'namespace, name');
}

const platformRules = [
  rule('BulkheadChecksInconclusive', {
    expr: loggingProblem('CheckInconclusive'),
    wait: '10m',
    severity: 'warning',
    summary: 'Config checks end without a verdict.',
    description: `Check pods of ${logging} do not finish, so edits do not go live.`,
  }),
  rule('BulkheadConfigFrozen', {
    expr: loggingProblem('Frozen'),
    wait: '5m',
    severity: 'critical',
    summary: "One invalid Flow holds up everyone's changes.",
    description: `No change goes live in ${logging}. Its status names the Flows that block.`,
  }),
  rule('BulkheadAggregatorUnavailable', {
    expr: loggingProblem('AggregatorUnavailable'),
    wait: '5m',
    severity: 'critical',
    summary: 'Fluentd is not ready, or does not report.',
    description: `${logging} has no ready Fluentd pod, or one that the operator cannot hear.`,
  }),
  rule('BulkheadPodsUnready', {
    // A FluentbitAgent's problem is on its Logging too.
    expr: problems('kind!="FluentbitAgent", reason="PodsUnready"', 'namespace, kind, name'),
    wait: '5m',
    severity: 'warning',
    summary: 'A Fluentd replica, a collector or a tailer stays unready.',
    description: `Some logs of ${label('kind')} ${label('name')} wait or are not collected. Its status names the pod, with Kubernetes' reason.`,
  }),
  rule('BulkheadCollectorBlocked', {
    expr: loggingProblem('CollectorBlocked'),
    wait: '5m',
    severity: 'critical',
    summary: 'A collector cannot send to Fluentd.',
    description: `Logs pile up on a node of ${logging}, and are lost when its room is used up. The status names the pod and the cause.`,
  }),
  rule('BulkheadCellRestarting', {
    // An increase is an estimate, which makes a little more than 2 of two deaths.
    expr: `sum by (namespace, instance) (${cellDeaths}) > 2.5`,
    severity: 'warning',
    summary: "Fluentd's cells are ended again and again.",
    description: `Three or more cells of the Fluentd at ${label('instance')} ended within 15 minutes. Records are delayed, and may arrive twice.`,
  }),
  rule('BulkheadUnknownSender', {
    // A stray line is held for days, and is no cause to call anybody.
    expr: 'sum by (namespace, job) (increase(bulkhead_unknown_sender_records_total{outcome=~"held|dropped"}[5m])) > 0',
    wait: '10m',
    severity: 'warning',
    summary: "A sender that is not let in keeps writing in a namespace's name.",
    description: `The Fluentd of ${label('job')} holds its records, and drops them when the room is used up. The Logging's status has its address.`,
  }),
  rule('BulkheadLoggingProblem', {
    expr: problems(
      `kind!~"${tenantKinds}", reason!~"CheckInconclusive|Frozen|AggregatorUnavailable|RecordsAtRisk|PodsUnready|CollectorBlocked"`,
      'namespace, kind, name, reason',
    ),
    wait: '10m',
    severity: 'warning',
    summary: "An administrator's resource has a problem.",
    description: `${label('kind')} ${label('name')} has the problem ${label('reason')}. Its status has the details.`,
  }),
  rule('BulkheadOperatorDown', {
    expr: 'absent(bulkhead_leader == 1)',
    wait: '5m',
    severity: 'critical',
    summary: 'No operator is at work.',
    description: 'Logs keep flowing, but no change goes live, and statuses and most alerts are blind.',
  }),
  rule('BulkheadOperatorStuck', {
    // The liveness probe ends a stuck operator, so that is seen for a moment only.
    expr: 'max by (namespace) (max_over_time(bulkhead_stuck[15m])) == 1',
    severity: 'critical',
    summary: 'The operator hung in a pass.',
    description: `Within the last 15 minutes, a pass of the operator in ${label('namespace')} ran for over 5 minutes.`,
  }),
  rule('BulkheadWatchFailing', {
    expr: 'max by (namespace, kind) (bulkhead_watch_healthy and on (job, instance) bulkhead_leader == 1) == 0',
    wait: '10m',
    severity: 'critical',
    summary: 'The operator does not see changes.',
    description: `Its watch of ${label('kind')} is failing.`,
  }),
];

export const bulkheadAlerts: readonly RuleGroup[] = [
  { name: 'bulkhead-tenants', rules: tenantRules },
  { name: 'bulkhead-platform', rules: platformRules },
];
