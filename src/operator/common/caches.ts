import type { Job, LiveObject, Pod, StatefulSet } from '../../api/objects/live-object.js';
import {
  apiGroup,
  type ClusterFlow,
  type ClusterOutput,
  type EventTailer,
  type Flow,
  type FluentbitAgent,
  type FluentdConfig,
  type HostTailer,
  type Logging,
  type LoggingRoute,
  type Output,
  type Resource,
  type ResourceStatus,
  type UnsupportedKind,
  unsupportedKinds,
} from '../../api/resources.js';
import { kubeLoggingAnnotation } from '../../core/takeover/kube-logging.js';
import { Informer, type InformerOptions, type Watched } from '../../kube/informer.js';
import type { ApiKind } from '../../kube/kinds.js';
import { nameLabel, operatorLabel } from '../../workloads/common/names.js';
import type { MonitorKind } from '../../workloads/monitoring/absent-kinds.js';

/** Each is called for every change, so it only notes what to look at. */
interface CacheListener {
  readonly onSynced: () => void;
  /** What a user wrote has changed, in this namespace. It is '' for a Logging. */
  readonly onSpec: (namespace: string) => void;
  /** A resource has changed in any way, perhaps only in its status. */
  readonly onResource: (uid: string, edited: boolean) => void;
  readonly onSecret: (namespace: string, name: string) => void;
  readonly onChild: (child: LiveObject) => void;
}

export function isOurs({ metadata }: LiveObject): boolean {
  const labelled = metadata.labels?.[operatorLabel.key] === operatorLabel.value;
  return labelled && metadata.annotations?.[kubeLoggingAnnotation] === undefined;
}

export function hasSameSpec(a: Resource | undefined, b: Resource | undefined): boolean {
  const identity = (resource: Resource | undefined): string => {
    const { uid, generation, deletionTimestamp, labels, annotations, finalizers } = resource?.metadata ?? {};
    return JSON.stringify([uid, generation, deletionTimestamp, labels, annotations, finalizers]);
  };
  return identity(a) === identity(b);
}

/** Only a Logging's metadata means anything: routes select it by label, and annotations carry settings. */
function keepResource<T extends Resource>(resource: T, before: T | undefined): T {
  const { name, namespace, uid, generation, resourceVersion, creationTimestamp, deletionTimestamp } =
    resource.metadata;
  const { labels, annotations = {}, finalizers } = resource.metadata;
  const settings = Object.entries(annotations).filter(([key]) => key.split('/')[0]?.endsWith(apiGroup));
  const metadata = {
    name,
    namespace,
    uid,
    generation,
    resourceVersion,
    creationTimestamp,
    deletionTimestamp,
    ...(resource.kind === 'Logging' && { labels, annotations: Object.fromEntries(settings), finalizers }),
  };
  const kept = { ...resource, metadata };
  return hasSameSpec(kept, before) ? { ...kept, spec: before?.spec } : kept;
}

function keepChild<T extends LiveObject>(child: T): T {
  return { ...child, metadata: { ...child.metadata, managedFields: undefined } };
}

/** The annotations of other people's Secrets can hold their data, as kubectl's last applied state. */
function keepSecret(secret: LiveObject): LiveObject {
  const { name, namespace, uid, resourceVersion } = secret.metadata;
  return isOurs(secret) ? keepChild(secret) : { metadata: { name, namespace, uid, resourceVersion } };
}

function keepNamespace({ metadata }: LiveObject): LiveObject {
  const { name, uid, resourceVersion, labels, deletionTimestamp } = metadata;
  return { metadata: { name, uid, resourceVersion, labels, deletionTimestamp } };
}

export interface Caches {
  readonly all: readonly Pick<Informer<Watched>, 'kind' | 'synced' | 'healthy' | 'run'>[];
  readonly resources: {
    readonly Logging: Informer<Logging>;
    readonly Flow: Informer<Flow>;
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
  /** The claims of every Fluentd, whoever made it: they have their template's labels, and never ours. */
  readonly claims: Informer<LiveObject>;
  /** Only Bulkhead's own objects, but for Secrets: of those, it has the name and version of every one. */
  readonly children: {
    readonly Secret: Informer<LiveObject>;
    readonly ConfigMap: Informer<LiveObject>;
    readonly Service: Informer<LiveObject>;
    readonly ServiceAccount: Informer<LiveObject>;
    readonly PodDisruptionBudget: Informer<LiveObject>;
    readonly StatefulSet: Informer<StatefulSet>;
    readonly Job: Informer<Job>;
    readonly DaemonSet: Informer<LiveObject>;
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

function resourceCaches({ onSynced, onSpec, onResource }: CacheListener): Caches['resources'] {
  const resource = <T extends Resource>(kind: ApiKind, optional = false): Informer<T> => {
    const onChange: InformerOptions<T>['onChange'] = (now, before) => {
      const { namespace = '', uid = '' } = (now ?? before)?.metadata ?? {};
      if (!hasSameSpec(now, before)) onSpec(namespace);
      onResource(uid, now !== undefined && now.metadata.generation !== before?.metadata.generation);
    };
    const dispensable = unsupportedKinds.some((each) => each === kind);
    return new Informer<T>({ kind, optional, dispensable, keep: keepResource, onChange, onSynced });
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

function claimCache({ onChild, onSynced }: CacheListener): Caches['claims'] {
  return new Informer<LiveObject>({
    kind: 'PersistentVolumeClaim',
    labelSelector: `${nameLabel}=fluentd`,
    keep: keepChild,
    onChange: (now, before) => [now ?? before].forEach((claim) => claim && onChild(claim)),
    onSynced,
  });
}

export function createCaches(listener: CacheListener): Caches {
  const { onSynced } = listener;
  const resources = resourceCaches(listener);
  const onChild = (now: LiveObject | undefined, before: LiveObject | undefined): void => {
    const ours = [now, before].find((object) => object && isOurs(object));
    if (ours) listener.onChild(ours);
  };
  const child = <T extends LiveObject>(
    kind: ApiKind,
    { metadataOnly = true, optional = false } = {},
  ): Informer<T> => {
    const labelSelector = `${operatorLabel.key}=${operatorLabel.value}`;
    return new Informer<T>({
      kind,
      labelSelector,
      metadataOnly,
      optional,
      keep: keepChild,
      onChange: onChild,
      onSynced,
    });
  };
  const onSecret: typeof onChild = (now, before) => {
    const { namespace = '', name = '' } = (now ?? before)?.metadata ?? {};
    listener.onSecret(namespace, name);
    onChild(now, before);
  };
  const onNamespace: typeof onChild = (now, before) => listener.onSpec((now ?? before)?.metadata.name ?? '');
  const children: Caches['children'] = {
    Secret: new Informer({
      kind: 'Secret',
      metadataOnly: true,
      keep: keepSecret,
      onChange: onSecret,
      onSynced,
    }),
    ConfigMap: child('ConfigMap'),
    Service: child('Service'),
    ServiceAccount: child('ServiceAccount'),
    PodDisruptionBudget: child('PodDisruptionBudget'),
    StatefulSet: child('StatefulSet', { metadataOnly: false }),
    Job: child('Job', { metadataOnly: false }),
    DaemonSet: child('DaemonSet'),
    Role: child('Role'),
    RoleBinding: child('RoleBinding'),
    ClusterRole: child('ClusterRole'),
    ClusterRoleBinding: child('ClusterRoleBinding'),
    ServiceMonitor: child('ServiceMonitor', { optional: true }),
    PrometheusRule: child('PrometheusRule', { optional: true }),
  };
  const namespaces = new Informer({
    kind: 'Namespace',
    metadataOnly: true,
    keep: keepNamespace,
    onChange: onNamespace,
    onSynced,
  });
  const pods = child<Pod>('Pod', { metadataOnly: false });
  const claims = claimCache(listener);
  return {
    resources,
    children,
    namespaces,
    pods,
    claims,
    all: [...Object.values(resources), ...Object.values(children), namespaces, pods, claims],
  };
}
