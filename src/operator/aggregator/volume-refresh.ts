import type { Pod } from '../../api/objects/live-object.js';
import { shortHash } from '../../base/short-hash.js';
import { tolerate } from '../../kube/client.js';
import { inputGateName } from '../../workloads/aggregator/input-gate.js';
import type { LoggingContext } from '../common/children.js';

const annotation = 'logging.banzaicloud.io/shards';
const firstRepeatMs = 1000;
const mostRepeats = 5;

/** A kubelet refreshes a Secret volume after a minute or more, or at once when its pod is edited. */
export class VolumeRefresh {
  readonly #context: LoggingContext;
  #revision = '';
  #repeats = 0;
  #due = 0;

  constructor(context: LoggingContext) {
    this.#context = context;
  }

  /**
   * The kubelet may see the edit before it sees the new Secret, so it is repeated while the workers lag.
   * Returns in how many milliseconds to ask again.
   */
  async request(all: readonly Pod[], shards: string, lagging: boolean): Promise<number | undefined> {
    const { client, caches, logging, namespace } = this.#context;
    // A pod that has no node has no kubelet to tell.
    const pods = all.filter(({ spec }) => spec.nodeName);
    if (pods.length === 0) return undefined;
    // Another controller writes the input's Secret, which is in the same volume.
    const input = caches.children.Secret.get(namespace, inputGateName(logging));
    const revision = shortHash([shards, input?.metadata.resourceVersion]);
    if (revision !== this.#revision)
      [this.#revision, this.#repeats, this.#due] = [revision, 0, Date.now() + firstRepeatMs];
    const repeat = lagging && this.#repeats < mostRepeats && Date.now() >= this.#due;
    if (repeat) this.#due = Date.now() + firstRepeatMs * 2 ** ++this.#repeats;
    const behind = pods.filter(
      ({ metadata }) => repeat || !metadata.annotations?.[annotation]?.startsWith(revision),
    );
    const edit = async ({ metadata: { name } }: Pod): Promise<void> => {
      const patch = { metadata: { annotations: { [annotation]: `${revision}.${this.#repeats}` } } };
      const pod = await client.mergePatch<Pod>({ kind: 'Pod', namespace, name }, patch).catch(tolerate(404));
      if (pod) caches.pods.noteWrite(pod);
    };
    await Promise.all(behind.map(edit));
    return lagging && this.#repeats < mostRepeats ? Math.max(0, this.#due - Date.now()) : undefined;
  }
}
