import type { KubeObject } from '../../api/objects/kube-object.js';
import type { LiveObject } from '../../api/objects/live-object.js';
import { messageOf } from '../../base/message-of.js';
import type { FieldPath, Problem } from '../../base/problems/problem.js';
import { shortDigest } from '../../base/short-hash.js';
import { type Heir, isInherited } from '../../core/takeover/reference.js';
import { backOffMs } from '../../kube/back-off.js';
import { ApiError } from '../../kube/client.js';
import { nameLabel } from '../../workloads/common/names.js';
import { Loop } from '../common/loop.js';
import { type Cluster, ImmutableChange, OwnedObjects } from '../common/owned-objects.js';
import type { Owner } from '../common/ownership.js';

/** What one workload and the objects around it should be. */
export interface Wish {
  /** Absent when the spec has a problem. What was last applied is then kept in place. */
  readonly objects: readonly KubeObject[] | undefined;
  /** Their `app.kubernetes.io/name`. The owner's other objects are not this keeper's to remove. */
  readonly app: string;
  readonly heir: Heir;
  /** Whether the reference's objects may be taken yet. Until then they are left as they are. */
  readonly adopting: boolean;
  readonly recreate: boolean;
  /** The spec, in the owner. */
  readonly path: FieldPath;
  /** The setting that can ask for an immutable change, and what to do about it. */
  readonly immutable: { readonly path: FieldPath; readonly remedy: string };
  /** Facts that no object shows. When one changes, the objects are looked at again. */
  readonly circumstances: readonly unknown[];
}

export type Result = 'applied' | 'inherited' | Problem;

class NotYetAdopted extends Error {}

/** A conflict, a dropped connection or an object that is still going is over by then, and is worth no status. */
const failuresUntilShown = 3;

function isRefusal(error: unknown): boolean {
  return error instanceof ImmutableChange || (error instanceof ApiError && error.status === 422);
}

function problemOf(error: unknown, { path, immutable }: Wish): Problem {
  if (error instanceof ImmutableChange)
    return { reason: 'ImmutableField', path: immutable.path, message: `${error.what} ${immutable.remedy}` };
  const cause = messageOf(error);
  return {
    reason: 'WriteFailed',
    path,
    message: `An object could not be written, and is tried again: ${cause}`,
  };
}

/** Keeps one owner's objects as wished, in a loop of its own, so that neither a check nor a neighbour holds it up. */
export class Keeper {
  readonly loop: Loop;
  /** Of the current wish. Absent until there is one. */
  result: Result | undefined;
  readonly #cluster: Cluster;
  readonly #objects: OwnedObjects;
  readonly #onResult: () => void;
  #wish: Wish | undefined;
  #digest = '';
  #lastGood: readonly KubeObject[] | undefined;
  #failures = 0;

  constructor(cluster: Cluster, owner: Owner, onResult: () => void) {
    this.#cluster = { ...cluster, log: cluster.log.child({ owner: `${owner.kind}/${owner.name}` }) };
    this.#objects = new OwnedObjects(this.#cluster, owner);
    this.#onResult = onResult;
    this.loop = new Loop({
      name: 'collectors',
      log: this.#cluster.log,
      quietMs: 20,
      pass: () => this.#pass(),
    });
  }

  want(wish: Wish): void {
    const digest = shortDigest(wish);
    if (digest === this.#digest) return;
    this.#wish = wish;
    this.#digest = digest;
    this.#failures = 0;
    this.result = undefined;
    this.loop.wake();
  }

  async #pass(): Promise<void> {
    const wish = this.#wish;
    if (!wish) return;
    const result = await this.#fulfil(wish).catch((error: unknown) => this.#recover(error, wish));
    if (wish !== this.#wish || !result || shortDigest(result) === shortDigest(this.result ?? '')) return;
    if (typeof result === 'object') this.#cluster.log.warn({ error: result.message }, 'objects not applied');
    this.result = result;
    this.#onResult();
  }

  async #fulfil(wish: Wish): Promise<Result> {
    const objects = wish.objects ?? this.#lastGood;
    if (!objects) return 'applied';
    const adopts = (live: LiveObject): boolean => {
      const inherited = isInherited(live, wish.heir);
      if (inherited && !wish.adopting) throw new NotYetAdopted();
      return inherited;
    };
    await this.#objects.applyAll(objects, { recreate: wish.recreate, adopts });
    this.#lastGood = objects;
    await this.#objects.prune(
      (kind, { metadata: { namespace = '', name, labels } }) =>
        labels?.[nameLabel] !== wish.app ||
        objects.some(
          (each) =>
            each.kind === kind && each.metadata.name === name && each.metadata.namespace === namespace,
        ),
    );
    this.#failures = 0;
    return 'applied';
  }

  async #recover(error: unknown, wish: Wish): Promise<Result | undefined> {
    if (error instanceof NotYetAdopted) return 'inherited';
    this.loop.wakeIn(backOffMs(++this.#failures, 15_000));
    if (!isRefusal(error)) return this.#failures < failuresUntilShown ? undefined : problemOf(error, wish);
    // Deleting the workload is how an immutable change is let through, so the old one must not come back.
    const restorable = (this.#lastGood ?? []).filter(
      ({ kind }) => !(error instanceof ImmutableChange && kind === error.kind),
    );
    // What goes wrong here is tried again too, and the refusal is the better thing to report.
    await this.#objects.applyAll(restorable).catch(() => undefined);
    return problemOf(error, wish);
  }
}
