import { expect, test } from 'vitest';
import type { FlowCounts } from '../../../src/formats/inspection.js';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { freePort } from '../../support/free-port.js';
import { HttpSink } from '../../support/http-sink.js';
import { aggregatorForFile, aggregatorForTest } from './fixtures.js';
import {
  filters,
  flow,
  http,
  output,
  quickBuffer,
  shared,
  slotId,
  slowBuffer,
  timeParser,
} from './pipelines.js';

const host = await aggregatorForFile();
const poll = { interval: 200, timeout: 45_000 };
const dated = { message: '{"at": "2031-02-03"}' };
const exclude = (word: string): string =>
  `<filter **>; @type grep; <exclude>; key message; pattern /${word}/; </exclude>; </filter>`;

/** For each Output, how many of the namespace's records are accounted for. */
function totals({ namespace, flow: own, outputs }: FlowCounts): number[] {
  const before = [namespace, own].reduce(
    (sum, { waiting, filtered, rejected, dropped, unrouted }) =>
      sum + waiting + filtered + rejected + dropped + unrouted,
    0,
  );
  return outputs.map(
    ({ delivered, waiting, rejected, dropped }) => before + delivered + waiting + rejected + dropped,
  );
}

test('every record that was sent is delivered, waiting, filtered, rejected or dropped, under faults', async () => {
  const own = await aggregatorForTest({ workers: 2 });
  const outputs = {
    good: http(own.url('good')),
    down: http(own.url('down')),
    denied: http(own.url('denied')),
    impatient: http(own.url('down'), `${quickBuffer}; retry_forever false; retry_max_times 0`),
  };
  const options = {
    owner: { namespace: 'shop', uid: 'uid-shop', budget: { bytes: 2 ** 20, files: 2000 } },
    rules: [{ exclude: false, namespaces: ['shop'], containers: ['app'] }],
  };
  const version = (format: string) =>
    flow('shop', outputs, { ...options, filters: filters(`${exclude('health')}; ${timeParser(format)}`) });
  await own.deploy(
    version('%H:%M'),
    shared('globalFilter', {}, { role: 'global', filters: filters(exclude('debug')) }),
  );
  own.sink.answer('/down', 503);
  own.sink.answer('/denied', 401);
  await own.start();

  const [source, sidecar] = [own.source('shop'), own.source('shop', { container: 'proxy' })];
  const filler = { filler: 'x'.repeat(2000) };
  await sidecar.send(7);
  await source.sendEach([dated, dated, { message: 'health' }, { message: 'debug' }, { message: 'debug' }]);
  for (let chunk = 0; chunk < 12; chunk++) {
    await source.send(50, filler);
    if (chunk === 2) await own.slotFailing('shop', /503/, 'down');
  }
  const sent = source.acknowledged + sidecar.acknowledged;
  const expectWhole = (): Promise<void> =>
    expect.poll(async () => totals(await own.counts('shop')), poll).toEqual([sent, sent, sent, sent]);
  await own.routed();
  await expectWhole();
  const under = await own.counts('shop');
  expect(under.namespace).toMatchObject({ received: sent, filtered: 2, unrouted: 7 });
  expect(under.flow).toMatchObject({ filtered: 1, rejected: 2, kept: 2 });
  const [, down] = under.outputs;
  expect([down?.name, down?.delivered, down!.waiting > 0, down!.dropped > 0]).toEqual([
    'down',
    0,
    true,
    true,
  ]);

  await own.deploy(version('%Y-%m-%d'));
  for (const path of ['/down', '/denied']) own.sink.answer(path, 200);
  const waiting = async (): Promise<number[]> => {
    const { flow: before, outputs: all } = await own.counts('shop');
    return [before.rejected, ...[before, ...all].map((stage) => stage.waiting)];
  };
  await expect.poll(waiting, poll).toEqual([0, 0, 0, 0, 0, 0]);
  await expectWhole();
  const [good, mended, denied, impatient] = (await own.counts('shop')).outputs.map(
    ({ delivered }) => delivered,
  );
  expect([good, mended! + impatient!, denied]).toEqual(
    ['good', 'down', 'denied'].map((name) => own.records(name).length),
  );
});

test('what waits is counted on disk, so a kill does not lose it, and the next flush is known', async () => {
  const own = await aggregatorForTest();
  const timed = output(
    `@type http; endpoint ${own.url('timed')}; <buffer time>; timekey 1d; timekey_wait 60; timekey_use_utc true; </buffer>`,
  );
  await own.deploy(flow('shop', { slow: http(own.url('slow'), slowBuffer), timed, held: null }));
  await own.start();
  await own.source('shop').send(9);
  const outputs = async () => (await own.counts('shop')).outputs;
  const inHour = expect.closeTo(Date.now() / 1000 + 3600, -2) as number;
  const afterMidnight = expect.toSatisfy((time: number) => time % 86_400 === 60) as number;
  await expect.poll(outputs, poll).toMatchObject([
    { waiting: 9, delivered: 0, nextFlushAt: inHour, lastDeliveryAt: undefined },
    { waiting: 9, nextFlushAt: afterMidnight },
    { waiting: 9, nextFlushAt: undefined },
  ]);
  await own.routed();
  own.sink.answer('/slow', 503);
  await own.stop('SIGKILL');
  await own.start();
  await expect.poll(outputs, poll).toMatchObject([{ waiting: 9 }, {}, { waiting: 9 }]);
});

test.runIf(fluentdInstall().version === '1.19')(
  "a global throttle shows on the namespace's Flows",
  async () => {
    const own = await aggregatorForTest();
    const limit = 'group_key kubernetes.namespace_name; group_bucket_period_s 86400; group_bucket_limit 6';
    const throttle = filters(`<filter **>; @type throttle; ${limit}; </filter>`);
    await own.deploy(shared('globalFilter', {}, { role: 'global', filters: throttle }));
    const [loud, quiet] = [await own.tenant('loud'), await own.tenant('quiet')];
    await own.start();
    await Promise.all([loud.send(20), quiet.send(2)]);
    await own.flowWhere('flow:loud:logs', ({ globally }) => globally === 'throttled');
    await own.flowWhere('globalFilter', ({ throttled }) => throttled);
    await own.delivered(quiet, 'quiet');
    expect((await own.counts('loud')).namespace).toMatchObject({ received: 20, filtered: 14 });
    expect((await own.report()).flows['flow:quiet:logs']?.globally).toBeUndefined();
  },
);

test('an Output finds out that it cannot reach its destination, with no record, and says when it has delivered', async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/in`;
  const slot = async () => (await host.report()).flows['flow:early:logs']?.outputs[slotId('early')];
  await host.deploy(flow('early', { sink: http(url) }));
  await host.slotFailing('early', /cannot be reached: .*refused/);

  const sink = await HttpSink.start('127.0.0.1', port);
  expect(await host.slotIn('ok', 'early')).not.toHaveProperty('delivered');
  expect(sink.requests('/in')).toEqual([]);
  await host.source('early').send();
  await expect.poll(slot, poll).toMatchObject({ state: 'ok', delivered: true });
  await host.deploy(flow('early', { sink: http(`${url}2`) }));
  await expect.poll(slot, poll).toMatchObject({ state: 'ok', delivered: false });
  await sink.down();
});

test.for([
  ['forward', '@type forward; heartbeat_type none; <server>; host 127.0.0.1; port 9; </server>'],
  ['loki', '@type loki; url http://127.0.0.1:9'],
  ['splunk', '@type splunk_hec; hec_host 127.0.0.1; hec_port 9; hec_token made-up'],
  ['syslog', '@type syslog_rfc5424; host 127.0.0.1; port 9; transport tcp'],
  [
    'kafka',
    '@type kafka2; brokers 127.0.0.1:9,127.0.0.1:10; default_topic a; <format>; @type json; </format>',
  ],
  [
    'search',
    '@type elasticsearch; hosts http://127.0.0.1:9,127.0.0.1:10; verify_es_version_at_startup false',
  ],
  ['proxied', '@type http; endpoint https://logs.example.test; proxy http://127.0.0.1:9'],
] as const)('the destination that is tried is the one in the config: %s', async ([name, body], { skip }) => {
  skip(fluentdInstall().version !== '1.19' && name !== 'forward' && name !== 'proxied');
  await host.deploy(flow(name, { sink: output(`${body}; <buffer>; ${slowBuffer}; </buffer>`) }));
  await host.slotFailing(name, /cannot be reached: .*127\.0\.0\.1:9\b/);
});
