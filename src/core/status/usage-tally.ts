import { ListsByKey } from '../../base/changes.js';
import { sortedBy } from '../../base/order.js';
import type { Usage } from './assess-output.js';

function keyOf({ output, progress, failure, delivered }: Usage): string {
  return JSON.stringify([output.source.uid, progress, failure, delivered]);
}

/** How ClusterOutputs fare in all tenants. Thousands of Flows mostly say the same, which is kept once. */
export class UsageTally {
  readonly #byTenant = new ListsByKey<{ readonly key: string }>();
  readonly #tally = new Map<string, { readonly key: string; usage: Usage; count: number }>();

  get distinct(): Usage[] {
    return sortedBy(this.#tally.values(), ({ key }) => key).map(({ usage }) => usage);
  }

  set(tenant: string, usages: readonly Usage[]): void {
    for (const { key } of this.#byTenant.get(tenant)) {
      const entry = this.#tally.get(key);
      if (entry && --entry.count === 0) this.#tally.delete(key);
    }
    const entries = usages.map((usage) => {
      const key = keyOf(usage);
      const entry = this.#tally.get(key) ?? { key, usage, count: 0 };
      this.#tally.set(key, Object.assign(entry, { usage, count: entry.count + 1 }));
      return entry;
    });
    this.#byTenant.set(tenant, entries);
  }
}
