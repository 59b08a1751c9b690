import type {
  ClusterFlow,
  ClusterOutput,
  CollectorResource,
  Flow,
  FlowOrOutput,
  FluentdConfig,
  Logging,
  Output,
} from '../../api/resources.js';
import type { SecretData } from '../../fluentd/plugins/writing/compiled.js';

/** Replaced as a whole when anything in it changes, so that an unchanged namespace costs one comparison. */
export interface NamespaceSnapshot {
  readonly name: string;
  readonly uid: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly flows: readonly Flow[];
  readonly outputs: readonly Output[];
  readonly clusterFlows: readonly ClusterFlow[];
  readonly clusterOutputs: readonly ClusterOutput[];
  readonly fluentdConfigs: readonly FluentdConfig[];
  /** Those of the referenced Secrets that exist, by name. */
  readonly secrets: ReadonlyMap<string, SecretData>;
  /** Why a referenced Secret could not be fetched, by name. */
  readonly secretErrors?: ReadonlyMap<string, string> | undefined;
  /** Specs or Secrets are still being fetched, so only the names of the resources count. */
  readonly loading?: boolean;
  /** The namespace has more than `limit` objects of these kinds, so their lists are not whole. */
  readonly leftOut?: { readonly kinds: readonly ('Flow' | 'Output')[]; readonly limit: number } | undefined;
  /** Whoever asks may not read the Secrets here, so a reference to one is unknown and not wrong. */
  readonly secretsWithheld?: boolean;
}

/** What users have written, as the cluster or a set of files has it. No spec in it has been validated. */
export interface Snapshot {
  readonly loggings: readonly Logging[];
  readonly collectors?: readonly CollectorResource[];
  readonly namespaces: ReadonlyMap<string, NamespaceSnapshot>;
  /** Some objects are not at hand, so a reference to a missing one is unknown and not wrong. */
  readonly partial: boolean;
}

/** Every namespace, by name. It stays the same object until one comes, goes or gets other labels. */
export type NamespaceList = readonly Pick<NamespaceSnapshot, 'name' | 'labels'>[];

export function flowsAndOutputsOf({
  flows,
  outputs,
  clusterFlows,
  clusterOutputs,
}: NamespaceSnapshot): FlowOrOutput[] {
  return [...flows, ...outputs, ...clusterFlows, ...clusterOutputs];
}
