import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from './endpoints.js';

test('each probe follows its own state, and a scrape that fails ends only itself', async () => {
  const state = { stuck: false, ready: false, scrapes: 0, errors: [] as unknown[] };
  const server = await startServer(
    { host: '127.0.0.1', port: 0 },
    {
      isStuck: () => state.stuck,
      isReady: () => state.ready,
      metricsType: 'text/plain',
      metrics: async () =>
        state.scrapes++ > 0 ? Readable.from(['up 1\n']) : Promise.reject(new Error('no')),
      onError: (error) => state.errors.push(error),
    },
  );
  onTestFinished(() => server.close().closeAllConnections());
  const get = (path: string) => fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`);
  const statuses = () =>
    Promise.all(['/healthz', '/readyz?verbose', '/'].map(async (path) => (await get(path)).status));

  expect(await statuses()).toEqual([200, 503, 404]);
  Object.assign(state, { stuck: true, ready: true });
  expect(await statuses()).toEqual([503, 200, 404]);
  await expect(get('/metrics')).rejects.toThrow('fetch failed');
  expect(state.errors).toHaveLength(1);
  expect(await (await get('/metrics')).text()).toBe('up 1\n');
});
