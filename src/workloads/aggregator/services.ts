import type { Json, KubeObject } from '../../api/objects/kube-object.js';
import type { FluentdSpec } from '../../api/resources.js';
import { qualifiedName } from '../common/names.js';
import type { Aggregator } from './aggregator.js';
import { aggregatorName, headlessName, ownedMetadata, selectorLabels } from './names.js';
import {
  forwardPort,
  metricsEndpoint,
  metricsPorts,
  namedReportPorts,
  podPort,
  reportPorts,
  servicePort,
  volumeMetricsEndpoint,
} from './ports.js';

interface ServicePort {
  readonly name?: string;
  readonly port: number;
  readonly protocol?: string;
  readonly targetPort?: number | string;
}

function forwardPorts(port: number, targetPort: number): ServicePort[] {
  return [
    { name: 'tcp-fluentd', protocol: 'TCP', port, targetPort },
    { name: 'udp-fluentd', protocol: 'UDP', port, targetPort },
  ];
}

/** A given port with the name, or the number and protocol, of one of ours changes that one. */
function mergePorts(ours: readonly ServicePort[], given: readonly ServicePort[]): ServicePort[] {
  const changed = (port: ServicePort): ServicePort | undefined =>
    ours.find(({ name }) => name === port.name) ??
    ours.find((own) => own.port === port.port && own.protocol === (port.protocol ?? 'TCP'));
  return [
    ...given.map((port) => ({ protocol: 'TCP', ...changed(port), ...port })),
    ...ours.filter((own) => !given.some((port) => changed(port) === own)),
  ];
}

function mainPorts(fluentd: FluentdSpec): ServicePort[] {
  return mergePorts(forwardPorts(servicePort, podPort(fluentd)), fluentd.service?.spec?.ports ?? []);
}

function service(aggregator: Aggregator, metadata: KubeObject['metadata'], spec: Json): KubeObject {
  return {
    apiVersion: 'v1',
    kind: 'Service',
    metadata,
    spec: {
      type: 'ClusterIP',
      selector: selectorLabels(aggregator),
      // The families are left to the cluster: the first can never change, and one that it lacks is refused.
      ipFamilyPolicy: aggregator.fluentd.enabledIPv6 ? 'PreferDualStack' : undefined,
      ...spec,
    },
  };
}

function headless(aggregator: Aggregator, name: string, ports: readonly ServicePort[]): KubeObject {
  return service(aggregator, ownedMetadata(aggregator, name), { clusterIP: 'None', ports });
}

/** Istio uses mutual TLS to a pod's own address only on a port that a headless Service lists as plain TCP. */
function meshPorts(aggregator: Aggregator): ServicePort[] {
  return Object.entries(namedReportPorts(aggregator)).map(([name, port]) => ({
    name: `tcp-${name}`,
    protocol: 'TCP',
    port,
    targetPort: port,
  }));
}

export const volumeMetricsPortName = 'buffer-metrics';

interface MetricsService {
  readonly block: 'metrics' | 'bufferVolumeMetrics';
  readonly name: string;
  readonly portName: string;
  readonly port: number;
}

export function metricsServices({
  logging,
  fluentd,
}: Pick<Aggregator, 'logging' | 'fluentd'>): MetricsService[] {
  const all = [
    ['metrics', 'fluentd-metrics', 'http-metrics', metricsEndpoint(fluentd)],
    ['bufferVolumeMetrics', 'fluentd-buffer-metrics', volumeMetricsPortName, volumeMetricsEndpoint(fluentd)],
  ] as const;
  return all.flatMap(([block, suffix, portName, endpoint]) =>
    endpoint ? { block, name: qualifiedName(logging, suffix), portName, port: endpoint.port } : [],
  );
}

export function services(aggregator: Aggregator): KubeObject[] {
  const { logging, fluentd } = aggregator;
  const port = podPort(fluentd);
  const main = service(
    aggregator,
    ownedMetadata(aggregator, aggregatorName(logging), fluentd.service?.metadata),
    {
      ...fluentd.service?.spec,
      selector: { ...selectorLabels(aggregator), ...fluentd.service?.spec?.selector },
      ports: mainPorts(fluentd),
    },
  );
  const scraped = metricsServices(aggregator).map(({ name, portName, port: number }) =>
    headless(aggregator, name, [{ name: portName, protocol: 'TCP', port: number, targetPort: number }]),
  );
  const ofPods = [...forwardPorts(port, port), ...meshPorts(aggregator)];
  return [main, headless(aggregator, headlessName(logging), ofPods), ...scraped];
}

interface Addresses {
  readonly hosts: string[];
  readonly ports: number[];
}

/** How an Output could reach the aggregator itself. Host names have no final dot. */
export function aggregatorAddresses(aggregator: Omit<Aggregator, 'runtime'>): Addresses {
  const { logging, namespace, loggingSpec, fluentd } = aggregator;
  const domain = (loggingSpec.clusterDomain || 'cluster.local').replace(/^\.|\.$/g, '');
  const scraped = metricsServices(aggregator);
  const names = [aggregatorName(logging), headlessName(logging), ...scraped.map(({ name }) => name)];
  const suffixes = ['', `.${namespace}`, `.${namespace}.svc`, `.${namespace}.svc.${domain}`];
  const input = [podPort(fluentd), forwardPort(fluentd)];
  const exposed = mainPorts(fluentd).filter(
    ({ port, targetPort = port }) => targetPort === 'fluent-input' || input.includes(Number(targetPort)),
  );
  const ports = [
    ...exposed.map(({ port }) => port),
    ...input,
    ...reportPorts(fluentd),
    ...metricsPorts(fluentd),
    ...scraped.map(({ port }) => port),
  ];
  return {
    hosts: names.flatMap((name) => suffixes.map((suffix) => name + suffix)),
    ports: [...new Set(ports)],
  };
}
