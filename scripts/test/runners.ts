import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { runAttached, runCommand } from '../../test/support/command.js';
import { fluentdInstall } from '../../test/support/fluentd-install.js';
import { inCache, inRepository } from '../../test/support/paths.js';
import { interrupted } from '../entry-point.js';
import { type Counts, noTests, sum, withExitStatus } from './counts.js';

export interface Selection {
  /** Parts of file names. With none, every file runs. */
  readonly filters: readonly string[];
  readonly vitestFlags: readonly string[];
}

interface VitestReport {
  readonly numTotalTests: number;
  readonly numPassedTests: number;
  readonly numFailedTests: number;
}

/** `wrapper` is a command that puts vitest on the network that the project needs. */
export async function runVitest(
  project: string,
  { filters, vitestFlags }: Selection,
  wrapper: readonly string[] = [],
): Promise<Counts> {
  interrupted.throwIfAborted();
  const file = inCache(`results-${process.pid}.json`);
  const reporters = ['default', 'json', './scripts/test/progress-reporter.ts'];
  const reporting = [...reporters.map((name) => `--reporter=${name}`), `--outputFile.json=${file}`];
  const vitest = ['vitest', 'run', `--project=${project}`, '--passWithNoTests', ...reporting];
  const status = await runAttached([...wrapper, ...vitest, ...filters, ...vitestFlags]);
  if (!existsSync(file)) return { ...noTests, failed: 1 };
  const report = JSON.parse(readFileSync(file, 'utf8')) as VitestReport;
  rmSync(file);
  const { numTotalTests: total, numPassedTests: passed, numFailedTests: failed } = report;
  return withExitStatus({ passed, failed, skipped: total - passed - failed }, status);
}

/** Each file gets a process of its own, because Fluentd keeps its registries in globals. */
export async function runMinitest({ filters }: Selection, wrapper: readonly string[]): Promise<Counts> {
  const { ruby, env } = fluentdInstall();
  const withEnv = ['env', '-i', ...Object.entries(env).map(([name, value]) => `${name}=${value}`)];
  const files = readdirSync(inRepository('test'), { recursive: true, encoding: 'utf8' })
    .map((file) => `test/${file}`)
    .filter((file) => file.startsWith('test/runtime/') && file.endsWith('_test.rb'))
    .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)));
  const results: Counts[] = [];
  for (const file of files.toSorted()) {
    interrupted.throwIfAborted();
    const command = [
      ...wrapper,
      'timeout',
      '--foreground',
      '-k5',
      '180',
      ...withEnv,
      ruby,
      '-Iruntime',
      '-Itest/runtime',
      file,
    ];
    const { status, output } = await runCommand(command);
    const counts = withExitStatus(minitestCounts(output), status);
    const place = `${results.push(counts)} of ${files.length}`;
    console.log(
      counts.failed > 0
        ? ` FAIL ${file} (${place})\n${output}`
        : ` ✓ ${file} (${counts.passed} tests, ${place})`,
    );
  }
  return sum(results);
}

function minitestCounts(output: string): Counts {
  const summary = /^(\d+) runs, \d+ assertions, (\d+) failures, (\d+) errors, (\d+) skips/m.exec(output);
  if (!summary) return { ...noTests, failed: 1 };
  const [runs = 0, failures = 0, errors = 0, skipped = 0] = summary.slice(1).map(Number);
  return { passed: runs - failures - errors - skipped, failed: failures + errors, skipped };
}
