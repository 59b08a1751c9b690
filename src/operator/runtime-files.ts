import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { packageFile } from '../base/package-file.js';
import type { RuntimeFiles } from '../workloads/aggregator/aggregator.js';

/** The Ruby that ships with this release, less what only `bulkhead try` runs. */
export function readRuntimeFiles(): RuntimeFiles {
  const root = fileURLToPath(packageFile('runtime'));
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter(
    (path) => path.endsWith('.rb') && !/^try[./]/.test(path),
  );
  return Object.fromEntries(paths.toSorted().map((path) => [path, readFileSync(join(root, path), 'utf8')]));
}
