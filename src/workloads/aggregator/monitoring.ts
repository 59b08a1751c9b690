import type { KubeObject } from '../../api/objects/kube-object.js';
import type { FluentdSpec, MetricsSpec } from '../../api/resources.js';
import type { Warning } from '../../base/problems/problem.js';
import { fluentdAlerts, fluentdBufferAlerts } from '../monitoring/alerts/workload-alerts.js';
import { monitors, overrideWarnings } from '../monitoring/monitors.js';
import type { Aggregator } from './aggregator.js';
import { ownedMetadata, selectorLabels } from './names.js';
import { metricsEndpoint } from './ports.js';
import { metricsServices } from './services.js';

const alertsOf = { metrics: fluentdAlerts, bufferVolumeMetrics: fluentdBufferAlerts };

/**
 * Prometheus renames the tenant's `namespace` in our series, as the target has one too. `honorLabels` would
 * keep it, and would also let a tenant's prometheus filter forge any label of the target.
 */
const tenantNamespace = [
  ['namespace', '$1'],
  ['exported_namespace', '$2'],
].map(([targetLabel, replacement]) => ({
  action: 'replace',
  sourceLabels: ['__name__', 'exported_namespace'],
  regex: 'bulkhead_\\w+;(.+)()',
  targetLabel,
  replacement,
}));

function withDefaults(fluentd: FluentdSpec): MetricsSpec {
  const { interval, timeout, serviceMonitorConfig: config } = fluentd.metrics ?? {};
  return {
    ...fluentd.metrics,
    path: metricsEndpoint(fluentd)?.path,
    interval: interval || '15s',
    // Prometheus refuses a timeout above the interval, and lowers only its own default.
    timeout: timeout || (/^([0-4]s|\d+ms)$/.test(interval ?? '') ? undefined : '5s'),
    serviceMonitorConfig: {
      ...config,
      metricRelabelings: [...tenantNamespace, ...(config?.metricRelabelings ?? [])],
    },
  };
}

/** The ServiceMonitors and PrometheusRules, each named after its Service. */
export function monitorObjects(aggregator: Aggregator): KubeObject[] {
  const { fluentd, namespace } = aggregator;
  return metricsServices(aggregator).flatMap(({ block, name, portName }) =>
    monitors({
      metadata: ownedMetadata(aggregator, name),
      selector: selectorLabels(aggregator),
      port: portName,
      metrics: block === 'metrics' ? withDefaults(fluentd) : (fluentd.bufferVolumeMetrics ?? {}),
      alerts: alertsOf[block]({ job: name, namespace }),
    }),
  );
}

/** Paths start at the Fluentd spec. */
export function ruleWarnings(fluentd: FluentdSpec): Warning[] {
  return (['metrics', 'bufferVolumeMetrics'] as const).flatMap((block) => {
    const metrics = fluentd[block];
    if (!metrics?.prometheusRules) return [];
    const idle = overrideWarnings(metrics, alertsOf[block](), [block]);
    const records = (metrics.prometheusRulesOverride ?? []).flatMap(({ alert, record }, index): Warning[] => {
      const path = [block, 'prometheusRulesOverride', index, 'record'];
      const message = 'This has no effect. There are no recording rules.';
      return alert && record ? [{ reason: 'NoEffect', path, message }] : [];
    });
    return [...idle, ...records];
  });
}
