import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { aggregatorMetrics } from '../../scripts/generate/monitoring/metrics-page.js';
import { runCommand } from '../support/command.js';
import { inRepository } from '../support/paths.js';
import { promtool } from '../support/prometheus.js';

interface Panel {
  readonly type: string;
  readonly title: string;
  readonly targets?: readonly { readonly expr: string }[];
}

const { panels } = JSON.parse(
  readFileSync(inRepository('charts/bulkhead/monitoring/dashboard.json'), 'utf8'),
) as { panels: Panel[] };
const below = panels.slice(panels.findIndex(({ title }) => title === 'Who uses what') + 1);
const queries = below
  .slice(
    0,
    below.findIndex(({ type }) => type === 'row'),
  )
  .flatMap(({ targets = [] }) => targets.map(({ expr }) => expr.replaceAll('$__rate_interval', '5m')));
const tenants = Array.from({ length: 12 }, (_, index) => index + 1);

/** In each of two pods, tenant N has N of a gauge, and N a second of a counter. The ten largest are shown. */
function caseOf(expr: string, namespaceLabels: (tenant: number) => string): object {
  const metric = aggregatorMetrics.find(({ name }) => expr.includes(name));
  if (!metric) throw new Error(`The metrics page lacks the metric of ${expr}`);
  const { name, type, labels } = metric;
  const output = labels.includes('kind') ? ',kind="ClusterOutput",name="all"' : '';
  const series = (own: string, values: string): object[] =>
    ['a', 'b'].map((pod) => ({ series: `${name}{instance="${pod}",worker_id="0",${own}}`, values }));
  const expecting = (samples: object[]): object[] => [{ expr, eval_time: '20m', exp_samples: samples }];
  if (labels.includes('cause')) {
    return {
      input_series: series('cause="memory"', '0+1x20'),
      promql_expr_test: expecting([{ labels: '{cause="memory"}', value: 30 }]),
    };
  }
  const pods = name.includes('oldest') ? 1 : 2;
  return {
    input_series: tenants.flatMap((n) =>
      series(namespaceLabels(n) + output, type === 'counter' ? `0+${60 * n}x20` : `${n}x20`),
    ),
    promql_expr_test: expecting(
      tenants.slice(2).map((n) => ({ labels: `{namespace="team-${n}"${output}}`, value: pods * n })),
    ),
  };
}

test.skipIf(!existsSync(promtool)).each([
  ['with', (n: number) => `namespace="team-${n}"`],
  ['without', (n: number) => `namespace="logging",exported_namespace="team-${n}"`],
])('"Who uses what" has the ten largest namespaces, %s honorLabels', async (_, namespaceLabels) => {
  const folder = mkdtempSync(join(tmpdir(), 'panels-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  expect(queries.length).toBeGreaterThan(8);
  // Rounded, since a rate is exact only to its last digits.
  const tests = queries.map((expr) => ({ interval: '1m', ...caseOf(`round(${expr})`, namespaceLabels) }));
  writeFileSync(join(folder, 'tests.json'), JSON.stringify({ tests }));
  const { status, output } = await runCommand([promtool, 'test', 'rules', join(folder, 'tests.json')]);
  expect(status, output).toBe(0);
});
