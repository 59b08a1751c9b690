import type { KubeObject, Labels, OwnerReference, WantedMetadata } from '../../api/objects/kube-object.js';
import {
  componentLabel,
  loggingLabel,
  nameLabel,
  qualifiedName,
  withOperatorLabel,
} from '../common/names.js';
import type { Aggregator } from './aggregator.js';

type NamedLogging = Pick<Aggregator['logging'], 'name'>;
export const tokenKey = 'token';
export const containerName = 'fluentd';

/** Of the StatefulSet, its Service, its ServiceAccount and its PodDisruptionBudget. */
export function aggregatorName(logging: NamedLogging): string {
  return qualifiedName(logging, 'fluentd');
}

export function headlessName(logging: NamedLogging): string {
  return qualifiedName(logging, 'fluentd-headless');
}

export function shardNumber(index: number): string {
  return String(index).padStart(2, '0');
}

export function shardName(logging: NamedLogging, index: number): string {
  return qualifiedName(logging, `fluentd-shard-${shardNumber(index)}`);
}

export function verdictsName(logging: NamedLogging): string {
  return qualifiedName(logging, 'fluentd-verdicts');
}

export function tokenName(logging: NamedLogging): string {
  return qualifiedName(logging, 'fluentd-report');
}

export function takeoverName(logging: NamedLogging): string {
  return qualifiedName(logging, 'fluentd-takeover');
}

export function settingsName(logging: NamedLogging): string {
  return qualifiedName(logging, 'fluentd-settings');
}

export function checkName(logging: NamedLogging, id: string): string {
  return qualifiedName(logging, `fluentd-configcheck-${id}`);
}

/** Selects the aggregator's pods, and no check pod. */
export function selectorLabels({ logging, fluentd }: Aggregator): Labels {
  return {
    ...fluentd.labels,
    [nameLabel]: 'fluentd',
    [componentLabel]: 'fluentd',
    [loggingLabel]: logging.name,
  };
}

/** Without `blockOwnerDeletion`, which would need the right to update the Logging's finalizers. */
export function ownerReferences({ logging }: Aggregator): readonly OwnerReference[] {
  const { name, uid } = logging;
  return [{ apiVersion: 'logging.banzaicloud.io/v1beta1', kind: 'Logging', name, uid, controller: true }];
}

export function ownedMetadata(
  aggregator: Aggregator,
  name: string,
  extra: { readonly labels?: Labels; readonly annotations?: Labels } = {},
): WantedMetadata {
  return {
    name,
    namespace: aggregator.namespace,
    labels: withOperatorLabel({ ...extra.labels, ...selectorLabels(aggregator) }),
    annotations: extra.annotations,
    ownerReferences: ownerReferences(aggregator),
  };
}

export function ownedSecret(
  aggregator: Aggregator,
  name: string,
  data: Readonly<Record<string, Buffer>>,
): KubeObject {
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: ownedMetadata(aggregator, name),
    type: 'Opaque',
    data: Object.fromEntries(Object.entries(data).map(([key, value]) => [key, value.toString('base64')])),
  };
}
