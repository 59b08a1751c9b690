import type { DaemonSet, Job, LiveObject, Pod, StatefulSet } from '../../api/objects/live-object.js';
import { parseSpec } from '../../api/parse.js';
import {
  type ClusterFlow,
  type ClusterOutput,
  type EventTailer,
  type Flow,
  type FluentbitAgent,
  type FluentdConfig,
  type HostTailer,
  type Logging,
  type LoggingRoute,
  type LoggingSpec,
  type Output,
  type Resource,
  type ResourceStatus,
  type UnsupportedKind,
  unsupportedKinds,
} from '../../api/resources.js';
import { isRecord } from '../../base/is-record.js';
import { Memo } from '../../base/memo.js';
import { leastObjects, limitsOf } from '../../core/model/tenancy.js';
import { podEssence } from '../../core/status/pod-health.js';
import { kubeLoggingAnnotation } from '../../core/takeover/kube-logging.js';
import { Informer, type InformerOptions, type Watched } from '../../kube/informer.js';
import type { ApiKind } from '../../kube/kinds.js';
import type { Room } from '../../kube/overflow.js';
import { componentLabel, nameLabel, operatorLabel } from '../../workloads/common/names.js';
import type { MonitorKind } from '../../workloads/monitoring/absent-kinds.js';
import { CacheQuota } from './cache-quota.js';
import { fetchedKinds, hasSameSpec, keepResource } from './kept-resource.js';

/** Each is called for every change, so it only notes what to look at. */
interface CacheListener {
  readonly onSynced: () => void;
  /** What a user wrote has changed, in this namespace. It is '' for a Logging. */
  readonly onSpec: (namespace: string) => void;
  /** A resource has changed in any way, perhaps only in its status. */
  readonly onResource: (uid: string, edited: boolean) => void;
  readonly onResourceGone: (uid: string) => void;
  /** Also for one that is not in the cache. */
  readonly onSecret: (namespace: string, name: string) => void;
  readonly onChild: (child: LiveObject) => void;
  readonly onWorkloadPod: () => void;
  /** A cache has begun or ceased to leave out objects of this namespace, or has listed them anew. */
  readonly onOverflow: (kind: ApiKind, namespace: string) => void;
}

export function isOurs({ metadata }: LiveObject): boolean {
  const labelled = metadata.labels?.[operatorLabel.key] === operatorLabel.value;
  return labelled && metadata.annotations?.[kubeLoggingAnnotation] === undefined;
}

/** Of a tenant's specs. What a snapshot needs beyond them is fetched. */
const cachedSpecBytes = 4 * 2 ** 20;
/** Of each kind, for objects in a tenant's namespace that are labelled as Bulkhead's. Anyone can set a label. */
const cachedChildBytes = 128 * 1024;
const workloadPodSelector = `${nameLabel} in (fluentd,fluentbit,host-tailer,event-tailer),${componentLabel}!=fluentd-configcheck`;

type IsAdministered = (namespace: string) => boolean;

const loggingSpecs = new Memo<LoggingSpec>();

export function specOf(logging: Logging): LoggingSpec {
  return loggingSpecs.get(logging, [], () => parseSpec(logging).spec);
}

/** The highest that any Logging gives the namespace. */
export function objectLimitOf({ Logging }: Caches['resources'], namespace: string): number {
  return Math.max(
    leastObjects,
    ...Logging.in('').map((logging) => limitsOf(specOf(logging), namespace).objects),
  );
}

function keepChild<T extends LiveObject>(child: T, quota: CacheQuota): T | undefined {
  const kept = { ...child, metadata: { ...child.metadata, managedFields: undefined } };
  return quota.admit(kept, () => JSON.stringify(kept).length) ? kept : undefined;
}

/** The annotations of other people's Secrets can hold their data, as kubectl's last applied state. */
function keepSecret(secret: LiveObject, quota: CacheQuota): LiveObject {
  const { name, namespace, uid, resourceVersion } = secret.metadata;
  return (
    (isOurs(secret) && keepChild(secret, quota)) || { metadata: { name, namespace, uid, resourceVersion } }
  );
}

function keepNamespace({ metadata }: LiveObject): LiveObject {
  const { name, uid, resourceVersion, labels, deletionTimestamp } = metadata;
  return { metadata: { name, uid, resourceVersion, labels, deletionTimestamp } };
}

export interface Caches {
  readonly all: readonly Pick<Informer<Watched>, 'kind' | 'synced' | 'healthy' | 'run' | 'overflow'>[];
  /** The others are started once these have been listed, since they tell whose namespaces are not tenants'. */
  readonly first: Caches['all'];
  readonly resources: {
    readonly Logging: Informer<Logging>;
    readonly Flow: Informer<Flow & { readonly marks?: readonly string[] }>;
    readonly ClusterFlow: Informer<ClusterFlow>;
    readonly Output: Informer<Output>;
    readonly ClusterOutput: Informer<ClusterOutput>;
    readonly FluentdConfig: Informer<FluentdConfig>;
    readonly FluentbitAgent: Informer<FluentbitAgent>;
    readonly LoggingRoute: Informer<LoggingRoute>;
    readonly HostTailer: Informer<HostTailer>;
    readonly EventTailer: Informer<EventTailer>;
  } & Readonly<Record<UnsupportedKind, Informer<Resource<Resource['kind'], ResourceStatus>>>>;
  readonly namespaces: Informer<LiveObject>;
  readonly pods: Informer<Pod>;
  /** Of aggregators, collectors and tailers, whoever made them: only how they do. */
  readonly workloadPods: Informer<Pod>;
  /** The claims of every Fluentd, whoever made it: they have their template's labels, and never ours. */
  readonly claims: Informer<LiveObject>;
  /** Only Bulkhead's own objects, but for Secrets: of those, it has the name and version of all that it has room for. */
  readonly children: {
    readonly Secret: Informer<LiveObject>;
    readonly ConfigMap: Informer<LiveObject>;
    readonly Service: Informer<LiveObject>;
    readonly ServiceAccount: Informer<LiveObject>;
    readonly PodDisruptionBudget: Informer<LiveObject>;
    readonly StatefulSet: Informer<StatefulSet>;
    readonly Job: Informer<Job>;
    readonly DaemonSet: Informer<DaemonSet>;
    readonly Role: Informer<LiveObject>;
    readonly RoleBinding: Informer<LiveObject>;
    readonly ClusterRole: Informer<LiveObject>;
    readonly ClusterRoleBinding: Informer<LiveObject>;
    readonly ServiceMonitor: Informer<LiveObject>;
    readonly PrometheusRule: Informer<LiveObject>;
  };
}

export type ChildKind = keyof Caches['children'];

export function absentMonitorKinds({ children }: Caches): MonitorKind[] {
  return (['ServiceMonitor', 'PrometheusRule'] as const).filter((kind) => !children[kind].served);
}

function resourceCaches(
  { onSynced, onSpec, onResource, onResourceGone }: CacheListener,
  isAdministered: IsAdministered,
  roomFor: (kind: ApiKind) => Room,
): Caches['resources'] {
  const quota = new CacheQuota(cachedSpecBytes, isAdministered);
  const resource = <T extends Resource>(kind: ApiKind, optional = false): Informer<T> => {
    const onChange: InformerOptions<T>['onChange'] = (now, before) => {
      const { namespace = '', uid = '' } = (now ?? before)?.metadata ?? {};
      if (before && before.metadata.uid !== now?.metadata.uid) {
        quota.release(before);
        onResourceGone(before.metadata.uid ?? '');
      }
      if (!hasSameSpec(now, before)) onSpec(namespace);
      onResource(uid, now !== undefined && now.metadata.generation !== before?.metadata.generation);
    };
    let last: T | undefined;
    const dispensable = unsupportedKinds.some((each) => each === kind);
    return new Informer<T>({
      kind,
      optional,
      dispensable,
      room: fetchedKinds.has(kind) ? roomFor(kind) : undefined,
      keep: (now, before) => (last = keepResource(now, before, last, quota)),
      onChange,
      onSynced,
    });
  };
  return {
    Logging: resource('Logging'),
    Flow: resource('Flow'),
    ClusterFlow: resource('ClusterFlow'),
    Output: resource('Output'),
    ClusterOutput: resource('ClusterOutput'),
    FluentdConfig: resource('FluentdConfig', true),
    FluentbitAgent: resource('FluentbitAgent', true),
    LoggingRoute: resource('LoggingRoute', true),
    HostTailer: resource('HostTailer', true),
    EventTailer: resource('EventTailer', true),
    SyslogNGConfig: resource('SyslogNGConfig', true),
    SyslogNGFlow: resource('SyslogNGFlow', true),
    SyslogNGClusterFlow: resource('SyslogNGClusterFlow', true),
    SyslogNGOutput: resource('SyslogNGOutput', true),
    SyslogNGClusterOutput: resource('SyslogNGClusterOutput', true),
    AxoSyslog: resource('AxoSyslog', true),
  };
}

/** The namespaces that Bulkhead's workloads run in. Objects without a namespace count too. */
function administered({ Logging, HostTailer, EventTailer }: Caches['resources'], namespace: string): boolean {
  const names = ({ spec }: Resource): boolean =>
    isRecord(spec) &&
    (spec['controlNamespace'] === namespace || spec['fluentBitAgentNamespace'] === namespace);
  return (
    namespace === '' ||
    [...Logging.in(''), ...EventTailer.in('')].some(names) ||
    HostTailer.in(namespace).length > 0
  );
}

function namespaceCache({ onSpec, onSynced }: CacheListener): Informer<LiveObject> {
  return new Informer({
    kind: 'Namespace',
    metadataOnly: true,
    keep: keepNamespace,
    onChange: (now, before) => onSpec((now ?? before)?.metadata.name ?? ''),
    onSynced,
  });
}

function roomIn(resources: () => Caches['resources'], kind: ApiKind, listener: CacheListener): Room {
  return {
    least: leastObjects,
    of: (namespace) =>
      administered(resources(), namespace) ? Infinity : objectLimitOf(resources(), namespace),
    onOverflow: (namespace) => listener.onOverflow(kind, namespace),
    onLeftOut: kind === 'Secret' ? listener.onSecret : undefined,
  };
}

type QuotaInformer = <T extends LiveObject>(
  options: Omit<InformerOptions<T>, 'keep' | 'onSynced'>,
  keep?: (object: T, quota: CacheQuota) => T | undefined,
) => Informer<T>;

function quotaInformers(isAdministered: IsAdministered, onSynced: CacheListener['onSynced']): QuotaInformer {
  return (options, keep = keepChild) => {
    const quota = new CacheQuota(cachedChildBytes, isAdministered);
    const onChange: typeof options.onChange = (now, before) => {
      if (before && before.metadata.uid !== now?.metadata.uid) quota.release(before);
      options.onChange(now, before);
    };
    return new Informer({ ...options, keep: (object) => keep(object, quota), onChange, onSynced });
  };
}

export function createCaches(listener: CacheListener): Caches {
  const isAdministered: IsAdministered = (namespace) => administered(resources, namespace);
  const roomFor = (kind: ApiKind): Room => roomIn(() => resources, kind, listener);
  const resources: Caches['resources'] = resourceCaches(listener, isAdministered, roomFor);
  const withQuota = quotaInformers(isAdministered, listener.onSynced);
  const onChild = (now: LiveObject | undefined, before: LiveObject | undefined): void => {
    const ours = [now, before].find((object) => object && isOurs(object));
    if (ours) listener.onChild(ours);
  };
  const labelSelector = `${operatorLabel.key}=${operatorLabel.value}`;
  const child = <T extends LiveObject>(
    kind: ApiKind,
    { metadataOnly = true, optional = false } = {},
  ): Informer<T> => withQuota<T>({ kind, labelSelector, metadataOnly, optional, onChange: onChild });
  const onSecret: typeof onChild = (now, before) => {
    const { namespace = '', name = '' } = (now ?? before)?.metadata ?? {};
    listener.onSecret(namespace, name);
    onChild(now, before);
  };
  const secrets = {
    kind: 'Secret',
    metadataOnly: true,
    room: roomFor('Secret'),
    onChange: onSecret,
  } as const;
  const children: Caches['children'] = {
    Secret: withQuota(secrets, keepSecret),
    ConfigMap: child('ConfigMap'),
    Service: child('Service'),
    ServiceAccount: child('ServiceAccount'),
    PodDisruptionBudget: child('PodDisruptionBudget'),
    StatefulSet: child('StatefulSet', { metadataOnly: false }),
    Job: child('Job', { metadataOnly: false }),
    DaemonSet: child('DaemonSet', { metadataOnly: false }),
    Role: child('Role'),
    RoleBinding: child('RoleBinding'),
    ClusterRole: child('ClusterRole'),
    ClusterRoleBinding: child('ClusterRoleBinding'),
    ServiceMonitor: child('ServiceMonitor', { optional: true }),
    PrometheusRule: child('PrometheusRule', { optional: true }),
  };
  const namespaces = namespaceCache(listener);
  const pods = child<Pod>('Pod', { metadataOnly: false });
  const workloadPods = withQuota<Pod>(
    { kind: 'Pod', labelSelector: workloadPodSelector, onChange: listener.onWorkloadPod },
    (pod, quota) => keepChild(podEssence(pod), quota),
  );
  const claims = withQuota({
    kind: 'PersistentVolumeClaim',
    labelSelector: `${nameLabel}=fluentd`,
    onChange: (now, before) => [now ?? before].forEach((claim) => claim && listener.onChild(claim)),
  });
  return {
    resources,
    children,
    namespaces,
    pods,
    workloadPods,
    claims,
    first: [resources.Logging, resources.HostTailer, resources.EventTailer],
    all: [...Object.values(resources), ...Object.values(children), namespaces, pods, workloadPods, claims],
  };
}
