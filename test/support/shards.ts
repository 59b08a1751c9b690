import type { ShardWrite } from '../../src/core/shards/placement.js';
import type { ShardStore } from '../../src/core/shards/store.js';
import type { Shard } from '../../src/formats/pipeline.js';

export function withWrites({ shards }: ShardStore, writes: readonly ShardWrite[]): Shard[] {
  return shards.map((shard, index) => writes.find((write) => write.index === index)?.shard ?? shard);
}
