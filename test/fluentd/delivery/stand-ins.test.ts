import { describe, expect, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import {
  buffer,
  deliveryForFile,
  lacksGems,
  message,
  mountFrom,
  numbered,
  password,
  valueFrom,
} from './delivery.js';
import { makeCertificates } from './servers/certificates.js';
import { Elasticsearch } from './servers/elasticsearch.js';
import { Loki } from './servers/loki.js';
import { Splunk } from './servers/splunk.js';
import { basicAuth, serve } from './servers/stand-in.js';

const delivery = await deliveryForFile();
const { host, servers } = delivery;
const certificates = await makeCertificates(servers.folder());
const token = 'made-up #token "1"';
const secret = { ...certificates.secret, password, token };

const lokiServer = new Loki(basicAuth('shop', password));
const lokiLogin = {
  url: `https://localhost:${await serve(lokiServer, servers, certificates, { mutual: true })}`,
  username: { value: 'shop' },
  password: valueFrom('password'),
  ca_cert: mountFrom('ca.crt'),
  cert: mountFrom('tls.crt'),
  key: mountFrom('tls.key'),
  buffer,
};

const splunk = new Splunk(token, ['events', 'lines', 'wrong-token']);
const splunkLogin = {
  hec_host: 'localhost',
  hec_port: await serve(splunk, servers, certificates),
  hec_token: valueFrom('token'),
  ca_file: mountFrom('ca.crt'),
  buffer,
};

// The client gem sends a space in a password as a plus sign.
const searchPassword = password.replaceAll(' ', '');
const searchLogin = {
  host: 'localhost',
  scheme: 'https',
  user: 'shop',
  password: valueFrom('password'),
  ca_file: mountFrom('ca.crt'),
  buffer,
};

describe.skipIf(lacksGems).concurrent('loki and splunkHec', () => {
  test('loki, with configure_kubernetes_labels', async () => {
    const loki = { ...lokiLogin, tenant: 'shop', configure_kubernetes_labels: true };
    const pod = { labels: { 'app.kubernetes.io/name': 'cart' } };
    const source = await delivery.apply('pods', { output: { loki }, secret, pod });
    await source.send(3, { message });
    const entries = await delivery.arrived(3, () => lokiServer.entries('shop'));
    const labels = {
      namespace: 'pods',
      pod: 'app-0',
      container: 'app',
      host: 'node',
      app_kubernetes_io_name: 'cart',
    };
    expect(entries.map((entry) => ({ ...entry, line: JSON.parse(entry.line) as unknown }))).toEqual(
      numbered(3).map((record) => ({ labels, line: { ...record, source: source.id } })),
    );
  });

  test('loki, with labels of its own, a tenant from the record and bare lines', async () => {
    const loki = {
      ...lokiLogin,
      tenant: '${$.kubernetes.namespace_name}',
      labels: { level: '', name: "$['kubernetes']['pod_name']" },
      extra_labels: { cluster: 'eu #1' },
      extract_kubernetes_labels: true,
      remove_keys: ['kubernetes', 'source', 'seq'],
      drop_single_key: true,
      buffer: { ...buffer, tags: '$.kubernetes.namespace_name' },
    };
    const source = await delivery.apply('labels', { output: { loki }, secret });
    await source.send(1, { message, level: 'warn' });
    expect(await delivery.arrived(1, () => lokiServer.entries('labels'))).toEqual([
      { labels: { level: 'warn', name: 'app-0', cluster: 'eu #1', app: 'app' }, line: message },
    ]);
  });

  test('splunkHec, with indexed fields', async () => {
    const splunkHec = {
      ...splunkLogin,
      index: 'events',
      source: '${tag}',
      sourcetype: 'kube:container',
      host_key: 'node',
      fields: { level: '', number: 'seq' },
    };
    const filters = [{ tag_normaliser: {} }];
    const source = await delivery.apply('events', { output: { splunkHec }, secret, filters });
    await source.send(2, { message, level: 'warn', node: 'n1' });
    const common = {
      source: 'events.app-0.app',
      sourcetype: 'kube:container',
      host: 'n1',
      event: expect.stringContaining(JSON.stringify(message)) as string,
    };
    expect(await delivery.arrived(2, () => splunk.events('events'))).toMatchObject(
      [1, 2].map((number) => ({ ...common, fields: { level: 'warn', number } })),
    );
  });

  test('splunkHec, with a format section', async () => {
    const format = { type: 'single_value', message_key: 'message', add_newline: false };
    const splunkHec = { ...splunkLogin, index: 'lines', format };
    const source = await delivery.apply('lines', { output: { splunkHec }, secret });
    await source.send(2, { message });
    const events = await delivery.arrived(2, () => splunk.events('lines'));
    expect(events.map(({ event }) => event)).toEqual([message, message]);
  });

  test('loki keeps its records while the password is wrong', async () => {
    const output = { loki: { ...lokiLogin, tenant: 'wrong-password', extra_labels: { job: 'shop' } } };
    const source = await delivery.apply('wrong-password', {
      output,
      secret: { ...secret, password: 'expired' },
    });
    await source.send(3, { message });
    await delivery.failsWith('wrong-password', /401/);

    await delivery.apply('wrong-password', { output, secret });
    expect(await delivery.arrived(3, () => lokiServer.entries('wrong-password'))).toHaveLength(3);
  });

  test('splunkHec keeps its records while the token is wrong', async () => {
    const output = { splunkHec: { ...splunkLogin, index: 'wrong-token' } };
    const source = await delivery.apply('wrong-token', { output, secret: { ...secret, token: 'expired' } });
    await source.send(3, { message });
    await delivery.failsWith('wrong-token', /Invalid token/);

    await delivery.apply('wrong-token', { output, secret });
    expect(await delivery.arrived(3, () => splunk.events('wrong-token'))).toHaveLength(3);
  });
});

describe.skipIf(lacksGems).concurrent('elasticsearch', () => {
  test('with logstash_format and a mounted template, to a server that is down at first', async () => {
    const template = { index_patterns: ['shop-*'], template: { settings: { number_of_shards: 1 } } };
    const elasticsearch = {
      ...searchLogin,
      port: await freePort(),
      logstash_format: true,
      logstash_prefix: 'shop-${$.kubernetes.container_name}',
      template_name: 'shop',
      template_file: mountFrom('template.json'),
      use_legacy_template: false,
      buffer: { ...buffer, tags: 'tag,time,$.kubernetes.container_name' },
    };
    const source = await delivery.apply('late', {
      output: { elasticsearch },
      secret: { ...secret, password: searchPassword, 'template.json': JSON.stringify(template, null, 2) },
    });
    await source.send(3, { message });
    await delivery.failsWith('late', /refused/i);

    const server = new Elasticsearch(basicAuth('shop', searchPassword));
    await serve(server, servers, certificates, { port: elasticsearch.port });
    const index = expect.stringMatching(/^shop-app-\d{4}\.\d\d\.\d\d$/) as string;
    expect(await delivery.arrived(3, () => server.documents)).toMatchObject(
      numbered(3).map((record) => ({ index, source: record })),
    );
    expect(server.stored.get('/_index_template/shop')).toEqual(template);
    await host.slotIn('ok', 'late');
  });

  test("by libcurl, does not get to the aggregator's own input", async () => {
    const elasticsearch = { host: 'localhost', port: host.port, http_backend: 'typhoeus', buffer };
    await (await delivery.apply('curl', { output: { elasticsearch } })).send();
    await delivery.failsWith('curl', /cannot connect to the aggregator itself/);
  });

  test('to a data stream with a lifecycle policy and an API key, also down at first', async () => {
    const policy = { policy: { phases: { delete: { min_age: '7d', actions: { delete: {} } } } } };
    const { user: _user, password: _password, ...connection } = searchLogin;
    const elasticsearch = {
      ...connection,
      port: await freePort(),
      api_key: valueFrom('token'),
      data_stream_enable: true,
      data_stream_name: 'logs-shop',
      data_stream_ilm_name: 'week',
      data_stream_ilm_policy: JSON.stringify(policy, null, 2),
    };
    const source = await delivery.apply('stream', { output: { elasticsearch }, secret });
    await source.send(3, { message });
    await delivery.failsWith('stream', /refused/i);

    const server = new Elasticsearch(`ApiKey ${btoa(token)}`);
    await serve(server, servers, certificates, { port: elasticsearch.port });
    expect(await delivery.arrived(3, () => server.documents)).toMatchObject(
      numbered(3).map((record) => ({ index: 'logs-shop', source: record })),
    );
    expect(server.stored.get('/_ilm/policy/week')).toEqual(policy);
    expect(server.stored.has('/_data_stream/logs-shop')).toBe(true);
  });
});
