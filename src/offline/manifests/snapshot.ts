import {
  apiVersion,
  type ClusterFlow,
  type ClusterOutput,
  collectorKinds,
  type CollectorResource,
  type Flow,
  type FluentdConfig,
  type Logging,
  type Output,
  type Resource,
} from '../../api/resources.js';
import { sortedBy } from '../../base/order.js';
import { loggingRefOf } from '../../core/model/settings.js';
import type { NamespaceSnapshot, Snapshot } from '../../core/model/snapshot.js';
import type { SecretData } from '../../fluentd/plugins/writing/compiled.js';

export type PlannedResource =
  Logging | Flow | ClusterFlow | Output | ClusterOutput | FluentdConfig | CollectorResource;

const plannedKinds = new Set(['Logging', 'Flow', 'ClusterFlow', 'Output', 'ClusterOutput', 'FluentdConfig']);

function isCollector(resource: Resource): resource is CollectorResource {
  return collectorKinds.some((kind) => kind === resource.kind);
}

export function isPlanned(resource: Resource): resource is PlannedResource {
  return plannedKinds.has(resource.kind) || isCollector(resource);
}

interface Contents {
  readonly resources: readonly PlannedResource[];
  /** By namespace. */
  readonly labels: ReadonlyMap<string, Readonly<Record<string, string>>>;
  readonly secrets: ReadonlyMap<string, ReadonlyMap<string, SecretData>>;
  readonly partial: boolean;
}

/** With no cluster-scoped resource to go by, a namespace that makes no tenant an administrator. */
const unusedNamespace = 'bulkhead-assumed-control';

function defaultLogging(name: string, loggingRef: string, resources: readonly PlannedResource[]): Logging {
  const homes = sortedBy(
    resources.filter((resource) =>
      resource.kind.startsWith('Cluster')
        ? loggingRefOf(resource) === loggingRef
        : resource.kind === 'FluentdConfig',
    ),
    ({ kind }) => String(['FluentdConfig', 'ClusterOutput', 'ClusterFlow'].indexOf(kind)),
  );
  const namespaces = new Set(homes.map(({ metadata }) => metadata.namespace));
  return {
    apiVersion,
    kind: 'Logging',
    metadata: { name, uid: name },
    spec: {
      loggingRef,
      controlNamespace: homes[0]?.metadata.namespace ?? unusedNamespace,
      allowClusterResourcesFromAllNamespaces: namespaces.size > 1,
      skipInvalidResources: true,
      ...(homes[0]?.kind !== 'FluentdConfig' && { fluentd: {} }),
    },
  };
}

/** One for each loggingRef that the resources use. */
function defaultLoggings(resources: readonly PlannedResource[]): Logging[] {
  const refs = new Set(resources.filter(({ kind }) => /(Flow|Output|Agent)$/.test(kind)).map(loggingRefOf));
  return [...(refs.size > 0 ? refs : [''])]
    .toSorted()
    .map((ref, index) => defaultLogging(index === 0 ? 'default' : `default-${index + 1}`, ref, resources));
}

/** Makes up what the contents only imply: the namespaces that they mention, and a Logging if they have none. */
export function snapshotOf({ resources, labels, secrets, partial }: Contents): Snapshot {
  const byNamespace = new Map<string, PlannedResource[]>(
    [...labels.keys(), ...secrets.keys()].map((name) => [name, []]),
  );
  for (const resource of resources) {
    const { namespace } = resource.metadata;
    if (!namespace) continue;
    if (!byNamespace.has(namespace)) byNamespace.set(namespace, []);
    byNamespace.get(namespace)?.push(resource);
  }
  const namespaceOf = (name: string, within: readonly PlannedResource[]): NamespaceSnapshot => ({
    name,
    uid: name,
    labels: { ...labels.get(name), 'kubernetes.io/metadata.name': name },
    flows: within.filter((resource) => resource.kind === 'Flow'),
    outputs: within.filter((resource) => resource.kind === 'Output'),
    clusterFlows: within.filter((resource) => resource.kind === 'ClusterFlow'),
    clusterOutputs: within.filter((resource) => resource.kind === 'ClusterOutput'),
    fluentdConfigs: within.filter((resource) => resource.kind === 'FluentdConfig'),
    secrets: secrets.get(name) ?? new Map(),
  });
  const loggings = resources.filter((resource) => resource.kind === 'Logging');
  return {
    loggings: loggings.length > 0 ? loggings : defaultLoggings(resources),
    collectors: resources.filter(isCollector),
    namespaces: new Map([...byNamespace].map(([name, within]) => [name, namespaceOf(name, within)])),
    partial,
  };
}
