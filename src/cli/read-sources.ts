import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { largestFileMiB } from '../offline/manifests/limits.js';
import type { FoundFile, InputError, SourceFiles } from '../offline/manifests/source.js';

/** Links to folders are not followed, so that a loop of them cannot hold the walk. */
async function manifestsIn(folder: string): Promise<string[]> {
  const files: string[] = [];
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) files.push(...(await manifestsIn(path)));
    else if (/\.(ya?ml|json)$/i.test(entry.name) && (await stat(path)).isFile()) files.push(path);
  }
  return files;
}

export async function readText(stream: Readable, limitMiB = largestFileMiB): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limitMiB * 2 ** 20) return undefined;
    chunks.push(chunk);
  }
  return legacyHookDecode(Buffer.concat(chunks));
}

/** Reads files, folders and `-`, each file once. Throws the system's error for a path that cannot be read. */
export async function readSources(paths: readonly string[], stdin: () => Readable): Promise<SourceFiles> {
  const wanted = new Map<string, { path: string; discovered: boolean }>();
  for (const given of paths) {
    const discovered = given !== '-' && (await stat(given)).isDirectory();
    for (const path of discovered ? await manifestsIn(given) : [given]) {
      wanted.set(path === '-' ? path : resolve(path), { path, discovered });
    }
  }
  const sources: FoundFile[] = [];
  const errors: InputError[] = [];
  for (const { path, discovered } of wanted.values()) {
    const file = path === '-' ? '<stdin>' : path;
    const text = await readText(path === '-' ? stdin() : createReadStream(path));
    const message = `This input is larger than the limit of ${largestFileMiB} MiB. Split it into several files.`;
    if (text === undefined) errors.push({ position: { file, line: 1, column: 1 }, message });
    else sources.push({ file, text, discovered });
  }
  return { sources, errors };
}
