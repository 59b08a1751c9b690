/** The parts of built-in objects that Bulkhead reads. */

import type { V1ContainerStatus, V1JobCondition, V1PodCondition, V1PodSpec } from '@kubernetes/client-node';
import type { Metadata } from '../resources.js';
import type { OwnerReference } from './kube-object.js';

/** A tree of field names, as in `{ 'f:spec': { 'f:replicas': {} } }`. */
export interface FieldSet {
  readonly [field: string]: FieldSet;
}

/** The fields that one writer has set. */
export interface ManagedFields {
  readonly manager?: string;
  readonly operation?: string;
  readonly apiVersion?: string;
  readonly subresource?: string;
  readonly fieldsType?: string;
  readonly fieldsV1?: FieldSet;
}

export interface LiveObject {
  readonly kind?: string;
  readonly metadata: Metadata & {
    readonly ownerReferences?: readonly OwnerReference[];
    readonly managedFields?: readonly ManagedFields[];
  };
}

export interface Secret extends LiveObject {
  readonly data?: Readonly<Record<string, string>>;
}

export type ContainerStatus = Pick<V1ContainerStatus, 'name' | 'state' | 'lastState'> & {
  readonly restartCount?: number;
};

export interface Pod extends LiveObject {
  readonly spec: V1PodSpec;
  readonly status?: {
    readonly podIP?: string;
    readonly reason?: string;
    readonly message?: string;
    readonly conditions?: readonly (Pick<V1PodCondition, 'type' | 'status' | 'reason' | 'message'> & {
      readonly lastTransitionTime?: string;
    })[];
    readonly initContainerStatuses?: readonly ContainerStatus[];
    readonly containerStatuses?: readonly ContainerStatus[];
  };
}

export interface DaemonSet extends LiveObject {
  readonly kind?: 'DaemonSet';
  readonly spec?: { readonly template: { readonly metadata?: Pick<Metadata, 'annotations'> } };
  readonly status?: { readonly desiredNumberScheduled?: number };
}

export interface StatefulSet extends LiveObject {
  readonly spec: {
    readonly replicas?: number;
    readonly template: { readonly spec: V1PodSpec };
    readonly volumeClaimTemplates?: readonly LiveObject[];
  };
  readonly status?: { readonly observedGeneration?: number; readonly updateRevision?: string };
}

export interface Job extends LiveObject {
  readonly spec: { readonly template: { readonly spec: V1PodSpec } };
  readonly status?: {
    readonly active?: number;
    readonly succeeded?: number;
    readonly failed?: number;
    readonly conditions?: readonly (Pick<V1JobCondition, 'type' | 'status' | 'reason' | 'message'> & {
      readonly lastTransitionTime?: string;
    })[];
  };
}

export function controllerOf({ metadata }: LiveObject): OwnerReference | undefined {
  return metadata.ownerReferences?.find(({ controller }) => controller);
}

export function isReady({ status }: Pod): boolean {
  return (
    status?.conditions?.some((condition) => condition.type === 'Ready' && condition.status === 'True') ??
    false
  );
}
