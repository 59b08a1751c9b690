import { controllerOf, type LiveObject } from '../../api/objects/live-object.js';
import { kubeLoggingAnnotation } from '../../core/takeover/kube-logging.js';
import type { OwnerResource } from '../../workloads/common/owner.js';
import { isOurs } from './caches.js';

/** The hash of what was last applied. It also marks an object as ours when its label has been removed. */
export const hashAnnotation = 'logging.banzaicloud.io/applied';

class ForeignObject extends Error {}

export function titleOf(kind: string, { namespace, name }: { namespace?: string; name: string }): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

export function isMadeFor(live: LiveObject, owner: OwnerResource): boolean {
  const { annotations = {} } = live.metadata;
  const marked = isOurs(live) || (hashAnnotation in annotations && !(kubeLoggingAnnotation in annotations));
  return marked && controllerOf(live)?.uid === owner.uid;
}

/**
 * How an object under one of an owner's names stands to that owner. A `leftover` is the child of a deleted
 * owner of the same name, and an `orphan` one that was kept on purpose. Anyone else's is a `ForeignObject`.
 */
export function ownershipOf(
  kind: string,
  live: LiveObject,
  owner: OwnerResource,
): 'own' | 'orphan' | 'leftover' {
  const { kind: ownerKind, name, uid } = owner;
  const controller = controllerOf(live);
  if (isMadeFor(live, owner)) return 'own';
  if (isOurs(live) && !controller) return 'orphan';
  if (controller?.kind === ownerKind && controller.name === name && controller.uid !== uid) return 'leftover';
  throw new ForeignObject(
    `${titleOf(kind, live.metadata)} exists, and Bulkhead did not make it for this ${ownerKind}. It is left alone.`,
  );
}
