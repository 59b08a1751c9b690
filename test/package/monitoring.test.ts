import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { metricsPorts, volumeMetricsEndpoint } from '../../src/workloads/aggregator/ports.js';
import { allAlerts } from '../../src/workloads/monitoring/alerts/all-alerts.js';
import type { RuleGroup } from '../../src/workloads/monitoring/alerts/rule.js';
import { validated, yaml } from '../cli/run-cli.js';
import { dryInstall, productionValues, renderChart } from '../support/chart.js';
import { inRepository } from '../support/paths.js';

interface GrafanaRule {
  readonly uid: string;
  readonly title: string;
  readonly for: string;
  readonly condition: string;
  readonly labels: object;
  readonly annotations: object;
  readonly data: readonly { refId: string; datasourceUid: string; model: { expr?: string } }[];
}

interface Provisioning {
  readonly groups: readonly { readonly folder: string; readonly rules: readonly GrafanaRule[] }[];
  readonly deleteRules: readonly { readonly uid: string }[];
}

function shipped(name: string): string {
  return readFileSync(inRepository('charts/bulkhead/monitoring', name), 'utf8');
}

async function render(alerts: object, grafanaAlerts: object = {}) {
  const grafana = { dashboard: { enabled: true }, alerts: { enabled: true, ...grafanaAlerts } };
  const objects = await renderChart({ monitoring: { prometheusRule: { enabled: true }, alerts, grafana } });
  const file = (label: string): string => {
    const map = objects.find(({ metadata }) => label in Object(metadata['labels']));
    return Object.values(map?.['data'] as Record<string, string>).join();
  };
  return {
    groups: (objects.find(({ kind }) => kind === 'PrometheusRule')!['spec'] as { groups: RuleGroup[] })
      .groups,
    provisioning: parse(file('grafana_alert')) as Provisioning,
    dashboard: JSON.parse(file('grafana_dashboard')) as unknown,
  };
}

test("Grafana's rules keep to its limits, and have nothing that it would take for an environment variable", () => {
  const rules = (parse(shipped('grafana-alerts.yaml')) as Provisioning).groups.flatMap(
    (group) => group.rules,
  );
  for (const { data, ...rule } of rules) {
    expect(rule.uid).toMatch(/^[\w-]{1,40}$/);
    expect(data.map(({ refId }) => refId)).toContain(rule.condition);
    expect(JSON.stringify(rule)).not.toContain('$');
  }
  const distinct = (['uid', 'title'] as const).map((key) => new Set(rules.map((rule) => rule[key])).size);
  expect(distinct).toEqual([rules.length, rules.length]);
});

describe('the chart', () => {
  test('installs the alerts and the dashboard as they are', async () => {
    const { groups, provisioning, dashboard } = await render({});
    expect(groups).toEqual(allAlerts);
    expect(provisioning).toEqual({ ...parse(shipped('grafana-alerts.yaml')), deleteRules: [] });
    expect(dashboard).toEqual(JSON.parse(shipped('dashboard.json')));
  });

  test('gives Prometheus and Grafana the same alerts under the same settings', async () => {
    const { groups, provisioning } = await render(
      {
        disabled: ['BulkheadHoldFilling'],
        workloads: false,
        additionalLabels: { site: 'x' },
        runbookUrl: 'https://wiki.test/r',
      },
      { datasourceUid: 'mimir', folder: 'Logs' },
    );
    const rules = groups.flatMap((group) => group.rules);
    expect(rules.filter(({ alert }) => /^Fluent|HoldFilling/.test(alert))).toEqual([]);
    expect(rules[0]).toMatchObject({
      labels: { site: 'x', severity: 'warning' },
      annotations: { runbook_url: 'https://wiki.test/r#bulkheadresourceinvalid' },
    });
    expect(provisioning.groups.map(({ folder }) => folder)).toEqual(['Logs', 'Logs']);
    expect(provisioning.groups.flatMap((group) => group.rules)).toMatchObject(
      rules.map(({ alert, expr, labels, annotations, for: wait = '0s' }) => ({
        title: alert,
        for: wait,
        labels,
        annotations,
        data: [{ datasourceUid: 'mimir', model: { expr } }, { datasourceUid: '__expr__' }],
      })),
    );
    expect(provisioning.deleteRules.length + rules.length).toBe(
      allAlerts.flatMap((group) => group.rules).length,
    );
  });

  test('refuses to disable an alert that does not exist', async () => {
    await expect(render({ disabled: ['BulkheadStale'] })).rejects.toThrow(
      'there is no alert "BulkheadStale"',
    );
  });
});

describe('monitoring.enabled', () => {
  const scraped = { enabled: true, serviceMonitor: true };

  test('in the production values has everything scraped, through the NetworkPolicy, and gives rules and the dashboard', async () => {
    const objects = await renderChart(productionValues());
    const of = (kind: string) => objects.find((object) => object.kind === kind)!;
    const both = { metrics: scraped, bufferVolumeMetrics: scraped };
    expect(of('Logging')).toMatchObject({ spec: { fluentd: both } });
    expect(of('FluentbitAgent')).toMatchObject({ spec: both });
    expect((await validated(yaml(of('Logging'), of('FluentbitAgent')))).diagnostics).toEqual([]);
    expect(of('ServiceMonitor')).toBeDefined();
    expect(of('PrometheusRule')).toMatchObject({ spec: { groups: allAlerts } });
    expect(of('ConfigMap').metadata.name).toBe('bulkhead-grafana-dashboard');
    const ports = [...metricsPorts(both), volumeMetricsEndpoint(both)?.port];
    expect(of('NetworkPolicy')).toHaveProperty('spec.ingress.2', {
      ports: ports.map((port) => ({ protocol: 'TCP', port })),
    });
  });

  test("labels every ServiceMonitor, gives way to the Logging's own settings, and doubles no alert", async () => {
    const additionalLabels = { release: 'prometheus' };
    const objects = await renderChart({
      monitoring: {
        enabled: true,
        serviceMonitor: { additionalLabels },
        grafana: { alerts: { enabled: true } },
      },
      logging: {
        enabled: true,
        fluentd: { metrics: { port: 9000, serviceMonitor: false } },
        fluentbit: { bufferVolumeMetrics: { enabled: false } },
      },
    });
    const spec = (kind: string): unknown => objects.find((object) => object.kind === kind)?.['spec'];
    const labelled = { ...scraped, serviceMonitorConfig: { additionalLabels } };
    expect(spec('Logging')).toHaveProperty('fluentd', {
      metrics: { ...labelled, port: 9000, serviceMonitor: false },
      bufferVolumeMetrics: labelled,
    });
    expect(spec('FluentbitAgent')).toEqual({ metrics: labelled, bufferVolumeMetrics: { enabled: false } });
    expect(spec('PrometheusRule')).toBeUndefined();
  });

  test("says that it cannot reach a Logging that is not the chart's", async () => {
    expect((await dryInstall({ monitoring: { enabled: true } })).notes).toEqual(['monitoring.enabled']);
  });
});
