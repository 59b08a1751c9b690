import { expect, test } from 'vitest';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { intact } from './aggregator.js';
import { aggregatorForFile } from './fixtures.js';
import { filters, setField, timeParser } from './pipelines.js';

const host = await aggregatorForFile({ settings: 'dropping_for 20' });

const dated = { message: '{"at": "2031-02-03"}' };

test('a time_format that does not fit is reported with its filter, and no longer once it is mended', async () => {
  const source = await host.tenant('dates', {
    filters: filters(`${setField('a', 'b')}; ${timeParser('%H:%M')}`),
  });
  await source.send(20, dated);
  const { rejecting } = await host.flowWhere('flow:dates:logs', (report) => report.rejecting?.mostly);
  expect(rejecting).toEqual({
    filter: 1,
    cause: 'Fluent::Plugin::Parser::ParserError: invalid time format',
    percent: 100,
    mostly: true,
  });
  expect(host.records('dates')).toEqual([]);

  await host.tenant('dates', { filters: filters(timeParser('%Y-%m-%d')) });
  await source.send(3, dated);
  expect(await host.delivered(source, 'dates')).toEqual(intact);
  expect((await host.report()).flows['flow:dates:logs']?.rejecting).toBeUndefined();
});

test('a stray line is reported for a while, and lines that a parser passes on are not', async () => {
  const source = await host.tenant('stray', { filters: filters(timeParser('%H:%M')) });
  await source.sendEach([dated, ...Array.from({ length: 7 }, () => ({ message: undefined }))]);
  const { rejecting } = await host.flowWhere('flow:stray:logs', (report) => report.rejecting?.percent === 10);
  expect(rejecting).toMatchObject({ filter: 0, mostly: false });
  await host.flowWhere('flow:stray:logs', (report) => !report.rejecting);
  expect(host.records('stray')).toHaveLength(7);
});

const mask = '@type record_modifier; <replace>; key message; expression /\\d{16}/; replace ****; </replace>';
const exclude = (key: string): string => `<exclude>; key ${key}; pattern /\\d{16}/; </exclude>`;

test.for([
  ['grep', `@type grep; ${exclude('$.message.card')}; ${exclude('message')}`, 'TypeError'],
  ...(fluentdInstall().version === '1.19' ? [['mask', mask, 'TypeError'] as const] : []),
] as const)('a filter that fails lets nothing through: %s', async ([name, body, error]) => {
  const source = await host.tenant(name, { filters: filters(`<filter **>; ${body}; </filter>`) });
  await source.sendEach([{ message: 4_111_111_111_111_111 }, { message: undefined }]);
  const { rejecting } = await host.flowWhere(`flow:${name}:logs`, (report) => report.rejecting);
  expect(rejecting).toMatchObject({ filter: 0, cause: expect.stringContaining(error) as string });
  await host.until('the other record', () => host.records(name).length > 0);
  expect(host.records(name).map(({ seq }) => seq)).toEqual([2]);
});

test("an error that is made of a record's words is named by its class alone", async () => {
  const record = '<record>; result ${raise record["message"]}; </record>';
  const text = `<filter **>; @type record_transformer; enable_ruby true; ${record}; </filter>`;
  const source = await host.tenant('quoting', { filters: filters(text, { trusted: true }) });
  await source.send(1, { message: 'failed to expand' });
  const { rejecting } = await host.flowWhere('flow:quoting:logs', (report) => report.rejecting);
  expect(rejecting?.cause).toBe('RuntimeError');
});
