import { generateKeyPairSync } from 'node:crypto';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { describe, expect, test } from 'vitest';
import { gemsApart } from '../../support/fluentd-install.js';
import { freePort } from '../../support/free-port.js';
import type { LogRecord } from '../../support/log-source.js';
import { intact } from '../host/aggregator.js';
import { buffer, lacksGems, valueFrom } from './delivery.js';
import { deliveryForFaults } from './fault-cases.js';
import { jsonLines } from './servers/servers.js';
import { type Reply, type Request, serve, type StandIn } from './servers/stand-in.js';

/** Enough of Azure, GCS and OSS to store objects. As with a slow store, a look never finds one. */
class Store implements StandIn {
  readonly objects = new Map<string, string>();

  answer({ method, path, query, headers, body }: Request): Reply {
    const name = query.get('name') ?? path;
    if (path.endsWith('/token')) return { status: 200, body: { access_token: 'made-up', expires_in: 3600 } };
    if (query.has('acl')) return { status: 200, body: '<AccessControlPolicy/>' };
    if (method === 'POST')
      return { status: 200, headers: { location: `https://${headers.host}/gcs/${name}` } };
    if (method === 'PUT') {
      this.objects.set(name, (query.get('comp') === 'appendblock' ? this.objects.get(name) : '') + body);
      return { status: name.startsWith('/gcs/') ? 200 : 201, body: { name, bucket: 'logs' } };
    }
    return path.endsWith('/logs') ? { status: 200, body: { name: 'logs' } } : { status: 404 };
  }

  /** Azure's lines start with the time and the tag. */
  records(folder: string): LogRecord[] {
    return [...this.objects].flatMap(([name, text]) =>
      name.includes(folder) ? jsonLines<LogRecord>(text.replaceAll(/^[^{]*\t/gm, '')) : [],
    );
  }
}

const [storePort, proxyPort] = [await freePort(), await freePort()];
// Two of the plugins have no setting for their host.
const proxy = Object.fromEntries(
  ['HTTPS_PROXY', 'https_proxy', 'http_proxy'].map((name) => [name, `http://127.0.0.1:${proxyPort}`]),
);
const usual = await deliveryForFaults(proxy);
const apart = await deliveryForFaults({ ...proxy, ...gemsApart }, usual[1]);
const store = new Store();
await serve(store, usual[0].servers, usual[1], { port: storePort });
const tunnel = createServer().on('connect', (_, client) => {
  const server = connect(storePort, '127.0.0.1');
  client.write('HTTP/1.1 200 OK\r\n\r\n');
  for (const socket of [client, server]) socket.on('error', () => socket.destroy());
  client.pipe(server).pipe(client);
});
await usual[0].servers.listen(tunnel, proxyPort);

const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
  type: 'pkcs8',
  format: 'pem',
});
const secret = {
  key: btoa('made-up-key'),
  account: JSON.stringify({ type: 'service_account', private_key: key, client_email: 'shop@example.com' }),
};
const common = { path: 'logs/${tag}/', buffer };
const login = { access_key_id: { value: 'shop' }, access_key_secret: valueFrom('key') };

describe.skipIf(lacksGems).concurrent('each chunk gets an object of its own', () => {
  test.for([
    [
      'gcs',
      usual,
      {
        project: 'shop',
        bucket: 'logs',
        credentials_json: valueFrom('account'),
        store_as: 'json',
        format: { type: 'json' },
      },
    ],
    [
      'oss',
      usual,
      {
        ...login,
        endpoint: `https://127.0.0.1:${storePort}`,
        bucket: 'logs',
        check_bucket: false,
        store_as: 'json',
        format: { type: 'json' },
      },
    ],
    [
      'azurestorage',
      apart,
      {
        azure_storage_account: { value: 'shop' },
        azure_storage_access_key: valueFrom('key'),
        azure_container: 'logs',
        format: 'json',
      },
    ],
  ] as const)('%s', async ([name, [delivery], fields]) => {
    const source = await delivery.apply(name, { output: { [name]: { ...common, ...fields } }, secret });
    for (const round of [1, 2, 3]) {
      await source.send(5);
      await delivery.arrived(5 * round, () => store.records(`_${name}_`));
    }
    expect(source.tally(store.records(`_${name}_`))).toEqual(intact);
  });
});
