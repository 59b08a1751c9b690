/** What the two tailers share: their labels, and the overrides that are laid over their pods. */
import type { Json, Labels, WantedMetadata } from '../../api/objects/kube-object.js';
import type { HostTailerSpec } from '../../api/resources.js';
import { componentLabel, nameLabel } from '../common/names.js';
import { instanceLabel, metadataFor, type OwnerResource, pullSecrets } from '../common/owner.js';

export type WorkloadSpec = Pick<HostTailerSpec, 'workloadOverrides' | 'workloadMetaOverrides'>;
export type ContainerOverrides = NonNullable<
  NonNullable<WorkloadSpec['workloadOverrides']>['containers']
>[number];

export interface Tailer<Spec> {
  readonly owner: OwnerResource;
  readonly namespace: string;
  readonly spec: Spec;
}

interface NamedItem {
  readonly name: string;
}

interface Container extends NamedItem, Json {
  readonly volumeMounts: readonly (NamedItem & { readonly mountPath: string; readonly readOnly?: boolean })[];
}

export interface TailerPod extends Json {
  readonly containers: readonly Container[];
  readonly volumes: readonly (NamedItem & Json)[];
  readonly imagePullSecrets: readonly NamedItem[] | undefined;
}

export function appOf(owner: OwnerResource): string {
  return owner.kind === 'HostTailer' ? 'host-tailer' : 'event-tailer';
}

export function workloadName(tailer: Tailer<unknown>): string {
  return `${tailer.owner.name}-${appOf(tailer.owner)}`;
}

export function selectorLabels(tailer: Tailer<unknown>): Labels {
  return { [nameLabel]: appOf(tailer.owner), [instanceLabel]: workloadName(tailer) };
}

export function tailerMetadata(tailer: Tailer<unknown>): WantedMetadata {
  const { owner, namespace } = tailer;
  return metadataFor(owner, { name: workloadName(tailer), namespace, labels: selectorLabels(tailer) });
}

function whereSet(fields: Json): Json {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined && value !== ''),
  );
}

/** Mounts are added to the container's own, and take the place only of one at the same path. */
export function overridden(container: Container, overrides: ContainerOverrides = {}): Container {
  const { name: _, pullPolicy, command, volumeMounts = [], ...others } = overrides;
  const kept = container.volumeMounts.filter(
    (own) => !volumeMounts.some(({ mountPath }) => mountPath === own.mountPath),
  );
  return {
    ...container,
    ...whereSet({ ...others, imagePullPolicy: pullPolicy, command: command?.length ? command : undefined }),
    volumeMounts: [...kept, ...volumeMounts],
  };
}

function overriddenPod(pod: TailerPod, { workloadOverrides = {} }: WorkloadSpec): TailerPod {
  const { containers = [], initContainers: _, volumes = [], imagePullSecrets, ...others } = workloadOverrides;
  return {
    ...pod,
    ...whereSet(others),
    containers: pod.containers.map((own) =>
      containers.filter(({ name }) => name === own.name).reduce(overridden, own),
    ),
    volumes: [
      ...pod.volumes.filter((own) => !volumes.some(({ name }) => name === own.name)),
      ...volumes.map((volume) => ({ ...volume })),
    ],
    imagePullSecrets: pullSecrets(pod, { imagePullSecrets }),
  };
}

export function workloadSpec(tailer: Tailer<WorkloadSpec>, pod: TailerPod): Json {
  const { labels, annotations } = tailer.spec.workloadMetaOverrides ?? {};
  return {
    selector: { matchLabels: selectorLabels(tailer) },
    template: {
      metadata: {
        labels: { [componentLabel]: appOf(tailer.owner), ...labels, ...selectorLabels(tailer) },
        annotations,
      },
      spec: overriddenPod(pod, tailer.spec),
    },
  };
}
