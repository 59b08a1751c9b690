import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { load, loadAll } from 'js-yaml';
import { expect, test } from 'vitest';
import { isRecord } from '../../src/base/is-record.js';
import { kinds } from '../../src/kube/kinds.js';
import { inRepository } from '../support/paths.js';
import { validated, yaml } from './run-cli.js';

interface Example {
  /** What follows `yaml` on the fence: nothing for whole manifests, one of our kinds, `values` or `other`. */
  readonly form: string;
  readonly text: string;
}

const apiVersions = new Map(Object.entries(kinds).map(([kind, { apiVersion }]) => [kind, apiVersion]));

function examplesIn(markdown: string): (Example & { line: number })[] {
  return [...markdown.matchAll(/^( *)```ya?ml\b *(.*)\n([^]*?)^ *```/gm)].map((match) => ({
    form: match[2] ?? '',
    text: (match[3] ?? '').replace(new RegExp(`^${match[1]}`, 'gm'), ''),
    line: markdown.slice(0, match.index).split('\n').length,
  }));
}

function asManifests({ form: kind, text }: Example): string {
  const apiVersion = apiVersions.get(kind);
  if (!apiVersion) return text;
  const { metadata, spec, ...rest } = load(text) as { metadata?: object; spec?: object };
  return yaml({
    apiVersion,
    kind,
    metadata: { name: 'example', ...metadata },
    spec: { ...(kind === 'Logging' && { controlNamespace: 'logging' }), ...spec },
    ...rest,
  });
}

/** As Helm puts values over the chart's own. */
function merged(base: unknown, over: unknown): unknown {
  if (!isRecord(base) || !isRecord(over)) return over;
  const changes = Object.entries(over).map(([key, value]) => [key, merged(base[key], value)] as const);
  return { ...base, ...Object.fromEntries(changes) };
}

async function problemsOf(example: Example): Promise<string[]> {
  const { form, text } = example;
  if (form === 'other') return loadAll(text).length > 0 ? [] : ['It is empty.'];
  if (form === 'values') {
    const schema = JSON.parse(
      readFileSync(inRepository('charts/bulkhead/values.schema.json'), 'utf8'),
    ) as object;
    const defaults = load(readFileSync(inRepository('charts/bulkhead/values.yaml'), 'utf8'));
    const ajv = new Ajv({ strict: false, allErrors: true });
    return ajv.validate(schema, merged(defaults, load(text))) ? [] : [ajv.errorsText()];
  }
  if (form !== '' && !apiVersions.get(form)?.includes('banzaicloud.io'))
    return [`"${form}" is no kind of ours, nor "values" or "other".`];
  const { diagnostics } = await validated(asManifests(example), '--partial');
  return diagnostics
    .filter(({ severity, reason }) => severity === 'error' || reason === 'Ineffective')
    .map(({ field, message }) => [field, message].filter(Boolean).join(': '));
}

const pages = ['docs', 'charts'].flatMap((folder) =>
  readdirSync(inRepository(folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.md'))
    .map((path) => `${folder}/${path}`),
);
const examples = ['README.md', ...pages].flatMap((page) =>
  examplesIn(readFileSync(inRepository(page), 'utf8')).map((example) => ({ page, ...example })),
);

test.each(examples)('the example at $page:$line is valid', async (example) => {
  expect(await problemsOf(example)).toEqual([]);
});

test.each([
  ['Flow', 'spec: { localOutputRef: [sink] }', 'localOutputRefs'],
  ['', 'spec: { localOutputRefs: [sink] }', 'kind'],
  ['values', 'replicaCount: many', 'replicaCount'],
  ['Flwo', 'spec: {}', 'no kind of ours'],
])('a wrong example marked "%s" is found, also in a list', async (form, text, cause) => {
  const [example] = examplesIn(`1. Apply:\n\n   \`\`\`yaml ${form}\n   ${text}\n   \`\`\`\n`);
  expect((await problemsOf(example!)).join()).toContain(cause);
});
