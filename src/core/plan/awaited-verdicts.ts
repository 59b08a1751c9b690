import { ListsByKey } from '../../base/changes.js';
import type { PieceToCheck } from './judge.js';
import type { PlanInput } from './plan.js';
import type { TenantPlan } from './plan-tenant.js';

/** Which tenants wait for which verdicts, so that a verdict costs a look at those alone. */
export class AwaitedVerdicts {
  /** By hash. */
  readonly #waiters = new Map<string, Set<string>>();
  readonly #hashes = new ListsByKey<string>();
  readonly #checks = new ListsByKey<PieceToCheck>();
  #outstanding: readonly PieceToCheck[] | undefined;
  #seen: { readonly arrivals: PlanInput['arrivals']; readonly count: number } | undefined;

  set(tenant: string, plan: TenantPlan | undefined): void {
    for (const hash of this.#hashes.get(tenant)) {
      const waiters = this.#waiters.get(hash);
      if (waiters?.delete(tenant) && waiters.size === 0) this.#waiters.delete(hash);
    }
    const { awaited = [], checks = [] } = plan ?? {};
    const hashes = awaited.map(({ hash }) => hash);
    for (const hash of hashes)
      this.#waiters.set(hash, (this.#waiters.get(hash) ?? new Set<string>()).add(tenant));
    if (checks.length + this.#checks.get(tenant).length > 0) this.#outstanding = undefined;
    this.#hashes.set(tenant, hashes);
    this.#checks.set(tenant, checks);
  }

  /** The tenants for which a verdict may have come since the last call. */
  answered(arrivals: PlanInput['arrivals']): string[] {
    const seen = this.#seen;
    this.#seen = { arrivals, count: arrivals?.length ?? 0 };
    const tenants =
      arrivals && arrivals === seen?.arrivals
        ? arrivals.slice(seen.count).flatMap((hash) => [...(this.#waiters.get(hash) ?? [])])
        : this.#hashes.keys;
    if (tenants.length > 0) this.#outstanding = undefined;
    return tenants;
  }

  /** It stays the same list while nothing changes. */
  checks(verdictFor: PlanInput['verdictFor']): readonly PieceToCheck[] {
    return (this.#outstanding ??= this.#checks.all.filter(({ piece }) => !verdictFor(piece.hash)));
  }
}
