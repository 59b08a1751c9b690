import { expect, test } from 'vitest';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { intact } from './aggregator.js';
import { aggregatorForFile, aggregatorForTest } from './fixtures.js';
import { filters, http, setField, shared, timeParser } from './pipelines.js';

const host = await aggregatorForFile();
const dated = { message: '{"at": "2031-02-03", "user": "Ann"}', ticks: '' };
const [wrong, right] = [timeParser('%H:%M'), timeParser('%Y-%m-%d')];
/** Shows in each record how often it has been through. */
const tick = setField('ticks', '${record["ticks"]}x');

async function untilKept(namespace: string, count: number, on = host): Promise<void> {
  await on.until(`${count} kept records`, async () => (await on.counts(namespace)).flow.kept === count);
}

test('rejected records outlast a kill and an edit that mends nothing, and pass each filter once', async () => {
  const own = await aggregatorForTest();
  const version = (name: string, parser: string) =>
    filters(`${setField('version', name)}; ${tick}; ${parser}`);
  const source = await own.tenant('shop', { filters: version('v1', wrong) });
  await own.start();
  await source.sendEach([dated, {}, dated, {}, dated]);
  await untilKept('shop', 3, own);
  await own.until('the plain lines', () => own.records('shop').length === 2);
  await own.routed();
  await own.stop('SIGKILL');
  await own.start();
  await own.flowWhere('flow:shop:logs', (report) => report.rejectedHeld);

  await own.tenant('shop', { filters: version('v2', timeParser('%d/%m')) });
  await own.flowWhere('flow:shop:logs', (report) => report.rejecting);
  await own.tenant('shop', { filters: version('v3', right) });
  expect((await own.delivered(source, 'shop')).lost).toBe(0);
  expect(own.records('shop').filter(({ user }) => user)).toMatchObject(
    [1, 3, 5].map((seq) => ({ seq, version: 'v3', ticks: 'x' })),
  );
  await own.flowWhere('flow:shop:logs', (report) => !report.rejectedHeld && !report.rejecting);
});

test('the record that is kept is the one that came, whatever earlier filters left out or made of it', async () => {
  const grep = '<filter **>; @type grep; <exclude>; key message; pattern /^line/; </exclude>; </filter>';
  const extract = (group: string): string =>
    `<filter **>; @type parser; key_name message; <parse>; @type regexp; expression /"user": "(?<${group}>\\w+)/; </parse>; </filter>`;
  const lower =
    '<filter **>; @type record_transformer; enable_ruby true; <record>; user ${record["user"].downcase}; </record>; </filter>';
  const source = await host.tenant('origin', { filters: filters(`${grep}; ${extract('usr')}; ${lower}`) });
  await source.sendEach([{}, {}, dated, {}, { message: '{"user": "Bob"}' }]);
  await untilKept('origin', 2);

  await host.tenant('origin', { filters: filters(`${grep}; ${extract('user')}; ${lower}`) });
  await host.until('both', () => host.records('origin').length === 2);
  expect(host.records('origin')).toEqual([{ user: 'ann' }, { user: 'bob' }]);
});

test.runIf(fluentdInstall().version === '1.19')(
  'lines that concat has joined are not joined again',
  async () => {
    const concat = '<filter **>; @type concat; key message; n_lines 2; </filter>';
    const source = await host.tenant('joined', { filters: filters(`${concat}; ${wrong}`) });
    await source.sendEach(
      ['a', 'b'].flatMap((user) => [{ message: '{"at": "2031-02-03",' }, { message: `"user": "${user}"}` }]),
    );
    await untilKept('joined', 2);

    await host.tenant('joined', { filters: filters(`${concat}; ${right}`) });
    await host.until('both', () => host.records('joined').length === 2);
    expect(host.records('joined').map(({ user }) => user)).toEqual(['a', 'b']);
  },
);

test('a parser that keeps its errors to itself leaves out other lines, and has a bad time kept', async () => {
  const silent = (parser: string): string =>
    parser.replace('reserve_data true', 'emit_invalid_record_to_error false');
  const source = await host.tenant('silent', { filters: filters(silent(wrong)) });
  await source.sendEach([dated, {}, {}]);
  await untilKept('silent', 1);
  expect((await host.counts('silent')).flow).toMatchObject({ received: 3, filtered: 2, rejected: 1 });

  await host.tenant('silent', { filters: filters(silent(right)) });
  await host.until('the dated line', () => host.records('silent').length === 1);
});

test('past an eighth of the budget they are dropped and reported, and good records still pass', async () => {
  const owner = { namespace: 'full', uid: 'uid-full', budget: { bytes: 2 ** 20, files: 2000 } };
  const source = await host.tenant('full', { owner, filters: filters(wrong) });
  for (let chunk = 0; chunk < 30; chunk++) await source.send(10, { ...dated, filler: 'x'.repeat(1000) });
  await host.flowWhere('flow:full:logs', ({ dropping }) => dropping?.includes('room to keep'));
  const good = host.source('full');
  await good.send(5);
  expect(await host.delivered(good, 'full')).toEqual(intact);
  const { kept, dropped } = (await host.counts('full')).flow;
  expect([kept + dropped, kept > 90, kept < 250]).toEqual([300, true, true]);
});

test('with errorOutputRef they go there and are not kept', async () => {
  const own = await aggregatorForTest();
  await own.deploy(shared('main-fluentd-error', { sink: http(own.url('errors')) }, { role: 'errors' }));
  const source = await own.tenant('shop', { filters: filters(wrong) });
  await own.start();
  await source.send(4, dated);
  expect(await own.delivered(source, 'errors')).toEqual(intact);
  await own.until('the count', async () => (await own.counts('shop')).flow.rejected === 4);
  expect((await own.counts('shop')).flow.kept).toBe(0);
});

test('they do not hold up a drain, and are still there after it', async () => {
  const own = await aggregatorForTest();
  const source = await own.tenant('shop', { filters: filters(wrong) });
  await own.start();
  await source.send(2, dated);
  await untilKept('shop', 2, own);
  await own.stop();
  expect((await own.drain(20)).status).toBe(0);

  await own.tenant('shop', { filters: filters(right) });
  await own.start();
  expect(await own.delivered(source, 'shop')).toEqual(intact);
});
