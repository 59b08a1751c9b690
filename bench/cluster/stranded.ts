/** The operator while no Fluentd runs, when every Flow waits for it. */
import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { stamp } from '../../test/support/cluster/specs.js';
import { waitFor } from '../../test/support/wait-for.js';
import { median, range } from '../figures.js';
import { preciseCpuSeconds } from '../processes.js';
import type { Estate } from './estate.js';

const seconds = 10;

/** It leaves the Logging so, since the way back would check every piece again. */
export async function measureStranded(estate: Estate): Promise<void> {
  const { stack, options } = estate;
  const { spec } = await stack.logging.get();
  const fluentd = { nodeSelector: { 'bench.bulkhead/node': 'none' } };
  await stack.logging.apply({ ...spec, flowConfigCheckDisabled: true, fluentd });
  const isUnschedulable = async (): Promise<boolean | undefined> =>
    (await stack.aggregator.pod()).status.conditions?.some(
      ({ type, status }) => type === 'PodScheduled' && status === 'False',
    );
  await waitFor('an unschedulable Fluentd', isUnschedulable, { timeoutMs: 600_000, intervalMs: 1000 });
  await estate.untilAtRest();

  const costs: number[] = [];
  while (costs.length < options.edits) {
    const cpu = preciseCpuSeconds(estate.operatorPid);
    const edit = { filters: [stamp(randomUUID())] };
    await Promise.all([
      estate.edit(estate.nextEditor(), edit, ({ status }) => status?.active === true),
      delay(seconds * 1000),
    ]);
    costs.push((preciseCpuSeconds(estate.operatorPid) - cpu) * 1000);
  }
  estate.note({
    measure: `Operator CPU in the ${seconds} s after an edit, with checks off and Fluentd unschedulable`,
    value: median(costs),
    unit: 'ms',
    target: { atMost: 50 },
    note: range(costs, 'ms'),
  });
}
