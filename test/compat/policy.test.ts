import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { formatPath } from '../../src/base/problems/problem.js';
import { type PluginField, risksOf } from '../../src/fluentd/plugins/define.js';
import { filterFields, outputFields } from '../../src/fluentd/plugins/registry.js';
import type { Risk } from '../../src/fluentd/syntax/directive.js';
import { inRepository } from '../support/paths.js';
import { tenantFilters, tenantOutput } from '../support/policy.js';

interface Manifest {
  readonly kind: string;
  readonly metadata: { name: string; namespace: string };
  readonly spec: { filters?: object[] };
  readonly stringData?: Record<string, string>;
  readonly data?: Record<string, string>;
}

const corpus = inRepository('../shared/compat');
const list = (folder: string): string[] => (existsSync(corpus) ? readdirSync(join(corpus, folder)) : []);

const ourClasses: Readonly<Record<string, readonly Risk[]>> = {
  ruby: ['ruby'],
  path: ['pathRead', 'pathWritten'],
  network: ['network'],
  label: ['label'],
  exec: ['exec'],
};

function fieldAt(root: PluginField | undefined, path: string): PluginField | undefined {
  const steps = [...path.matchAll(/\['(.+?)'\]|(\w+)/g)].map((match) => match[1] ?? match[2] ?? '');
  return steps.reduce((field, step) => (field?.fields ?? field?.items?.fields)?.[step], root);
}

/** The cases that read the aggregator's files, run Ruby or commands, or have an unknown raw section. */
const breaches: Readonly<Record<string, readonly string[]>> = {
  'filter-geoip-full-2': ['geoip2_database', 'geoip_database'],
  'filter-raw-full-2': ['config'],
  'filter-record_modifier-full-3': ['prepare_value', 'records[0].level_name'],
  'output-awsElasticsearch-full-4': ['templates'],
  'output-elasticsearch-full-4': ['templates'],
  'output-opensearch-full-4': ['templates'],
  'output-gcs-full-2': ['keyfile'],
  'output-kafka-full-4': [
    'internal.termination.signal',
    'plugin.library.paths',
    'sasl.kerberos.keytab',
    'sasl.kerberos.kinit.cmd',
    'ssl.ca.location',
    'ssl.certificate.location',
    'ssl.crl.location',
    'ssl.engine.location',
    'ssl.key.location',
    'ssl.keystore.location',
    'ssl.providers',
  ].map((key) => `rdkafka_options["${key}"]`),
  'output-kinesisFirehose-full-3': ['process_credentials.process'],
  'output-kinesisStream-full-3': ['process_credentials.process'],
  'output-rabbitmq-full-2': ['tls_ca_certificates', 'tls_cert', 'tls_key'],
  'output-s3-full-4': ['compress.schema_file', 'shared_credentials'],
};

function violationsIn(name: string): string[] {
  const source = readFileSync(join(corpus, 'render', name, 'input.yaml'), 'utf8');
  const manifests = parseAllDocuments(source).map((document) => document.toJS() as Manifest);
  const secrets = new Map(
    manifests
      .filter(({ kind }) => kind === 'Secret')
      .map(({ metadata, stringData = {}, data = {} }) => [
        metadata.name,
        new Map([
          ...Object.entries(data).map(([key, text]) => [key, Buffer.from(text, 'base64')] as const),
          ...Object.entries(stringData).map(([key, text]) => [key, Buffer.from(text)] as const),
        ]),
      ]),
  );
  const compiled = manifests.flatMap(({ kind, metadata: { namespace }, spec }) => {
    if (kind === 'Flow') return [tenantFilters(spec.filters ?? [], { namespace, secrets })];
    return kind === 'Output' ? [tenantOutput(spec, { namespace, secrets })] : [];
  });
  expect(compiled.length).toBeGreaterThan(1);
  return compiled
    .flatMap(({ problems }) => problems)
    .filter(({ reason }) => reason === 'PolicyViolation')
    .map(({ path }) => formatPath(path.slice(path[1] === 'filters' ? 4 : 2)))
    .toSorted();
}

describe.skipIf(!existsSync(corpus))('the recorded plugins', () => {
  const tables = [
    ...['outputs', 'filters'].flatMap((folder) =>
      list(`plugins/${folder}`).map((file) => `${folder}/${file}`),
    ),
    'buffer.json',
  ];

  test.each(tables)('%s: each field with a risk has that risk here', (file) => {
    const { key, fields } = JSON.parse(readFileSync(join(corpus, 'plugins', file), 'utf8')) as {
      key: string;
      fields: { path: string; risk?: string[] }[];
    };
    const plugins: Record<string, PluginField | undefined> = { ...outputFields, ...filterFields };
    const root = file === 'buffer.json' ? fieldAt(outputFields.http, 'buffer') : plugins[key];

    const uncovered = fields.flatMap(({ path, risk = [] }) => {
      const field = fieldAt(root, path);
      const ours = field ? risksOf(field) : [];
      return risk
        .filter((name) => !ours.some((each) => ourClasses[name]?.includes(each)))
        .map((name) => `${path}: ${name}`);
    });
    expect(uncovered).toEqual([]);
  });

  test.each(list('render').filter((name) => /-(?:full|minimal)\b/.test(name)))('%s as a tenant', (name) => {
    expect(violationsIn(name)).toEqual(breaches[name] ?? []);
  });
});
