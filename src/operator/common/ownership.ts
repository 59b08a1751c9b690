import { controllerOf, type LiveObject } from '../../api/objects/live-object.js';
import { referenceAnnotation } from '../../core/takeover/reference.js';
import { isOurs } from './caches.js';

/** The resource that objects are made for. A Logging when no kind is given. */
export interface Owner {
  readonly kind?: string;
  readonly name: string;
  readonly uid: string;
}

/** The digest of what was last applied. It also marks an object as ours when its label has been removed. */
export const digestAnnotation = 'logging.banzaicloud.io/applied';

export class ForeignObject extends Error {}

export function titleOf(kind: string, { namespace, name }: { namespace?: string; name: string }): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

export function isMadeFor(live: LiveObject, owner: Owner): boolean {
  const { annotations = {} } = live.metadata;
  const marked = isOurs(live) || (digestAnnotation in annotations && !(referenceAnnotation in annotations));
  return marked && controllerOf(live)?.uid === owner.uid;
}

/**
 * How an object under one of an owner's names stands to that owner. A `leftover` is the child of a deleted
 * owner of the same name, and an `orphan` one that was kept on purpose. Anyone else's is a `ForeignObject`.
 */
export function standingOf(kind: string, live: LiveObject, owner: Owner): 'own' | 'orphan' | 'leftover' {
  const { kind: ownerKind = 'Logging', name, uid } = owner;
  const controller = controllerOf(live);
  if (isMadeFor(live, owner)) return 'own';
  if (isOurs(live) && !controller) return 'orphan';
  if (controller?.kind === ownerKind && controller.name === name && controller.uid !== uid) return 'leftover';
  throw new ForeignObject(
    `${titleOf(kind, live.metadata)} exists, and Bulkhead did not make it for this ${ownerKind}. It is left alone.`,
  );
}
