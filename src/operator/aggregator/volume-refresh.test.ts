import { expect, test } from 'vitest';
import { VolumeRefresh } from './volume-refresh.js';

function refresher() {
  const edited = [];
  const refresh = new VolumeRefresh({
    client: { mergePatch: async ({ name }) => void edited.push(name) },
    caches: { children: { Secret: { get: () => undefined } } },
    logging: { name: 'main' },
    namespace: 'logging',
  });
  return { edited, refresh };
}

const pod = (name, nodeName) => ({ metadata: { name }, spec: { nodeName } });

test('only pods that have a node are told of new shards', async () => {
  const { edited, refresh } = refresher();
  const again = await refresh.request([pod('pending'), pod('running', 'a')], 'one', true);
  expect(edited).toEqual(['running']);
  expect(again).toBeTypeOf('number');
});

test('a pod that waits for a node sets no timer, and is told once it has one', async () => {
  const { edited, refresh } = refresher();
  expect(await refresh.request([pod('first')], 'one', true)).toBeUndefined();
  expect(edited).toEqual([]);
  await refresh.request([pod('first', 'a')], 'one', true);
  expect(edited).toEqual(['first']);
});
