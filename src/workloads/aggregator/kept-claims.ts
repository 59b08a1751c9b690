/**
 * A Fluentd's claims outlive their Logging. Their template names an owner, as kube-logging's does, and can never
 * change. So the owner is taken off each claim once it exists.
 */
import type { Json, OwnerReference } from '../../api/objects/kube-object.js';
import type { LiveObject, Pod } from '../../api/objects/live-object.js';
import { apiGroup } from '../../api/resources.js';
import { folders } from '../common/folders.js';
import { loggingLabel } from '../common/names.js';
import { containerName } from './names.js';

/** The name of the Logging. It tells a claim that came from the template from one that somebody made. */
const keptAnnotation = `${apiGroup}/kept-for`;

/** On a claim whose Logging is gone. */
const leftLabel = `${apiGroup}/undelivered`;

/** On a Logging. With `delete`, its claims go with it, whatever is on them. */
export const claimsAnnotation = `${apiGroup}/buffer-claims`;

/** The termination message of a Fluentd that leaves no record on its volume. */
const emptyMessage = 'the buffer volume is empty';

export function keptFor({ metadata }: LiveObject): string | undefined {
  return metadata.annotations?.[keptAnnotation];
}

export function isKept(claim: LiveObject, logging: string): boolean {
  return keptFor(claim) === logging;
}

/** The name of the buffer claim that this pod has left empty for good, if it is such a pod. */
export function emptiedClaim({ metadata, spec, status }: LiveObject & Partial<Pod>): string | undefined {
  const ended = status?.containerStatuses?.find(({ name }) => name === containerName)?.state?.terminated;
  if (!metadata.deletionTimestamp || ended?.message !== emptyMessage) return undefined;
  const mounts = spec?.containers.find(({ name }) => name === containerName)?.volumeMounts;
  const mounted = mounts?.find(({ mountPath }) => mountPath === folders.buffers)?.name;
  return spec?.volumes?.find(({ name }) => name === mounted)?.persistentVolumeClaim?.claimName;
}

/** The merge patch that marks a claim whose Logging is gone, if it needs one. */
export function leftPatch({ metadata: { uid, labels } }: LiveObject): Json | undefined {
  return labels?.[leftLabel] ? undefined : { metadata: { uid, labels: { [leftLabel]: 'maybe' } } };
}

export function leftEvent(claim: LiveObject, now: Date): Json {
  const { namespace, name, uid, resourceVersion } = claim.metadata;
  return {
    metadata: { namespace, name: `${name.slice(0, 200)}.${resourceVersion}` },
    involvedObject: { apiVersion: 'v1', kind: 'PersistentVolumeClaim', namespace, name, uid },
    type: 'Warning',
    reason: 'Undrained',
    message: `Logging ${keptFor(claim)} is gone, and this claim may have undelivered records. A Logging of that name delivers them. Delete the claim to give them up.`,
    source: { component: 'bulkhead' },
    count: 1,
    firstTimestamp: now.toISOString(),
    lastTimestamp: now.toISOString(),
  };
}

/** The merge patch that makes a kept claim go with its Logging again, if it needs one. */
export function bindingOf(claim: LiveObject, owner: OwnerReference): Json | undefined {
  const { uid, ownerReferences: others = [] } = claim.metadata;
  if (!isKept(claim, owner.name)) return undefined;
  const cleared = { labels: { [leftLabel]: null }, annotations: { [keptAnnotation]: null } };
  return { metadata: { uid, ownerReferences: [...others, owner], ...cleared } };
}

/** The merge patch that frees a claim of this Logging, if it needs one. */
export function releaseOf({ metadata }: LiveObject, logging: string): Json | undefined {
  const { uid, labels, deletionTimestamp, ownerReferences: owners = [] } = metadata;
  if (labels?.[loggingLabel] !== logging || deletionTimestamp) return undefined;
  const others = owners.filter(
    ({ apiVersion, kind, name }) =>
      !apiVersion.startsWith(`${apiGroup}/`) ||
      !(kind === 'FluentdConfig' || (kind === 'Logging' && name === logging)),
  );
  if (others.length === owners.length && !labels[leftLabel]) return undefined;
  const ownerReferences = others.length > 0 ? others : null;
  return {
    metadata: {
      uid,
      ownerReferences,
      labels: { [leftLabel]: null },
      annotations: { [keptAnnotation]: logging },
    },
  };
}
