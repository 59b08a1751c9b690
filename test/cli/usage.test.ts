import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inRepository, repository } from '../support/paths.js';
import { bulkhead, flow, folderWith, yaml } from './run-cli.js';

test.each(['validate', 'try', 'render', 'explain', 'status', 'preflight'])(
  '%s has help with examples, and each of its flags is in the manual',
  async (name) => {
    const { status, out } = await bulkhead([name, '--help']);
    expect([status, out]).toEqual([
      0,
      expect.stringMatching(new RegExp(`Usage: bulkhead ${name}[^]*Examples:`)),
    ]);
    expect((await bulkhead(['help', name])).out).toBe(out);
    const manual = readFileSync(inRepository('docs/cli.md'), 'utf8');
    expect(out.match(/--[a-z-]+/g)?.filter((flag) => !manual.includes(flag))).toEqual([]);
  },
);

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(inRepository('package.json'), 'utf8')) as { version: string };
  expect((await bulkhead(['--version'])).out).toBe(`bulkhead ${version}\n`);
});

test.each([
  [[], 'Usage: bulkhead COMMAND'],
  [['valdiate'], 'Did you mean "validate"?'],
  [['validate'], 'Name at least one file'],
  [['validate', '--partail', '-'], 'Did you mean "--partial"?'],
  [['validate', '-o', 'xml', '-'], '--output must be one of text, json, github.'],
  [['validate', '--namespace'], 'argument missing'],
  [['validate', '-n', 'Team A', '-'], '--namespace must be the name of a namespace'],
  [['validate', 'no/such.yaml'], 'Cannot read no/such.yaml: no such file or directory.'],
  [['validate', '-'], 'The input is empty'],
  [['explain', '-'], 'Say whose logs to explain'],
  [['explain', '-l', 'app', '-'], '--label takes KEY=VALUE'],
  [['status', 'app', '-A'], 'the name of one Flow'],
  [['tail'], 'Name one Flow'],
  [['tail', 'app', '--count', '0'], 'a number above 0'],
])('%j is misuse', async (args, cause) => {
  expect(await bulkhead(args, '# nothing\n---\n')).toEqual({
    status: 2,
    out: '',
    err: expect.stringContaining(cause),
  });
});

test('a kubeconfig that cannot be read is named without its contents', async () => {
  const kubeconfig = join(folderWith({ config: 'users:\n- token: hunter2\n  x: [' }), 'config');
  const { status, err } = await bulkhead(['status', '--kubeconfig', kubeconfig]);
  expect([status, err]).toEqual([2, expect.stringContaining('Cannot use the kubeconfig')]);
  expect(err).not.toContain('hunter2');
});

test('as a process it reads a pipe, writes no colour to one, and exits with its verdict', () => {
  const { status, stdout } = spawnSync(
    process.execPath,
    ['--import', 'tsx', 'src/main.ts', 'validate', '-'],
    {
      cwd: repository,
      input: yaml(flow('a/app')),
      encoding: 'utf8',
    },
  );
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^<stdin>:8:7: error: Flow a\/app: /)]);
});
