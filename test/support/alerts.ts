import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { parse } from 'yaml';
import type { RuleGroup } from '../../src/workloads/monitoring/alerts/rule.js';
import { inRepository } from './paths.js';
import { Prometheus } from './prometheus.js';

/** Each alert, under the tests that have it fire from real metrics. */
export const firedBy = {
  operator: [
    'BulkheadResourceInvalid',
    'BulkheadFlowStale',
    'BulkheadRecordsAtRisk',
    'BulkheadRecordsRejected',
    'BulkheadOutputFailing',
    'BulkheadPodsUnready',
    'BulkheadCollectorBlocked',
    'BulkheadLoggingProblem',
  ],
  brokenLogging: ['BulkheadChecksInconclusive', 'BulkheadConfigFrozen', 'BulkheadAggregatorUnavailable'],
  brokenOperator: ['BulkheadWatchFailing', 'BulkheadOperatorStuck', 'BulkheadOperatorDown'],
  aggregator: [
    'BulkheadHoldFilling',
    'BulkheadRecordsDropped',
    'BulkheadCellRestarting',
    'BulkheadUnknownSender',
    'FluentdQueueLength',
    'FluentdRecordsCountsHigh',
    'FluentdRetry',
    'FluentdOutputError',
    'FluentdPredictedBufferGrowth',
    'FluentdBufferSize',
    'FluentdNodeDown',
  ],
  nodeExporter: ['FluentbitBufferSize'],
  fluentBit: ['FluentbitTooManyErrors', 'FluentbitLosingRecords'],
} as const;

/** Scrapes each address as the job of that name. It has the shipped rules, with two seconds for each of their minutes. */
export async function alertingOn(
  jobs: Readonly<Record<string, string | string[]>>,
  more: object = {},
): Promise<Prometheus> {
  const shipped = readFileSync(inRepository('charts/bulkhead/monitoring/prometheus-rules.yaml'), 'utf8');
  const hurried = shipped.replace(/\b(\d+)m\b/g, (_, minutes: string) => `${2 * Number(minutes)}s`);
  const scrapes = Object.entries(jobs).map(([job, targets]) => ({
    job_name: job,
    honor_labels: true,
    scrape_interval: '1s',
    static_configs: [{ targets: [targets].flat(), labels: { namespace: 'logging' } }],
    ...more,
  }));
  const prometheus = new Prometheus();
  await prometheus.start(scrapes, (parse(hurried) as { groups: RuleGroup[] }).groups);
  return prometheus;
}

/** The labels of all alerts that have fired so far. */
export async function fired(prometheus: Prometheus): Promise<Readonly<Record<string, string>>[]> {
  return (await prometheus.query('max_over_time(ALERTS{alertstate="firing"}[1h])')).map(
    ({ labels }) => labels,
  );
}

export async function expectFired(prometheus: Prometheus, alerts: readonly string[]): Promise<void> {
  const silent = async (): Promise<string[]> => {
    const names = (await fired(prometheus)).map(({ alertname }) => alertname);
    return alerts.filter((alert) => !names.includes(alert));
  };
  await expect.poll(silent, { interval: 1000, timeout: 110_000 }).toEqual([]);
}
