import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { audienceAnnotation } from '../../src/core/model/audience.js';
import { inRepository } from '../support/paths.js';
import { flow, logging, manifest, output, validated, yaml } from './run-cli.js';

async function findings(text: string): Promise<string[]> {
  const { diagnostics } = await validated(text);
  return diagnostics.map(({ severity, field, message }) => `${severity} ${field}: ${message}`);
}

const nestedRaw =
  '@type parser\nkey_name log\n<parse>\n@type multi_format\n<pattern>\nformat json\n</pattern>\n</parse>';
const groups = '@type grep\n<or>\n<regexp>\nkey a\npattern /a/\n</regexp>\n</or>';

test.each<[string, object[], RegExp[]]>([
  [
    'chunk_keys',
    [output('a/sink', { buffer: { chunk_keys: ['tag'] } })],
    [/^error .*chunk_keys: .*buffer\.tags/],
  ],
  [
    'an old image',
    [logging({ fluentd: { image: { tag: 'v1.14.6-alpine-5' } } })],
    [/^warning spec.fluentd.image.tag: .*1\.16/],
  ],
  [
    'a pattern among names',
    [flow('a/app', { match: [{ select: { container_names: ['web-*'] } }] }), output('a/sink')],
    [/^warning .*container_names: Only whole names/],
  ],
  [
    'raw filters with nested sections',
    [
      logging({ enableRawFluentdFilter: true }),
      flow('a/app', { filters: [{ raw: { config: nestedRaw } }, { raw: { config: groups } }] }),
      output('a/sink'),
    ],
    [],
  ],
])('validate on %s', async (_, objects, expected) => {
  expect(await findings(yaml(...objects))).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test.each([
  ['a, b', []],
  ['[b]', [/not shared with namespace a/]],
  ['{"matchLabels": {"kubernetes.io/metadata.name": "a"}}', []],
  ['{"matchLabel": {"team": "x"}}', [/annotations.*matchLabel/, /cannot be read/]],
  ['', [/annotations/, /cannot be read/]],
])('a ClusterOutput that is shared by the annotation %j', async (value, expected) => {
  const metadata = { name: 'central', namespace: 'logging', annotations: { [audienceAnnotation]: value } };
  const central = { ...manifest('ClusterOutput', 'central', { nullout: {} }), metadata };
  const text = yaml(logging(), central, manifest('Flow', 'a/app', { globalOutputRefs: ['central'] }));
  expect(await findings(text)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

const folder = inRepository('../shared/inputs');

test.runIf(existsSync(folder)).each([
  ['blank-and-padded-values', /^warning spec.elasticsearch.host/],
  ['chunk-keys-hint', /^error spec.s3.buffer.chunk_keys: .*buffer\.tags/m],
  ['empty-required-field', /^error spec.http.endpoint.*\nerror spec.forward.*\nerror spec.s3.s3_bucket/m],
  ['flush-interval-ignored', /^warning .*flush_mode is interval.*10m.*1m/],
  ['old-fluentd-image', /^warning .*1\.16/],
  ['placeholder-not-chunk-key', /^warning .*logstash_prefix.*buffer\.tags/],
  ['retag-then-exceptions', /^warning .*match_tag/],
  ['tenant-ruby-arithmetic-and-map', /^$/],
  ['tenant-ruby-delete', /^$/],
])("the user's manifest %s", async (name, expected) => {
  expect((await findings(readFileSync(`${folder}/${name}.yaml`, 'utf8'))).join('\n')).toMatch(expected);
});
