import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCommand } from '../support/command.js';
import { inRepository } from '../support/paths.js';

/** The lowest first. */
const pure = ['base', 'formats', 'fluentd', 'api', 'workloads', 'core', 'offline'];
const layers = [...pure, 'kube', 'operator', 'cli'];

/** The names of those files whose imports the project's lint rules refuse. */
async function refused(files: Record<string, string>): Promise<string[]> {
  const root = mkdtempSync(join(tmpdir(), 'bulkhead-layers-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  cpSync(inRepository('.oxlintrc.json'), join(root, '.oxlintrc.json'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  const oxlint = inRepository('node_modules/.bin/oxlint');
  const { output } = await runCommand(['env', '-C', root, oxlint, '--format=unix']);
  return Object.keys(files).filter((name) => output.includes(`${name}:`));
}

test('no two types in src have one name', () => {
  const names = readdirSync(inRepository('src'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts'))
    .map((file) => readFileSync(inRepository(`src/${file}`), 'utf8'))
    .flatMap((text) =>
      [...text.matchAll(/^(?:export )?(?:class|interface|type) (\w+)/gm)].map(([, name]) => name),
    );
  expect(names.length).toBeGreaterThan(300);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test("every file that the developers' pages name exists", () => {
  const paths = ['architecture', 'formats', 'development']
    .map((page) => readFileSync(inRepository(`docs/${page}.md`), 'utf8'))
    .flatMap((text) => text.match(/(?<=`)(src|runtime|test|scripts|docs)\/[\w./-]+(?=`)/g) ?? []);
  expect(paths.length).toBeGreaterThan(50);
  expect(paths.filter((path) => !existsSync(inRepository(path)))).toEqual([]);
});

test('every folder of src is a layer', () => {
  const folders = readdirSync(inRepository('src'), { withFileTypes: true }).filter((each) =>
    each.isDirectory(),
  );
  expect(folders.map(({ name }) => name).toSorted()).toEqual(layers.toSorted());
});

test.each([
  ['a value', (path: string) => `import { a } from '${path}';\nexport const b = a;`],
  ['a type', (path: string) => `import type { A } from '${path}';\nexport type B = A[];`],
  ['a re-export', (path: string) => `export { a } from '${path}';`],
  ['a dynamic import', (path: string) => `export const a = await import('${path}');`],
])('the linter lets %s come from below, and never from above', async (_, text) => {
  const pairs = layers.flatMap((from, rank) =>
    layers.map((to, other) => ({ name: `src/${from}/part/uses-${to}.ts`, to, upward: other > rank })),
  );
  const files = Object.fromEntries(pairs.map(({ name, to }) => [name, text(`../../${to}/a.js`)]));
  expect(await refused(files)).toEqual(pairs.filter(({ upward }) => upward).map(({ name }) => name));
});

test.each(['node:fs', 'pino'])('the linter keeps %s out of the pure layers', async (module) => {
  const text = `import { a } from '${module}';\nexport const b = a;`;
  const files = Object.fromEntries(layers.map((layer) => [`src/${layer}/a.ts`, text]));
  expect(await refused(files)).toEqual(pure.map((layer) => `src/${layer}/a.ts`));
});
