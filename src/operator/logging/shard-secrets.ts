import { shortHash } from '../../base/short-hash.js';
import type { ShardWrite } from '../../core/shards/placement.js';
import { emptyShard, emptyStore, type ShardStore, storeOf } from '../../core/shards/store.js';
import { decode, encode } from '../../formats/codec.js';
import { type Shard, shardKey } from '../../formats/pipeline.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import { shardName } from '../../workloads/aggregator/names.js';
import { OwnedSecret, type SecretHome } from '../common/owned-secret.js';

interface ShardState {
  readonly secret: OwnedSecret;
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
      secret: new OwnedSecret(home, shardName(home.logging, index), shardKey),
      shard,
      lost: true,
    }));
  }

  /** Changes with every write to a shard. */
  get revision(): string {
    return shortHash(this.#states.map(({ secret }) => secret.version));
  }

  /** Whether anything was read. */
  async load(): Promise<boolean> {
    const before = this.store;
    await this.#each(this.#states, async (state) => {
      const data = await state.secret.readIfChanged();
      if (!data) return;
      const shard = decode<Shard>(data, ['fragments']);
      state.shard = shard ?? state.shard;
      state.lost = !shard;
    });
    return this.store !== before;
  }

  /** Makes the planned writes in their order, and then puts back every shard that is missing. */
  async write(aggregator: Aggregator, writes: readonly ShardWrite[]): Promise<void> {
    const put = async (state: ShardState, shard: Shard): Promise<void> => {
      await state.secret.write(aggregator, encode(shard));
      Object.assign(state, { shard, lost: false });
    };
    await this.#each([writes], async (ordered) => {
      for (const { index, shard } of ordered) {
        const state = this.#states[index];
        if (state) await put(state, shard);
      }
    });
    await this.#each(
      this.#states.filter(({ lost, secret }) => lost || !secret.owned),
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
