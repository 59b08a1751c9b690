import { expect, test } from 'vitest';
import { aggregatorWith } from '../../../test/support/aggregators.js';
import { shardCount } from '../../formats/pipeline.js';
import { aggregatorName, ownedSecret, shardName } from './names.js';

test('a name has no dots, and is cut only past 50 characters', () => {
  expect(aggregatorName({ name: 'eu.prod' })).toBe('eu-prod-fluentd');
  expect(aggregatorName({ name: 'a'.repeat(42) })).toBe(`${'a'.repeat(42)}-fluentd`);
  expect(aggregatorName({ name: 'a'.repeat(43) })).toMatch(/^a{41}-[0-9a-f]{8}$/);
});

test('shards keep distinct names under a long Logging name', () => {
  expect(shardName({ name: 'main' }, 7)).toBe('main-fluentd-shard-07');
  const names = Array.from({ length: shardCount }, (_, index) => shardName({ name: 'a'.repeat(63) }, index));
  expect(new Set(names).size).toBe(shardCount);
});

test('a Secret is owned by its Logging, and a user cannot relabel it', () => {
  const aggregator = aggregatorWith({ labels: { 'logging.banzaicloud.io/operator': 'other' } });
  const { metadata, data } = ownedSecret(aggregator, 'store', { key: Buffer.from([0, 255]) });
  expect(data).toEqual({ key: 'AP8=' });
  expect(metadata.labels['logging.banzaicloud.io/operator']).toBe('bulkhead');
  expect(metadata.ownerReferences).toEqual([
    {
      apiVersion: 'logging.banzaicloud.io/v1beta1',
      kind: 'Logging',
      controller: true,
      ...aggregator.logging,
    },
  ]);
});
