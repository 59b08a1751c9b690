export interface Described {
  readonly name: string;
  readonly type: 'counter' | 'gauge' | 'histogram';
  readonly labels: readonly string[];
  /** How many there can be. */
  readonly series: string;
  readonly meaning: string;
}

function metric(
  name: string,
  type: Described['type'],
  labels: string,
  series: string,
  meaning: string,
): Described {
  return { name, type, labels: labels.split(' ').filter(Boolean), series, meaning };
}

const resource = 'kind namespace name';

/** Tests hold both lists equal to what is exported. */
export const operatorMetrics: readonly Described[] = [
  metric(
    'logging_resource_state',
    'gauge',
    `${resource} status`,
    '2 for each Flow and Output',
    '1 for the `status` `active` or for `inactive`, and 0 for the other. A Flow on its last good version is inactive',
  ),
  metric(
    'logging_resource_problems',
    'gauge',
    resource,
    '1 for each Flow and Output',
    "The resource's `problemsCount`",
  ),
  metric(
    'bulkhead_problems',
    'gauge',
    `${resource} reason`,
    '1 for each reason that a resource has now',
    'Problems of a resource of any kind, by [reason](reasons.md). A cluster-scoped one has no `namespace`',
  ),
  metric(
    'bulkhead_flow_serving',
    'gauge',
    `${resource} state`,
    '1 for each Flow',
    'Always 1. `state` is `Current`, `LastKnownGood`, `Holding`, `Dropping` or `Deploying`',
  ),
  metric(
    'bulkhead_flow_stale_seconds',
    'gauge',
    resource,
    '1 for each stale Flow',
    'For how long the current spec has not been what runs, from `status.staleSince`',
  ),
  metric(
    'bulkhead_edit_to_live_seconds',
    'histogram',
    'kind',
    '12 for each kind',
    'From when the operator sees an edit until it is `Ready`. An edit that is invalid, frozen or unused on the way is not timed',
  ),
  metric(
    'bulkhead_checks_total',
    'counter',
    'logging outcome',
    '3 for each Logging',
    'Pieces checked: `passed`, `failed` or `inconclusive`',
  ),
  metric(
    'bulkhead_reconcile_duration_seconds',
    'histogram',
    '',
    '10',
    'One pass over a Logging, with its writes',
  ),
  metric(
    'bulkhead_pending_statuses',
    'gauge',
    '',
    '1',
    'Resources whose status waits for its turn to be written',
  ),
  metric(
    'bulkhead_leader',
    'gauge',
    '',
    '1',
    '1 on the replica that acts. A standby has 0, and no series of resources',
  ),
  metric('bulkhead_stuck', 'gauge', '', '1', '1 when a pass has run for five minutes. `/healthz` fails too'),
  metric('bulkhead_watch_healthy', 'gauge', 'kind', '1 for each watched kind', '0 while a watch is failing'),
  metric(
    'bulkhead_api_requests_total',
    'counter',
    'method resource code',
    '1 for each combination seen',
    'Answers from the API server',
  ),
];

const namespace = 'namespace worker_id';
const withRecords = '1 for each namespace that has had any';
const onDisk = '1 for each namespace with data or a running Output, for the whole pod';

export const aggregatorMetrics: readonly Described[] = [
  metric(
    'bulkhead_received_bytes_total',
    'counter',
    namespace,
    withRecords,
    'Bytes of the records that came from the namespace',
  ),
  metric(
    'bulkhead_received_records_total',
    'counter',
    namespace,
    withRecords,
    'Records that came from the namespace',
  ),
  metric(
    'bulkhead_unrouted_records_total',
    'counter',
    namespace,
    withRecords,
    'Records of the namespace that fit no Flow',
  ),
  metric(
    'bulkhead_filtered_records_total',
    'counter',
    'namespace filter worker_id',
    '1 for each namespace and each type of filter that has left out any',
    "Records of the namespace that a filter such as `grep` or `throttle` left out on purpose, an administrator's too",
  ),
  metric(
    'bulkhead_delivered_records_total',
    'counter',
    `${resource} worker_id`,
    '1 for each Output that has delivered, in each namespace whose Flows use it',
    "Records that the destination has accepted. `namespace` is the Flow's, also for a ClusterOutput",
  ),
  metric(
    'bulkhead_processor_seconds_total',
    'counter',
    namespace,
    withRecords,
    "Processor time spent on the namespace's records",
  ),
  metric(
    'bulkhead_output_bytes_total',
    'counter',
    `${resource} worker_id`,
    '1 for each namespace and each Output that has had its records',
    "Bytes of the namespace's records handed to that Output. `namespace` is the records' source, also for a ClusterOutput",
  ),
  metric(
    'bulkhead_filter_series_refused_total',
    'counter',
    namespace,
    '1 for each namespace that has passed the bound on series',
    'Updates that `prometheus` filters left out',
  ),
  metric(
    'bulkhead_backlog_bytes',
    'gauge',
    'worker_id',
    '1',
    'Bytes that wait for nothing but processor time, which is what [an autoscaler](../scaling.md#autoscaling) needs',
  ),
  metric(
    'bulkhead_inbox_bytes',
    'gauge',
    namespace,
    'At most 1 for each namespace',
    'Bytes that are acknowledged, and wait for their turn to be filtered and routed',
  ),
  metric(
    'bulkhead_oldest_waiting_seconds',
    'gauge',
    namespace,
    'At most 1 for each namespace',
    'The age of the oldest record in its inbox, its holds and its own buffers',
  ),
  metric(
    'bulkhead_suspect',
    'gauge',
    namespace,
    'At most 1 for each namespace',
    "1 while the namespace runs in the suspects' cell",
  ),
  metric(
    'bulkhead_cell_deaths_total',
    'counter',
    'cause worker_id',
    'At most 3 for each cell',
    'Cells that were ended for their `memory` or for being `stuck`, or that `died`',
  ),
  metric(
    'bulkhead_input_closed',
    'gauge',
    'worker_id',
    '1',
    "1 while only [known senders](../collectors.md#who-can-send) can write in a namespace's name",
  ),
  metric(
    'bulkhead_unknown_sender_records_total',
    'counter',
    'outcome worker_id',
    '3',
    "Records in a namespace's name from senders that are not let in: `held`, `released` once they are, or `dropped`",
  ),
  metric(
    'bulkhead_unknown_sender_bytes',
    'gauge',
    'worker_id',
    '1',
    'Bytes that are held until their senders are let in',
  ),
  metric(
    'bulkhead_routed_records_total',
    'counter',
    namespace,
    withRecords,
    "Records routed to the namespace's Flows. One that fits two Flows counts twice",
  ),
  metric(
    'bulkhead_held_records_total',
    'counter',
    namespace,
    withRecords,
    'Records put into a hold. The first records for an idle Output pass through one, as do all for an Output without a buffer',
  ),
  metric(
    'bulkhead_dropped_records_total',
    'counter',
    'namespace id reason worker_id',
    '1 for each namespace, Flow and reason with losses, until an hour after the Flow has gone',
    "Records lost, by [reason](../aggregator.md#losses). `namespace` is the records' source, also in a ClusterFlow. `id` is empty for those dropped before routing",
  ),
  metric(
    'bulkhead_rejected_records_total',
    'counter',
    'namespace id worker_id',
    '1 for each Flow that has had any',
    'Records that a filter or an Output rejected. One that an edit tries in vain counts again',
  ),
  metric(
    'bulkhead_output_failures_total',
    'counter',
    `${resource} plugin_id worker_id`,
    '1 for each Output that has failed, in each Flow',
    'Starts and flushes that failed or hung. The Output of `errorOutputRef` has no `name`',
  ),
  metric('bulkhead_disk_bytes', 'gauge', namespace, onDisk, 'Bytes in buffers and holds'),
  metric('bulkhead_disk_files', 'gauge', namespace, onDisk, 'Files of buffers and holds'),
  metric('bulkhead_held_bytes', 'gauge', namespace, onDisk, 'Bytes in holds'),
  metric(
    'bulkhead_disk_budget_bytes',
    'gauge',
    namespace,
    'The same, if it has a limit',
    "The namespace's `tenancy.limits.disk`",
  ),
  metric(
    'bulkhead_disk_budget_files',
    'gauge',
    namespace,
    'The same, if it has a limit',
    "The namespace's `tenancy.limits.files`",
  ),
  metric(
    'fluentd_router_records_total',
    'counter',
    'flow id',
    '1 for each Flow that has had any',
    "Records routed to the Flow, under the label router's name. With several workers it has `worker_id` too",
  ),
];

function table(metrics: readonly Described[]): string {
  const rows = metrics.map(({ name, type, labels, series, meaning }) => [
    `\`${name}\``,
    type,
    labels.map((label) => `\`${label}\``).join(', '),
    series,
    meaning,
  ]);
  const heading = ['Metric', 'Type', 'Labels', 'Series', 'Meaning'];
  return [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function metricsPage(): Readonly<Record<string, string>> {
  const parts = [
    '# Metrics',
    '<!-- Generated from scripts/generate/monitoring/metrics-page.ts by `npm run generate`. Do not edit. -->',
    '"Flow" and "Output" include ClusterFlows and ClusterOutputs. [Monitoring](../monitoring.md) has how to scrape these, and the totals.',
    '## Operator',
    'At `/metrics` on `--metrics-addr`, beside the usual `process_*` and `nodejs_*`.',
    table(operatorMetrics),
    '## Aggregator',
    'With `fluentd.metrics` set. Series are counted for each `worker_id` of each pod, but the `bulkhead_disk_*` are one figure for the pod, under `worker_id="0"`. `id` is a Flow\'s, as in `flow:team-a:app`, and `plugin_id` is an Output\'s within a Flow, as in `flow:team-a:app:output:team-a:sink`.',
    table(aggregatorMetrics),
    "Fluentd's own `fluentd_status_*` and `fluentd_output_status_*` are there too: about 20 series for each Output in each Flow, while it runs and for 15 minutes after. Then only `fluentd_output_status_emit_records` stays. Their counts start over each time it starts.",
  ];
  return { 'docs/reference/metrics.md': `${parts.join('\n\n')}\n` };
}
