import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { load, loadAll } from 'js-yaml';
import { inCache, inRepository } from './paths.js';

type Values = Readonly<Record<string, unknown>>;

export interface Manifest {
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: string } & Values;
  readonly [field: string]: unknown;
}

export const chart = inRepository('charts/bulkhead');

/** Returns standard output alone. `values` are given as a file. Needs the `k8s` part of scripts/install.sh. */
export async function helm(args: readonly string[], values?: Values): Promise<string> {
  const running = promisify(execFile)(
    inCache('k8s/bin/helm'),
    [...args, ...(values ? ['--values', '-'] : [])],
    {
      maxBuffer: 2 ** 26,
    },
  );
  running.child.stdin?.end(values && JSON.stringify(values));
  return (await running).stdout;
}

export function manifestsIn(text: string): Manifest[] {
  return loadAll(text).filter(Boolean) as Manifest[];
}

export async function renderChart(
  values: Values = {},
  { release = 'bulkhead', namespace = 'logging' } = {},
): Promise<Manifest[]> {
  return manifestsIn(await helm(['template', release, chart, '--namespace', namespace], values));
}

export interface Release {
  readonly info: { readonly notes: string };
  readonly manifest: string;
}

/** The release `logs` in the namespace `ops`, as JSON. */
export function dryRun(values: Values): Promise<string> {
  return helm(['install', 'logs', chart, '--namespace=ops', '--dry-run=client', '--output=json'], values);
}

/** `notes` has the value that each note is about. */
export async function dryInstall(values: Values): Promise<{ notes: string[]; objects: Manifest[] }> {
  const { info, manifest } = JSON.parse(await dryRun(values)) as Release;
  const notes = [...info.notes.matchAll(/^NOTE ([\w.-]+):/gm)].map(([, value = '']) => value);
  return { notes, objects: manifestsIn(manifest) };
}

/** As docs/install.md has them, in this repository or in another copy of it. */
export function productionValues(root = inRepository('.')): Values {
  const page = readFileSync(join(root, 'docs/install.md'), 'utf8');
  return load(/For production[^]*?```yaml values\n([^]*?)```/.exec(page)?.[1] ?? '') as Values;
}

/** Writes a chart with the name of kube-logging's and just these objects, and returns its folder. */
export function standInChart(scratch: string, objects: readonly Values[]): string {
  const folder = mkdtempSync(join(scratch, 'chart-'));
  mkdirSync(join(folder, 'templates'));
  writeFileSync(join(folder, 'Chart.yaml'), 'apiVersion: v2\nname: logging-operator\nversion: 6.7.0\n');
  for (const [index, object] of objects.entries())
    writeFileSync(join(folder, 'templates', `${index}.yaml`), JSON.stringify(object, null, 2));
  return folder;
}
