/** Which of the reference's objects have no use after a takeover. */
import type { LiveObject } from '../../api/objects/live-object.js';
import { nameLabel } from '../../workloads/common/names.js';
import { type Heir, isInherited } from './reference.js';

const instanceLabel = 'app.kubernetes.io/instance';

export interface Estate<T> {
  readonly heir: Heir;
  /** All that is labelled for the Logging, each with its kind. */
  readonly objects: readonly T[];
  /** The one that Bulkhead's pods run as. */
  readonly serviceAccount: string | undefined;
}

export interface Leftovers<T> {
  readonly useless: readonly T[];
  /** Something else of the reference's is still in use. */
  readonly more: boolean;
}

function labelOf({ metadata }: LiveObject, key: string): string | undefined {
  return metadata.labels?.[key];
}

/** For when the aggregator's objects have been applied: what is still the reference's then is not wanted. */
export function leftoversOf<T extends LiveObject>({
  heir,
  objects,
  serviceAccount,
}: Estate<T>): Leftovers<T> {
  const daemonSets = objects.filter(({ kind }) => kind === 'DaemonSet');
  const agents = (inherited: boolean): Set<string | undefined> =>
    new Set(
      daemonSets
        .filter((set) => isInherited(set, heir) === inherited)
        .map((set) => labelOf(set, instanceLabel)),
    );
  const [waiting, adopted] = [agents(true), agents(false)];
  const isUseless = (object: LiveObject): boolean => {
    const instance = labelOf(object, instanceLabel);
    if (labelOf(object, nameLabel) === 'fluentbit') return adopted.has(instance) && !waiting.has(instance);
    const isInUse = object.kind === 'ServiceAccount' && object.metadata.name === serviceAccount;
    return labelOf(object, nameLabel) === 'fluentd' && !isInUse;
  };
  return {
    useless: objects.filter((object) => isInherited(object, heir) && isUseless(object)),
    more: waiting.size > 0,
  };
}
