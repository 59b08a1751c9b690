/** npm run bench:growth. Plans a tenant with each list and map of the schema at 100 entries, and at 1,000. */

import { formatPath } from '../src/base/problems/problem.js';
import { Planner } from '../src/core/plan/planner.js';
import { collections, filled, many, type OddResource, specWith } from '../test/support/odd-specs.js';
import { endpoint, SimulatedLogging, stamped } from '../test/support/simulated-logging.js';
import { amount } from './figures.js';

const sizes = { small: 100, large: 1000 };
const turns = 5;
/** Linear cost gives 10 at most, and a square 100. */
const mostGrowth = 15;

const growing: readonly [string, (count: number) => readonly OddResource[]][] = [
  ...collections.map((place): (typeof growing)[number] => [
    `${place.kind} ${formatPath(place.path)}`,
    (count) =>
      many(place.kind, 5, () =>
        specWith(
          place,
          filled(place.field, place.path[0] === 'match' && place.path.length === 1 ? count / 2 : count),
        ),
      ),
  ]),
  ['Flows of a namespace', (count) => many('Flow', count - 1, () => ({ localOutputRefs: ['sink'] }))],
  ['Outputs of a namespace', (count) => many('Output', count, () => ({ nullout: {} }))],
  [
    'Flows with a missing Output',
    (count) => [
      ...many('Output', count, () => ({ nullout: {} })),
      ...many('Flow', count - 1, (index) => ({ localOutputRefs: [`od-${index}`] })),
    ],
  ],
  [
    'Flows in a ring of labels',
    (count) =>
      many('Flow', count - 1, (index) => ({
        flowLabel: `@${index}`,
        filters: [{ concat: { timeout_label: `@${(index + 1) % (count - 1)}` } }],
        localOutputRefs: ['sink'],
      })),
  ],
];

/**
 * The processor time for one tenant, in milliseconds. Small ones are planned ten at once, so that both sizes fill as
 * much memory. One alone would mostly be done between two garbage collections, and pay for none.
 */
function costOf(make: (count: number) => readonly OddResource[], count: number): number {
  const world = new SimulatedLogging();
  const teams = Array.from({ length: sizes.large / count }, (_, index) => `team-${index}`);
  for (const team of teams) world.apply('Output', `${team}/sink`, endpoint(team));
  for (const team of teams) world.apply('Flow', `${team}/app`, stamped(team));
  world.settle();
  for (const team of teams) world.applyAll(team, { resources: make(count), secrets: {} });
  const before = process.cpuUsage();
  world.assess(world.plan(new Planner()));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / teams.length;
}

const rows = growing.map(([name, make]) => {
  // In turns, since the machine's speed drifts and the code gets compiled as it runs.
  const times = Array.from(
    { length: turns },
    () => [costOf(make, sizes.large), costOf(make, sizes.small)] as const,
  );
  const large = Math.min(...times.map(([time]) => time));
  const small = Math.min(...times.map(([, time]) => time));
  console.log(
    `${name.padEnd(64)} ${amount(small, 'ms').padStart(9)} ${amount(large, 'ms').padStart(9)} ${amount(large / small, '×').padStart(8)}`,
  );
  return { name, growth: large / small };
});
const [steepest] = rows.toSorted((a, b) => b.growth - a.growth);
console.log(
  `\nOf ${rows.length}, the steepest is ${steepest?.name}: ${amount(steepest?.growth ?? NaN, '×')}. The target is ${mostGrowth} at most.`,
);
process.exitCode = (steepest?.growth ?? NaN) <= mostGrowth ? 0 : 1;
