import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { bulkhead, flow, folderWith, output, yaml } from './run-cli.js';

const manifests = yaml(flow('a/app'), output('a/sink'));

test.each([
  [['-'], 'Standard input has the manifests'],
  [['-', '--line', 'x', '--logs', 'x.log'], 'either --logs or --line'],
  [['-', '--logs', 'no/such.log'], 'Cannot read no/such.log: no such file'],
  [['-', '--logs', 'docs'], 'Cannot read docs: '],
  [['-', '--line', 'x', '--pod', 'web'], 'no pod or workload "web"'],
  [['-', '--line', 'x'], 'There is no fluentd on PATH. "gem install fluentd"'],
])('try %j cannot do its job', async (args, cause) => {
  expect(await bulkhead(['try', ...args], manifests)).toEqual({
    status: 2,
    out: '',
    err: expect.stringContaining(cause),
  });
});

test('samples without end are refused, and a terminal is not waited for', async () => {
  const args = ['try', folderWith({ 'a.yaml': manifests })];
  const endless = new Readable({ read: () => endless.push('line\n'.repeat(10_000)) });
  expect((await bulkhead(args, '', { stdin: () => endless })).err).toContain('larger than 4 MiB');
  const terminal = Object.assign(new Readable({ read: () => undefined }), { isTTY: true });
  expect((await bulkhead(args, '', { stdin: () => terminal })).err).toContain('Give sample logs');
});

test('nothing runs when a manifest cannot be read', async () => {
  const { status, out, err } = await bulkhead(['try', '--line', 'x', '-'], `${manifests}---\nkind: [`);
  expect([status, out, err]).toEqual([1, '', expect.stringMatching(/^<stdin>:\d+:\d+: error/)]);
});

test.each([
  ['echo "bulkhead-unsupported the image has Fluentd 1.12" >&2; exit 1', 'is too old: Fluentd 1.12.'],
  [
    'echo "bulkhead-unsupported Fluent::Log has no method event" >&2; exit 1',
    'is unsupported: Fluent::Log has no method event.',
  ],
  ['echo "cannot load such file" >&2; exit 1', 'ended with status 1: cannot load such file'],
])('a Fluentd that does not run is named, and its folder removed: %s', async (script, cause) => {
  const [bin, scratch] = [folderWith({ fluentd: '', ruby: `#!/bin/sh\n${script}\n` }), folderWith({})];
  for (const name of readdirSync(bin)) chmodSync(join(bin, name), 0o755);
  vi.stubEnv('TMPDIR', scratch);
  const run = await bulkhead(['try', '--line', 'x', '-'], manifests, { env: { PATH: bin } }).finally(() =>
    vi.unstubAllEnvs(),
  );
  expect([run.status, run.err, readdirSync(scratch)]).toEqual([2, expect.stringContaining(cause), []]);
});
