import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseDocument } from '../../src/offline/manifests/documents.js';
import { bulkhead, flow, folderWith, login, manifest, output, secret, validated, yaml } from './run-cli.js';

const objects = [
  flow('a/app', { filters: [{ record_transformer: { records: [{ team: 'café 日本' }] } }] }),
  output('a/sink', login),
  secret({ stringData: { password: 'hunter2' } }),
];
const plain = yaml(...objects);
const list = { apiVersion: 'v1', kind: 'List', items: objects };
const head = 'apiVersion: logging.banzaicloud.io/v1beta1\nkind: Flow\nmetadata:\n  name: app\n';

describe('the same manifests render the same', () => {
  const helm = `---\n# Source: a.yaml\n---\n\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\n---\napiVersion: flows.example.org/v1\nkind: Flow\nmetadata: {name: other}\n--- # next\n${plain}...\n---\n`;
  const served = objects.map((object) => ({ ...object, status: { active: false, problems: ['old'] } }));
  const bodies = objects.slice(0, 1).map((object) => ({ ...object, apiVersion: undefined, kind: undefined }));
  const flowList = { apiVersion: 'logging.banzaicloud.io/v1beta1', kind: 'FlowList', items: bodies };
  test.each<[string, string | Buffer]>([
    ['in a List with statuses', yaml({ ...list, items: served })],
    ['in a typed list', `${JSON.stringify(flowList)}\n---\n${yaml(...objects.slice(1))}`],
    ['as JSON indented with tabs', JSON.stringify(list, undefined, '\t')],
    ['as a stream of JSON objects', objects.map((object) => JSON.stringify(object, undefined, 2)).join('\n')],
    ['among other kinds and empty documents', helm],
    ['after a directive', `%YAML 1.1\n---\n${plain}`],
    ['under the old version', plain.replaceAll('v1beta1', 'v1alpha1')],
    ['with CRLF', plain.replaceAll('\n', '\r\n')],
    ['with CR', plain.replaceAll('\n', '\r')],
    ['with a byte-order mark', `\uFEFF${plain}`],
    ['as UTF-16LE', Buffer.from(`\uFEFF${plain.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['as UTF-16BE', Buffer.from(`\uFEFF${plain}`, 'utf16le').swap16()],
    ['with brackets that kubectl lets stand out', plain.replace('\n    - sink', ' [\n  sink\n  ]')],
    [
      'with the Secret in base64',
      yaml(...objects.slice(0, 2), secret({ data: { password: btoa('hunter2') } })),
    ],
    [
      'with stringData over data',
      yaml(
        ...objects.slice(0, 2),
        secret({ data: { password: 'eA==' }, stringData: { password: 'hunter2' } }),
      ),
    ],
    [
      'with anchors and merge keys',
      yaml(list)
        .replace('metadata:\n      name: app', 'metadata: &shared\n      name: app')
        .replace('name: sink\n      namespace: a', '<<: *shared\n      name: sink'),
    ],
  ])('%s', async (_, text) => {
    const render = ['render', '--show-secrets', '-'];
    const expected = await bulkhead(render, plain);
    expect(expected.out).toMatch(/café 日本[^]*password hunter2/);
    expect(await bulkhead(render, text)).toEqual({ status: 0, out: expected.out, err: '' });
  });
});

test('unquoted values are read as kubectl reads them', () => {
  const text =
    '[yes, On, N, oN, ~, 0644, 0o644, 08, 0x1F, -0b11, 1_000, 1e3, .5, 1:20, 2001-01-01, e3, ., 1e999, !!str 5]';
  expect(parseDocument(text)).toEqual([
    true,
    true,
    false,
    'oN',
    null,
    420,
    420,
    8,
    31,
    -3,
    1000,
    1000,
    0.5,
    '1:20',
    '2001-01-01',
    'e3',
    '.',
    '1e999',
    '5',
  ]);
});

test.each([
  ['YAML', `${head}  name: last\nspec: {localOutputRefs: [sink]}\n`, '5:3'],
  ['JSON', JSON.stringify(flow('last')).replace('"name"', '"name":"app",\n"name"'), '2:1'],
])('a repeated key in %s has its last value, as for kubectl, and a warning', async (_, text, place) => {
  const { status, resources, diagnostics } = await validated(`${text}\n---\n${yaml(output('sink'))}`);
  expect([status, resources[0]?.name]).toEqual([0, 'last']);
  expect(
    diagnostics.map(({ severity, line, column, message }) => [severity, `${line}:${column}`, message]),
  ).toEqual([['warning', place, expect.stringContaining('Duplicate key "name"')]]);
});

describe('input that cannot be read names the place and the cause', () => {
  const aliases = Array.from(
    { length: 30 },
    (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`,
  );
  test.each([
    ['a tab', `${head}spec:\n\tfilters: []\n`, '6:1', 'indented with a tab'],
    [
      'wrong indentation in a later document',
      `a: 1\nkind: X\n---\n${head}   namespace: a\n`,
      '8:13',
      'Check the indentation',
    ],
    ['an open quote', `${head}  namespace: "a\n`, '5:16', 'never closed'],
    ['a template', `${head}  namespace: {{ .Release.Namespace }}\n`, '5:14', 'helm template'],
    ['a code fence', `\`\`\`yaml\n${head}`, '1:1', 'Markdown code block'],
    ['a no-break space after a key', head.replace('kind: ', 'kind:\u00A0'), '2:6', 'no-break space'],
    ['no-break spaces as indentation', head.replace('  name', '\u00A0\u00A0name'), '4:1', 'no-break space'],
    ['a misspelt kind', head.replace('Flow', 'Flwo'), '2:1', 'Did you mean "Flow"?'],
    ['a misspelt group', head.replace('banzai', 'bonzai'), '1:1', 'must be logging.banzaicloud.io/v1beta1'],
    ['an unknown version', head.replace('v1beta1', 'v1'), '1:1', 'must be logging.banzaicloud.io/v1beta1'],
    ['no name', head.replace('name: app', 'namespace: a'), '3:1', 'needs a name'],
    ['a name in capitals', head.replace('app', 'App'), '4:3', 'lower-case'],
    ['a number for a namespace', `${head}  namespace: 123\n`, '5:3', 'Quote it'],
    ['text', 'hello\n', '1:1', 'no Kubernetes manifest'],
    ['deep nesting', `a: ${'['.repeat(100_000)}`, '1:103', 'limit of 100 levels'],
    ['an alias bomb', `a0: &a0 [x]\n${aliases.join('\n')}\n`, '2:10', 'Aliases make this file'],
    ['an alias inside its own anchor', 'a: &a [*a]\n', '1:8', 'Aliases make this file'],
    ['too much', '#'.repeat(32 * 2 ** 20 + 1), '1:1', 'limit of 32 MiB'],
  ])('%s', async (_, text, place, cause) => {
    const { status, diagnostics } = await validated(text);
    expect(diagnostics.map(({ line, column, message }) => [`${line}:${column}`, message])).toEqual([
      [place, expect.stringContaining(cause)],
    ]);
    expect(status).toBe(1);
  });

  test.each([
    'stringData: {password: *hunter2}',
    'stringData: {password: !hunter2 x}',
    'data: {password: hunter2}',
    'stringData: hunter2',
  ])('without repeating the password in %s', async (line) => {
    const { status, out } = await bulkhead(['validate', '-'], `${yaml(secret({}))}${line}\n`);
    expect(out).toMatch(/^<stdin>:6:\d+: error: /);
    expect([status, out.includes('hunter2')]).toEqual([1, false]);
  });

  test('and the other documents are still judged, without blame for what was lost', async () => {
    const { resources } = await validated(
      `${yaml(flow('a/app'), flow('a/bad', { flowLabel: 5 }), output('a/sink'))}\tbroken: 1\n`,
    );
    expect(resources.map(({ name, problems }) => [name, problems.length])).toEqual([
      ['app', 0],
      ['bad', 1],
    ]);
  });
});

describe('a finding points at', () => {
  const placeOf = async (text: string): Promise<string[]> =>
    (await validated(text, '--partial')).diagnostics
      .filter(({ severity }) => severity === 'error')
      .map(({ line, column }) => `${line}:${column}`);
  test.each([
    ['a key', `${head}spec:\n  globalOutputRefs: [x]\n  # why\n  bogus: 1\n`, ['8:3']],
    [
      'list entries, after an empty one',
      `${head}spec:\n  localOutputRefs:\n  -\n  - a\n  - # c\n    5\n`,
      ['6:3', '10:5'],
    ],
    ['an entry in brackets', `${head}spec: {"localOutputRefs": [a, 5]}\n`, ['5:31']],
    [
      'the nearest field around an absent one',
      `${head.replace('Flow', 'Output')}spec:\n  http:\n    proxy: x\n`,
      ['6:3'],
    ],
    [
      'an item of a List in a later document',
      `---\n# nothing\n---\nkind: List\nitems:\n- ${head.replaceAll('\n', '\n  ')}spec:\n    bogus: 1\n    globalOutputRefs: [x]\n`,
      ['11:5'],
    ],
  ])('%s', async (_, text, places) => {
    expect(await placeOf(text)).toEqual(places);
    expect(await placeOf(text.replaceAll('\n', '\r\n'))).toEqual(places);
  });
});

test('a folder is read at any depth, each file once, and what is no manifest is passed over', async () => {
  const folder = folderWith({
    'flow.yml': yaml(flow('a/app')),
    'deep/er/output.json': JSON.stringify(output('a/sink')),
    'values.yaml': 'replicas: 1\n',
    'notes.txt': '\t{',
    '.git/x.yaml': '\t{',
  });
  symlinkSync(folder, join(folder, 'loop'));
  expect(await bulkhead(['validate', folder, join(folder, 'flow.yml')])).toEqual({
    status: 0,
    out: '2 logging resources: no problems.\n',
    err: '',
  });
  expect((await bulkhead(['validate', join(folder, 'values.yaml')])).out).toContain(
    'values.yaml:1:1: error: kind: Every manifest needs a kind',
  );
});

test('--namespace is for objects that name none, and a cluster-scoped kind has none', async () => {
  const text = yaml(flow('app'), output('a/sink'), manifest('FluentbitAgent', 'ignored/agent', {}));
  const { status, resources } = await validated(text, '-n', 'a');
  expect([status, ...resources.map(({ namespace }) => namespace)]).toEqual([0, 'a', 'a', '']);
  expect((await validated(text)).resources[0]).toMatchObject({ namespace: 'default', active: false });
});

test('the later of two objects with one name counts, and says so', async () => {
  const { status, resources } = await validated(
    yaml(flow('a/app', { localOutputRefs: ['gone'] }), flow('a/app'), output('a/sink')),
  );
  expect(status).toBe(0);
  expect(resources[0]?.warnings).toEqual([
    'metadata.name: This overwrites the Flow of the same name at <stdin>:1:1.',
  ]);
});
