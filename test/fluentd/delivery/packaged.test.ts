import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import type { LogRecord } from '../../support/log-source.js';
import { inRepository } from '../../support/paths.js';
import { Aggregator, intact } from '../host/aggregator.js';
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
import {
  type Minio,
  type Redis,
  type Rsyslog,
  startMinio,
  startRedis,
  startRsyslog,
} from './servers/packaged.js';
import { jsonLines } from './servers/servers.js';

const delivery = await deliveryForFile({
  env: { RUBYLIB: inRepository('test/fluentd/delivery'), RUBYOPT: '-rsyslog_on_ruby3' },
});
const { host, servers } = delivery;
const certificates = await makeCertificates(servers.folder());
let redis: Redis;
let rsyslog: Rsyslog;
let minio: Minio;

function s3Output(bucket: string, fields: object): object {
  const login = { aws_key_id: { value: 'shop' }, aws_sec_key: valueFrom('password') };
  const place = {
    s3_endpoint: minio.endpoint,
    s3_region: 'us-east-1',
    s3_bucket: bucket,
    force_path_style: 'true',
  };
  return { s3: { ...login, ...place, auto_create_bucket: 'true', buffer, ...fields } };
}

describe.skipIf(lacksGems).concurrent('redis, syslog and s3', () => {
  beforeAll(async () => {
    [redis, rsyslog, minio] = await Promise.all([
      startRedis(servers, password),
      startRsyslog(servers, certificates),
      startMinio(servers, password),
    ]);
  });

  test('s3, with the tag, a field and the date in the path', async () => {
    const output = s3Output('by-tag', {
      path: 'logs/${tag}/${$.kubernetes.labels.app}/%Y/%m/%d/',
      buffer: { ...buffer, tags: 'tag,time,$.kubernetes.labels.app', timekey: '1d', timekey_use_utc: true },
      format: { type: 'json' },
    });
    const filters = [{ tag_normaliser: {} }];
    const source = await delivery.apply('s3', {
      output,
      filters,
      secret: { password },
      pod: { labels: { app: 'cart' } },
    });
    await source.send(1, { message });
    await host.slotIn('ok', 's3');
    const objects = await delivery.arrived(1, () => minio.objects('by-tag'));
    expect(objects.map(({ key }) => key)).toEqual([
      expect.stringMatching(/^logs\/s3\.app-0\.app\/cart\/\d{4}\/\d\d\/\d\d\/\d{8}_[\da-f]{32}_0\.gz$/),
    ]);
    const records = objects.flatMap(({ base64 }) =>
      jsonLines(gunzipSync(Buffer.from(base64, 'base64')).toString()),
    );
    expect(records).toMatchObject(numbered(1));
  });

  test('s3, in the One Eye layout, keeps its records while the key is wrong', async () => {
    const format = { type: 'single_value' };
    const output = s3Output('one-eye', { oneeye_format: true, clustername: 'eu', store_as: 'text', format });
    const source = await delivery.apply('one-eye', { output, secret: { password: 'expired-key' } });
    await source.send(1, { message });
    await delivery.failsWith('one-eye', /Forbidden|Signature/);

    await delivery.apply('one-eye', { output, secret: { password } });
    await host.slotIn('ok', 'one-eye');
    expect(await delivery.arrived(1, () => minio.objects('one-eye'))).toEqual([
      {
        key: expect.stringMatching(
          /^eu\/\d{4}\/\d\d\/\d\d\/one-eye\/app-0\/app\/\d\d:\d\d_[\da-f]{32}_0\.txt$/,
        ) as string,
        base64: Buffer.from(`${message}\n`).toString('base64'),
      },
    ]);
  });

  test.for([
    ['default', {}, []],
    ['own', { s3_object_key_format: '%{path}%Y.%{file_extension}', check_object: 'false' }, ['Adjusted']],
  ] as const)('s3 from two replicas gives each chunk its own name: %s', async ([name, fields, warnings]) => {
    const bucket = `replicas-${name}`;
    const output = s3Output(bucket, { store_as: 'json', format: { type: 'json' }, ...fields });
    const first = await delivery.apply(bucket, { output, secret: { password }, warnings });
    await host.slotIn('ok', bucket);
    const replica = await Aggregator.create();
    try {
      await replica.deploy(...[...host.pipelines.values()].filter(({ id }) => id.includes(bucket)));
      const sources = [first, (await replica.start()).source(bucket)];
      await Promise.all(
        sources.map(async (source) => {
          for (let chunk = 0; chunk < 30; chunk += 1) await source.send(5);
        }),
      );
      const stored = await delivery.arrived<LogRecord>(300, async () =>
        (await minio.objects(bucket)).flatMap(({ base64 }) =>
          jsonLines(Buffer.from(base64, 'base64').toString()),
        ),
      );
      expect(sources.map((source) => source.tally(stored))).toEqual([intact, intact]);
      for (const { key } of await minio.objects(bucket)) expect(key).toMatch(/^\d+_[\da-f]{32}(_0)?\.json$/);
    } finally {
      await replica.dispose();
    }
  });

  test('redis keeps its records while the password is wrong', async () => {
    const login = { host: '127.0.0.1', port: redis.port, password: valueFrom('password') };
    const output = {
      redis: { ...login, db_number: 2, insert_key_prefix: 'shop', ttl: 3600, buffer },
    };
    const source = await delivery.apply('redis', { output, secret: { password: 'expired' } });
    await source.send(2, { message });
    await delivery.failsWith('redis', /WRONGPASS/);
    // The plugin numbers its keys afresh in each chunk.
    await source.send(1, { message });

    await delivery.apply('redis', { output, secret: { password } });
    const keys = await delivery.arrived(3, () => redis.command<string[]>(2, 'keys', 'shop.*'));
    const hashes = await Promise.all(keys.map((key) => redis.command(2, 'hgetall', key)));
    expect(hashes).toHaveLength(3);
    for (const seq of ['1', '2', '3'])
      expect(hashes).toContainEqual(expect.objectContaining({ seq, message }));
    expect(await redis.command(2, 'ttl', keys[0] ?? '')).toBeGreaterThan(0);
  });

  // The published gem counts characters where the length should be in bytes, so only ASCII can have one.
  test.each([
    { transport: 'tls', counted: true, text: 'a "plain" line' },
    { transport: 'tcp', counted: false, text: message },
  ] as const)('syslog, over $transport', async ({ transport, counted, text }) => {
    const format = {
      rfc6587_message_size: counted,
      hostname_field: 'kubernetes.host',
      app_name_field: 'kubernetes.namespace_name',
      proc_id_field: 'kubernetes.pod_name',
      log_field: 'message',
    };
    const server = { host: 'localhost', port: rsyslog.ports[transport], transport };
    const syslog = {
      ...server,
      ...(transport === 'tls' && { trusted_ca_path: mountFrom('ca.crt') }),
      format,
      buffer,
    };
    const source = await delivery.apply(transport, { output: { syslog }, secret: certificates.secret });
    await source.send(2, { message: text });
    const parsed = {
      'protocol-version': '1',
      hostname: 'node',
      'app-name': transport,
      procid: 'app-0',
      msg: text,
    };
    expect(await delivery.arrived(2, () => rsyslog.messages(transport))).toEqual([parsed, parsed]);
  });
});
