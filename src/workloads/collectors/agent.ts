import type { Labels, WantedMetadata } from '../../api/objects/kube-object.js';
import type { FluentbitSpec, FluentdSpec, LoggingSpec } from '../../api/resources.js';
import type { InputGate } from '../../formats/input-gate.js';
import { loggingLabel, nameLabel, qualifiedName } from '../common/names.js';
import { instanceLabel, metadataFor, type OwnerResource } from '../common/owner.js';

/** A Logging that a LoggingRoute sends to. */
export interface RouteTarget {
  readonly name: string;
  /** Absent when it watches all of them. */
  readonly namespaces?: readonly string[];
  readonly controlNamespace: string;
  readonly clusterDomain: string | undefined;
}

/** One set of Fluent Bit collectors, as its resources describe it. */
export interface Agent {
  /** The FluentbitAgent, or the Logging that has the spec inline. */
  readonly owner: OwnerResource;
  readonly spec: FluentbitSpec;
  readonly logging: { readonly name: string; readonly uid: string };
  readonly loggingSpec: LoggingSpec;
  readonly fluentd: FluentdSpec | undefined;
  /** With none, everything goes to the agent's own Logging. */
  readonly tenants: readonly RouteTarget[];
  /** The names of the Loggings that its routes select, also those that are skipped for now. */
  readonly routedTo?: readonly string[];
  /** Only the pod's own reloader needs Fluent Bit's HTTP server, so no other pod can reach it. */
  readonly privateServer?: boolean;
}

/** What only the cluster can say. */
export interface ClusterFacts {
  readonly replicas: number;
  readonly docker: boolean;
  /** Changes with the content of the TLS Secret. */
  readonly certificates?: string;
  /** By the Logging's name. */
  readonly gates?: ReadonlyMap<string, InputGate>;
}

export const folders = {
  config: '/fluent-bit/etc-operator',
  tls: '/fluent-bit/tls/',
  positions: '/tail-db',
  logs: '/var/log/',
  dockerLogs: '/var/lib/docker/containers',
} as const;

export const mainFile = 'fluent-bit.conf';
export const appName = 'fluentbit';
export const collectorContainer = 'fluent-bit';

export function bufferFolder(spec: FluentbitSpec): string {
  return spec.bufferStorage?.['storage.path']?.trim() || '/buffers';
}

/** Where records that no route takes go, when that is not the Logging's own Fluentd. */
export function otherHost({ targetHost, enableUpstream }: FluentbitSpec): string | undefined {
  return (!enableUpstream && targetHost?.trim()) || undefined;
}

export function agentNamespace({ loggingSpec }: Pick<Agent, 'loggingSpec'>): string {
  return loggingSpec.fluentBitAgentNamespace || loggingSpec.controlNamespace;
}

/** kube-logging shortens only the names that it makes from a Logging's. */
export function objectName({ owner }: Agent, suffix: string): string {
  return owner.kind === 'Logging' ? qualifiedName(owner, suffix) : `${owner.name}-${suffix}`;
}

export function serviceName(agent: Agent, suffix: string): string {
  const name = objectName(agent, suffix);
  return /^[^.]{1,63}$/.test(name) ? name : qualifiedName(agent.owner, suffix);
}

export function selectorLabels({ owner, logging, spec }: Agent): Labels {
  return { ...spec.labels, [nameLabel]: appName, [instanceLabel]: owner.name, [loggingLabel]: logging.name };
}

export function agentMetadata(
  agent: Agent,
  name: string,
  extra: { readonly labels?: Labels; readonly annotations?: Labels } = {},
): WantedMetadata {
  const labels = { ...extra.labels, ...selectorLabels(agent) };
  return metadataFor(agent.owner, { ...extra, name, namespace: agentNamespace(agent), labels });
}

export function accountName(agent: Agent): string {
  return agent.spec.security?.serviceAccount || objectName(agent, appName);
}

export function ownsAccount({ security }: FluentbitSpec): boolean {
  return !security?.serviceAccount && security?.roleBasedAccessControlCreate !== false;
}
