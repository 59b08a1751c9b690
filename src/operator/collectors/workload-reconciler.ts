import type { KubeObject } from '../../api/objects/kube-object.js';
import type { LiveObject } from '../../api/objects/live-object.js';
import type { FieldPath, Problem } from '../../base/problems/problem.js';
import { shortHash } from '../../base/short-hash.js';
import { type Adopter, isInherited } from '../../core/takeover/kube-logging.js';
import { backOffMs } from '../../kube/back-off.js';
import { ApiError } from '../../kube/client.js';
import { nameLabel } from '../../workloads/common/names.js';
import type { OwnerResource } from '../../workloads/common/owner.js';
import { ImmutableChange } from '../common/immutable-change.js';
import { Loop } from '../common/loop.js';
import { type ClusterAccess, OwnedObjects } from '../common/owned-objects.js';
import { failuresUntilShown, NotPermitted, writeFailed } from '../common/write-failure.js';
import { GrantedRights } from './granted-rights.js';

/** What one workload and the objects around it should be. */
export interface DesiredObjects {
  /** Absent when the spec has a problem. What was last applied is then kept in place. */
  readonly objects: readonly KubeObject[] | undefined;
  /** Their `app.kubernetes.io/name`. The owner's other objects are not this reconciler's to remove. */
  readonly app: string;
  readonly adopter: Adopter;
  /** Whether kube-logging's objects may be taken yet. Until then they are left as they are. */
  readonly adopting: boolean;
  readonly recreate: boolean;
  /** The spec, in the owner. */
  readonly path: FieldPath;
  /** The setting that can ask for an immutable change, and what to do about it. */
  readonly immutable: { readonly path: FieldPath; readonly remedy: string };
  /** Facts that no object shows. When one changes, the objects are looked at again. */
  readonly circumstances: readonly unknown[];
}

export type ApplyResult = 'applied' | 'inherited' | Problem;

class NotYetAdopted extends Error {}

function isRefusal(error: unknown): boolean {
  if (error instanceof ApiError) return error.status === 422;
  return error instanceof ImmutableChange || error instanceof NotPermitted;
}

function problemOf(error: unknown, { path, immutable }: DesiredObjects): Problem {
  if (error instanceof ImmutableChange)
    return { reason: 'ImmutableField', path: immutable.path, message: `${error.what} ${immutable.remedy}` };
  return writeFailed(error, path);
}

/** Keeps one owner's objects as desired, in a loop of its own, so that neither a check nor a neighbour holds it up. */
export class WorkloadReconciler {
  readonly loop: Loop;
  /** Of the current desired. Absent until there is one. */
  result: ApplyResult | undefined;
  readonly #cluster: ClusterAccess;
  readonly #objects: OwnedObjects;
  readonly #rights: GrantedRights;
  readonly #onResult: () => void;
  #desired: DesiredObjects | undefined;
  #hash = '';
  #lastGood: readonly KubeObject[] | undefined;
  #failures = 0;

  constructor(cluster: ClusterAccess, owner: OwnerResource, onResult: () => void) {
    this.#cluster = { ...cluster, log: cluster.log.child({ owner: `${owner.kind}/${owner.name}` }) };
    this.#objects = new OwnedObjects(this.#cluster, owner);
    this.#rights = new GrantedRights(cluster);
    this.#onResult = onResult;
    this.loop = new Loop({
      name: 'collectors',
      log: this.#cluster.log,
      quietMs: 20,
      pass: () => this.#pass(),
    });
  }

  want(desired: DesiredObjects): void {
    const hash = shortHash(desired);
    if (hash === this.#hash) return;
    this.#desired = desired;
    this.#hash = hash;
    this.#failures = 0;
    this.result = undefined;
    this.loop.wake();
  }

  async #pass(): Promise<void> {
    const desired = this.#desired;
    if (!desired) return;
    const result = await this.#fulfil(desired).catch((error: unknown) => this.#recover(error, desired));
    if (desired !== this.#desired || !result || shortHash(result) === shortHash(this.result ?? '')) return;
    if (typeof result === 'object') this.#cluster.log.warn({ error: result.message }, 'objects not applied');
    this.result = result;
    this.#onResult();
  }

  async #fulfil(desired: DesiredObjects): Promise<ApplyResult> {
    const wanted = desired.objects ?? this.#lastGood;
    if (!wanted) return 'applied';
    const objects = await this.#rights.writable(wanted);
    const { reviewInMs } = this.#rights;
    if (reviewInMs !== undefined) this.loop.wakeIn(reviewInMs);
    const adopts = (live: LiveObject): boolean => {
      const inherited = isInherited(live, desired.adopter);
      if (inherited && !desired.adopting) throw new NotYetAdopted();
      return inherited;
    };
    await this.#objects.applyAll(objects, { recreate: desired.recreate, adopts });
    this.#lastGood = objects;
    await this.#objects.prune(
      (kind, { metadata: { namespace = '', name, labels } }) =>
        labels?.[nameLabel] !== desired.app ||
        objects.some(
          (each) =>
            each.kind === kind && each.metadata.name === name && each.metadata.namespace === namespace,
        ),
    );
    this.#failures = 0;
    return 'applied';
  }

  async #recover(error: unknown, desired: DesiredObjects): Promise<ApplyResult | undefined> {
    if (error instanceof NotYetAdopted) return 'inherited';
    this.loop.wakeIn(backOffMs(++this.#failures, 15_000));
    if (!isRefusal(error)) return this.#failures < failuresUntilShown ? undefined : problemOf(error, desired);
    // Deleting the workload is how an immutable change is let through, so the old one must not come back.
    const restorable = (this.#lastGood ?? []).filter(
      ({ kind }) => !(error instanceof ImmutableChange && kind === error.kind),
    );
    // What goes wrong here is tried again too, and the refusal is the better thing to report.
    await this.#objects.applyAll(restorable).catch(() => undefined);
    return problemOf(error, desired);
  }
}
