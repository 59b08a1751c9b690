import { shortDigest } from '../../base/short-hash.js';
import type { ShardWrite } from '../../core/shards/placement.js';
import { emptyShard, emptyStore, type Store, storeOf } from '../../core/shards/store.js';
import { decode, encode } from '../../formats/codec.js';
import { type Shard, shardKey } from '../../formats/pipeline.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import { shardName } from '../../workloads/aggregator/names.js';
import { OwnedSecret, type SecretHome } from '../common/owned-secret.js';

interface Held {
  readonly secret: OwnedSecret;
  shard: Shard;
  /** The Secret is missing or unreadable, and `shard` is what it had before. */
  lost: boolean;
}

/** A Logging's shards, as they are on the API server. */
export class ShardSecrets {
  store: Store = emptyStore;
  readonly #held: readonly Held[];

  constructor(home: SecretHome) {
    this.#held = emptyStore.shards.map((shard, index) => ({
      secret: new OwnedSecret(home, shardName(home.logging, index), shardKey),
      shard,
      lost: true,
    }));
  }

  /** Changes with every write to a shard. */
  get revision(): string {
    return shortDigest(this.#held.map(({ secret }) => secret.version));
  }

  /** Whether anything was read. */
  async load(): Promise<boolean> {
    const before = this.store;
    await this.#each(this.#held, async (held) => {
      const data = await held.secret.readIfChanged();
      if (!data) return;
      const shard = decode<Shard>(data, ['fragments']);
      held.shard = shard ?? held.shard;
      held.lost = !shard;
    });
    return this.store !== before;
  }

  /** Makes the planned writes in their order, and then puts back every shard that is missing. */
  async write(aggregator: Aggregator, writes: readonly ShardWrite[]): Promise<void> {
    const put = async (held: Held, shard: Shard): Promise<void> => {
      await held.secret.write(aggregator, encode(shard));
      Object.assign(held, { shard, lost: false });
    };
    await this.#each([writes], async (ordered) => {
      for (const { index, shard } of ordered) {
        const held = this.#held[index];
        if (held) await put(held, shard);
      }
    });
    await this.#each(
      this.#held.filter(({ lost, secret }) => lost || !secret.owned),
      (held) => put(held, held.shard),
    );
  }

  /** Lets deleted shards stay deleted. */
  forget(): void {
    for (const held of this.#held) held.shard = emptyShard;
    this.store = emptyStore;
  }

  /** Waits for all, also after a failure, so that `store` misses nothing that was read or written. */
  async #each<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
    const results = await Promise.allSettled(items.map(work));
    const shards = this.#held.map(({ shard }) => shard);
    if (shards.some((shard, index) => shard !== this.store.shards[index]))
      this.store = storeOf(shards, this.store);
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }
}
