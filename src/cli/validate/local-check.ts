/** The check that a check pod runs, on the Fluentd of this machine. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { PieceToCheck } from '../../core/plan/judge.js';
import { encode } from '../../formats/codec.js';
import { type CheckRequest, type Verdict, verdictPrefix } from '../../formats/verdict.js';
import { CommandError } from '../arguments.js';
import { inScratch, type LocalFluentd, runRuby } from '../local-fluentd.js';

/** A verdict for each piece, by its hash. */
export async function checkLocally(
  fluentd: LocalFluentd,
  checks: readonly Pick<PieceToCheck, 'piece' | 'files'>[],
  workers: number,
): Promise<Map<string, Verdict>> {
  if (checks.length === 0) return new Map();
  const batch: CheckRequest = {
    version: 1,
    workers,
    pieces: checks.map(({ piece }) => piece),
    files: Object.fromEntries(checks.flatMap(({ files }) => Object.entries(files))),
  };
  const printed = await inScratch(async (scratch) => {
    const file = join(scratch.folder, 'batch.json.gz');
    await writeFile(file, encode(batch));
    const env = {
      ...fluentd.env,
      BULKHEAD_BUFFERS_DIR: join(scratch.folder, 'buffers'),
    };
    return runRuby({ ...fluentd, env }, ['check.rb', file], scratch);
  });
  const verdicts = printed
    .split('\n')
    .filter((line) => line.startsWith(verdictPrefix))
    .map((line): Verdict & { hash: string } => JSON.parse(line.slice(verdictPrefix.length)));
  if (verdicts.length < new Set(checks.map(({ piece }) => piece.hash)).size)
    throw new CommandError('The Fluentd check ended before it had tried everything.');
  return new Map(verdicts.map((verdict) => [verdict.hash, verdict]));
}
