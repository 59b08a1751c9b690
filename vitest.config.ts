import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { isLongRun } from './test/support/long.js';

/** Short files that take long. Vitest starts the longest files first, so these would end the run by themselves. */
const slow =
  /\/(foreign-crds|limits|check-pods|several-loggings|upkeep|restarts|demo|opensearch|brokers)\.test/;

const cluster = {
  globalSetup: 'test/support/cluster/global-setup.ts',
  testTimeout: 240_000,
  hookTimeout: 240_000,
  maxConcurrency: 20,
};
/** Two dozen busy tenants each, which would starve other files, and be starved by them. */
const crowds = ['test/cluster/faults/*-*.test.ts'];

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (slow.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    maxWorkers: '100%',
    sequence: { sequencer: SlowFirst },
    projects: [
      {
        test: {
          name: 'unit',
          include: [
            'src/**/*.test.ts',
            'test/{golden,cli,compat,formats,layout,monitoring,support}/**/*.test.ts',
          ],
          // No test mocks a module, and loading them all anew for each file takes a third of the time.
          isolate: false,
          testTimeout: isLongRun ? 900_000 : 120_000,
        },
      },
      {
        test: {
          name: 'package',
          include: ['test/package/**/*.test.ts'],
          testTimeout: 240_000,
          hookTimeout: 240_000,
        },
      },
      {
        test: {
          name: 'fluentd',
          include: ['test/fluentd/**/*.test.ts'],
          globalSetup: 'test/support/require-offline.ts',
          maxWorkers: 3,
          sequence: { groupOrder: 2 },
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          ...cluster,
          name: 'cluster',
          include: ['test/cluster/**/*.test.ts'],
          exclude: crowds,
          // These mostly wait for pods, so more files than cores run at once.
          maxWorkers: 4,
          sequence: { groupOrder: 1 },
        },
      },
      {
        test: {
          ...cluster,
          name: 'cluster-crowds',
          include: crowds,
          maxWorkers: 2,
          sequence: { groupOrder: 3 },
        },
      },
    ],
  },
});
