/** Which of kube-logging's objects have no use after a takeover. */
import type { LiveObject } from '../../api/objects/live-object.js';
import { nameLabel } from '../../workloads/common/names.js';
import { type Adopter, isInherited } from './kube-logging.js';

const instanceLabel = 'app.kubernetes.io/instance';

interface InheritedObjects<T> {
  readonly adopter: Adopter;
  /** All that is labelled for the Logging, each with its kind. */
  readonly objects: readonly T[];
  /** The one that Bulkhead's pods run as. */
  readonly serviceAccount: string | undefined;
}

interface Leftovers<T> {
  readonly useless: readonly T[];
  /** Something else of kube-logging's is still in use. */
  readonly more: boolean;
}

function labelOf({ metadata }: LiveObject, key: string): string | undefined {
  return metadata.labels?.[key];
}

/** For when the aggregator's objects have been applied: what is still kube-logging's then is not wanted. */
export function leftoversOf<T extends LiveObject>({
  adopter,
  objects,
  serviceAccount,
}: InheritedObjects<T>): Leftovers<T> {
  const daemonSets = objects.filter(({ kind }) => kind === 'DaemonSet');
  const agents = (inherited: boolean): Set<string | undefined> =>
    new Set(
      daemonSets
        .filter((set) => isInherited(set, adopter) === inherited)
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
    useless: objects.filter((object) => isInherited(object, adopter) && isUseless(object)),
    more: waiting.size > 0,
  };
}
