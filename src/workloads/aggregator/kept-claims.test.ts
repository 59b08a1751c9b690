import { expect, test } from 'vitest';
import { aggregatorWith, asSent, scaledDown } from '../../../test/support/aggregators.js';
import { bindingOf, emptiedClaim, isKept, releaseOf } from './kept-claims.js';

const [made] = asSent(scaledDown(aggregatorWith()).claims);
const [owner] = made.metadata.ownerReferences;
const claim = (metadata: object) => ({ metadata: { ...made.metadata, uid: 'claim', ...metadata } });
const backup = { apiVersion: 'example.com/v1', kind: 'Logging', name: 'main', uid: 'backup' };

test.each([
  ['its Logging', owner],
  ['an earlier Logging of that name', { ...owner, uid: 'earlier' }],
  ['a FluentdConfig', { ...owner, kind: 'FluentdConfig', name: 'config', uid: 'config' }],
])('a claim that belongs to %s is freed and marked, once', (_, reference) => {
  const owned = claim({ ownerReferences: [reference] });
  const { metadata } = asSent(releaseOf(owned, 'main'));
  expect(metadata).toMatchObject({ uid: 'claim', ownerReferences: null });
  const freed = claim({ ...metadata, ownerReferences: undefined });
  expect([isKept(owned, 'main'), isKept(freed, 'main'), isKept(freed, 'other')]).toEqual([
    false,
    true,
    false,
  ]);
  expect(releaseOf(freed, 'main')).toBeUndefined();
});

test('other owners stay', () => {
  expect(releaseOf(claim({ ownerReferences: [backup, owner] }), 'main')).toHaveProperty(
    'metadata.ownerReferences',
    [backup],
  );
});

test.each([
  ['that somebody made', { ownerReferences: undefined }],
  ['of another Logging', { labels: { 'app.kubernetes.io/managed-by': 'other' } }],
  ['that is being deleted', { deletionTimestamp: '2026-01-01T00:00:00Z' }],
])('a claim %s is left alone', (_, metadata) => {
  expect(releaseOf(claim(metadata), 'main')).toBeUndefined();
});

test('a kept claim can be bound to its Logging again, once', () => {
  const kept = claim({
    ...asSent(releaseOf(claim({}), 'main')).metadata,
    labels: made.metadata.labels,
    ownerReferences: [backup],
  });
  const { metadata } = asSent(bindingOf(kept, owner));
  expect(metadata.ownerReferences).toEqual([backup, owner]);
  expect(bindingOf(claim({ ...metadata, annotations: {} }), owner)).toBeUndefined();
});

test.each([
  ['a deleted pod that left nothing', '2026-01-01T00:00:00Z', 'the buffer volume is empty', 'buffer-0'],
  ['a pod that will start again', undefined, 'the buffer volume is empty', undefined],
  ['a pod that was killed', '2026-01-01T00:00:00Z', undefined, undefined],
])('the claim that %s has emptied', (_, deletionTimestamp, message, name) => {
  const pod = asSent({
    metadata: { deletionTimestamp },
    spec: {
      containers: [{ name: 'fluentd', volumeMounts: [{ name: 'buffer', mountPath: '/buffers' }] }],
      volumes: ['extra', 'buffer'].map((each) => ({
        name: each,
        persistentVolumeClaim: { claimName: `${each}-0` },
      })),
    },
    status: { containerStatuses: [{ name: 'fluentd', state: { terminated: { message } } }] },
  });
  expect(emptiedClaim(pod)).toBe(name);
});
