import { once } from 'node:events';
import { utimesSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { encode } from '@msgpack/msgpack';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { inboxesId } from '../../../src/formats/ids.js';
import type { InputGate } from '../../../src/formats/input-gate.js';
import type { UnknownSenders } from '../../../src/formats/report.js';
import { runCommand } from '../../support/command.js';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { ForwardClient } from '../../support/forward-client.js';
import { freePort } from '../../support/free-port.js';
import { LogSource } from '../../support/log-source.js';
import { isLongRun } from '../../support/long.js';
import { inRepository } from '../../support/paths.js';
import { Aggregator, intact } from './aggregator.js';
import { flood, mebibyte } from './bounds.js';
import { filters, http, setField, shared } from './pipelines.js';

const key = `bulkhead-key-${'5e'.repeat(16)}`;
const otherKey = `bulkhead-key-${'07'.repeat(16)}`;
const closed: InputGate = { version: 1, key, state: 'closed', trustedSenders: [] };
const [metricsPort, httpPort] = [await freePort(), await freePort()];
const host = await Aggregator.create({
  settings: 'metrics true; dropping_for 2',
  config: [
    `<source>; @type prometheus; bind 127.0.0.1; port ${metricsPort}; </source>`,
    `<source>; @type http; bind 127.0.0.1; port ${httpPort}; </source>`,
  ].join('; '),
});
const poll = { interval: 100, timeout: 30_000 };
const withTag = { filters: filters(setField('tag', '${tag}')) };
const inNameOf = (namespace: string): object => ({ kubernetes: { namespace_name: namespace } });

beforeAll(async () => {
  host.writeGate(closed);
  const everything = { rules: [{ exclude: false }], ...withTag };
  await host.deploy(shared('all', { sink: http(host.url('all')) }, everything));
  await host.start();
});
afterAll(() => host.dispose());

function sender(localAddress: string, shown?: string): Pick<ForwardClient, 'send'> {
  const client = new ForwardClient({ port: host.port, localAddress });
  onTestFinished(() => client.close());
  return { send: (tag, records) => client.send(shown ? `${tag}.${shown}` : tag, records) };
}

/** Waits for the answer. */
async function sendBytes(localAddress: string, ...parts: readonly Uint8Array[]): Promise<void> {
  const socket = connect({ host: '127.0.0.1', port: host.port, localAddress });
  socket.write(Buffer.concat(parts));
  await once(socket, 'data');
  socket.destroy();
}

async function metric(name: string): Promise<number> {
  const page = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  return Number(new RegExp(`^bulkhead_${name}.*} (\\S+)$`, 'm').exec(page)?.[1]);
}

const counted = (outcome: string): Promise<number> =>
  metric(`unknown_sender_records_total{outcome="${outcome}"`);
const unknown = async (): Promise<UnknownSenders | undefined> =>
  (await host.report()).flows[inboxesId]?.unknown;

async function letIn(change: Partial<InputGate>): Promise<void> {
  host.writeGate({ ...closed, ...change });
  await expect.poll(unknown, poll).toBeUndefined();
}

/** With a record that has gone the same way after all that came before. */
async function received(namespace: string): Promise<unknown[]> {
  const last = new LogSource(sender('127.0.0.1', key), { namespace });
  await last.send(1, { message: 'last' });
  await host.routed();
  await host.delivered(last, namespace);
  return host.records(namespace).flatMap(({ message }) => (message === 'last' ? [] : [message]));
}

async function close(): Promise<void> {
  host.writeGate(closed);
  await expect.poll(() => metric('input_closed'), poll).toBe(1);
}

describe('a closed input', () => {
  test('takes a namespace from a sender with the key, and nameless records from anyone', async () => {
    await host.tenant('shop', withTag);
    const collector = new LogSource(sender('127.0.0.2', key), { namespace: 'shop' });
    await collector.send(3);
    await sender('127.0.0.3').send('pod.bulkhead-key-job', [{ message: 'plain' }]);
    await sender('127.0.0.3', otherKey).send('node', [{ message: 'wrong key' }]);
    expect(await host.delivered(collector, 'shop')).toEqual(intact);
    expect(host.records('shop')[0]?.['tag']).toBe('kubernetes.var.log.containers.app-0_shop_app-0.log');
    await expect
      .poll(() => host.records('all').filter(({ kubernetes }) => !kubernetes), poll)
      .toEqual([
        { message: 'plain', tag: 'pod.bulkhead-key-job' },
        { message: 'wrong key', tag: 'node' },
      ]);
    expect(await unknown()).toBeUndefined();
  });

  test("holds another sender's records through a kill, and delivers those of the one that is let in", async () => {
    await host.tenant('held');
    const [wanted, unwanted] = ['127.0.1.1', '127.0.2.1'].map(
      (address) => new LogSource(sender(address), { namespace: 'held' }),
    ) as [LogSource, LogSource];
    await wanted.send(20);
    await unwanted.send(5, { message: 'forged' });
    expect(await counted('held')).toBe(25);
    await host.stop('SIGKILL');
    await host.start();
    await expect
      .poll(unknown, poll)
      .toEqual({ addresses: ['127.0.1.1', '127.0.2.1'], more: false, dropping: false });
    expect(await received('held')).toEqual([]);

    host.writeGate({ ...closed, trustedSenders: ['fd00::/8', '127.0.1.0/24'] });
    await host.delivered(wanted, 'held');
    await wanted.send();
    expect(await host.delivered(wanted, 'held')).toMatchObject(intact);
    await expect.poll(unknown, poll).toMatchObject({ addresses: ['127.0.2.1'] });
    expect(await counted('released')).toBe(20);

    host.writeGate({ ...closed, state: 'pending' });
    await expect.poll(() => metric('input_closed'), poll).toBe(0);
    expect(await received('held')).not.toContain('forged');
    await letIn({ state: 'open' });
    expect(await host.delivered(unwanted, 'held')).toEqual(intact);
    await close();
  });

  test('holds what names a namespace however it is sent, and lets the rest of its chunk through', async () => {
    await host.tenant('victim');
    const from = '127.0.3.1';
    const entry = (message: string): Uint8Array => encode([1, { message, ...inNameOf('victim') }]);
    const ack = { chunk: 'c' };
    /** An entry whose record has these keys and values, which may repeat. */
    const raw = (...pairs: readonly Uint8Array[]): Buffer =>
      Buffer.concat([Buffer.from([0x92, 1, 0x80 + pairs.length / 2]), ...pairs]);
    const packed = (bytes: Uint8Array): Promise<void> => sendBytes(from, encode(['t', bytes, ack]));
    const says = (message: string): Uint8Array[] => [encode('message'), encode(message)];
    const longKey = Buffer.concat([
      Buffer.from([0x81, 0xd9, 14]),
      Buffer.from('namespace_name'),
      encode('victim'),
    ]);
    const decoy = encode({ namespace_name: '' });

    await sender(from).send('t', [{ message: 'beside' }, { message: 'mixed', ...inNameOf('victim') }]);
    await sender(from, otherKey).send('t', [{ message: 'wrong key', ...inNameOf('victim') }]);
    await sender(from, `${key}.more`).send('t', [{ message: 'key within', ...inNameOf('victim') }]);
    await sendBytes(from, encode(['t', 1, { message: 'single', ...inNameOf('victim') }, ack]));
    await sendBytes(from, encode(['t', gzipSync(entry('gzip')), { ...ack, compressed: 'gzip' }]));
    await sendBytes(
      from,
      Buffer.from(JSON.stringify(['t', 1, { message: 'json', ...inNameOf('victim') }, ack])),
    );
    await packed(raw(...says('decoy'), encode('x'), decoy, encode('kubernetes'), longKey));
    await packed(raw(...says('twice'), encode('kubernetes'), decoy, encode('kubernetes'), longKey));
    await packed(raw(...says('binary'), encode(Buffer.from('kubernetes')), longKey));
    const body = JSON.stringify({ message: 'http', ...inNameOf('victim') });
    await fetch(`http://127.0.0.1:${httpPort}/t`, {
      method: 'POST',
      body: new URLSearchParams({ json: body }),
    });

    await expect.poll(() => host.records('all').map(({ message }) => message), poll).toContain('beside');
    expect(await received('victim')).toEqual([]);
    await expect.poll(unknown, poll).toMatchObject({ addresses: [from, ''] });
    await letIn({ state: 'open' });
    const all = [
      'mixed',
      'wrong key',
      'key within',
      'single',
      'gzip',
      'json',
      'decoy',
      'twice',
      'binary',
      'http',
    ];
    // A record that the intake has sorted wrongly comes back from the cell, after later ones.
    await expect.poll(async () => new Set(await received('victim')), poll).toEqual(new Set(all));
    await close();
  });

  test('reports every sender, so that the first few hide none', async () => {
    const addresses = Array.from({ length: 7 }, (_, index) => `127.0.7.${index + 1}`);
    for (const address of addresses) await sender(address).send('t', [inNameOf('shop')]);
    await expect.poll(unknown, poll).toEqual({ addresses, more: false, dropping: false });
    await letIn({ state: 'open' });
    await close();
  });

  test('delivers what came with a new key before the aggregator had heard of it', async () => {
    await host.tenant('early');
    const collector = new LogSource(sender('127.0.4.1', otherKey), { namespace: 'early' });
    await collector.send(3);
    await expect.poll(unknown, poll).toBeDefined();
    await letIn({ key: otherKey, state: 'pending' });
    expect(await host.delivered(collector, 'early')).toEqual(intact);
    await close();
  });

  test.runIf(isLongRun)(
    "keeps a flood within its budget and off the namespace's, until it is purged",
    async () => {
      await host.tenant('quiet');
      const source = new LogSource(sender('127.0.5.1'), { namespace: 'quiet' });
      const before = await counted('dropped');
      await source.send(1, { padding: 'x'.repeat(18 * mebibyte) });
      await flood(source, 68 * mebibyte);
      await expect.poll(unknown, poll).toMatchObject({ addresses: ['127.0.5.1'], dropping: true });
      await expect.poll(() => metric('unknown_sender_bytes'), poll).toBeGreaterThan(63 * mebibyte);
      expect(await metric('unknown_sender_bytes')).toBeLessThanOrEqual(64 * mebibyte);
      expect((await host.counts('quiet')).namespace).toMatchObject({ received: 0, dropped: 0 });
      expect((await host.report()).flows['flow:quiet:logs']?.dropping).toBeUndefined();

      const { ruby, env } = fluentdInstall();
      const purge = [ruby, inRepository('runtime/purge.rb'), '@unknown', '127.0.5.1'];
      const purged = await runCommand(purge, { env: { ...env, BULKHEAD_BUFFERS_DIR: host.buffers } });
      expect(purged.output).toMatch(/^purged \d{8} bytes\n$/);
      await expect.poll(unknown, poll).toBeUndefined();
      expect((await counted('dropped')) - before).toBe(source.acknowledged);
      expect(await received('quiet')).toEqual([]);
    },
  );

  test('a drain keeps what is held for 72 hours, and delivers it once its sender is let in', async () => {
    await host.tenant('late');
    const source = new LogSource(sender('127.0.6.1'), { namespace: 'late' });
    await source.send(3);
    await sender('127.0.6.2').send('t', [inNameOf('late')]);
    await host.stop();
    const expectLeft = async (senders: string): Promise<void> => {
      const { status, output } = await host.drain(30);
      expect(status).toBe(1);
      expect(output).toMatch(
        new RegExp(`^only unknown senders' records are left, \\d+ bytes from ${senders}$`, 'm'),
      );
    };
    await expectLeft('127.0.6.1, 127.0.6.2');

    host.writeGate({ ...closed, trustedSenders: ['127.0.6.1'] });
    await expectLeft('127.0.6.2');
    expect(source.tally(host.records('late'))).toEqual(intact);

    const then = new Date(Date.now() - 73 * 3_600_000);
    for (const file of host.filesOnDisk()) utimesSync(join(host.buffers, file), then, then);
    expect((await host.drain(30)).status).toBe(0);
  });

  test('lets no key into a record or the log', () => {
    expect(JSON.stringify(host.records('all')) + host.log).not.toMatch(/bulkhead-key-[\da-f]{32}/);
  });
});
