import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { firstReleasePlugins } from './first-release.js';
import { aggregatorForTest } from './fixtures.js';
import { connected } from './load.js';
import { flow, http, shared, slowBuffer } from './pipelines.js';

test.for([1, 2])(
  'what the first release left with %i workers is delivered, and so are the records that arrive meanwhile',
  async (workers) => {
    const host = await aggregatorForTest({ workers });
    host.options = { workers, plugins: await firstReleasePlugins(host.dir) };

    host.sink.answer('/parked', 401);
    const rules = [{ exclude: false, namespaces: ['guest'] }];
    await host.deploy(
      flow('held', {}, { filters: null }),
      flow('unstarted', { sink: null }),
      flow('parked', { sink: http(host.url('parked')) }),
      flow('buffered', { sink: http(host.url('buffered'), slowBuffer) }),
      flow('memory', { sink: http(host.url('memory'), slowBuffer.replace('file', 'memory')) }),
      shared('clusterflow:logging:all', { sink: null }, { rules }),
    );
    await host.start();
    const names = ['held', 'unstarted', 'parked', 'buffered', 'memory', 'guest'];
    const sources = names.flatMap((name) =>
      [0, 1, 2].map(() => [name, connected(host, name).start(20)] as const),
    );
    await host.until('data of each kind', () =>
      [/\.hold$/, /parked\..*\.chunk$/, /buffered.*\.meta$/].every((kind) =>
        host.filesOnDisk().some((name) => kind.test(name)),
      ),
    );
    await host.until('every source', () => sources.every(([, source]) => source.acknowledged > 10));
    await host.stop();
    expect(readdirSync(join(host.buffers, 'bulkhead'))).not.toContain('v2');

    host.options = { workers };
    await host.start();
    host.sink.answer('/parked', 200);
    await host.deploy(
      ...names.slice(0, -1).map((name) => flow(name, { sink: http(host.url(name)) })),
      shared('clusterflow:logging:all', { sink: http(host.url('guest')) }, { rules }),
    );
    for (const [name, source] of sources) {
      await source.stop();
      await source.send();
      expect(await host.delivered(source, name)).toMatchObject({ lost: 0, foreign: 0 });
    }
    await host.until(
      'the volume to be empty',
      () => !host.filesOnDisk().some((name) => /\.(hold|meta)$/.test(name)),
    );
  },
);
