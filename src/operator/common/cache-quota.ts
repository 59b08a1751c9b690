import type { Watched } from '../../kube/informer.js';

/** How many bytes each namespace has in a cache. The first to come are served. */
export class CacheQuota {
  readonly #limit: number;
  readonly #isExempt: (namespace: string) => boolean;
  readonly #used = new Map<string, number>();
  /** By uid. */
  readonly #sizes = new Map<string | undefined, number>();

  constructor(limit: number, isExempt: (namespace: string) => boolean) {
    this.#limit = limit;
    this.#isExempt = isExempt;
  }

  /** Returns whether the object fits, in the place of any earlier version. */
  admit(object: Watched, measure: () => number): boolean {
    const { namespace = '', uid } = object.metadata;
    this.release(object);
    if (this.#isExempt(namespace)) return true;
    const bytes = measure();
    const used = (this.#used.get(namespace) ?? 0) + bytes;
    if (used > this.#limit) return false;
    this.#used.set(namespace, used);
    this.#sizes.set(uid, bytes);
    return true;
  }

  release({ metadata: { namespace = '', uid } }: Watched): void {
    const used = (this.#used.get(namespace) ?? 0) - (this.#sizes.get(uid) ?? 0);
    this.#sizes.delete(uid);
    if (used > 0) this.#used.set(namespace, used);
    else this.#used.delete(namespace);
  }
}
