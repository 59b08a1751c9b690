import { expect, test } from 'vitest';
import { aggregatorWith, asSent } from '../../../test/support/aggregators.js';
import type { FluentdSpec } from '../../api/resources.js';
import { statefulSet } from '../../workloads/aggregator/stateful-set.js';
import { overruled, withStoredFields } from './stored-fields.js';

type Stored = ReturnType<typeof asSent>;

const logging = aggregatorWith().logging.uid;
const wanted = (fluentd: FluentdSpec = {}): Stored => asSent(statefulSet(aggregatorWith(fluentd)));
const onHost = { bufferStorageVolume: { hostPath: { path: '/var/buffers' } } };
const larger = { bufferStorageVolume: { pvc: { spec: { resources: { requests: { storage: '50Gi' } } } } } };

function references(): Stored {
  const set = wanted();
  const [claim] = set.spec.volumeClaimTemplates;
  Object.assign(claim.metadata.ownerReferences[0], {
    kind: 'FluentdConfig',
    uid: 'config',
    blockOwnerDeletion: true,
  });
  return set;
}

function takenOver(fluentd: FluentdSpec = {}): Stored {
  return withStoredFields(wanted(fluentd), {
    live: references(),
    inherited: true,
    owners: [logging, 'config'],
  });
}

function claimsAfter(live: Stored, fluentd: FluentdSpec, owners = [logging, 'config']): Stored {
  return asSent(withStoredFields(wanted(fluentd), { live, inherited: false, owners })).spec
    .volumeClaimTemplates;
}

const stored = references().spec.volumeClaimTemplates;

test('the stored claim template is kept at the takeover, and through later edits', () => {
  expect(takenOver().spec.volumeClaimTemplates).toEqual(stored);
  expect(claimsAfter(takenOver(), { logLevel: 'debug' })).toEqual(stored);
  expect(overruled(wanted(), references())).toEqual([]);
});

test('a hostPath that kube-logging ignored stays ignored, with a warning, and can be removed', () => {
  expect(claimsAfter(takenOver(onHost), onHost)).toEqual(stored);
  expect(overruled(wanted(onHost), references())).toEqual([expect.stringContaining('stays in use')]);
  expect(claimsAfter(takenOver(onHost), {})).toEqual(stored);
});

test('a later change to the claim is not swallowed', () => {
  expect(claimsAfter(takenOver(), larger)[0].spec.resources.requests.storage).toBe('50Gi');
});

test('a template whose owner has gone is not kept, since its claims would be deleted as they are made', () => {
  expect(claimsAfter(takenOver(), {}, [logging])).toEqual(wanted().spec.volumeClaimTemplates);
});

test('a StatefulSet that was never taken over is left as it is wanted', () => {
  const object = wanted(larger);
  expect(withStoredFields(object, { live: wanted(), inherited: false, owners: [logging] })).toBe(object);
});
