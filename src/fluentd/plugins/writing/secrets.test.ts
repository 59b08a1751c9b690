import { describe, expect, test } from 'vitest';
import { endpoint, lines, output, pem, problems, warned } from '../../../../test/support/compiling.js';
import { mountFrom, valueFrom } from '../../../../test/support/piece-context.js';
import { listFields } from '../list-fields.js';
import { outputFields, type OutputPlugins } from '../registry.js';
import type { Compiled, PieceContext } from './compiled.js';
import { referencedSecrets } from './secrets.js';

describe('Secrets', () => {
  const redis = (password: object, changes?: Partial<PieceContext>): Compiled =>
    output({ redis: { host: 'db.example', password } }, changes);

  test('are found at any depth', () => {
    const servers = [
      { host: 'a', password: valueFrom('b', 'k') },
      { host: 'c', shared_key: mountFrom('a', 'k') },
    ];
    expect(referencedSecrets({ forward: { servers, tls_cert_path: mountFrom('b', 'k') } })).toEqual([
      'a',
      'b',
    ]);
    expect(problems(output({ forward: { servers } }))).toEqual([
      'spec.forward.servers[0].password.valueFrom.secretKeyRef.name: Secret "b" does not exist in namespace shop. Create it, or correct the name.',
      'spec.forward.servers[1].shared_key.mountFrom.secretKeyRef.name: Secret "a" does not exist in namespace shop. Create it, or correct the name.',
    ]);
  });

  test('lose their final line break, and are listed for scrubbing', () => {
    const compiled = redis(valueFrom('login', 'password'));
    expect(lines(compiled)).toContain('password made-up-password');
    expect(compiled.piece?.secrets).toEqual(['made-up-password']);
  });

  test('are mounted under the hash of their bytes', () => {
    const { piece, files } = output({
      kafka: { brokers: 'a', format: {}, keytab: mountFrom('login', 'binary') },
    });
    const name = 'b3d510ef04275ca8e698e5b3cbb0ece3949ef9252f0cdc839e9ee347409a2209';
    expect([piece?.files, files]).toEqual([[name], { [name]: '//4=' }]);
    expect(piece?.config).toContain(`keytab /fluentd/secret/${name}\n`);
  });

  test.each([valueFrom('absent', 'password', true), valueFrom('login', 'absent', true)])(
    'are left out when optional and missing',
    (source) => {
      expect(redis(source).piece).toEqual(output({ redis: { host: 'db.example' } }).piece);
    },
  );

  test('that are not among the files give a warning, but a missing key is still a problem', () => {
    const unseen = redis(valueFrom('absent', 'password'), { partial: true });
    expect([problems(unseen), warned(unseen)]).toEqual([
      [],
      ['Unverified spec.redis.password.valueFrom.secretKeyRef.name'],
    ]);
    expect(redis(valueFrom('login', 'absent'), { partial: true }).problems).toMatchObject([
      { reason: 'MissingSecret' },
    ]);
  });

  test.each([{}, { value: '' }, { valueFrom: {} }, valueFrom('login', 'binary')])('refuse %j', (source) => {
    expect(redis(source).problems).toMatchObject([
      { reason: 'InvalidField', path: ['spec', 'redis', 'password'] },
    ]);
  });

  test.each<OutputPlugins>([
    { http: { endpoint, tls_ca_cert_path: valueFrom('login', 'ca') } },
    { forward: { servers: [], tls_cert_path: { value: pem } } },
    { s3: { s3_bucket: 'logs', ssl_ca_bundle: pem } },
    { gelf: { host: 'a', port: 1, tls_options: { ca: pem } } },
    { kafka: { brokers: 'a', format: {}, rdkafka_options: { 'ssl.ca.location': pem } } },
  ])('never use PEM text as a file name, or repeat it: case %#', (spec) => {
    const compiled = output(spec);
    expect(problems(compiled)).toEqual([expect.stringContaining('the path of a file, not its content')]);
    expect(JSON.stringify(compiled)).not.toContain('made up');
  });

  test.each<OutputPlugins>([
    { redis: { password: { value: 'hush' } } },
    { forward: { servers: [], security: { self_hostname: 'a', shared_key: 'hush' } } },
    { http: { endpoint: 'https://me:hush@logs.example.com/a' } },
    { http: { endpoint: 'https://logs.example.com/a?format=json&api_key=hush' } },
    { http: { endpoint, headers: { Accept: 'text/plain', Authorization: 'hush' } } },
    { elasticsearch: { hosts: 'https://a.example.com,https://me:hush@b.example.com' } },
    {
      kafka: { brokers: 'a', format: {}, rdkafka_options: { 'sasl.username': 'me', 'ssl.key.pem': 'hush' } },
    },
    { logz: { endpoint: { token: { value: 'hush' } } } },
  ])('count a credential in the spec as one: %j', (spec) => {
    expect(output(spec).piece?.secrets).toEqual(['hush']);
  });

  test('are the only way to a password, unless its field is marked as a credential', () => {
    const unmarked = Object.values(outputFields)
      .flatMap((plugin) => listFields(plugin))
      .filter(({ name }) => /(pass(word|phrase)?|secret|token|shared_key|api_key)$/.test(name))
      .filter(({ field }) => field.type !== 'boolean' && !field.credential);
    expect(unmarked.map(({ name }) => name)).toEqual([]);
  });
});
