import type { Problem } from '../../base/problems/problem.js';
import { sharingInTurn } from '../../base/sharing.js';
import { shortHash } from '../../base/short-hash.js';
import type { ShardWrite } from '../../core/shards/placement.js';
import { emptyShard, emptyStore, type ShardStore, storeOf } from '../../core/shards/store.js';
import { type Shard, shardKey } from '../../formats/pipeline.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import { shardName } from '../../workloads/aggregator/names.js';
import type { SecretHome } from '../common/owned-secret.js';
import { StoredDocument } from '../common/stored-document.js';

interface ShardState {
  readonly document: StoredDocument<Shard>;
  shard: Shard;
  /** The Secret is missing or unreadable, and `shard` is what it had before. */
  lost: boolean;
}

/** A Logging's shards, as they are on the API server. */
export class ShardSecrets {
  store: ShardStore = emptyStore;
  readonly #states: readonly ShardState[];

  constructor(home: SecretHome) {
    this.#states = emptyStore.shards.map((shard, index) => ({
      document: new StoredDocument<Shard>(home, shardName(home.logging, index), shardKey, ['fragments']),
      shard,
      lost: true,
    }));
  }

  /** Changes with every write to a shard. */
  get revision(): string {
    return shortHash(this.#states.map(({ document }) => document.secret.version));
  }

  /** The shards of another version, which are left alone. */
  get closed(): ReadonlySet<number> {
    return new Set([...this.#states.keys()].filter((index) => this.#states[index]?.document.isOtherVersion));
  }

  get problems(): Problem[] {
    return this.#states.flatMap(({ document }) => document.problems);
  }

  /** Whether anything was read. */
  async load(): Promise<boolean> {
    const before = this.store;
    await this.#each(this.#states, async (state) => {
      const read = await state.document.readIfChanged();
      if (!read) return;
      if (read.value) state.shard = { ...read.value, fragments: read.value.fragments.map(sharingInTurn()) };
      // What it had before would be planned as if it could be changed.
      else if (state.document.isOtherVersion) state.shard = emptyShard;
      state.lost = !read.value;
    });
    return this.store !== before;
  }

  /** Makes the planned writes in their order, and then puts back every shard that is missing. */
  async write(aggregator: Aggregator, writes: readonly ShardWrite[]): Promise<void> {
    const put = async (state: ShardState, shard: Shard): Promise<void> => {
      await state.document.write(aggregator, shard);
      Object.assign(state, { shard, lost: false });
    };
    await this.#each([writes], async (ordered) => {
      for (const { index, shard } of ordered) {
        const state = this.#states[index];
        if (state) await put(state, shard);
      }
    });
    await this.#each(
      this.#states.filter(({ lost, document }) => lost || !document.secret.owned),
      (state) => put(state, state.shard),
    );
  }

  /** Lets deleted shards stay deleted. */
  forget(): void {
    for (const state of this.#states) state.shard = emptyShard;
    this.store = emptyStore;
  }

  /** Waits for all, also after a failure, so that `store` misses nothing that was read or written. */
  async #each<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
    const results = await Promise.allSettled(items.map(work));
    const shards = this.#states.map(({ shard }) => shard);
    if (shards.some((shard, index) => shard !== this.store.shards[index]))
      this.store = storeOf(shards, this.store);
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }
}
