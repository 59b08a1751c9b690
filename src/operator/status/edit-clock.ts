import type { Assessment } from '../../core/status/assessment.js';

export type OnLive = (kind: string, seconds: number) => void;

/** An edit of a resource that this operator does not serve is never assessed. */
const forgetAfterMs = 3_600_000;

/** Times edits, from the watch event to the word that every Fluentd pod runs them. */
export class EditClock {
  /** By uid, the oldest first. */
  readonly #began = new Map<string, number>();

  constructor(
    readonly onLive: OnLive,
    readonly now: () => number = () => performance.now(),
  ) {}

  start(uid: string): void {
    const now = this.now();
    this.#began.delete(uid);
    this.#began.set(uid, now);
    for (const [old, began] of this.#began) {
      if (now - began < forgetAfterMs) break;
      this.#began.delete(old);
    }
  }

  forget(uid: string): void {
    this.#began.delete(uid);
  }

  isTiming(uid: string): boolean {
    return this.#began.has(uid);
  }

  /** Takes an assessment of the latest spec. An edit that has to wait for a person is not timed. */
  note({ source: { kind, uid }, conditions }: Assessment): void {
    const began = this.#began.get(uid);
    const reason = conditions.find(({ type }) => type === 'Ready')?.reason;
    if (began === undefined || reason === 'Checking' || reason === 'Deploying') return;
    this.#began.delete(uid);
    if (reason === 'Live') this.onLive(kind, (this.now() - began) / 1000);
  }
}
