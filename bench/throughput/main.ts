/** Records a second, and the processor time of one, in Bulkhead and in its peers. It runs where there is nothing but loopback. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { ForwardClient } from '../../test/support/forward-client.js';
import { freePort } from '../../test/support/free-port.js';
import { LogSource } from '../../test/support/log-source.js';
import { waitFor } from '../../test/support/wait-for.js';
import { amount, type Figure, Figures, median, range, secondsSince, type Target } from '../figures.js';
import { readOptions } from '../options.js';
import { cellsAmong, cpuSeconds, treeCpuSeconds, treeOf } from '../processes.js';
import { type Contender, loggingFor, namespaceOf, startBulkhead, startStock } from './contenders.js';

const [file = '', ...args] = process.argv.slice(2);
const { sizes, seconds } = readOptions(args);
const figures = new Figures(file);

/** A machine's speed drifts, so those that are compared take short turns. */
const turns = 7;
const turnSeconds = seconds / 6;
/** Bulkhead acknowledges far faster than it delivers, so senders wait while this many records are on their way. */
const mostUnderWay = 60_000;
const roundRecords = 100_000;
const connections = 4;
const chunkRecords = 500;
/** With its metadata, a record then has about 300 bytes. */
const fields = { stream: 'stdout', padding: 'x'.repeat(90) };
/** A stock Fluentd has two threads for each tenant, and does not get through its start with many more than this. */
const largestSize = 2000;
/** What the cost of a record is compared with, past that size. */
const baseSize = 10;
const mostCost = { atMost: 1.2 };
const peers = [
  ['tuned', 'stock Fluentd, tuned alike'],
  ['shipped', 'stock Fluentd as it ships'],
] as const;

interface Run {
  readonly perSecond: number;
  /** Of processor time for a record, in all processes. */
  readonly microseconds: number;
  /** Each cell's part of the time that the cells took, in percent. */
  readonly shares: readonly number[];
}

/** By the name of the contender, which is the first part of its Outputs' paths. */
const arrived = new Map<string, number>();
const destination = createServer((request, response) => {
  const name = request.url?.split('/')[1] ?? '';
  request.on('data', (bytes: Buffer) => {
    let count = arrived.get(name) ?? 0;
    for (let at = bytes.indexOf('\n'); at >= 0; at = bytes.indexOf('\n', at + 1)) count++;
    arrived.set(name, count);
  });
  request.on('end', () => response.end());
});

const port = await freePort();
const chunksSent = new Map<string, number>();

/** From the first record sent to the last one delivered. It sends a round, or for so many seconds. */
async function load(name: string, contender: Contender, forSeconds?: number): Promise<Run> {
  const { port: input, pid, tenants, isStock } = contender;
  // A stock Fluentd tries every route on each record, so with many tenants a whole round would take minutes.
  const portion = isStock ? Math.min(1, 100 / tenants) : 1;
  // Each busy namespace has its own flushes, so two sizes are compared with the same number of those.
  const busy = Math.min(50, Math.ceil(0.8 * (tenants > largestSize ? baseSize : tenants)));
  const clients = Array.from(
    { length: connections },
    () => new ForwardClient({ port: input, ackTimeoutMs: 600_000 }),
  );
  const cells = cellsAmong(treeOf(pid)).map((cell) => ({ cell, before: cpuSeconds(cell) }));
  const [used, began] = [treeCpuSeconds(pid), performance.now()];
  let sent = 0;
  arrived.delete(name);
  const underWay = (): number => sent - (arrived.get(name) ?? 0);
  const goesOn = (): boolean =>
    forSeconds === undefined ? sent < portion * roundRecords : secondsSince(began) < forSeconds;
  const send = async (client: ForwardClient): Promise<void> => {
    while (goesOn()) {
      const index = chunksSent.get(name) ?? 0;
      chunksSent.set(name, index + 1);
      // Seven is prime to ten, so that new pods appear in every busy namespace.
      const pod = index % 10 === 9 ? `new-${index}` : 'app-0';
      const namespace = namespaceOf((index + Math.floor(index / 10) * 7) % busy);
      sent += chunkRecords;
      await new LogSource(client, { namespace, pod }).send(chunkRecords, fields);
      await waitFor('room', () => underWay() < portion * mostUnderWay, { timeoutMs: 300_000 });
    }
  };
  await Promise.all(clients.map(send)).finally(() => clients.forEach((client) => client.close()));
  await waitFor('every record', () => underWay() <= 0, { timeoutMs: 300_000 });
  const perSecond = sent / secondsSince(began);
  const times = cells.map(({ cell, before }) => cpuSeconds(cell) - before);
  const inCells = times.reduce((sum, time) => sum + time, 0);
  return {
    perSecond,
    microseconds: (1e6 * (treeCpuSeconds(pid) - used)) / sent,
    shares: times.map((time) => (100 * time) / inCells),
  };
}

/**
 * Each turn's run of each contender, after a round that lets every busy Output start. The rate is from a run alone.
 * Processor time is from a run of all at once, since it depends on how busy the machine's other core is.
 */
async function inTurns<Name extends string>(
  what: string,
  starts: Record<Name, (url: string) => Promise<Contender>>,
): Promise<Record<Name, Run>[]> {
  console.log(`Sending records to ${what}, ${turns} times in turn…`);
  const contenders = new Map<string, Contender>();
  const played: Record<string, Run>[] = Array.from({ length: turns }, () => ({}));
  try {
    for (const [name, start] of Object.entries<(url: string) => Promise<Contender>>(starts)) {
      const contender = await start(`http://127.0.0.1:${port}/${name}`);
      contenders.set(name, contender);
      await load(name, contender);
    }
    for (const turn of played) {
      const together = [...contenders].map(async ([name, contender]) => ({
        name,
        contender,
        run: await load(name, contender),
      }));
      for (const { name, contender, run } of await Promise.all(together)) {
        const alone = await load(name, contender, turnSeconds);
        turn[name] = { ...run, perSecond: alone.perSecond };
      }
    }
  } finally {
    await Promise.all([...contenders.values()].map((contender) => contender.stop()));
  }
  return played;
}

/** Notes the median of what each turn gave. */
function noting<Turn>(tenants: number, played: readonly Turn[]) {
  return (name: string, unit: Figure['unit'], of: (turn: Turn) => number, target?: Target): void => {
    const values = played.map(of);
    figures.add({ measure: name, tenants, value: median(values), unit, target, note: range(values, unit) });
  };
}

async function againstStock(tenants: number): Promise<void> {
  const played = await inTurns(`four Fluentds with ${tenants} tenants`, {
    own: (url) => startBulkhead(loggingFor(tenants, url)),
    tuned: (url) => startStock(loggingFor(tenants, url), 'tuned'),
    shipped: (url) => startStock(loggingFor(tenants, url), 'shipped'),
    two: (url) => startBulkhead(loggingFor(tenants, url), 2),
  });
  const note = noting(tenants, played);
  note('Records through the host plugin', '/s', ({ own }) => own.perSecond);
  note('Processor time for a record', 'µs', ({ own }) => own.microseconds);
  const leastRate = { atLeast: tenants < 1000 ? 0.9 : 5 };
  for (const [peer, name] of peers) {
    note(`Records through ${name}`, '/s', (turn) => turn[peer].perSecond);
    note(`Host plugin over ${name}`, '×', (turn) => turn.own.perSecond / turn[peer].perSecond, leastRate);
    note(`Processor time in ${name}`, 'µs', (turn) => turn[peer].microseconds);
    note(
      `Processor time over ${name}`,
      '×',
      (turn) => turn.own.microseconds / turn[peer].microseconds,
      mostCost,
    );
  }
  note('Records through two workers', '/s', ({ two }) => two.perSecond);
  note(
    'Processor time of two workers over one',
    '×',
    ({ own, two }) => two.microseconds / own.microseconds,
    mostCost,
  );
  const shares = played.map(({ two }) => two.shares);
  figures.add({
    measure: "The busier cell's share of two cells' time",
    tenants,
    value: median(shares.map((each) => (each.length === 2 ? Math.max(...each) : NaN))),
    unit: '%',
    // A cell gets whole namespaces, of which as few as eight are busy.
    target: { atMost: 65 },
    note: shares.map((each) => each.map((share) => amount(share)).join(' : ') || 'no cells').join(', '),
  });
}

async function againstFewTenants(tenants: number): Promise<void> {
  const played = await inTurns(`Bulkhead with ${tenants} and with ${baseSize} tenants`, {
    own: (url) => startBulkhead(loggingFor(tenants, url)),
    base: (url) => startBulkhead(loggingFor(baseSize, url)),
  });
  const note = noting(tenants, played);
  note('Records through the host plugin', '/s', ({ own }) => own.perSecond);
  note('Processor time for a record', 'µs', ({ own }) => own.microseconds);
  note(
    `Processor time over that with ${baseSize} tenants`,
    '×',
    ({ own, base }) => own.microseconds / base.microseconds,
    mostCost,
  );
}

await once(destination.listen(port, '127.0.0.1'), 'listening');
for (const tenants of sizes) await (tenants <= largestSize ? againstStock : againstFewTenants)(tenants);
destination.close();
destination.closeAllConnections();
