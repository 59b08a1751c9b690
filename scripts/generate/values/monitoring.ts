import { boolean, object, string } from '../../../src/base/schema/field.js';
import { labels, objects, strings } from './common.js';

const sidecarLabels = 'The labels that the sidecar looks for.';

export const monitoringValues = {
  monitoring: object('Prometheus and Grafana.', {
    enabled: boolean(
      "Turns on the ServiceMonitor, the PrometheusRule and the dashboard, and the metrics and ServiceMonitors of the chart's Fluentd and Fluent Bit.",
    ),
    serviceMonitor: object('', {
      enabled: boolean("Creates a ServiceMonitor for the operator. Needs the Prometheus operator's CRDs."),
      additionalLabels: labels(
        "Labels on it, and on those of monitoring.enabled, for Prometheus's serviceMonitorSelector.",
      ),
      metricRelabelings: objects('Applied to the samples.'),
      relabelings: objects('Applied to the targets.'),
    }),
    prometheusRule: object('', {
      enabled: boolean("Creates a PrometheusRule with the alerts. Needs the Prometheus operator's CRDs."),
      additionalLabels: labels("Labels on it, for Prometheus's ruleSelector."),
    }),
    alerts: object('', {
      disabled: strings("Names of alerts to leave out, of the PrometheusRule and of Grafana's."),
      workloads: boolean(
        'Includes the Fluentd and Fluent Bit alerts for all Loggings. Turn it off where they set prometheusRules themselves.',
        { default: true },
      ),
      additionalLabels: labels('Labels on every alert.'),
      runbookUrl: string('Where your readers find docs/runbooks.md. Each alert adds its section.', {
        default: 'docs/runbooks.md',
        required: true,
      }),
    }),
    grafana: object('', {
      namespace: string("The namespace of the two ConfigMaps. The operator's when empty."),
      dashboard: object('', {
        enabled: boolean("Creates a ConfigMap with the dashboard, for Grafana's sidecar."),
        labels: labels(sidecarLabels, { grafana_dashboard: '1' }),
        annotations: labels("Annotations on the ConfigMap, such as the sidecar's folder."),
      }),
      alerts: object('', {
        enabled: boolean('Creates a ConfigMap with the alerts as Grafana-managed rules.'),
        labels: labels(sidecarLabels, { grafana_alert: '1' }),
        datasourceUid: string('The uid of the Prometheus data source.', {
          default: 'prometheus',
          required: true,
        }),
        folder: string('The Grafana folder of the rules.', { default: 'Bulkhead', required: true }),
      }),
    }),
  }),
};
