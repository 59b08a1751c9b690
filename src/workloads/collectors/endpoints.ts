/** The ports that a collector pod serves. */
import type { FluentbitSpec, MetricsSpec } from '../../api/resources.js';

export const reloaderPort = 9533;

type Endpoint = MetricsSpec & { readonly port: number };

export function isEnabled(metrics: MetricsSpec | undefined): metrics is MetricsSpec {
  return metrics?.enabled ?? Boolean(metrics?.port || metrics?.path);
}

/** That of Fluent Bit's own HTTP server, which metrics, the reload and the probes all need. */
export function serverPort(spec: FluentbitSpec): number | undefined {
  const probed = spec.livenessDefaultCheck && !spec.livenessProbe;
  const needed = isEnabled(spec.metrics) || spec.configHotReload || spec.healthCheck || probed;
  return needed ? spec.metrics?.port || 2020 : undefined;
}

export function metricsEndpoint({ metrics }: FluentbitSpec): Endpoint | undefined {
  if (!isEnabled(metrics)) return undefined;
  return {
    ...metrics,
    port: metrics.port || 2020,
    path: metrics.path || '/api/v1/metrics/prometheus',
    interval: metrics.interval || '15s',
    timeout: metrics.timeout || '5s',
  };
}

export function bufferEndpoint({ bufferVolumeMetrics: metrics }: FluentbitSpec): Endpoint | undefined {
  return isEnabled(metrics) ? { ...metrics, port: metrics.port || 9200 } : undefined;
}
