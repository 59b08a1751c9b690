import { mkdtempSync, rmdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { mustRun } from './command.js';

/** A file system of its own, for the length of a test. */
export async function smallVolume(mebibytes: number): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'bulkhead-volume-'));
  await mustRun(['mount', '-t', 'tmpfs', '-o', `size=${mebibytes}m`, 'tmpfs', folder]);
  onTestFinished(async () => {
    await mustRun(['umount', '--lazy', folder]);
    rmdirSync(folder);
  });
  return folder;
}
