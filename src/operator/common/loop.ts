import type { Logger } from 'pino';
import { backOffMs } from '../../kube/back-off.js';

interface LoopOptions {
  readonly name: string;
  readonly log: Logger;
  /** A pass starts when no wake-up has come for this long, and at the latest after five times as long. */
  readonly quietMs: number;
  readonly pass: () => Promise<void>;
}

/** Every request has a deadline, so a pass that takes this long will not end. */
const stuckAfterMs = 5 * 60_000;

/** Runs one pass at a time. Wake-ups merge, and a pass that throws is tried again with back-off. */
export class Loop {
  readonly #options: LoopOptions;
  #busySince: number | undefined;
  #firstWake: number | undefined;
  #debounce: NodeJS.Timeout | undefined;
  #alarm: { readonly at: number; readonly timer: NodeJS.Timeout } | undefined;
  #restUntil = 0;
  #failures = 0;
  #stopped = false;

  constructor(options: LoopOptions) {
    this.#options = options;
  }

  get stuck(): boolean {
    return this.#busySince !== undefined && Date.now() - this.#busySince > stuckAfterMs;
  }

  wake(): void {
    const { quietMs } = this.#options;
    this.#firstWake ??= Date.now();
    if (this.#stopped || this.#busySince !== undefined) return;
    clearTimeout(this.#debounce);
    const ceiling = this.#firstWake + 5 * quietMs - Date.now();
    const delay = Math.max(0, Math.min(quietMs, ceiling), this.#restUntil - Date.now());
    this.#debounce = setTimeout(() => void this.#run(), delay);
  }

  /** For a pass to call that has more to do: the next one waits for no quiet. */
  wakeAtOnce(): void {
    this.#firstWake = 0;
  }

  /** For a pass to call: the next one starts no sooner than this. */
  restFor(ms: number): void {
    this.#restUntil = Date.now() + ms;
  }

  /** Only the earliest alarm is kept: the pass that it starts sets the next. */
  wakeIn(ms: number): void {
    const at = Date.now() + ms;
    if (this.#stopped || (this.#alarm && this.#alarm.at <= at)) return;
    clearTimeout(this.#alarm?.timer);
    const ring = (): void => {
      this.#alarm = undefined;
      this.wake();
    };
    this.#alarm = { at, timer: setTimeout(ring, ms) };
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#debounce);
    clearTimeout(this.#alarm?.timer);
  }

  async #run(): Promise<void> {
    const { name, log, pass } = this.#options;
    this.#firstWake = undefined;
    this.#busySince = Date.now();
    try {
      await pass();
      this.#failures = 0;
    } catch (error) {
      log.error({ loop: name, err: error }, 'pass failed, trying again');
      this.wakeIn(backOffMs(++this.#failures, 15_000));
    }
    this.#busySince = undefined;
    if (this.#firstWake !== undefined) this.wake();
  }
}
