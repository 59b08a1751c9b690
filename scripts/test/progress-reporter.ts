import { relative } from 'node:path';
import type { Reporter, TestCase, TestModule, TestSpecification } from 'vitest/node';
import { formatCounts } from './counts.js';

const everyMs = 15_000;

/** Says how far a run is, for output that is no terminal. In a terminal, vitest does so itself. */
export default class ProgressReporter implements Reporter {
  readonly #running = new Set<string>();
  readonly #counts = { passed: 0, failed: 0, skipped: 0 };
  #done = 0;
  #timer: NodeJS.Timeout | undefined;

  onTestRunStart(files: readonly TestSpecification[]): void {
    const started = performance.now();
    const say = (): void => {
      const seconds = Math.round((performance.now() - started) / 1000);
      const state = `${this.#done} of ${files.length} files after ${seconds} s, ${formatCounts(this.#counts)}`;
      console.log(`--- ${state}. Running: ${[...this.#running].join(', ')}`);
    };
    if (!process.stdout.isTTY) this.#timer = setInterval(say, everyMs);
  }

  onTestModuleQueued({ moduleId }: TestModule): void {
    this.#running.add(relative('.', moduleId));
  }

  onTestCaseResult(test: TestCase): void {
    const { state } = test.result();
    if (state !== 'pending') this.#counts[state]++;
  }

  onTestModuleEnd({ moduleId }: TestModule): void {
    this.#running.delete(relative('.', moduleId));
    this.#done++;
  }

  onTestRunEnd(): void {
    clearInterval(this.#timer);
  }
}
