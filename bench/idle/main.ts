/** The start and the rest of an aggregator, beside that of release 0.1.0 at the same moments. Arguments: the figures' file, then the flags. */
import { setTimeout as delay } from 'node:timers/promises';
import { Aggregator } from '../../test/fluentd/host/aggregator.js';
import { firstReleasePlugins } from '../../test/fluentd/host/first-release.js';
import { rubyTuning } from '../../src/workloads/aggregator/ruby-tuning.js';
import { amount, Figures, median, range, secondsSince } from '../figures.js';
import { readOptions } from '../options.js';
import { treeCpuSeconds, treeOf, threadCount } from '../processes.js';
import { loggingFor, namespaceOf } from '../throughput/contenders.js';

const [file = '', ...args] = process.argv.slice(2);
const figures = new Figures(file);
const { sizes, seconds } = readOptions(args);
const starts = 3;
const mostBusy = 200;
const settings = 'idle_after 10';

const firstTuning = {
  ...Object.fromEntries(Object.keys(rubyTuning).map((name) => [name, undefined])),
  RUBY_THREAD_TIMESLICE: '10',
  RUBY_GC_HEAP_0_INIT_SLOTS: '500000',
  RUBY_GC_HEAP_1_INIT_SLOTS: '100000',
  RUBY_GC_HEAP_2_INIT_SLOTS: '60000',
  MALLOC_ARENA_MAX: '2',
};

async function timeStart(host: Aggregator): Promise<number> {
  await host.stop('SIGKILL');
  const began = performance.now();
  await host.start();
  return secondsSince(began);
}

/** Of a start with no other beside it. */
async function timeAcknowledgement(host: Aggregator): Promise<number> {
  await host.stop('SIGKILL');
  const began = performance.now();
  host.launch();
  await host.sendOverNewConnection(namespaceOf(0));
  return secondsSince(began);
}

/** Some tenants log for a while, and then their Outputs stop. */
async function workAndRest(host: Aggregator, tenants: number): Promise<void> {
  const names = Array.from({ length: Math.min(tenants, mostBusy) }, (_, index) => namespaceOf(index));
  const sources = names.map((name) => host.source(name).start(1000));
  await delay(10_000);
  await Promise.all(sources.map((source) => source.stop()));
  for (const [index, source] of sources.entries()) await host.delivered(source, names[index] ?? '');
  await host.until('the Outputs to stop', () => treeOf(host.pid).every((pid) => threadCount(pid) < 25));
}

async function compare(tenants: number): Promise<void> {
  const [own, first] = [await Aggregator.create({ settings }), await Aggregator.create()];
  const both = [own, first];
  const note = (measure: string, unit: 's' | '%', [value = NaN, before = NaN]: number[]): void =>
    figures.add({
      measure,
      tenants,
      value,
      unit,
      target: { atMost: before },
      note: `0.1.0: ${amount(before, unit)}`,
    });
  try {
    first.options = { settings, env: firstTuning, plugins: await firstReleasePlugins(first.dir) };
    for (const host of both) await host.deploy(...loggingFor(tenants, host.sink.url('')).pipelines);
    const waits: number[] = [];
    while (waits.length < starts) waits.push(await timeAcknowledgement(own));
    figures.add({
      measure: 'Aggregator start with no cluster, until it acknowledges',
      tenants,
      value: median(waits),
      unit: 's',
      target: { atMost: 2 },
      note: range(waits, 's'),
    });

    const rounds: number[][] = [];
    while (rounds.length < starts) rounds.push(await Promise.all(both.map(timeStart)));
    note(
      'Aggregator start until ready, beside release 0.1.0',
      's',
      both.map((_, at) => median(rounds.map((round) => round[at] ?? NaN))),
    );

    await Promise.all(both.map((host) => workAndRest(host, tenants)));
    const before = both.map(({ pid }) => treeCpuSeconds(pid));
    await delay(seconds * 1000);
    note(
      'Aggregator CPU when idle, beside release 0.1.0',
      '%',
      both.map(({ pid }, at) => (100 * (treeCpuSeconds(pid) - (before[at] ?? 0))) / seconds),
    );
  } finally {
    await Promise.all(both.map((host) => host.dispose()));
  }
}

for (const tenants of sizes) await compare(tenants);
