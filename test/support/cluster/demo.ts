import { expect } from 'vitest';
import { localKube } from './environment.js';

/** For a run of `demoOnCluster` that has ended: the whole story was told, and nothing of it is left. */
export async function expectCleanDemo(held: boolean, lines: readonly string[], name: string): Promise<void> {
  const story = lines.join('\n');
  expect(held, story).toBe(true);
  expect(story.match(/✓ team-[abc] sent \d+ records: 0 missing, 0 doubled, 0 from another/g)).toHaveLength(3);
  expect(story).toContain('✓ It is Serving: LastKnownGood, and has a CheckFailed event.');
  expect(story).toContain('is 1 for team-a, 1 for team-b, 0 for team-c.');
  expect(story).toMatch(/rejected by parser: [^]*On disk for the next edit[^]*✓ It mends the format/);
  const kube = localKube();
  const left = await Promise.all([kube.list({ kind: 'Namespace' }), kube.list({ kind: 'Logging' })]);
  const own = new RegExp(`^${name}(-[abc])?$`);
  expect(left.flat().filter(({ metadata }) => own.test(metadata.name))).toEqual([]);
}
