import { expect, test } from 'vitest';
import { aggregatorWith, asSent, sentObject } from '../../../test/support/aggregators.js';
import { formatPath } from '../../base/problems/problem.js';
import { type Claim, growthFindings, sizedClaims, withStoredSizes } from './claim-sizes.js';

const volume = (storage: string) => ({ pvc: { spec: { resources: { requests: { storage } } } } });
const sized = (storage: string, extra = '1Gi') =>
  aggregatorWith({
    bufferStorageVolume: volume(storage),
    extraVolumes: [{ path: '/geo' }, { volumeName: 'out', path: '/out', volume: volume(extra) }],
  });
const live = sentObject(sized('20Gi'), 'StatefulSet');

function claim(storage: string, more: { sizedTo?: string; name?: string; status?: object } = {}): Claim {
  const { sizedTo, name = 'main-fluentd-buffer-main-fluentd-0', status } = more;
  return {
    metadata: { name, annotations: sizedTo ? { 'logging.banzaicloud.io/sized-to': sizedTo } : {} },
    spec: volume(storage).pvc.spec,
    status: { phase: 'Bound', capacity: { storage }, ...status },
  };
}

test('the StatefulSet stays as it is, whatever the sizes are', () => {
  expect(asSent(withStoredSizes(sentObject(sized('30Gi', '2Gi'), 'StatefulSet'), live))).toEqual(live);
  const same = sentObject(sized('20480Mi'), 'StatefulSet');
  expect(withStoredSizes(same, live)).toBe(same);
});

test.each([
  ['a smaller claim', '30Gi', claim('20Gi'), true],
  ['one that has been grown', '30Gi', claim('30Gi', { sizedTo: '30Gi' }), false],
  [
    'one whose volume is large enough',
    '30Gi',
    claim('20Gi', { status: { capacity: { storage: '1Ti' } } }),
    false,
  ],
  ['one that is not bound yet', '30Gi', claim('20Gi', { status: { phase: 'Pending' } }), false],
  ["a removed replica's", '30Gi', claim('20Gi', { name: 'main-fluentd-buffer-main-fluentd-1' }), false],
  ['one that was enlarged by hand', '20Gi', claim('50Gi'), false],
  ['one that is to shrink', '10Gi', claim('20Gi'), true],
  ['one that is to shrink back', '20Gi', claim('30Gi', { sizedTo: '30Gi' }), true],
])('%s is asked to have %s: %#', (_, size, found, asked) => {
  const requests = sizedClaims(sized(size), live, [found]).flatMap(({ patch }) => patch?.['spec'] ?? []);
  expect(requests).toEqual(asked ? [volume(size).pvc.spec] : []);
});

test("an extra volume's claim grows too, under its own field", () => {
  const [found] = sizedClaims(sized('20Gi', '2Gi'), live, [
    claim('1Gi', { name: 'main-out-main-fluentd-0' }),
  ]);
  expect([formatPath(found!.path), found!.patch?.['spec']]).toEqual([
    'extraVolumes[1].volume.pvc.spec.resources.requests.storage',
    volume('2Gi').pvc.spec,
  ]);
});

test.each([
  ['FileSystemResizePending', 'warnings', 'is growing to 30Gi. If that lasts, its driver needs a restart'],
  ['ControllerResizeError', 'problems', 'cannot grow it to 30Gi: the pool is full'],
])('the condition %s shows among the %s', (type, list, text) => {
  const conditions = [{ type, status: 'True', message: 'the pool is full' }];
  const growing = claim('30Gi', { sizedTo: '30Gi', status: { capacity: { storage: '20Gi' }, conditions } });
  expect(sizedClaims(sized('30Gi'), live, [growing]).map(growthFindings)).toMatchObject([
    { [list]: [{ message: expect.stringContaining(text) }] },
  ]);
});
