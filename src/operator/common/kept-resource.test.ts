import { expect, test } from 'vitest';
import type { Output } from '../../api/resources.js';
import { CacheQuota } from './cache-quota.js';
import { keepResource } from './kept-resource.js';

const quota = new CacheQuota(Infinity, () => false);

function output(namespace: string, active: boolean): Output & { spec: { http: { buffer: object } } } {
  const metadata = { namespace, name: 'sink', uid: namespace, generation: 1 };
  const spec = { http: { endpoint: `http://${namespace}`, buffer: { flush_interval: '1s' } } };
  return { kind: 'Output', metadata, spec, status: { active } };
}

test('what a resource has in common with the one before it is kept once, also after its status has changed', () => {
  const first = keepResource(output('a', true), undefined, undefined, quota);
  const second = keepResource(output('b', false), undefined, first, quota);
  expect(second).toEqual(output('b', false));
  expect(second.spec.http.buffer).toBe(first.spec.http.buffer);

  const changed = keepResource(output('b', true), second, first, quota);
  expect(changed).toEqual(output('b', true));
  expect(changed.spec).toBe(second.spec);
  expect(changed.status).toBe(first.status);
});
