/** The part of the benchmark that runs on the cluster's network. One Logging grows from size to size. */
import { localKube } from '../../test/support/cluster/environment.js';
import { Stack, uniqueName } from '../../test/support/cluster/stack.js';
import { Figures, secondsSince } from '../figures.js';
import { type Part, readOptions } from '../options.js';
import { imageNode } from '../run.js';
import { measureAggregator } from './aggregator.js';
import { greedyLabel, measureBurst, measureFairness } from './crowds.js';
import { measureEdits } from './edits.js';
import { Estate } from './estate.js';
import { measureLimits } from './limits.js';
import { measureLoad } from './load.js';
import { measureRest, measureUnrelatedSecrets } from './rest.js';
import { measureStranded } from './stranded.js';

const [file = '', build = '', , ...args] = process.argv.slice(2);
const options = readOptions(args);
const name = uniqueName('bench');
const overrides = { [`${name}-${greedyLabel}`]: { flows: 10 * options.burst } };
const spec = { fluentd: {}, tenancy: { limits: { overrides } } };
const stack = new Stack({ kube: localKube(), build, node: options.node ?? imageNode }, name, spec);
const estate = new Estate(stack, options, new Figures(file));

const largest = Math.max(...options.sizes);
const crowded = options.sizes.find((size) => size >= 1000) ?? largest;

/** In this order, and at every size unless one is named. */
const steps: readonly [Part, (estate: Estate) => Promise<void>, number?][] = [
  ['edits', measureEdits],
  ['rest', measureRest],
  ['rest', measureUnrelatedSecrets, crowded],
  ['fairness', measureFairness, crowded],
  ['limits', measureLimits, Math.min(...options.sizes)],
  ['load', measureLoad, Math.min(...options.sizes)],
  ['aggregator', measureAggregator, largest],
  ['burst', measureBurst, crowded],
  ['stranded', measureStranded, largest],
];

async function grow(count: number): Promise<void> {
  const newcomers = await estate.nextNamespaces(count);
  await estate.untilAtRest();
  const began = performance.now();
  await estate.moveIn(newcomers);
  estate.note({
    measure: `${count} tenants that arrive at once, until all are live`,
    value: secondsSince(began),
    unit: 's',
    target: count >= 8000 ? { atMost: (180 * count) / 8000 } : undefined,
  });
}

await stack.start();
await estate.follow();
for (const size of options.sizes.filter((each) => each > estate.tenants.length)) {
  console.log(`Growing to ${size} tenants…`);
  await grow(size - estate.tenants.length);
  for (const [part, measure, only = size] of steps) {
    if (only !== size || !options.parts.includes(part)) continue;
    await estate.untilAtRest();
    await measure(estate);
  }
}
// The cluster goes as a whole, which is far quicker than deleting its namespaces.
process.exit(0);
