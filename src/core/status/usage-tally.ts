import { Lists } from '../../base/changes.js';
import { sortedBy } from '../../base/order.js';
import type { Usage } from './assess-output.js';

function keyOf({ output, progress, failure, delivering }: Usage): string {
  return JSON.stringify([output.source.uid, progress, failure, delivering]);
}

/** How ClusterOutputs fare in all groups. Thousands of Flows mostly say the same, which is kept once. */
export class UsageTally {
  readonly #byGroup = new Lists<{ readonly key: string }>();
  readonly #tally = new Map<string, { readonly key: string; usage: Usage; count: number }>();

  get distinct(): Usage[] {
    return sortedBy(this.#tally.values(), ({ key }) => key).map(({ usage }) => usage);
  }

  set(group: string, usages: readonly Usage[]): void {
    for (const { key } of this.#byGroup.get(group)) {
      const entry = this.#tally.get(key);
      if (entry && --entry.count === 0) this.#tally.delete(key);
    }
    const entries = usages.map((usage) => {
      const key = keyOf(usage);
      const entry = this.#tally.get(key) ?? { key, usage, count: 0 };
      this.#tally.set(key, Object.assign(entry, { usage, count: entry.count + 1 }));
      return entry;
    });
    this.#byGroup.set(group, entries);
  }
}
