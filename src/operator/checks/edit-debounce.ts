import type { PieceToCheck } from '../../core/plan/judge.js';

const debounceMs = 2000;

/**
 * A tenant that edits in a loop would keep pods busy with verdicts that come too late to be of use. So once a
 * namespace has replaced a piece that had no verdict yet, its new pieces wait to see whether they last.
 */
export class EditDebounce {
  readonly #wanted = new Map<string, { readonly namespace: string; readonly notBefore: number }>();
  /** By namespace, until when. */
  readonly #restless = new Map<string, number>();

  note(pieces: ReadonlyMap<string, PieceToCheck>, hasVerdict: (hash: string) => boolean, now: number): void {
    for (const [namespace, until] of this.#restless) if (until <= now) this.#restless.delete(namespace);
    for (const [hash, { namespace }] of this.#wanted) {
      if (pieces.has(hash)) continue;
      this.#wanted.delete(hash);
      if (!hasVerdict(hash)) this.#restless.set(namespace, now + debounceMs);
    }
    for (const [hash, { namespace }] of pieces) {
      if (this.#wanted.has(hash)) continue;
      this.#wanted.set(hash, {
        namespace,
        notBefore: this.#restless.has(namespace) ? now + debounceMs : now,
      });
    }
  }

  delays(hash: string, now: number): boolean {
    return (this.#wanted.get(hash)?.notBefore ?? now) > now;
  }
}
