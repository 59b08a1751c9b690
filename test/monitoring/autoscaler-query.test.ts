import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { metricsServices } from '../../src/workloads/aggregator/services.js';
import { aggregatorWith } from '../support/aggregators.js';
import { runCommand } from '../support/command.js';
import { inRepository } from '../support/paths.js';
import { promtool } from '../support/prometheus.js';

test.skipIf(!existsSync(promtool))("the manual's autoscaler sees one Logging's lasting backlog", async () => {
  const expr = /^ +query: (.+)$/m.exec(readFileSync(inRepository('docs/scaling.md'), 'utf8'))?.[1];
  const job = metricsServices(aggregatorWith({ metrics: { enabled: true } }))[0]?.name;
  const series = (own: string | undefined, pod: string, values: string): object => ({
    series: `bulkhead_backlog_bytes{namespace="logging",job="${own}",pod="${pod}",worker_id="0"}`,
    values,
  });
  const backlogs = [
    series(job, 'behind', '100x8'),
    series(job, 'also-behind', '20x8'),
    series(job, 'burst', '0x7 5000'),
    series('other-fluentd-metrics', 'other', '7x8'),
  ];
  const expected = { expr, eval_time: '2m', exp_samples: [{ labels: '{}', value: 120 }] };
  const tests = [{ interval: '15s', input_series: backlogs, promql_expr_test: [expected] }];
  const folder = mkdtempSync(join(tmpdir(), 'autoscaler-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'tests.json'), JSON.stringify({ tests }));
  const { status, output } = await runCommand([promtool, 'test', 'rules', join(folder, 'tests.json')]);
  expect(status, output).toBe(0);
});
