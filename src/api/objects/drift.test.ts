import { expect, test } from 'vitest';
import { fulfils, reclaimedFields } from './drift.js';
import type { FieldSet, LiveObject } from './live-object.js';

test.each([
  [{ a: 1, added: 2 }, { a: 1, unset: undefined }, true],
  [{}, { empty: {}, none: [], off: false, zero: 0 }, true],
  [{ a: 2 }, { a: 1 }, false],
  [{}, { a: { b: 'gone' } }, false],
  [{ on: true }, { on: false }, false],
  [{ list: [1, 2] }, { list: [1] }, false],
])('whether %j fulfils %j is %s', (live, wanted, expected) => {
  expect(fulfils(live, wanted)).toBe(expected);
});

function editedBy(fieldsV1: FieldSet): LiveObject {
  const ours = { manager: 'bulkhead', operation: 'Apply', fieldsV1: { 'f:spec': { 'f:selector': {} } } };
  return {
    metadata: { name: 'set', managedFields: [ours, { manager: 'kubectl', operation: 'Update', fieldsV1 }] },
  };
}

const restarted = { 'f:template': { 'f:metadata': { 'f:annotations': { 'f:restartedAt': {} } } } };
const shared = {
  'f:metadata': { 'f:labels': { 'f:team': {} } },
  'f:spec': { 'f:replicas': {}, ...restarted },
};

test("labels, a restart and an autoscaler's count are left to others", () => {
  expect(reclaimedFields(editedBy(shared), 'apps/v1', false)).toBeUndefined();
});

test('anything else that they add becomes ours to remove', () => {
  const live = editedBy({ ...shared, 'f:spec': { ...shared['f:spec'], 'f:minReadySeconds': {} } });
  expect(reclaimedFields(live, 'apps/v1', false)?.map(({ fieldsV1 }) => fieldsV1)).toEqual([
    { 'f:spec': { 'f:selector': {}, 'f:minReadySeconds': {} } },
    shared,
  ]);
});

test("an adopted object's pod annotations become ours too", () => {
  expect(reclaimedFields(editedBy(shared), 'apps/v1', true)?.[0]?.fieldsV1).toEqual({
    'f:spec': { 'f:selector': {}, ...restarted },
  });
});
