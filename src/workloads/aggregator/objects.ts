import type { KubeObject } from '../../api/objects/kube-object.js';
import type { FluentdSpec } from '../../api/resources.js';
import { sccObjects } from '../common/access.js';
import { qualifiedName } from '../common/names.js';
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
  const metadata = ownedMetadata(aggregator, qualifiedName(logging, 'scc-anyuid'));
  return sccObjects('anyuid', metadata, accountName(aggregator));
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
