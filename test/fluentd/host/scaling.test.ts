import { expect, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import { isLongRun } from '../../support/long.js';
import { type Aggregator, intact } from './aggregator.js';
import { aggregatorForTest } from './fixtures.js';
import { costly, kilobyte, owner, sumOf } from './load.js';
import { filters, flow, http, ruby, slowBuffer } from './pipelines.js';

type Figure = (start: string) => Promise<number>;

async function measured(): Promise<[Aggregator, Figure]> {
  const port = await freePort();
  const config = `<source>; @type prometheus; bind 127.0.0.1; port ${port}; </source>`;
  const host = await aggregatorForTest({ settings: 'metrics true', config });
  const page = async (): Promise<string> => (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  return [host, async (start) => sumOf(await page(), `bulkhead_${start}`)];
}

test('the backlog has what waits for processor time, and nothing that more replicas would not cure', async () => {
  const [host, figure] = await measured();
  host.sink.answer('/dead', 503);
  const sources = {
    dead: await host.tenant('dead'),
    limited: await host.tenant('limited', { owner: owner('limited', { bytesPerSecond: 2000 }) }),
    paused: await host.tenant('paused', { filters: ruby('loop { }') }),
    invalid: await host.tenant('invalid', { filters: null }),
  };
  const busy = await host.tenant('busy', { filters: costly() });
  const untilOnlyOthersWait = (): Promise<unknown> =>
    host.until('records to wait, and no backlog', async () => {
      for (const name of Object.keys(sources))
        expect(await figure(`disk_bytes{namespace="${name}"`), name).toBeGreaterThan(400_000);
      return (await figure('backlog_bytes')) === 0;
    });
  await host.start();
  for (const source of Object.values(sources))
    for (let sent = 0; sent < 10; sent += 1) await source.send(50, kilobyte);
  await untilOnlyOthersWait();

  // Until its filters have started, a Flow holds its records.
  await busy.send(1);
  await host.delivered(busy, 'busy');
  await busy.send(1000, { cost: 0.05 });
  await host.until('the backlog', async () => {
    const own = await figure('inbox_bytes{namespace="busy"');
    return own > 0 && (await figure('backlog_bytes')) === own;
  });
  await host.tenant('busy');
  await host.delivered(busy, 'busy');
  await untilOnlyOthersWait();

  // With its limit gone, the tenant is short of processor time, but for old records that no new replica would get.
  await host.tenant('limited', { filters: ruby('sleep 0.05') });
  await host.flowWhere('flow:limited:logs', ({ behind }) => behind?.cause.includes('processor time'));
  await untilOnlyOthersWait();
});

test.runIf(isLongRun)(
  'the backlog grows under a load that is too much, and goes when three share it',
  async () => {
    const replicas = [await measured(), await measured(), await measured()];
    // Waiting stands in for computing, so that three replicas need no three cores.
    const sources = await Promise.all(
      replicas.map(([host]) => host.tenant('shop', { filters: ruby('sleep 0.01') })),
    );
    await Promise.all(replicas.map(([host]) => host.start()));
    const backlog = async (): Promise<number> =>
      (await Promise.all(replicas.map(([, figure]) => figure('backlog_bytes')))).reduce((a, b) => a + b);
    let [count, sent] = [1, 0];
    const sending: Promise<void>[] = [];
    const load = setInterval(() => sending.push(sources[sent++ % count]!.send(15, kilobyte)), 100);
    try {
      await replicas[0]![0].until('a backlog', async () => (await backlog()) > 400_000);
      count = 3;
      await replicas[0]![0].until('it to go', async () => (await backlog()) < 60_000);
    } finally {
      clearInterval(load);
      await Promise.all(sending);
    }
    for (const [index, [host]] of replicas.entries())
      expect(await host.delivered(sources[index]!, 'shop')).toEqual(intact);
  },
);

test('where no drain will come, a stop delivers buffers, inboxes and waiting lines, whatever their pace', async () => {
  const host = await aggregatorForTest({ settings: 'deliver_within 28' });
  const joining = filters(
    '<filter **>; @type concat; key message; multiline_start_regexp /^line/; flush_interval 1h; </filter>',
  );
  const flows = {
    buffered: {},
    limited: { owner: owner('limited', { bytesPerSecond: 500 }) },
    behind: { filters: ruby('sleep 0.2') },
    joined: { filters: joining },
  };
  for (const [name, options] of Object.entries(flows))
    await host.deploy(flow(name, { sink: http(host.url(name), slowBuffer) }, options));
  await host.start();
  const sources = Object.keys(flows).map((name) => [name, host.source(name)] as const);
  for (const [, source] of sources) for (let sent = 0; sent < 10; sent += 1) await source.send(4, kilobyte);
  expect(host.records('buffered')).toEqual([]);

  await host.stop();
  for (const [name, source] of sources) expect(source.tally(host.records(name)), name).toEqual(intact);
});

test("a Flow's filters join the lines that reach one replica, and pass the others on in parts", async () => {
  const concat =
    '<filter **>; @type concat; key message; multiline_start_regexp /^\\S/; flush_interval 1; </filter>';
  const detect = `<match kubernetes.**>; @type detect_exceptions; remove_tag_prefix kubernetes; message message; languages java; multiline_flush_interval 1; force_line_breaks true; </match>`;
  const replicas = [await aggregatorForTest(), await aggregatorForTest()] as const;
  const trace = ['java.lang.IllegalStateException: no', '\tat a.A.a(A.java:1)', '\tat b.B.b(B.java:2)'];
  const cases = Object.entries({ concat, detect });
  for (const replica of replicas)
    for (const [name, text] of cases) await replica.tenant(name, { filters: filters(text) });
  await Promise.all(replicas.map((replica) => replica.start()));

  for (const [name] of cases) {
    const send = (replica: Aggregator, pod: string, lines: readonly string[]): Promise<void> =>
      replica.source(name, { pod }).sendEach(lines.map((message) => ({ message, pod })));
    await send(replicas[0], 'together', trace.slice(0, 2));
    await send(replicas[0], 'together', trace.slice(2));
    await send(replicas[0], 'apart', trace.slice(0, 2));
    await send(replicas[1], 'apart', trace.slice(2));
  }
  for (const [name] of cases) {
    const of = (pod: string): string[] =>
      replicas
        .flatMap((replica) => replica.records(name).filter((record) => record['pod'] === pod))
        .map(({ message }) => String(message).trimEnd());
    await replicas[0].until('the records', () => of('together').length + of('apart').length >= 3);
    expect([of('together'), of('apart')]).toEqual([
      [trace.join('\n')],
      [trace.slice(0, 2).join('\n'), trace[2]],
    ]);
  }
});
