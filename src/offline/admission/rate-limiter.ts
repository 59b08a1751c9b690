const periodMs = 10_000;

/** Requests under way, and their work within a period. */
interface Allowance {
  readonly open: number;
  readonly workMs: number;
}

const reviewLimits: Readonly<Record<'namespace' | 'all', Allowance>> = {
  namespace: { open: 8, workMs: 2500 },
  all: { open: 32, workMs: 5000 },
};

class Account {
  open = 0;
  workMs = 0;

  hasRoom({ open, workMs }: Allowance): boolean {
    return this.open < open && this.workMs < workMs;
  }
}

/**
 * Reviews share the operator's one thread and its place in the API server's queues. So a namespace that
 * applies without pause can take only a part of them, and all namespaces together only a larger part.
 */
export class RateLimiter {
  readonly #all = new Account();
  readonly #namespaces = new Map<string, Account>();
  #periodStart = 0;

  constructor(readonly limits = reviewLimits) {}

  /** Returns what to call when the review has ended, or nothing if there is no room for one. */
  open(namespace: string, nowMs: number): ((workMs: number) => void) | undefined {
    const { limits } = this;
    this.#repay(nowMs);
    const own = this.#namespaces.get(namespace) ?? new Account();
    if (!own.hasRoom(limits.namespace) || !this.#all.hasRoom(limits.all)) return undefined;
    this.#namespaces.set(namespace, own);
    for (const account of [own, this.#all]) account.open += 1;
    return (workMs) => {
      // A namespace's overdraft is its own, or its reviews under way could use up everyone's room.
      this.#all.workMs += Math.min(workMs, Math.max(0, limits.namespace.workMs - own.workMs));
      own.workMs += workMs;
      for (const account of [own, this.#all]) account.open -= 1;
    };
  }

  /** An overdraft is carried forward, or one long review in each period would never be slowed. */
  #repay(nowMs: number): void {
    const { limits } = this;
    const periods = Math.floor((nowMs - this.#periodStart) / periodMs);
    if (periods === 0) return;
    this.#periodStart += periods * periodMs;
    this.#all.workMs = Math.max(0, this.#all.workMs - periods * limits.all.workMs);
    for (const [name, account] of this.#namespaces) {
      account.workMs = Math.max(0, account.workMs - periods * limits.namespace.workMs);
      if (account.open === 0 && account.workMs === 0) this.#namespaces.delete(name);
    }
  }
}
