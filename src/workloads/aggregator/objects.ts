import type { KubeObject } from '../../api/objects/kube-object.js';
import type { FluentdSpec } from '../../api/resources.js';
import { sccObjects } from '../common/access.js';
import { qualifiedName } from '../common/names.js';
import { podSpecOf, sccFor } from '../common/scc.js';
import type { Aggregator } from './aggregator.js';
import { mainConfigSecret } from './main-config.js';
import { aggregatorName, ownedMetadata, selectorLabels } from './names.js';
import { accountName } from './pod.js';
import { runtimeConfigMap } from './runtime-config-map.js';
import { services } from './services.js';
import { statefulSet } from './stateful-set.js';

export function ownsServiceAccount({ security }: FluentdSpec): boolean {
  return !security?.serviceAccount && security?.roleBasedAccessControlCreate !== false;
}

function serviceAccount(aggregator: Aggregator): KubeObject {
  const { metadata, ...overrides } = aggregator.fluentd.serviceAccount ?? {};
  return {
    apiVersion: 'v1',
    kind: 'ServiceAccount',
    metadata: ownedMetadata(aggregator, aggregatorName(aggregator.logging), metadata),
    automountServiceAccountToken: false,
    ...overrides,
  };
}

function disruptionBudget(aggregator: Aggregator): KubeObject {
  return {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: ownedMetadata(aggregator, aggregatorName(aggregator.logging)),
    spec: { ...aggregator.fluentd.pdb, selector: { matchLabels: selectorLabels(aggregator) } },
  };
}

function sccAccess(aggregator: Aggregator): KubeObject[] {
  const { logging, fluentd } = aggregator;
  if (!fluentd.security?.createOpenShiftSCC || fluentd.security.roleBasedAccessControlCreate === false)
    return [];
  // A check pod and a drain need no more than a replica does. `anyuid` is kube-logging's, for pods that it made.
  const pod = podSpecOf(statefulSet(aggregator));
  const needed = pod ? [sccFor(pod)] : [];
  return (['anyuid', ...needed] as const).flatMap((scc) => {
    const name = qualifiedName(logging, scc === 'anyuid' ? 'scc-anyuid' : `fluentd-scc-${scc}`);
    return sccObjects(scc, ownedMetadata(aggregator, name), accountName(aggregator));
  });
}

/** What must exist before a check pod is made. `aggregatorObjects` starts with the same objects. */
export function checkPrerequisites(aggregator: Aggregator): KubeObject[] {
  const accounts = ownsServiceAccount(aggregator.fluentd) ? [serviceAccount(aggregator)] : [];
  return [...accounts, ...sccAccess(aggregator), runtimeConfigMap(aggregator)];
}

/** In the order in which to apply them. The Secrets that hold state, and the monitors, are not among them. */
export function aggregatorObjects(aggregator: Aggregator): KubeObject[] {
  return [
    ...checkPrerequisites(aggregator),
    mainConfigSecret(aggregator),
    ...services(aggregator),
    ...(aggregator.fluentd.pdb ? [disruptionBudget(aggregator)] : []),
    statefulSet(aggregator),
  ];
}
