/** Many changes at once. */
import { setTimeout as delay } from 'node:timers/promises';
import { median, range, secondsSince } from '../figures.js';
import { timeEdit } from './edits.js';
import { type Estate, inParallel } from './estate.js';
import { neighbourDuring } from './neighbour.js';

/** Of the one namespace that may have more Flows than the default. */
export const greedyLabel = 'greedy';

export async function measureBurst(estate: Estate): Promise<void> {
  const { stack, options, figures } = estate;
  const tenants = estate.tenants.length;
  const newcomers = await estate.nextNamespaces(options.burst);
  await estate.untilAtRest();
  const podsBefore = stack.checks.all().length;
  let seconds = NaN;
  const { wait } = await neighbourDuring(estate, async () => {
    const began = performance.now();
    await estate.moveIn(newcomers);
    seconds = secondsSince(began);
  });
  const note = `by ${stack.checks.all().length - podsBefore} check pods`;
  const measure = `${options.burst} new Flows with their Outputs, until all are live`;
  figures.add({ measure, tenants, value: seconds, unit: 's', target: { atMost: 60 }, note });
  figures.add({
    measure: "Neighbour's longest wait during that burst",
    tenants,
    value: wait,
    unit: 's',
    target: { atMost: 0.25 },
  });
}

async function editsBeside(estate: Estate, whom: string): Promise<void> {
  const times = [await timeEdit(estate, 0), await timeEdit(estate, 1 / 3), await timeEdit(estate, 2 / 3)];
  const measure = `Edit to first delivered record, beside ${whom}`;
  estate.note({ measure, value: median(times), unit: 's', target: { atMost: 5 }, note: range(times, 's') });
}

export async function measureFairness(estate: Estate): Promise<void> {
  const { stack, options } = estate;
  const [greedy] = await estate.makeNamespaces([greedyLabel]);
  if (!greedy) return;
  await estate.createOutput(greedy);

  const enough = new AbortController();
  const looping = (async (): Promise<void> => {
    for (let round = 0; !enough.signal.aborted; round++)
      await greedy.applyFlow(`loop-${round}`).then(() => delay(50));
  })();
  await editsBeside(estate, 'a tenant that edits in a loop').finally(() => enough.abort());
  await looping;
  await estate.untilAtRest();

  const names = Array.from({ length: 2 * options.burst }, (_, index) => `flow-${index}`);
  await inParallel(names, (name) => estate.createFlow(greedy, name));
  await editsBeside(estate, `a tenant that has just applied ${names.length} Flows`);
  await inParallel([...names, 'app'], (name) => greedy.flow(name).delete());
  await stack.kube.delete({ kind: 'Namespace', name: greedy.namespace });
}
