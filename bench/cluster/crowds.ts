/** Many changes at once. */
import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { endlessPatterns, endlessToLoad, stamp } from '../../test/support/cluster/specs.js';
import { median, range, secondsSince } from '../figures.js';
import { threeEdits } from './edits.js';
import { type Estate, inParallel } from './estate.js';
import { neighbourDuring } from './neighbour.js';

/** Of the one namespace that may have more Flows than the default. */
export const greedyLabel = 'greedy';

export async function measureBurst(estate: Estate): Promise<void> {
  const { options, figures } = estate;
  const tenants = estate.tenants.length;
  const newcomers = await estate.nextNamespaces(options.burst);
  await estate.untilAtRest();
  let seconds = NaN;
  const { wait } = await neighbourDuring(estate, async () => {
    const began = performance.now();
    await estate.moveIn(newcomers);
    seconds = secondsSince(began);
  });
  const measure = `${options.burst} new Flows with their Outputs, until all are live`;
  figures.add({ measure, tenants, value: seconds, unit: 's', target: { atMost: 60 } });
  figures.add({
    measure: "Neighbour's longest wait during that burst",
    tenants,
    value: wait,
    unit: 's',
    target: { atMost: 0.25 },
  });
}

async function editsBeside(estate: Estate, whom: string): Promise<void> {
  const times = await threeEdits(estate);
  const measure = `Edit to first delivered record, beside ${whom}`;
  estate.note({ measure, value: median(times), unit: 's', target: { atMost: 3 }, note: range(times, 's') });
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

  await greedy.applySecret('grok', { patterns: endlessPatterns });
  const slow = Array.from({ length: 40 }, (_, index) => greedy.flow(`slow-${index}`));
  await inParallel(slow, (flow) =>
    flow.apply({ filters: [stamp(randomUUID()), endlessToLoad], localOutputRefs: ['sink'] }),
  );
  await editsBeside(estate, 'a tenant with 40 Flows that load without end');
  await inParallel(slow, (flow) => flow.delete());
  await estate.untilAtRest();

  const names = Array.from({ length: 2 * options.burst }, (_, index) => `flow-${index}`);
  await inParallel(names, (name) => estate.createFlow(greedy, name));
  await editsBeside(estate, `a tenant that has just applied ${names.length} Flows`);
  await inParallel([...names, 'app'], (name) => greedy.flow(name).delete());
  await stack.kube.delete({ kind: 'Namespace', name: greedy.namespace });
}
