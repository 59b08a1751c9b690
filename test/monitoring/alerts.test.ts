import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { allAlerts } from '../../src/workloads/monitoring/alerts/all-alerts.js';
import type { AlertRule } from '../../src/workloads/monitoring/alerts/rule.js';
import { firedBy } from '../support/alerts.js';
import { runCommand } from '../support/command.js';
import { inRepository } from '../support/paths.js';
import { promtool } from '../support/prometheus.js';
import { bulkheadCases, type Case, type Labels } from './alert-cases.js';
import { workloadCases } from './workload-alert-cases.js';

const rules = allAlerts.flatMap((group) => group.rules);
const folder = mkdtempSync(join(tmpdir(), 'alerts-'));
afterAll(() => rmSync(folder, { recursive: true }));

function ruleFor(alert: string, { severity }: Labels): AlertRule | undefined {
  return rules.find((rule) => rule.alert === alert && rule.labels['severity'] === severity);
}

/** A label that an annotation names and the alert lacks stays as it is, so that it cannot match. */
function expectedAlert(alert: string, own: Labels): object {
  const { labels: { tenant: _, ...common } = {}, annotations = {} } = ruleFor(alert, own) ?? {};
  const fill = (text: string): string =>
    text.replace(/\{\{ \.Labels\.(\w+) \}\}/g, (whole, name: string) => own[name] ?? whole);
  return {
    exp_labels: { ...common, ...own },
    exp_annotations: Object.fromEntries(Object.entries(annotations).map(([key, text]) => [key, fill(text)])),
  };
}

function promtoolTest({ alert, when, series, expected }: Case, scraped: (labels: Labels) => Labels): object {
  const selector = (labels: Labels): string =>
    Object.entries(scraped(labels))
      .map(([key, value]) => `${key}="${value}"`)
      .join();
  return {
    name: `${alert} when ${when}`,
    interval: '1m',
    input_series: series.map(([metric, labels, values]) => ({
      series: `${metric}{${selector(labels)}}`,
      values,
    })),
    alert_rule_test: Object.entries(expected).map(([minute, alerts]) => ({
      eval_time: `${minute}m`,
      alertname: alert,
      exp_alerts: alerts.map((labels) => expectedAlert(alert, labels)),
    })),
  };
}

const target = { job: 'bulkhead', instance: 'first', namespace: 'logging' };

function withHonorLabels(labels: Labels): Labels {
  return { ...target, ...labels };
}

function withoutHonorLabels({ namespace, ...labels }: Labels): Labels {
  return { ...target, ...labels, ...(namespace && { exported_namespace: namespace }) };
}

describe.skipIf(!existsSync(promtool))('promtool', () => {
  test.concurrent.for([
    ["Bulkhead's alerts with honorLabels", bulkheadCases, withHonorLabels],
    ["Bulkhead's alerts without honorLabels", bulkheadCases, withoutHonorLabels],
    ['the alerts on Fluentd and Fluent Bit', workloadCases, (labels: Labels) => labels],
  ] as const)('agrees with %s', async ([title, cases, scraped], { expect }) => {
    const file = join(folder, `${title}.json`);
    const tests = cases.map((each) => promtoolTest(each, scraped));
    const shipped = inRepository('charts/bulkhead/monitoring/prometheus-rules.yaml');
    writeFileSync(file, JSON.stringify({ rule_files: [shipped], evaluation_interval: '1m', tests }));
    const { status, output } = await runCommand([promtool, 'test', 'rules', file]);
    expect(status, output).toBe(0);
  });
});

test('each rule has a case in which it fires, and one in which it does not', () => {
  const moments = [...bulkheadCases, ...workloadCases].flatMap(({ alert, expected }) =>
    Object.values(expected).map((alerts) => ({
      alert,
      firing: alerts.map((labels) => ruleFor(alert, labels)),
    })),
  );
  const untested = rules.filter((rule) => {
    const own = moments.filter(({ alert }) => alert === rule.alert);
    return new Set(own.map(({ firing }) => firing.includes(rule))).size < 2;
  });
  expect(untested).toEqual([]);
});

test('each alert is one that a test has fire from real metrics', () => {
  expect(new Set(Object.values(firedBy).flat())).toEqual(new Set(rules.map(({ alert }) => alert)));
});

test('the alerts link to the sections of the runbooks, and each section has its alert', () => {
  const links = new Set(rules.map(({ annotations }) => annotations['runbook_url']));
  const headings = readFileSync(inRepository('docs/runbooks.md'), 'utf8').matchAll(/^### (.+)$/gm);
  expect(new Set([...headings].map(([, title]) => `docs/runbooks.md#${title?.toLowerCase()}`))).toEqual(
    links,
  );
});
