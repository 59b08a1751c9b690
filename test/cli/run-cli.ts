import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { dump } from 'js-yaml';
import { onTestFinished } from 'vitest';
import { apiVersion } from '../../src/api/resources.js';
import { dispatch } from '../../src/cli/dispatch.js';
import type { ManifestReview } from '../../src/cli/review.js';
import type { Terminal } from '../../src/cli/terminal.js';

export interface Run {
  readonly status: number;
  readonly out: string;
  readonly err: string;
}

/** `input` is standard input. */
export async function bulkhead(
  args: readonly string[],
  input: string | Buffer = '',
  more: Partial<Terminal> = {},
): Promise<Run> {
  let out = '';
  let err = '';
  const status = await dispatch(args, {
    stdin: () => Readable.from([Buffer.from(input)]),
    out: (text) => (out += text),
    err: (text) => (err += text),
    colour: false,
    env: {},
    ...more,
  });
  return { status, out, err };
}

export async function validated(
  input: string | Buffer,
  ...flags: string[]
): Promise<ManifestReview & { status: number }> {
  const { status, out } = await bulkhead(['validate', '-o', 'json', ...flags, '-'], input);
  return { status, ...(JSON.parse(out) as ManifestReview) };
}

/** A folder with these files, for the length of a test. */
export function folderWith(files: Readonly<Record<string, string>>): string {
  const folder = mkdtempSync(join(tmpdir(), 'bulkhead-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** `id` is `name` or `namespace/name`. */
export function manifest(kind: string, id: string, spec: object): object {
  const [name, namespace] = id.split('/').toReversed();
  return { apiVersion, kind, metadata: { name, ...(namespace && { namespace }) }, spec };
}

export function yaml(...objects: readonly object[]): string {
  return objects.map((object) => dump(object)).join('---\n');
}

export const flow = (id: string, spec: object = {}): object =>
  manifest('Flow', id, { localOutputRefs: ['sink'], ...spec });

export const output = (id: string, fields: object = {}): object =>
  manifest('Output', id, { http: { endpoint: 'https://logs.example.com', ...fields } });

export const logging = (spec: object = {}): object =>
  manifest('Logging', 'main', {
    controlNamespace: 'logging',
    skipInvalidResources: true,
    fluentd: {},
    ...spec,
  });

export const login = {
  auth: {
    username: { value: 'bob' },
    password: { valueFrom: { secretKeyRef: { name: 'login', key: 'password' } } },
  },
};

export const secret = (fields: object): object => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'login', namespace: 'a' },
  ...fields,
});
