import type { FluentdSpec } from '../../api/resources.js';
import { reportPort } from '../../formats/report.js';
import { type Aggregator, configOverride } from './aggregator.js';

// As in kube-logging, 0 and "" mean that a setting is not set.

/** The port of the main Service, whatever port the pods listen on. */
export const servicePort = 24240;
const defaultMetricsPort = 24231;
const defaultVolumeMetricsPort = 9200;

export function workerCount(fluentd: FluentdSpec): number {
  return fluentd.workers || 1;
}

/** Where Fluentd listens. */
export function forwardPort(fluentd: FluentdSpec): number {
  return Number(fluentd.forwardInputConfig?.port || fluentd.port || servicePort);
}

/** Where the Services send to. It differs from `forwardPort` when a sidecar stands in between. */
export function podPort(fluentd: FluentdSpec): number {
  return fluentd.port || forwardPort(fluentd);
}

interface MetricsEndpoint {
  readonly port: number;
  /** Has the series of every worker. */
  readonly path: string;
}

export function metricsEndpoint(fluentd: FluentdSpec): MetricsEndpoint | undefined {
  const { metrics } = fluentd;
  if (!metrics || metrics.enabled === false) return undefined;
  return {
    port: metrics.port || defaultMetricsPort,
    path: metrics.path || (workerCount(fluentd) > 1 ? '/aggregated_metrics' : '/metrics'),
  };
}

/** Unlike `metrics`, an empty block is off. */
export function volumeMetricsEndpoint({
  bufferVolumeMetrics: block,
}: FluentdSpec): MetricsEndpoint | undefined {
  if (!block || !(block.enabled ?? (block.port || block.path))) return undefined;
  return { port: block.port || defaultVolumeMetricsPort, path: block.path || '/metrics' };
}

/** Each worker adds its id to the first port. */
function workerPorts(fluentd: FluentdSpec, first: number): number[] {
  return Array.from({ length: workerCount(fluentd) }, (_, id) => first + id);
}

/** The name of the container port on which a pod's first worker reports. */
export const reportPortName = 'report';

/** `reportPort`, unless the settings have another use for it or for a later worker's. */
export function firstReportPort(fluentd: FluentdSpec): number {
  const taken = [
    forwardPort(fluentd),
    podPort(fluentd),
    ...metricsPorts(fluentd),
    volumeMetricsEndpoint(fluentd)?.port,
  ];
  let first = reportPort;
  while (workerPorts(fluentd, first).some((port) => taken.includes(port))) first += 100;
  return first;
}

export function reportPorts(fluentd: FluentdSpec): number[] {
  return workerPorts(fluentd, firstReportPort(fluentd));
}

/** Those that a pod listens on. Only under Fluentd's own supervisor does each worker report for itself. */
export function namedReportPorts({ loggingSpec, fluentd }: Aggregator): Record<string, number> {
  const ports = configOverride(loggingSpec) ? reportPorts(fluentd) : [firstReportPort(fluentd)];
  return Object.fromEntries(ports.map((port, id) => [id ? `${reportPortName}-${id}` : reportPortName, port]));
}

export function metricsPorts(fluentd: FluentdSpec): number[] {
  const endpoint = metricsEndpoint(fluentd);
  return endpoint ? workerPorts(fluentd, endpoint.port) : [];
}
