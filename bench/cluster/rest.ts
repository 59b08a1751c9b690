/** The operator while nothing changes. */
import { randomBytes, randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { idleReconciles } from '../../test/support/cluster/quiet.js';
import { stamp } from '../../test/support/cluster/specs.js';
import { secondsSince, type Target } from '../figures.js';
import { megabytes } from '../processes.js';
import { writesBetween } from './edits.js';
import { type Estate, inParallel, isLive } from './estate.js';

function memoryTarget({ tenants }: Estate): Target {
  return { atMost: tenants.length <= 1000 ? 150 : 250 };
}

function noteWrites(estate: Estate, measure: string, writes: readonly [number, string][]): void {
  const value = writes.reduce((sum, [count]) => sum + count, 0);
  estate.note({
    measure,
    value,
    unit: '',
    target: { atMost: 0 },
    note: writes.map((each) => each.join(' ')).join(', '),
  });
}

/** Returns the seconds until the new operator had made its first plan. */
async function restart({ stack }: Estate): Promise<number> {
  await stack.operator.stop();
  const began = performance.now();
  await stack.operator.start();
  await idleReconciles(stack);
  return secondsSince(began);
}

/** The edit is made as soon as the new operator answers, when it has read nothing yet. */
async function editAfterRestart(estate: Estate): Promise<number> {
  const { operator } = estate.stack;
  await operator.stop();
  const began = performance.now();
  await operator.start('/healthz');
  return secondsSince(
    began,
    await estate.edit(estate.nextEditor(), { filters: [stamp(randomUUID())] }, isLive),
  );
}

/** A check pod and a swap each start with a write, so no write means neither. */
export async function measureRest(estate: Estate): Promise<void> {
  const { stack, options } = estate;
  const notePeak = (measure: string): void =>
    estate.note({
      measure,
      value: megabytes(estate.operatorPid, 'VmHWM'),
      unit: 'MB',
      target: memoryTarget(estate),
    });
  const before = await stack.operator.writes();
  await delay(options.seconds * 1000);
  noteWrites(
    estate,
    `Writes in ${options.seconds} s at rest`,
    writesBetween(before, await stack.operator.writes()),
  );
  notePeak('Operator memory, peak while the tenants came');

  estate.note({ measure: 'Operator restart, until it has planned', value: await restart(estate), unit: 's' });
  await estate.untilAtRest();
  noteWrites(estate, 'Writes after that restart', writesBetween({}, await stack.operator.writes()));
  notePeak('Operator memory, peak after that restart');

  estate.note({
    measure: 'Operator restart, until a new edit is live',
    value: await editAfterRestart(estate),
    unit: 's',
    target: { atMost: 10 },
  });
}

export async function measureUnrelatedSecrets(estate: Estate): Promise<void> {
  const { stack, neighbour, options } = estate;
  const addresses = Array.from({ length: Math.ceil(options.burst / 2) }, (_, index) => ({
    kind: 'Secret' as const,
    namespace: neighbour.namespace,
    name: `unrelated-${index}`,
  }));
  const data = { blob: randomBytes(1e6).toString('base64') };
  const before = megabytes(estate.operatorPid, 'VmHWM');
  await inParallel(addresses, (address) =>
    stack.kube.create(address, { metadata: { name: address.name }, data }),
  );
  await idleReconciles(stack);
  const watching = megabytes(estate.operatorPid, 'VmHWM');
  await restart(estate);
  await estate.untilAtRest();
  const value = Math.max(watching, megabytes(estate.operatorPid, 'VmHWM'));
  const measure = `Operator memory, peak with ${addresses.length} MB of unrelated Secrets`;
  estate.note({
    measure,
    value,
    unit: 'MB',
    target: memoryTarget(estate),
    note: `${Math.round(before)} MB without`,
  });
  await inParallel(addresses, (address) => stack.kube.delete(address));
}
