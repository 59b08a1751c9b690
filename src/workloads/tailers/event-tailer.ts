import type { Json, KubeObject } from '../../api/objects/kube-object.js';
import type { EventTailerSpec } from '../../api/resources.js';
import { isClaimTemplate, volumeSource } from '../aggregator/storage.js';
import { clusterAccess } from '../common/access.js';
import { containerImage, pullSecrets, referencesTo } from '../common/owner.js';
import {
  overridden,
  selectorLabels,
  type Tailer,
  tailerMetadata,
  type TailerPod,
  workloadName,
  workloadSpec,
} from './pod-template.js';

type ParsedEventTailer = Tailer<EventTailerSpec>;

const defaultImage = { repository: 'ghcr.io/kube-logging/eventrouter', tag: '1.0.0' };
const bookmark = '/var/pos/event-tailer';
const positionVolume = 'event-tailer-position';
/** A quota wants all four. eventrouter keeps each of the cluster's events in memory. */
const resources = { requests: { cpu: '50m', memory: '128Mi' }, limits: { cpu: '200m', memory: '512Mi' } };

const environment = [
  { name: 'EVENTROUTER_SINK', value: 'stdout' },
  { name: 'EVENTROUTER_BOOKMARK_PATH', value: bookmark },
  { name: 'EVENTROUTER_LOG_FORMAT', value: 'json' },
];

export function hasOwnImage({ image }: EventTailerSpec): boolean {
  return Boolean(image?.repository || image?.tag);
}

/** Before 1.0.0, eventrouter took its settings from a file. */
function readsFile(spec: EventTailerSpec): boolean {
  return /:v?0\.\d[^/]*$/.test(imageOf(spec));
}

function imageOf(spec: EventTailerSpec): string {
  return (
    (!hasOwnImage(spec) && spec.containerOverrides?.image) || containerImage(spec.image, defaultImage).image
  );
}

export function eventTailerPod(tailer: ParsedEventTailer): TailerPod {
  const { spec, owner } = tailer;
  const name = workloadName(tailer);
  const claimed = isClaimTemplate(spec.positionVolume);
  const byFile = readsFile(spec);
  const container = {
    name: 'event-tailer',
    ...containerImage(spec.image, defaultImage),
    env: byFile ? undefined : environment,
    ports: [{ name: 'monitor', containerPort: 8080, protocol: 'TCP' }],
    resources,
    volumeMounts: [
      ...(byFile ? [{ name: 'config-volume', mountPath: '/etc/eventrouter', readOnly: true }] : []),
      { name: claimed ? name : positionVolume, mountPath: '/var/pos' },
    ],
  };
  const positions = {
    name: positionVolume,
    ...volumeSource({ logging: owner }, positionVolume, spec.positionVolume),
  };
  return {
    containers: [overridden(container, { ...spec.containerOverrides, image: imageOf(spec) })],
    volumes: [
      ...(byFile ? [{ name: 'config-volume', configMap: { name } }] : []),
      ...(claimed ? [] : [positions]),
    ],
    imagePullSecrets: pullSecrets(spec.image),
    serviceAccountName: name,
    securityContext: { runAsUser: 1000, runAsNonRoot: true, fsGroup: 2000 },
  };
}

/** Field for field kube-logging's, because a StatefulSet's claim templates can never change. */
function claimTemplate(tailer: ParsedEventTailer): Json {
  const { labels, annotations, spec } = tailer.spec.positionVolume?.pvc ?? {};
  return {
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: {
      name: workloadName(tailer),
      namespace: tailer.namespace,
      labels: { ...selectorLabels(tailer), ...labels },
      annotations,
      ownerReferences: referencesTo(tailer.owner),
    },
    spec: { volumeMode: 'Filesystem', ...spec },
  };
}

export function eventTailerObjects(tailer: ParsedEventTailer): KubeObject[] {
  const metadata = tailerMetadata(tailer);
  const rule = { apiGroups: ['', 'events.k8s.io'], resources: ['events'], verbs: ['get', 'watch', 'list'] };
  const data = {
    'config.json': JSON.stringify({ sink: 'stdout', lastResourceVersionPositionPath: bookmark }),
  };
  return [
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
    ...clusterAccess(metadata, metadata.name, [rule]),
    ...(readsFile(tailer.spec) ? [{ apiVersion: 'v1', kind: 'ConfigMap', metadata, data }] : []),
    {
      apiVersion: 'apps/v1',
      kind: 'StatefulSet',
      metadata,
      spec: {
        replicas: 1,
        ...workloadSpec(tailer, eventTailerPod(tailer)),
        volumeClaimTemplates: isClaimTemplate(tailer.spec.positionVolume)
          ? [claimTemplate(tailer)]
          : undefined,
      },
    },
  ];
}
