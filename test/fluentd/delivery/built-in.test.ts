import { createPrivateKey, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { rootCertificates } from 'node:tls';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import type { LogRecord } from '../../support/log-source.js';
import { buffer, deliveryForFile, message, mountFrom, numbered, password, valueFrom } from './delivery.js';
import { makeCertificates } from './servers/certificates.js';
import { type FluentdPeer, startFluentdPeer } from './servers/fluentd-peer.js';
import { jsonLines } from './servers/servers.js';
import { basicAuth } from './servers/stand-in.js';

const delivery = await deliveryForFile();
const { host, servers } = delivery;
const certificates = await makeCertificates(servers.folder());
let peer: FluentdPeer;

beforeAll(async () => {
  peer = await startFluentdPeer(servers, certificates, password);
});

function mutualTls(): object {
  return {
    servers: [{ host: 'localhost', port: peer.ports.forwardTls }],
    transport: 'tls',
    tls_cert_path: mountFrom('ca.crt'),
    tls_client_cert_path: mountFrom('tls.crt'),
    tls_client_private_key_path: mountFrom('tls.key'),
    buffer,
  };
}

describe.concurrent("Fluentd's own Outputs", () => {
  test('http, with a password and headers', async () => {
    host.sink.answer('/basic', ({ authorization }) =>
      authorization === basicAuth('shop', password) ? 200 : 401,
    );
    const http = {
      endpoint: host.url('basic'),
      auth: { username: { value: 'shop' }, password: valueFrom('password') },
      headers: { 'X-Team': 'shop #1 "a"' },
      buffer,
    };
    const source = await delivery.apply('basic', { output: { http }, secret: { password: `${password}\n` } });
    await source.send(3, { message });
    expect(await delivery.arrived(3, () => host.records('basic'))).toMatchObject(numbered(3));
    expect(host.sink.requests('/basic')[0]?.headers['x-team']).toBe('shop #1 "a"');
  });

  test('http, over mutual TLS', async () => {
    const http = {
      endpoint: `https://localhost:${peer.ports.https}/kubernetes.posted`,
      tls_ca_cert_path: mountFrom('ca.crt'),
      tls_client_cert_path: mountFrom('tls.crt'),
      tls_private_key_path: mountFrom('tls.key'),
      json_array: true,
      buffer,
    };
    const source = await delivery.apply('https', { output: { http }, secret: certificates.secret });
    await source.send(3, { message });
    expect(await delivery.arrived(3, () => peer.records('https'))).toMatchObject(numbered(3));
  });

  test('forward, with a shared key and a user', async () => {
    const login = { username: { value: 'shop' }, password: valueFrom('password') };
    const forward = {
      servers: [{ host: '127.0.0.1', port: peer.ports.forward, ...login }],
      security: { self_hostname: 'aggregator', shared_key: password },
      buffer,
    };
    const source = await delivery.apply('forward', { output: { forward }, secret: { password } });
    await source.send(3, { message });
    expect(await delivery.arrived(3, () => peer.records('forward'))).toMatchObject(numbered(3));
  });

  test('forward sends again what a server read and then lost', async ({ onTestFinished }) => {
    let lost = '';
    const relay = createServer((socket) => {
      if (lost.includes('namespace_name')) {
        pipeline(socket, connect(peer.ports.open, '127.0.0.1'), socket, () => socket.destroy());
        return;
      }
      socket.on('error', () => socket.destroy());
      socket.on('data', (bytes) => (lost += bytes.toString()).includes('namespace_name') && socket.end());
    });
    const port = await freePort();
    await once(relay.listen(port, '127.0.0.1'), 'listening');
    onTestFinished(() => void relay.close());
    const forward = { servers: [{ host: '127.0.0.1', port }], recover_wait: 0, buffer };
    const source = await delivery.apply('lossy', { output: { forward } });
    await source.send(3, { message });
    expect(source.tally(await delivery.arrived(3, () => peer.records('lossy'))).lost).toBe(0);
  });

  test('forward, over mutual TLS with an encrypted key', async () => {
    const key = createPrivateKey(certificates.text('client.key'))
      .export({ type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: password })
      .toString();
    const source = await delivery.apply('mutual', {
      output: { forward: { ...mutualTls(), tls_client_private_key_passphrase: valueFrom('password') } },
      secret: { ...certificates.secret, 'tls.key': key, password },
    });
    await source.send(3, { message });
    expect(await delivery.arrived(3, () => peer.records('mutual'))).toMatchObject(numbered(3));
  });

  test('forward sends nothing to a server of another CA, and everything once the Secret is right', async () => {
    const output = { forward: mutualTls() };
    const secret = { ...certificates.secret, 'ca.crt': rootCertificates[0] ?? '' };
    const source = await delivery.apply('other-ca', { output, secret });
    await source.send(3, { message });
    await delivery.failsWith('other-ca', /certificate verify failed/);
    expect(peer.records('other-ca')).toEqual([]);

    await delivery.apply('other-ca', { output, secret: certificates.secret });
    expect(await delivery.arrived(3, () => peer.records('other-ca'))).toMatchObject(numbered(3));
  });

  test("file, by tag and inside the namespace's folder", async ({ onTestFinished }) => {
    const namespace = `file-${randomUUID()}`;
    onTestFinished(() => rmSync(`/tmp/${namespace}`, { recursive: true, force: true }));
    const source = await delivery.apply(namespace, {
      filters: [{ tag_normaliser: { format: '${pod_name}.${container_name}' } }],
      output: {
        file: {
          path: '/tmp/logs/${tag}/%Y%m%d%H%M',
          append: true,
          compress: 'gzip',
          format: { type: 'json' },
          buffer,
        },
      },
      warnings: ['Adjusted'],
    });
    await source.send(3, { message });
    const folder = `/tmp/${namespace}/logs/app-0.app`;
    const read = (): LogRecord[] =>
      readdirSync(folder).flatMap((name) =>
        jsonLines(gunzipSync(readFileSync(`${folder}/${name}`)).toString()),
      );
    expect(await delivery.arrived(3, read)).toMatchObject(numbered(3));
    expect(readdirSync(folder)[0]).toMatch(/^\d{12}\.log\.gz$/);
  });
});
