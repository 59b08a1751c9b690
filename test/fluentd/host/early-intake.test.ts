import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { inboxesId } from '../../../src/formats/ids.js';
import { ForwardClient } from '../../support/forward-client.js';
import { LogSource } from '../../support/log-source.js';
import { type Aggregator, intact } from './aggregator.js';
import { flood, mebibyte } from './bounds.js';
import { aggregatorForTest } from './fixtures.js';

/** Starts it with the second of two cells stopped before that has any Flow. The result lets the cell go on. */
async function launchWithLateCell(host: Aggregator): Promise<() => void> {
  rmSync(join(host.dir, 'shards/01.json.gz'));
  host.launch();
  const cell = await host.until('the second cell', () => host.processes().get('cell 1'));
  process.kill(cell, 'SIGSTOP');
  host.writeShard(1, {});
  return () => void process.kill(cell, 'SIGCONT');
}

function clientOf(host: Aggregator, localAddress: string): ForwardClient {
  const client = new ForwardClient({ port: host.port, localAddress });
  onTestFinished(() => client.close());
  return client;
}

test('records are acknowledged while a cell loads, in the right inbox and from known senders only', async () => {
  const host = await aggregatorForTest({ workers: 2 });
  host.writeGate({
    version: 1,
    key: `bulkhead-key-${'5e'.repeat(16)}`,
    state: 'closed',
    trustedSenders: ['127.0.0.1'],
  });
  // Both names are the second cell's.
  const quiet = await host.tenant('small');
  await host.tenant('flood', {
    owner: { namespace: 'flood', uid: 'uid', budget: { bytes: 64 * mebibyte, files: 100 } },
  });
  const goOn = await launchWithLateCell(host);

  await quiet.send(3);
  await new LogSource(clientOf(host, '127.0.0.2'), { namespace: 'small' }).send();
  const inboxes = host.filesOnDisk().filter((path) => path.includes('/v2/'));
  expect(inboxes.map((path) => basename(path).split('.', 2))).toContainEqual(['small', 'uid-small']);
  expect([(await host.get('/ready')).status, (await host.get('/report')).status]).toEqual([503, 503]);

  const busy = new LogSource(clientOf(host, '127.0.0.1'), { namespace: 'flood' });
  const flooding = flood(busy, 10 * mebibyte, 2);
  await host.until('the refusal', () => host.log.includes("the inbox of 'flood' has to wait"));
  await quiet.send();

  goOn();
  await flooding;
  expect(await host.delivered(busy, 'flood')).toEqual(intact);
  expect(await host.delivered(quiet, 'small')).toEqual(intact);
  expect(host.records('small')).toHaveLength(4);
  await host.flowWhere(inboxesId, ({ unknown }) => unknown?.addresses.includes('127.0.0.2'));
  expect((await host.get('/ready')).status).toBe(200);
});

test('a volume that is nearly full takes nothing until the cells have said whose the data is', async () => {
  const host = await aggregatorForTest({ workers: 2, settings: 'volume_reserve 1' });
  const source = await host.tenant('small');
  const goOn = await launchWithLateCell(host);
  const sent = source.send();
  await host.until('the refusal', () => host.log.includes('the buffer volume is nearly full'));
  expect(source.acknowledged).toBe(0);

  goOn();
  await sent;
  expect(await host.delivered(source, 'small')).toEqual(intact);
});
