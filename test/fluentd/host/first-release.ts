import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { mustRun } from '../../support/command.js';
import { inRepository } from '../../support/paths.js';

/** Unpacks the host plugin of release 0.1.0 within `dir`, and returns its plugin folder. */
export async function firstReleasePlugins(dir: string): Promise<string> {
  const release = join(dir, 'release');
  mkdirSync(release);
  await mustRun(['git', '-C', inRepository(), 'archive', '-o', `${release}.tar`, '8628c1b', 'runtime']);
  await mustRun(['tar', '-C', release, '-xf', `${release}.tar`]);
  return join(release, 'runtime/plugin');
}
