/** The part of the soak test that runs on the cluster's network. */
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { diagnostics } from '../../test/support/cluster/diagnostics.js';
import { localKube } from '../../test/support/cluster/environment.js';
import { apiPace, type LoggingObject } from '../../test/support/cluster/resource.js';
import { Stack, uniqueName } from '../../test/support/cluster/stack.js';
import type { Tenant } from '../../test/support/cluster/tenant.js';
import { ForwardClient } from '../../test/support/forward-client.js';
import { LogSource, type Tally } from '../../test/support/log-source.js';
import { waitFor } from '../../test/support/wait-for.js';
import { isLive } from '../cluster/estate.js';
import { type Figure, Figures, median, secondsSince } from '../figures.js';
import { fluentdIn, megabytes, treeMegabytes } from '../processes.js';
import { imageNode } from '../run.js';
import { blows } from './blows.js';
import { Dice } from './dice.js';
import { behave, type Means, misdeeds } from './misdeeds.js';
import { readOptions } from './options.js';

const [file = '', build = '', clusterFolder = '', ...args] = process.argv.slice(2);
const options = readOptions(args);
const figures = new Figures(file);
const note = (figure: Omit<Figure, 'tenants'>): void => figures.add({ tenants: options.tenants, ...figure });
const stack = new Stack({ kube: localKube(), build, node: imageNode }, uniqueName('soak'), { fluentd: {} });

console.log(`Deploying ${options.tenants} tenants…`);
await stack.start();
// Its watches would not survive the API server.
stack.checks.stop();
const tenants = await Promise.all(
  Array.from({ length: options.tenants }, async (_, index) => (await stack.tenant(String(index))).deploy()),
);
const [guilty, innocent] = [
  tenants.filter((_, index) => index % 10 === 0),
  tenants.filter((_, index) => index % 10 > 0),
];
const sources = tenants.map((tenant) => ({ tenant, source: tenant.source().start(500) }));
const input = { host: await stack.aggregator.clusterIP(), port: 24_240 };
const means: Means = {
  sink: stack.sink,
  withSource: async (tenant, use) => {
    const client = new ForwardClient(input);
    const source = new LogSource(client, { namespace: tenant.namespace, pod: 'flood' });
    sources.push({ tenant, source });
    await use(source).finally(() => client.close());
  },
};

const began = performance.now();
const end = AbortSignal.timeout(options.minutes * 60_000);
setMaxListeners(0, end);
const diceOf = (actor: string): Dice => new Dice(`${options.seed} ${actor}`, end);
const say = (text: string): void => console.log(`${secondsSince(began).toFixed(0).padStart(5)} s  ${text}`);

/** The API server may be away. */
function persistently(work: () => Promise<unknown> | void): Promise<true> {
  return waitFor('the API server', async () => (await work(), true as const), apiPace);
}

async function misbehave(tenant: Tenant, index: number): Promise<void> {
  const dice = diceOf(`tenant ${index}`);
  while (!end.aborted) {
    await dice.pause(5, 60);
    const [what, misdeed] = dice.pick(Object.entries(misdeeds));
    say(`${tenant.namespace} ${what}`);
    await persistently(() => misdeed(tenant, means));
    await dice.pause(10, 90);
    await persistently(() => behave(tenant, stack.sink));
  }
}

async function editInnocently(): Promise<void> {
  const dice = diceOf('edits');
  while (!end.aborted) {
    const tenant = dice.pick(innocent);
    await persistently(() => tenant.applyFlow(randomUUID()));
    await dice.pause(2, 12);
  }
}

async function strike(): Promise<Map<string, number>> {
  const dice = diceOf('blows');
  const struck = new Map(Object.keys(blows).map((what) => [what, 0]));
  for (await dice.pause(10, 20); !end.aborted; await dice.pause(3, 30)) {
    const [what, blow] = dice.pick(Object.entries(blows));
    say(what);
    await blow({ stack, clusterFolder, dice }).then(
      () => struck.set(what, (struck.get(what) ?? 0) + 1),
      (error: unknown) => say(`  missed: ${String(error)}`),
    );
  }
  return struck;
}

/** A process that was just killed has no size. */
async function sampleMemory(sizeOf: () => Promise<number>): Promise<number[]> {
  const samples: number[] = [];
  for (const dice = diceOf('memory'); !end.aborted; await dice.pause(5, 5))
    samples.push(await sizeOf().catch(() => NaN));
  return samples.filter((sample) => sample > 0);
}

function totalOf(tenant: Tenant, key: keyof Tally): number {
  const received = tenant.received();
  const counts = sources
    .filter((each) => each.tenant === tenant)
    .map(({ source }) => source.tally(received)[key]);
  // Each of a tenant's sources sees the same foreign records.
  return key === 'foreign' ? Math.max(...counts) : counts.reduce((sum, count) => sum + count, 0);
}

function total(key: keyof Tally): number {
  return tenants.reduce((sum, tenant) => sum + totalOf(tenant, key), 0);
}

async function unsettledFlows(): Promise<number> {
  const flows = await stack.kube.list<LoggingObject>({ kind: 'Flow' });
  return flows.filter((flow) => flow.spec['loggingRef'] === stack.name && !isLive(flow)).length;
}

/** In seconds from the last fault, or NaN after ten minutes. */
function timeUntil(since: number, what: string, probe: () => Promise<boolean> | boolean): Promise<number> {
  return waitFor(what, probe, { timeoutMs: 600_000, intervalMs: 1000 }).then(
    () => secondsSince(since),
    () => NaN,
  );
}

const [struck, operatorSizes, fluentdSizes] = await Promise.all([
  strike(),
  sampleMemory(() => Promise.resolve(stack.operator.pid ?? NaN).then(megabytes)),
  sampleMemory(async () => treeMegabytes(fluentdIn(await stack.aggregator.pod()).supervisor)),
  editInnocently(),
  ...guilty.map(misbehave),
]);
say('Every fault is undone. Waiting for the last records…');
const calm = performance.now();
const [untilLive, untilDelivered] = await Promise.all([
  timeUntil(calm, 'every Flow to be live', async () => (await unsettledFlows()) === 0),
  Promise.all(sources.map(({ source }) => source.stop())).then(() =>
    timeUntil(calm, 'every record', () => total('lost') === 0),
  ),
]);

const acknowledged = sources.reduce((sum, { source }) => sum + source.acknowledged, 0);
const blamed = innocent.filter(({ namespace }) =>
  new RegExp(`"namespace":"${namespace}".*"problems":(?!.*is failing|.*Delivery fails)`).test(
    stack.operator.log,
  ),
);
for (const [what, value] of struck) note({ measure: `Faults: ${what}`, value, unit: '' });
note({ measure: 'Records acknowledged', value: acknowledged, unit: '' });
note({ measure: 'Acknowledged records lost', value: total('lost'), unit: '', target: { atMost: 0 } });
note({ measure: 'Foreign records', value: total('foreign'), unit: '', target: { atMost: 0 } });
note({ measure: 'Duplicates', value: total('duplicated'), unit: '' });
note({
  measure: 'Innocent tenants blamed, but for outages',
  value: blamed.length,
  unit: '',
  target: { atMost: 0 },
});
note({ measure: 'Last fault to every Flow live', value: untilLive, unit: 's', target: { atMost: 600 } });
note({
  measure: 'Last fault to every record delivered',
  value: untilDelivered,
  unit: 's',
  target: { atMost: 600 },
});
for (const [who, sizes] of Object.entries({ Operator: operatorSizes, Fluentd: fluentdSizes })) {
  const quarter = Math.ceil(sizes.length / 4);
  const [first, last] = [median(sizes.slice(0, quarter)), median(sizes.slice(-quarter))];
  const detail = `medians of the first and last quarter: ${first.toFixed(0)} and ${last.toFixed(0)} MB; peak ${Math.max(...sizes).toFixed(0)} MB`;
  note({ measure: `${who}: memory growth`, value: last - first, unit: 'MB', note: detail });
}
for (const tenant of tenants) {
  const lost = totalOf(tenant, 'lost');
  if (lost > 0) console.error(`${tenant.namespace} lost ${lost} records.`);
}
if (Number.isNaN(untilLive + untilDelivered) || blamed.length > 0) console.error(await diagnostics(stack));
process.exit(0);
