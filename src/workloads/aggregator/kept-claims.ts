/**
 * A Fluentd's claims outlive their Logging. Their template names an owner, as kube-logging's does, and can never
 * change. So the owner is taken off each claim once it exists.
 */
import type { Json } from '../../api/objects/kube-object.js';
import type { LiveObject } from '../../api/objects/live-object.js';
import { apiGroup } from '../../api/resources.js';
import { loggingLabel } from '../common/names.js';

/** The name of the Logging. It tells a claim that came from the template from one that somebody made. */
const keptAnnotation = `${apiGroup}/kept-for`;

export function isKept({ metadata }: LiveObject, logging: string): boolean {
  return metadata.annotations?.[keptAnnotation] === logging;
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
  if (others.length === owners.length) return undefined;
  const ownerReferences = others.length > 0 ? others : null;
  return { metadata: { uid, ownerReferences, annotations: { [keptAnnotation]: logging } } };
}
