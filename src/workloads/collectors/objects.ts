import type { KubeObject, WantedMetadata } from '../../api/objects/kube-object.js';
import { clusterAccess, readVerbs, sccObjects } from '../common/access.js';
import { fluentbitAlerts, fluentbitBufferAlerts } from '../monitoring/alerts/workload-alerts.js';
import { monitors } from '../monitoring/monitors.js';
import {
  accountName,
  type Agent,
  agentMetadata,
  appName,
  type ClusterFacts,
  objectName,
  ownsAccount,
  selectorLabels,
  serviceName,
} from './agent.js';
import { type ConfigFiles, configFiles } from './config-files.js';
import { daemonSet } from './daemon-set.js';
import { bufferEndpoint, metricsEndpoint, reloaderPort, serverPort } from './endpoints.js';
import { keepsChunksByDefault } from './node-state.js';
import { usesUpstream } from './outputs.js';
import { isOn } from './sections.js';
import { isOlderThan } from './versions.js';

function access(agent: Agent): KubeObject[] {
  const { security, serviceAccount, filterKubernetes } = agent.spec;
  const { metadata: extra, ...overrides } = serviceAccount ?? {};
  const name = objectName(agent, appName);
  const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: agentMetadata(agent, name, extra) };
  const kubelet = isOn(filterKubernetes?.Use_Kubelet) ? ['nodes', 'nodes/proxy'] : [];
  const rule = { apiGroups: [''], resources: ['pods', 'namespaces', ...kubelet], verbs: readVerbs };
  return [
    ...(ownsAccount(agent.spec) ? [{ ...account, ...overrides }] : []),
    ...(security?.roleBasedAccessControlCreate === false
      ? []
      : clusterAccess(agentMetadata(agent, name), accountName(agent), [rule])),
    ...(security?.createOpenShiftSCC
      ? sccObjects(
          'privileged',
          agentMetadata(agent, objectName(agent, 'scc-privileged')),
          accountName(agent),
        )
      : []),
  ];
}

function configSecret(agent: Agent, files: ConfigFiles): KubeObject {
  const labels = { 'logging.banzaicloud.io/watch': 'enabled' };
  const data = Object.entries(files).map(([name, text]) => [name, Buffer.from(text).toString('base64')]);
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: agentMetadata(agent, objectName(agent, appName), { labels }),
    type: 'Opaque',
    data: Object.fromEntries(data),
  };
}

function service(
  agent: Agent,
  metadata: WantedMetadata,
  ports: Readonly<Record<string, number>>,
): KubeObject {
  return {
    apiVersion: 'v1',
    kind: 'Service',
    metadata,
    spec: {
      type: 'ClusterIP',
      clusterIP: 'None',
      selector: selectorLabels(agent),
      ipFamilyPolicy: agent.spec.enabledIPv6 ? 'PreferDualStack' : undefined,
      ports: Object.entries(ports).map(([name, port]) => ({ name, protocol: 'TCP', port, targetPort: port })),
    },
  };
}

function metricsObjects(agent: Agent): KubeObject[] {
  const { spec } = agent;
  const port = serverPort(spec);
  if (!port || agent.privateServer) return [];
  const metadata = agentMetadata(agent, serviceName(agent, `${appName}-metrics`));
  const ports = { 'http-metrics': port, ...(spec.configHotReload && { 'cr-monitor': reloaderPort }) };
  return [
    service(agent, metadata, ports),
    ...monitors({
      metadata,
      selector: selectorLabels(agent),
      port: 'http-metrics',
      sidecarPort: spec.configHotReload && 'cr-monitor',
      metrics: metricsEndpoint(spec) ?? {},
      alerts: fluentbitAlerts({ job: metadata.name, namespace: metadata.namespace }),
    }),
  ];
}

function bufferMetricsObjects(agent: Agent): KubeObject[] {
  const metrics = bufferEndpoint(agent.spec);
  if (!metrics) return [];
  const metadata = agentMetadata(agent, serviceName(agent, `${appName}-buffer-metrics`));
  const alerts = fluentbitBufferAlerts({ job: metadata.name, namespace: metadata.namespace });
  return [
    service(agent, metadata, { 'buffer-metrics': metrics.port }),
    ...monitors({ metadata, selector: selectorLabels(agent), port: 'buffer-metrics', metrics, alerts }),
  ];
}

/** An upstream lists Fluentd's replicas. It is reloaded in place, so that scaling replaces no collector. */
function withReload(agent: Agent): Agent {
  const { spec } = agent;
  if (!usesUpstream(agent) || spec.configHotReload || spec.customConfigSecret || isOlderThan(spec, '2.1.0'))
    return agent;
  return {
    ...agent,
    privateServer: !serverPort(spec),
    spec: { ...spec, configHotReload: {}, forceHotReloadAfterGrace: keepsChunksByDefault(agent) },
  };
}

/** In the order in which to apply them. The agent must have no problems. */
export function agentObjects(given: Agent, facts: ClusterFacts): KubeObject[] {
  const agent = withReload(given);
  const files = configFiles(agent, facts);
  return [
    ...access(agent),
    ...(agent.spec.customConfigSecret ? [] : [configSecret(agent, files)]),
    daemonSet(agent, files, facts),
    ...metricsObjects(agent),
    ...bufferMetricsObjects(agent),
  ];
}
