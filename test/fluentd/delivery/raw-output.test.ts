import { expect, test } from 'vitest';
import { logging, manifest, yaml } from '../../cli/run-cli.js';
import { intact } from '../host/aggregator.js';
import { buffer, deliveryForFile, password, valueFrom } from './delivery.js';
import { basicAuth } from './servers/stand-in.js';

const delivery = await deliveryForFile();
const { host } = delivery;

function applying(namespace: string, config: string) {
  const objects = [
    { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login', namespace }, stringData: { password } },
    manifest('Output', `${namespace}/sink`, {
      raw: { config, secrets: { password: valueFrom('password') }, buffer },
    }),
    manifest('Flow', `${namespace}/logs`, { localOutputRefs: ['sink'] }),
  ];
  return delivery.deploy(yaml(...objects), logging({ tenancy: { trustedNamespaces: [namespace] } }));
}

test('a raw Output is checked, holds its records, shows its failure, and delivers with a Secret', async () => {
  const resources = await applying('trusted', '@type no_such_plugin');
  expect(resources.find(({ source }) => source.kind === 'Output')?.problems).toMatchObject([
    { path: ['spec', 'raw', 'config'], message: expect.stringContaining('no_such_plugin') },
  ]);
  const source = host.source('trusted');
  await source.send(3);

  host.sink.answer('/trusted', 503);
  const auth = '<auth>\nusername shop\npassword ${secrets.password}\n</auth>';
  await applying('trusted', `@type http\nendpoint ${host.url('trusted')}\n${auth}`);
  await source.send(3);
  await delivery.failsWith('trusted', /503/);

  host.sink.answer('/trusted', ({ authorization }) =>
    authorization === basicAuth('shop', password) ? 200 : 401,
  );
  expect(await host.delivered(source, 'trusted')).toEqual(intact);
});
