import { createHash } from 'node:crypto';
import type { V1ResourceRequirements } from '@kubernetes/client-node';
import type { Json, KubeObject, Labels } from '../../api/objects/kube-object.js';
import type { FluentbitSpec } from '../../api/resources.js';
import { componentLabel } from '../common/names.js';
import { containerImage, fluentBitImage, fluentBitProgram, pullSecrets } from '../common/owner.js';
import {
  accountName,
  type Agent,
  agentMetadata,
  appName,
  bufferFolder,
  type ClusterFacts,
  collectorContainer,
  folders,
  mainFile,
  objectName,
  selectorLabels,
} from './agent.js';
import type { ConfigFiles } from './config-files.js';
import { bufferEndpoint, metricsEndpoint, reloaderPort, serverPort } from './endpoints.js';
import { markAnnotations } from './input-keys.js';
import { type CollectorMount, mountsOf } from './mounts.js';
import { isOn } from './sections.js';

const sidecars = 'ghcr.io/kube-logging/logging-operator';
const reloaderImage = { repository: `${sidecars}/config-reloader`, tag: '6.7.0' };
const exporterImage = { repository: `${sidecars}/node-exporter`, tag: '6.7.0' };

/** A quota wants all four. */
const reloaderResources = {
  requests: { cpu: '25m', memory: '25M' },
  limits: { cpu: '100m', memory: '100M' },
};

const exporterArguments = [
  '--collector.disable-defaults',
  '--collector.filesystem',
  '--collector.textfile',
  '--collector.textfile.directory=/prometheus/node_exporter/textfile_collector/',
];

/** Requests and limits default separately, each as a whole. */
export function mainResources({ resources }: FluentbitSpec): V1ResourceRequirements {
  return { requests: { cpu: '100m', memory: '50M' }, limits: { cpu: '200m', memory: '100M' }, ...resources };
}

export function exporterResources({ bufferVolumeResources: given }: FluentbitSpec): V1ResourceRequirements {
  return { requests: { cpu: '2m', memory: '20M' }, limits: { cpu: '100m', memory: '100M' }, ...given };
}

function volumeMounts(mounts: readonly CollectorMount[]): Json[] {
  return mounts.map(({ name, mountPath, readOnly }) => ({ name, mountPath, readOnly }));
}

function ports(name: string, containerPort: number): Json[] {
  return [{ name, containerPort, protocol: 'TCP' }];
}

function livenessProbe(spec: FluentbitSpec): unknown {
  if (spec.livenessProbe || !spec.livenessDefaultCheck) return spec.livenessProbe;
  // `metrics.path` tells the scraper where to look. Fluent Bit itself serves nothing outside /api but the root.
  const scraped = metricsEndpoint(spec)?.path;
  const path = scraped?.startsWith('/api/') ? scraped : '/';
  return { httpGet: { path, port: serverPort(spec) }, initialDelaySeconds: 10 };
}

function fluentBit(spec: FluentbitSpec, mounts: readonly CollectorMount[]): Json {
  const port = serverPort(spec);
  const reloading = spec.configHotReload ? ['--enable-hot-reload'] : [];
  return {
    name: collectorContainer,
    ...containerImage(spec.image, fluentBitImage),
    command: [fluentBitProgram, '-c', `${folders.config}/${mainFile}`, ...reloading],
    env: spec.envVars,
    ports: port && ports('monitor', port),
    resources: mainResources(spec),
    securityContext: spec.security?.securityContext,
    livenessProbe: livenessProbe(spec),
    readinessProbe: spec.readinessProbe,
    volumeMounts: volumeMounts(mounts),
  };
}

function reloader(spec: FluentbitSpec, mounts: readonly CollectorMount[]): Json[] {
  if (!spec.configHotReload) return [];
  const watched = mounts.filter(({ name }) => name === 'config' || name === 'fluent-bit-tls');
  const container = {
    name: 'config-reloader',
    ...containerImage(spec.configHotReload.image, reloaderImage),
    args: [
      ...watched.map(({ mountPath }) => `--volume-dir=${mountPath}`),
      `--webhook-url=http://127.0.0.1:${serverPort(spec)}/api/v2/reload`,
    ],
    ports: ports('cr-monitor', reloaderPort),
    resources: spec.configHotReload.resources ?? reloaderResources,
    securityContext: spec.security?.securityContext,
    volumeMounts: volumeMounts(watched),
  };
  return [container];
}

function bufferExporter(spec: FluentbitSpec, mounts: readonly CollectorMount[]): Json[] {
  const endpoint = bufferEndpoint(spec);
  if (!endpoint) return [];
  const given = spec.bufferVolumeArgs?.length ? spec.bufferVolumeArgs : exporterArguments;
  const exporter = ['./bin/node_exporter', `--web.listen-address=:${endpoint.port}`, ...given].join(' ');
  const container = {
    name: 'buffer-metrics-sidecar',
    ...containerImage(spec.bufferVolumeImage, exporterImage),
    args: ['--exec', `nodeexporter -> ${exporter}`, '--exec', 'buffersize -> /prometheus/buffer-size.sh'],
    env: [{ name: 'BUFFER_PATH', value: bufferFolder(spec) }],
    ports: ports('buffer-metrics', endpoint.port),
    resources: exporterResources(spec),
    securityContext: {
      runAsUser: 65534,
      runAsGroup: 65534,
      runAsNonRoot: true,
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
    },
    livenessProbe: spec.bufferVolumeLivenessProbe ?? {
      httpGet: { path: '/', port: 'buffer-metrics' },
      initialDelaySeconds: 600,
      periodSeconds: 30,
      timeoutSeconds: 5,
    },
    volumeMounts: volumeMounts(mounts.filter(({ name }) => name === 'buffers')),
  };
  return [container];
}

/** Without hot reload, Fluent Bit reads its files once, so a change to one must replace the pods. */
function checksums(spec: FluentbitSpec, files: ConfigFiles, { certificates }: ClusterFacts): Labels {
  if (spec.configHotReload) return {};
  const contents = Object.entries({ ...files, ...(certificates && { tls: certificates }) });
  return Object.fromEntries(
    contents.map(([name, text]) => [`checksum/${name}`, createHash('sha256').update(text).digest('hex')]),
  );
}

function scrapeAnnotations(spec: FluentbitSpec): Labels {
  const { prometheusAnnotations, path = '', port } = metricsEndpoint(spec) ?? {};
  if (!prometheusAnnotations) return {};
  return { 'prometheus.io/scrape': 'true', 'prometheus.io/path': path, 'prometheus.io/port': String(port) };
}

/** The kubelet's default address is the node's loopback, and there ClusterFirst cannot find the aggregator's Service. */
function network({ HostNetwork, filterKubernetes: filter, dnsPolicy }: FluentbitSpec): Json {
  const hostNetwork = HostNetwork || (isOn(filter?.Use_Kubelet) && !filter?.Kubelet_Host);
  if (!hostNetwork) return { dnsPolicy: dnsPolicy || undefined };
  return {
    hostNetwork,
    dnsPolicy: !dnsPolicy || dnsPolicy === 'ClusterFirst' ? 'ClusterFirstWithHostNet' : dnsPolicy,
  };
}

export function daemonSet(agent: Agent, files: ConfigFiles, facts: ClusterFacts): KubeObject {
  const { spec } = agent;
  const mounts = mountsOf(agent);
  const exporting = bufferEndpoint(spec) && spec.bufferVolumeImage;
  return {
    apiVersion: 'apps/v1',
    kind: 'DaemonSet',
    metadata: agentMetadata(agent, objectName(agent, appName), { annotations: spec.daemonsetAnnotations }),
    spec: {
      selector: { matchLabels: selectorLabels(agent) },
      updateStrategy: spec.updateStrategy,
      template: {
        metadata: {
          labels: { [componentLabel]: 'collector', ...selectorLabels(agent) },
          annotations: {
            ...scrapeAnnotations(spec),
            ...spec.annotations,
            ...checksums(spec, files, facts),
            ...markAnnotations(agent, facts),
          },
        },
        spec: {
          containers: [fluentBit(spec, mounts), ...reloader(spec, mounts), ...bufferExporter(spec, mounts)],
          volumes: mounts.map(({ name, source }) => ({ name, ...source })),
          serviceAccountName: accountName(agent),
          securityContext: spec.security?.podSecurityContext,
          imagePullSecrets: pullSecrets(spec.image, spec.configHotReload?.image, exporting),
          affinity: spec.affinity,
          nodeSelector: spec.nodeSelector,
          tolerations: spec.tolerations,
          priorityClassName: spec.podPriorityClassName || undefined,
          terminationGracePeriodSeconds: spec.terminationGracePeriodSeconds,
          ...network(spec),
          dnsConfig: spec.dnsConfig,
        },
      },
    },
  };
}
