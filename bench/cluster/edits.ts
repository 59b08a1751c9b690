import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Json } from '../../test/support/cluster/kube.js';
import { refusedByFluentd, stamp } from '../../test/support/cluster/specs.js';
import { amount, median, range, secondsSince } from '../figures.js';
import { preciseCpuSeconds } from '../processes.js';
import { type Estate, isLive } from './estate.js';
import { neighbourDuring } from './neighbour.js';

/**
 * In seconds. The edit is of a kind that no check has seen. `phase` is how far into the second between two flushes
 * it is made: edits that all came right after one would take whole seconds.
 */
export async function timeEdit(estate: Estate, phase: number): Promise<number> {
  const { sink, operator } = estate.stack;
  const [tenant, version] = [estate.nextEditor(), randomUUID()];
  const source = tenant.source().start(50);
  await tenant.untilRecord('a record', (record) => record['source'] === source.id);
  await delay(phase * 1000);
  const checked = operator.checksOf(tenant.namespace).length;
  const began = performance.now();
  await estate.edit(tenant, { filters: [stamp(version)] }, isLive);
  await tenant.untilVersion(version);
  const arrival = sink.requests(tenant.path()).find(({ body }) => body.includes(version))?.at;
  const { lost } = await tenant.settle(source);
  if (lost > 0) throw new Error(`${lost} records were lost during an edit.`);
  if (operator.checksOf(tenant.namespace).length === checked)
    throw new Error('An edit went live without a check.');
  return secondsSince(began, arrival);
}

/** As many as `--edits` says, for a load that lasts. Three give a time only to a third of a second. */
export async function spreadEdits(estate: Estate): Promise<number[]> {
  const count = estate.options.edits;
  const times: number[] = [];
  while (times.length < count) times.push(await timeEdit(estate, times.length / count));
  return times;
}

export async function threeEdits(estate: Estate): Promise<number[]> {
  return [await timeEdit(estate, 0), await timeEdit(estate, 1 / 3), await timeEdit(estate, 2 / 3)];
}

/** What was written between two readings of `Operator.writes`, as `3 PATCH flows/status`. */
export function writesBetween(
  before: Record<string, number>,
  after: Record<string, number>,
): [number, string][] {
  const counts = Object.entries(after).map(([what, count]): [number, string] => [
    count - (before[what] ?? 0),
    what,
  ]);
  return counts.filter(([count]) => count > 0);
}

async function goodEdits(estate: Estate): Promise<void> {
  const { tenants } = estate;
  let times: number[] = [];
  const { wait } = await neighbourDuring(estate, async () => {
    times = await spreadEdits(estate);
  });
  estate.note({
    measure: 'Edit to first delivered record',
    value: median(times),
    unit: 's',
    target: { atMost: 2 },
    note: range(times, 's'),
  });
  estate.note({
    measure: "Neighbour's longest wait during edits",
    value: wait,
    unit: 's',
    target: tenants.length <= 1000 ? { atMost: 0.1 } : undefined,
  });
}

/** The editors send no records, since an Output's first delivery is a change of its own. */
async function costOfEdits(estate: Estate): Promise<void> {
  const { stack, options } = estate;
  await estate.untilAtRest();
  const costs: number[] = [];
  const before = await stack.operator.writes();
  while (costs.length < options.edits) {
    const cpu = preciseCpuSeconds(estate.operatorPid);
    await estate.edit(estate.nextEditor(), { filters: [stamp(randomUUID())] }, isLive);
    // For what the watches make of the writes, and the timers that the edit has set.
    await delay(1500);
    costs.push((preciseCpuSeconds(estate.operatorPid) - cpu) * 1000);
  }
  const writes = writesBetween(before, await stack.operator.writes());
  estate.note({
    measure: 'Operator CPU for one edit',
    value: median(costs),
    unit: 'ms',
    target: { atMost: 50 },
    note: range(costs, 'ms'),
  });
  estate.note({
    measure: 'Writes for one edit',
    value: writes.reduce((sum, [count]) => sum + count, 0) / options.edits,
    unit: '',
    note: writes.map(([count, what]) => `${amount(count / options.edits)} ${what}`).join(', '),
  });
}

async function badEdits(
  estate: Estate,
  finder: string,
  atMost: number,
  fault: (filter: Json) => Json,
): Promise<void> {
  const times: number[] = [];
  while (times.length < Math.ceil(estate.options.edits / 2)) {
    const tenant = estate.nextEditor();
    const good = (await tenant.flow().get()).spec;
    const began = performance.now();
    times.push(
      secondsSince(
        began,
        await estate.edit(tenant, fault(stamp(randomUUID())), ({ status }) => !!status?.problems),
      ),
    );
    await estate.edit(tenant, good, isLive);
  }
  estate.note({
    measure: `Bad edit to its problem, found by ${finder}`,
    value: median(times),
    unit: 's',
    target: { atMost },
    note: range(times, 's'),
  });
}

export async function measureEdits(estate: Estate): Promise<void> {
  await estate.stack.aggregator.deleteCheckPods();
  estate.note({
    measure: 'The first edit, which starts the check pod',
    value: await timeEdit(estate, 0.5),
    unit: 's',
  });
  await goodEdits(estate);
  await costOfEdits(estate);
  await badEdits(estate, 'validation', 0.5, (filter) => ({ filters: [filter], localOutputRefs: ['snik'] }));
  await badEdits(estate, 'Fluentd', 1, (filter) => ({ filters: [filter, refusedByFluentd] }));
}
