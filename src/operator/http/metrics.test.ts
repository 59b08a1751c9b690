import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { Metrics as Page } from '../../../test/support/cluster/metrics.js';
import type { ResourceState } from '../status/status-writer.js';
import { Metrics, type OperatorState } from './metrics.js';

const metrics = new Metrics();

function state(
  kind: ResourceState['source']['kind'],
  name: string,
  fields: Partial<ResourceState> = {},
): ResourceState {
  const source = { kind, namespace: kind === 'Logging' ? '' : 'team', name, uid: name };
  return {
    source,
    active: true,
    problems: [],
    serving: kind === 'Flow' ? 'Current' : undefined,
    staleSince: undefined,
    ...fields,
  };
}

async function scrape(fields: Partial<OperatorState>): Promise<string> {
  return text(
    await metrics.scrape({
      leader: true,
      stuck: false,
      pendingStatuses: 0,
      resources: [],
      watches: [],
      ...fields,
    }),
  );
}

test('a healthy Flow has 4 series and an Output 3, however many there are', async () => {
  const names = Array.from({ length: 1000 }, (_, index) => `n${index}`);
  const page = await scrape({
    resources: names.flatMap((name) => [state('Flow', name), state('Output', name)]),
  });
  const lines = page.split('\n').filter((line) => line.includes('namespace="team"'));
  expect([lines.length, new Set(lines).size]).toEqual([7000, 7000]);
});

test('problems are counted by reason, and a stale Flow says for how long', async () => {
  const problems = (['MissingOutput', 'CheckFailed', 'MissingOutput'] as const).map((reason) => ({
    reason,
    path: [],
    message: '',
  }));
  const flow = state('Flow', 'app', {
    active: false,
    problems,
    serving: 'Holding',
    staleSince: Date.now() - 3_600_000,
  });
  const logging = state('Logging', 'main', { problems: [{ reason: 'Frozen', path: [], message: '' }] });
  const page = new Page(await scrape({ resources: [flow, logging] }));
  const own = { kind: 'Flow', namespace: 'team', name: 'app' };
  expect(page.series('bulkhead_problems').map(({ labels, value }) => [labels, value])).toEqual([
    [{ ...own, reason: 'MissingOutput' }, 2],
    [{ ...own, reason: 'CheckFailed' }, 1],
    [{ kind: 'Logging', name: 'main', reason: 'Frozen' }, 1],
  ]);
  expect(page.series('logging_resource_problems')).toMatchObject([{ labels: own, value: 3 }]);
  expect(page.series('bulkhead_flow_serving')).toMatchObject([
    { labels: { ...own, state: 'Holding' }, value: 1 },
  ]);
  expect(page.sum('bulkhead_flow_stale_seconds', own)).toBeCloseTo(3600, -2);
});

test('a standby has no series of resources', async () => {
  const page = await scrape({ leader: false, resources: [state('Flow', 'app')] });
  expect(page).toContain('\nbulkhead_leader 0\n');
  expect(page).not.toContain('namespace="team"');
});
