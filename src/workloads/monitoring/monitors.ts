/** What the Prometheus Operator is given for one metrics block of Fluentd or Fluent Bit. */
import type { KubeObject, Labels, WantedMetadata } from '../../api/objects/kube-object.js';
import type { MetricsSpec } from '../../api/resources.js';
import type { FieldPath, Warning } from '../../base/problems/problem.js';
import { idleOverrides, type RuleGroup, withOverrides } from './alerts/rule.js';

const apiVersion = 'monitoring.coreos.com/v1';

interface ScrapeTarget {
  /** That of the metrics Service, whose name and labels the other objects share. */
  readonly metadata: WantedMetadata;
  /** Labels that the Service has. */
  readonly selector: Labels;
  /** The name of the Service's port. */
  readonly port: string;
  /** That of a sidecar, which is scraped in the same way at /metrics. */
  readonly sidecarPort?: string;
  /** Defaults filled in. */
  readonly metrics: MetricsSpec;
  readonly alerts: RuleGroup;
}

function labelled(metadata: WantedMetadata, labels: Labels | undefined): WantedMetadata {
  return { ...metadata, labels: { ...labels, ...metadata.labels } };
}

function serviceMonitor({ metadata, selector, port, sidecarPort, metrics }: ScrapeTarget): KubeObject {
  const { additionalLabels, scheme, ...settings } = metrics.serviceMonitorConfig ?? {};
  const endpoint = {
    ...settings,
    port,
    path: metrics.path || undefined,
    interval: metrics.interval || undefined,
    scrapeTimeout: metrics.timeout || undefined,
    scheme: scheme || 'http',
  };
  return {
    apiVersion,
    kind: 'ServiceMonitor',
    metadata: labelled(metadata, additionalLabels),
    spec: {
      endpoints: [endpoint, ...(sidecarPort ? [{ ...endpoint, port: sidecarPort, path: '/metrics' }] : [])],
      namespaceSelector: { matchNames: [metadata.namespace] },
      selector: { matchLabels: selector },
    },
  };
}

function prometheusRule({ metadata, metrics, alerts }: ScrapeTarget): KubeObject {
  return {
    apiVersion,
    kind: 'PrometheusRule',
    metadata: labelled(metadata, metrics.prometheusRulesLabels),
    spec: { groups: [withOverrides(alerts, metrics.prometheusRulesOverride)] },
  };
}

export function monitors(scraped: ScrapeTarget): KubeObject[] {
  const { metrics } = scraped;
  return [
    ...(metrics.serviceMonitor ? [serviceMonitor(scraped)] : []),
    ...(metrics.prometheusRules ? [prometheusRule(scraped)] : []),
  ];
}

/** `path` leads to the metrics block. */
export function overrideWarnings(metrics: MetricsSpec, alerts: RuleGroup, path: FieldPath): Warning[] {
  const names = [...new Set(alerts.rules.map(({ alert }) => alert))];
  return idleOverrides(alerts, metrics.prometheusRulesOverride).map((index) => ({
    reason: 'NoEffect',
    path: [...path, 'prometheusRulesOverride', index],
    message: `This changes no alert. The alerts are ${names.join(', ')}.`,
  }));
}
