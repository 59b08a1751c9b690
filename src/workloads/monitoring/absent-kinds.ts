import type { MetricsSpec } from '../../api/resources.js';
import type { FieldPath, Problem } from '../../base/problems/problem.js';

export type MonitorKind = 'ServiceMonitor' | 'PrometheusRule';

interface Monitored {
  readonly metrics?: MetricsSpec;
  readonly bufferVolumeMetrics?: MetricsSpec;
}

const switches = [
  ['serviceMonitor', 'ServiceMonitor'],
  ['prometheusRules', 'PrometheusRule'],
] as const;

/** A problem for each switch of the spec at `path` that asks for a kind which the cluster does not have. */
export function absentKindProblems(
  spec: Monitored,
  path: FieldPath,
  absent: readonly MonitorKind[],
): Problem[] {
  return (['metrics', 'bufferVolumeMetrics'] as const).flatMap((block) =>
    switches
      .filter(([key, kind]) => spec[block]?.[key] && spec[block].enabled !== false && absent.includes(kind))
      .map(([key, kind]) => ({
        reason: 'MissingCRD',
        path: [...path, block, key],
        message: `The cluster has no ${kind} CRD. Everything else runs, and the ${kind} is made once the Prometheus Operator's CRDs are installed.`,
      })),
  );
}
