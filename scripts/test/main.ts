/** npm test -- [unit|package|fluentd|cluster] [FILE FILTER…] [--fluentd 1.16|1.19|1.20] [VITEST FLAG…] */
import { readdirSync, readFileSync } from 'node:fs';
import { messageOf } from '../../src/base/message-of.js';
import { fluentdVersions } from '../../test/support/fluentd-install.js';
import { isLongRun } from '../../test/support/long.js';
import { interrupted, runScript } from '../entry-point.js';
import { MissingPrerequisite } from '../prerequisites.js';
import { type Counts, formatCounts, noTests, sum } from './counts.js';
import type { Selection } from './runners.js';
import { type Tier, tiers } from './tiers.js';

interface Result {
  readonly counts: Counts;
  readonly summary: string;
}

function takeFluentdVersion(args: string[]): void {
  const index = args.indexOf('--fluentd');
  if (index < 0) return;
  const [, version] = args.splice(index, 2);
  if (!fluentdVersions.some((known) => known === version)) {
    throw new Error(`--fluentd takes one of ${fluentdVersions.join(', ')}.`);
  }
  process.env['BULKHEAD_TEST_FLUENTD'] = version;
}

function selectionOf(args: readonly string[]): Selection {
  const firstFlag = args.findIndex((arg) => arg.startsWith('-'));
  const split = firstFlag < 0 ? args.length : firstFlag;
  return { filters: args.slice(0, split), vitestFlags: args.slice(split) };
}

function filesWithLongCases(): string[] {
  return ['src', 'test']
    .flatMap((root) =>
      readdirSync(root, { recursive: true, encoding: 'utf8' }).map((file) => `${root}/${file}`),
    )
    .filter((file) => file.endsWith('.test.ts') && readFileSync(file, 'utf8').includes('support/long.js'));
}

function tierOf(file: string): string {
  return [...tiers.keys()].find((name) => file.startsWith(`test/${name}/`)) ?? 'unit';
}

async function runTier(tier: Tier, selection: Selection): Promise<Result> {
  const started = performance.now();
  try {
    const counts = await tier(selection);
    const seconds = Math.round((performance.now() - started) / 1000);
    return { counts, summary: `${formatCounts(counts)} in ${seconds} s` };
  } catch (error) {
    const reason = messageOf(error);
    const failure = { ...noTests, failed: 1 };
    if (!(error instanceof MissingPrerequisite)) return { counts: failure, summary: `FAILED. ${reason}` };
    if (process.env['CI'] === 'true')
      return { counts: failure, summary: `SKIPPED, which fails in CI. ${reason}` };
    return { counts: { ...noTests, skipped: 1 }, summary: `SKIPPED. ${reason}` };
  }
}

await runScript(async () => {
  const args = process.argv.slice(2);
  takeFluentdVersion(args);
  const only = tiers.has(args[0] ?? '') ? args.shift() : undefined;

  const selection = selectionOf(args);
  const longFiles = isLongRun && selection.filters.length === 0 ? filesWithLongCases() : undefined;
  const chosen = [...tiers].filter(([name]) =>
    only ? only === name : !longFiles || longFiles.some((file) => tierOf(file) === name),
  );

  const results = new Map<string, Result>();
  for (const [name, tier] of chosen) {
    if (interrupted.aborted) break;
    console.log(`\n=== ${name} tests (tier ${results.size + 1} of ${chosen.length}) ===`);
    results.set(name, await runTier(tier, { ...selection, filters: longFiles ?? selection.filters }));
  }

  const total = sum([...results.values()].map(({ counts }) => counts));
  const ranNothing = total.passed + total.failed + total.skipped === 0;
  console.log();
  for (const [name, { summary }] of results) console.log(`${name} tier: ${summary}`);
  if (ranNothing) console.log('No test file matches.');
  console.log(formatCounts(total));
  return total.failed > 0 || ranNothing ? 1 : 0;
});
