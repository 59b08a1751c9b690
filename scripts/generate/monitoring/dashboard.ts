import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import { budgetUsed, cellDeaths } from '../../../src/workloads/monitoring/alerts/bulkhead-alerts.js';
import { inOwnNamespace, ofNamespace } from '../../../src/workloads/monitoring/alerts/tenants.js';
import { colours, datasource, figure, graph, list } from './panels.js';

type Panel = ReturnType<typeof figure | typeof graph | typeof list>;

function rate(metric: string, matchers = ''): string {
  return `rate(${metric}${matchers && `{${matchers}}`}[$__rate_interval])`;
}

function tenant(metric: string): string {
  return ofNamespace('$namespace', (matchers) => `${metric}{${matchers}}`);
}

function tenantRate(metric: string): string {
  return ofNamespace('$namespace', (matchers) => rate(metric, matchers));
}

function quantile(share: number, histogram: string): string {
  return `histogram_quantile(${share}, sum by (le) (${rate(`${histogram}_bucket`)}))`;
}

function glance(): Panel[] {
  const operatorStates: dashboard.ValueMap = {
    type: dashboard.MappingType.ValueToText,
    options: { 0: { text: 'Down' }, 1: { text: 'Up' } },
  };
  const dropped = 'bulkhead_dropped_records_total';
  const troubled = `group by (namespace) (${inOwnNamespace('bulkhead_problems')})`;
  return [
    figure('Operator', 'While it is down, logs flow but most of this page is blind.', 'max(bulkhead_leader)')
      .mappings([operatorStates])
      .noValue('Down')
      .thresholds(colours('red', [1, 'green'])),
    figure(
      'Flows',
      'Flows and ClusterFlows that a Logging takes.',
      'count(bulkhead_flow_serving)',
    ).thresholds(colours('blue')),
    figure('Namespaces with problems', 'The table below names them.', `count(${troubled})`).thresholds(
      colours('green', [1, 'orange']),
    ),
    figure(
      'Stale Flows',
      'Flows that run an old version, or none.',
      'count(bulkhead_flow_stale_seconds)',
    ).thresholds(colours('green', [1, 'orange'])),
    figure('Fullest disk budget', 'At 100%, that namespace loses records.', `max(${budgetUsed()})`)
      .unit('percentunit')
      .noValue('None')
      .thresholds(colours('green', [0.7, 'orange'], [0.9, 'red'])),
    figure(
      'Records dropped',
      "In the time range. It needs Fluentd's metrics.",
      // A series is born with its first loss, which is no increase.
      `sum((${dropped} unless ${dropped} offset $__range) or increase(${dropped}[$__range]))`,
    ).thresholds(colours('green', [1, 'red'])),
  ];
}

function culprits(): Panel[] {
  const stale = `max by (namespace, kind, name) (${inOwnNamespace('bulkhead_flow_stale_seconds')})`;
  const serving = `max by (namespace, kind, name, state) (${inOwnNamespace('bulkhead_flow_serving{state!="Current"}')})`;
  const failures = inOwnNamespace(rate('bulkhead_output_failures_total'));
  return [
    list(
      'Problems',
      "The resource's status has the field and the remedy. Click a namespace to see it below.",
      `max by (namespace, kind, name, reason) (${inOwnNamespace('bulkhead_problems')})`,
      ['namespace', 'kind', 'name', 'reason'],
    ),
    list(
      'What stale Flows serve',
      'LastKnownGood delivers by an old version. Holding keeps records on disk. Dropping loses them.',
      `${serving} * on (namespace, kind, name) group_left () ${stale}`,
      ['namespace', 'kind', 'name', 'state'],
      'stale for',
    ).overrideByName('stale for', [{ id: 'unit', value: 's' }]),
    graph('Fullest disk budgets', 'By bytes or by files, in the fullest pod.', 'percentunit', {
      '{{namespace}}': `topk(10, max by (namespace) (${inOwnNamespace(budgetUsed())}))`,
    }),
    graph('Outputs that fail most', 'Starts and flushes that failed or hung.', 'ops', {
      '{{namespace}}/{{name}}': `topk(10, sum by (namespace, kind, name) (${failures}) > 0)`,
    }),
    graph('Busiest namespaces', 'Records routed each second.', 'cps', {
      '{{namespace}}': `topk(10, sum by (namespace) (${inOwnNamespace(rate('bulkhead_routed_records_total'))}))`,
    }),
  ];
}

function usage(): Panel[] {
  const top = (query: string, how = 'sum'): Record<string, string> => ({
    '{{namespace}}': `topk(10, ${how} by (namespace) (${inOwnNamespace(query)}) > 0)`,
  });
  const handed = inOwnNamespace(rate('bulkhead_output_bytes_total'));
  return [
    graph(
      'Bytes received',
      'By the namespace that logged them.',
      'Bps',
      top(rate('bulkhead_received_bytes_total')),
    ),
    graph(
      'Records received',
      'By the namespace that logged them.',
      'cps',
      top(rate('bulkhead_received_records_total')),
    ),
    graph(
      'Processor time',
      'As a share of one core, over all pods.',
      'percentunit',
      top(rate('bulkhead_processor_seconds_total')),
    ),
    graph('Bytes to Outputs', 'By the namespace that logged them, also for a ClusterOutput.', 'Bps', {
      '{{namespace}} to {{kind}} {{name}}': `topk(10, sum by (namespace, kind, name) (${handed}) > 0)`,
    }),
    graph('Disk', 'Over all pods.', 'bytes', top('bulkhead_disk_bytes')),
    graph(
      'Records that fit no Flow',
      'By the namespace that logged them.',
      'cps',
      top(rate('bulkhead_unrouted_records_total')),
    ),
    graph(
      'Oldest waiting record',
      'In an inbox or a hold.',
      's',
      top('bulkhead_oldest_waiting_seconds', 'max'),
    ),
    graph('Inboxes', 'Acknowledged, and not yet filtered or routed.', 'bytes', top('bulkhead_inbox_bytes')),
    graph(
      'Suspects and ended cells',
      "In how many pods a namespace runs in the suspects' cell, and the cells ended within 15 minutes.",
      'short',
      {
        ...top('bulkhead_suspect'),
        'ended: {{cause}}': `sum by (cause) (${cellDeaths}) > 0`,
      },
    ),
  ];
}

function detail(): Panel[] {
  const ownIds = '=~"(cluster)?flow:$namespace:.+"';
  const fullest = (metric: string): string => `max(${tenant(metric)})`;
  return [
    list(
      'Flows',
      'What each Flow serves.',
      `max by (kind, name, state) (${tenant('bulkhead_flow_serving')})`,
      ['kind', 'name', 'state'],
    ),
    list(
      'Problems',
      'Run `bulkhead status` in this namespace for the fields and the remedies.',
      `max by (kind, name, reason) (${tenant('bulkhead_problems')})`,
      ['kind', 'name', 'reason'],
    ),
    graph('Records', 'Held records wait on disk, and are delivered later.', 'cps', {
      received: `sum(${tenantRate('bulkhead_received_records_total')})`,
      routed: `sum(${tenantRate('bulkhead_routed_records_total')})`,
      held: `sum(${tenantRate('bulkhead_held_records_total')})`,
      delivered: `sum(${tenantRate('bulkhead_delivered_records_total')})`,
    }),
    graph('Records by Flow', 'What each Flow is given.', 'cps', {
      '{{id}}': `sum by (id) (${rate('fluentd_router_records_total', `id${ownIds}`)})`,
    }),
    graph(
      'Records not delivered',
      'Rejected records go to the error Output, or else wait for an edit of the filters.',
      'cps',
      {
        'dropped: {{reason}}': `sum by (reason) (${tenantRate('bulkhead_dropped_records_total')})`,
        'left out by {{filter}}': `sum by (filter) (${tenantRate('bulkhead_filtered_records_total')})`,
        rejected: `sum(${tenantRate('bulkhead_rejected_records_total')})`,
      },
    ),
    graph('Disk against the budget', 'In the fullest pod.', 'bytes', {
      budget: fullest('bulkhead_disk_budget_bytes'),
      used: fullest('bulkhead_disk_bytes'),
      'of that, held': fullest('bulkhead_held_bytes'),
    }),
    graph(
      'Output failures',
      'Starts and flushes that failed or hung, also those of ClusterOutputs in these Flows.',
      'ops',
      {
        '{{kind}} {{name}}': `sum by (kind, name) (${rate('bulkhead_output_failures_total', `plugin_id${ownIds}`)})`,
      },
    ),
    graph('Output buffers', 'What waits to be sent.', 'bytes', {
      '{{plugin_id}}': `sum by (plugin_id) (fluentd_output_status_buffer_total_bytes{plugin_id${ownIds}})`,
    }),
  ];
}

function scaling(): Panel[] {
  return [
    graph('Backlog', 'What waits for nothing but processor time. More replicas bring it down.', 'bytes', {
      '{{pod}}': 'sum by (job, instance, pod) (bulkhead_backlog_bytes)',
    }),
    graph('Load by replica', 'It evens out within two minutes of a scale-up.', 'Bps', {
      '{{pod}}': `sum by (job, instance, pod) (${rate('bulkhead_received_bytes_total')})`,
    }),
    graph('Replicas', 'Those that are scraped.', 'short', {
      '{{job}}': 'count by (job) (bulkhead_backlog_bytes)',
    }),
  ];
}

function operator(): Panel[] {
  return [
    graph('From edit to live', 'Of valid edits, config check included.', 's', {
      median: quantile(0.5, 'bulkhead_edit_to_live_seconds'),
      '95th percentile': quantile(0.95, 'bulkhead_edit_to_live_seconds'),
    }),
    graph('Config checks', "A failed check is a tenant's to fix, and an inconclusive one is yours.", 'ops', {
      '{{outcome}}': `sum by (outcome) (${rate('bulkhead_checks_total')})`,
    }),
    graph('API requests', 'By the status code of the answer.', 'reqps', {
      '{{code}}': `sum by (code) (${rate('bulkhead_api_requests_total')})`,
    }),
  ];
}

function namespaceVariable(): dashboard.QueryVariableBuilder {
  const query = `query_result(group by (namespace) (${inOwnNamespace('logging_resource_problems')}))`;
  return new dashboard.QueryVariableBuilder('namespace')
    .label('Tenant')
    .datasource(datasource)
    .query(query)
    .regex('/namespace="([^"]+)"/')
    .refresh(dashboard.VariableRefresh.OnTimeRangeChanged)
    .sort(dashboard.VariableSort.AlphabeticalAsc);
}

export function bulkheadDashboard(): dashboard.Dashboard {
  const builder = new dashboard.DashboardBuilder('Bulkhead')
    .uid('bulkhead')
    .description(
      'Which tenants of the shared Fluentd are broken and why, who uses what, and one tenant in detail.',
    )
    .tags(['bulkhead', 'logging'])
    .time({ from: 'now-3h', to: 'now' })
    .refresh('1m')
    .tooltip(dashboard.DashboardCursorSync.Crosshair)
    .withVariable(
      new dashboard.DatasourceVariableBuilder('datasource').label('Prometheus').type('prometheus'),
    )
    .withVariable(namespaceVariable());
  const rows = {
    'Who is broken, and why': [...glance(), ...culprits()],
    'Who uses what': usage(),
    'Tenant $namespace': detail(),
    Scaling: scaling(),
    Operator: operator(),
  };
  let id = 0;
  for (const [title, panels] of Object.entries(rows)) {
    builder.withRow(new dashboard.RowBuilder(title).id(++id));
    for (const panel of panels) builder.withPanel(panel.id(++id));
  }
  return builder.build();
}
