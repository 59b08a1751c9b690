/** The alerts on Fluentd and Fluent Bit. Names, expressions, waits and labels are those that users of kube-logging route on. */
import { type AlertRule, annotations, label, type RuleGroup, type Severity } from './rule.js';

/** One metrics Service, whose name is its `job`. Without one, a group covers those of every Logging. */
interface Target {
  readonly job: string;
  readonly namespace: string;
}

function selector(target: Target | undefined, suffix: string): string {
  return target ? `job="${target.job}", namespace="${target.namespace}"` : `job=~".+-${suffix}"`;
}

const pod = `${label('namespace')}/${label('pod')}`;

/** The namespace of the Output, which is fifth in its id, and not that of each Flow that uses a ClusterOutput. */
const tenantOfPlugin =
  '{{ if match "^(cluster)?flow:" .Labels.plugin_id }}{{ reReplaceAll "^([^:]*:){4}|:.*" "" .Labels.plugin_id }}{{ end }}';

interface FluentdAlert {
  readonly expr: string;
  readonly wait: string;
  readonly severity: Severity;
  readonly summary: string;
  readonly description: string;
  readonly perOutput?: true;
}

function fluentdRule(alert: string, parts: FluentdAlert): AlertRule {
  const { expr, wait, severity, summary, description, perOutput } = parts;
  return {
    alert,
    expr,
    for: wait,
    labels: {
      rulegroup: 'fluentd',
      service: 'fluentd',
      severity,
      ...(perOutput && { tenant: tenantOfPlugin }),
    },
    annotations: annotations(alert, summary, description),
  };
}

export function fluentdAlerts(target?: Target): RuleGroup {
  const of = `{${selector(target, 'fluentd-metrics')}}`;
  const output = `Output ${label('plugin_id')} in pod ${pod}`;
  const emitted = (range: string): string =>
    `sum(rate(fluentd_output_status_emit_records${of}[${range}])) by (job,pod,namespace)`;
  const total = (series: string): string => `sum(${series})${target ? '' : ' by (job,namespace)'}`;
  const buffered = `fluentd_output_status_buffer_total_bytes${of}`;
  const queueLength = (severity: Severity, chunksPerSecond: number): AlertRule =>
    fluentdRule('FluentdQueueLength', {
      expr: `rate(fluentd_status_buffer_queue_length${of}[5m]) > ${chunksPerSecond}`,
      wait: '1m',
      severity,
      summary: 'Chunks queue up faster than an Output sends them.',
      description: `The queue of ${output} grows by more than ${chunksPerSecond} chunks a second.`,
      perOutput: true,
    });
  const rules = [
    fluentdRule('FluentdNodeDown', {
      expr: `up${of} == 0`,
      wait: '10m',
      severity: 'critical',
      summary: 'A Fluentd pod does not answer scrapes.',
      description: `Pod ${pod} has given no metrics for 10 minutes.`,
    }),
    queueLength('warning', 0.3),
    queueLength('critical', 0.5),
    fluentdRule('FluentdRecordsCountsHigh', {
      expr: `${emitted('5m')} > (3 * ${emitted('15m')})`,
      wait: '1m',
      severity: 'critical',
      summary: 'Far more records than usual pass through Fluentd.',
      description: `Pod ${pod} took nearly all of its last 15 minutes' records within the last 5.`,
    }),
    fluentdRule('FluentdRetry', {
      expr: `increase(fluentd_status_retry_count${of}[10m]) > 0`,
      wait: '20m',
      severity: 'warning',
      summary: 'An Output keeps having to retry.',
      description: `${output} has needed retries for 20 minutes.`,
      perOutput: true,
    }),
    fluentdRule('FluentdOutputError', {
      expr: `increase(fluentd_output_status_num_errors${of}[10m]) > 0`,
      wait: '1s',
      severity: 'warning',
      summary: 'A flush of an Output has failed.',
      description: `${output} had an error within the last 10 minutes.`,
      perOutput: true,
    }),
    fluentdRule('FluentdPredictedBufferGrowth', {
      expr: `${total(`predict_linear(${buffered}[10m], 600)`)} > ${total(buffered)} * 1.5 and ${total(buffered)} > 10 * 1024 * 1024`,
      wait: '10m',
      severity: 'warning',
      summary: "Fluentd's buffers are growing fast.",
      description: 'They hold over 10 MiB, and at this pace will be half as large again in 10 minutes.',
    }),
  ];
  return { name: 'fluentd', rules };
}

export function fluentbitAlerts(target?: Target): RuleGroup {
  const alert = 'FluentbitTooManyErrors';
  const rule = {
    alert,
    expr: `rate(fluentbit_output_retries_failed_total{${selector(target, 'fluentbit-metrics')}}[10m]) > 0`,
    for: '10m',
    labels: { service: 'fluentbit', severity: 'warning' },
    annotations: annotations(
      alert,
      'A collector is giving up on chunks.',
      `Pod ${pod} has used up its retries, and logs of its node are lost.`,
    ),
  };
  const grew = (name: string): string =>
    `sum without (name) (increase(fluentbit_${name}_total{${selector(target, 'fluentbit-metrics')}}[10m])) > 0`;
  const losing = {
    alert: 'FluentbitLosingRecords',
    expr: `${grew('output_dropped_records')} or ${grew('input_long_line_skipped')}`,
    labels: rule.labels,
    annotations: annotations(
      'FluentbitLosingRecords',
      'A collector has dropped records.',
      `Pod ${pod} has run out of room for unsent chunks, or has skipped a line that is too long.`,
    ),
  };
  return { name: 'fluentbit', rules: [rule, losing] };
}

function bufferVolumeAlerts(alert: string, service: string, target: Target | undefined): RuleGroup {
  const name = `${service}-buffervolume`;
  const of = `{mountpoint="/buffers", ${selector(target, `${service}-buffer-metrics`)}}`;
  const rule = (severity: Severity, percent: number): AlertRule => ({
    alert,
    expr: `node_filesystem_avail_bytes${of} / node_filesystem_size_bytes${of} * 100 < ${percent}`,
    for: '10m',
    labels: { rulegroup: name, service, severity },
    annotations: annotations(
      alert,
      'A buffer volume is nearly full.',
      `Less than ${percent}% of the buffer volume of pod ${pod} is free.`,
    ),
  });
  return { name, rules: [rule('warning', 10), rule('critical', 5)] };
}

export function fluentdBufferAlerts(target?: Target): RuleGroup {
  return bufferVolumeAlerts('FluentdBufferSize', 'fluentd', target);
}

export function fluentbitBufferAlerts(target?: Target): RuleGroup {
  return bufferVolumeAlerts('FluentbitBufferSize', 'fluentbit', target);
}
