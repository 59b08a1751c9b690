import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { intact } from './aggregator.js';
import { aggregatorForFile } from './fixtures.js';
import {
  faulty,
  filters,
  flow,
  http,
  output,
  quickBuffer,
  ruby,
  setField,
  sha256,
  shared,
} from './pipelines.js';

const host = await aggregatorForFile({ settings: 'idle_after 1' });
const allPlugins = fluentdInstall().version === '1.19';

describe.concurrent('a Flow', () => {
  test('delivers in order to each Output, and swaps its filters without losing a record', async () => {
    const outputs = { sink: http(host.url('swap')), second: http(host.url('swap-2')) };
    await host.deploy(flow('swap', outputs, { filters: filters(setField('version', 'one')) }));
    const source = host.source('swap');
    await source.send(300);
    await host.delivered(source, 'swap');
    source.start(5);
    await host.deploy(flow('swap', outputs, { filters: filters(setField('version', 'two')) }));
    await host.until('the new version', () => host.records('swap').at(-1)?.['version'] === 'two');
    await source.stop();

    expect(await host.delivered(source, 'swap')).toEqual(intact);
    expect(await host.delivered(source, 'swap-2')).toEqual(intact);
    const first = host.records('swap').slice(0, 300);
    expect(first.map(({ seq, version }) => [seq, version])).toEqual(
      first.map((_, index) => [index + 1, 'one']),
    );
  });

  test('with no good version holds its records, and replays those that fit its real rules', async () => {
    const wide = { rules: [{ exclude: false, namespaces: ['held'] }], provisional: true };
    await host.deploy(flow('held', {}, { filters: null, route: wide }));
    const wanted = host.source('held', { labels: { app: 'web' } });
    await host.source('held', { labels: { app: 'other' } }).send(5);
    await wanted.send(5);
    await host.flowWhere('flow:held:logs', ({ state }) => state === 'holding');

    await host.tenant('held', { rules: [{ exclude: false, namespaces: ['held'], labels: { app: 'web' } }] });
    expect(await host.delivered(wanted, 'held')).toEqual(intact);
    expect(host.records('held')).toHaveLength(5);
  });

  test('whose filters cannot start is paused, falls back if it can, and loses nothing', async () => {
    const broken = filters('<filter **>; @type grep; <regexp>; key a; pattern /(/; </regexp>; </filter>');
    const source = await host.tenant('unchecked', { filters: broken });
    await source.send(3);
    const paused = await host.flowWhere('flow:unchecked:logs', ({ state }) => state === 'paused');
    expect(paused.message).toMatch(/could not start.*unmatched parenthesis/);

    await host.tenant('unchecked', { filters: filters(setField('version', 'good')) });
    await host.delivered(source, 'unchecked');
    await host.tenant('unchecked', { filters: broken });
    await source.send(3);
    expect(await host.delivered(source, 'unchecked')).toEqual(intact);
    expect(host.records('unchecked').map(({ version }) => version)).toEqual(Array(6).fill('good'));
    await host.flowWhere('flow:unchecked:logs', ({ state }) => state === 'fallback');
  });

  test('keeps its edits to a record, nested keys included, from other Flows and Outputs', async () => {
    const remove = '<filter **>; @type record_transformer; remove_keys $.kubernetes.host; </filter>';
    const editing = faulty(host.url('edit-1'), 'edit_records');
    await host.deploy(
      flow('edit', { one: editing, two: http(host.url('edit-2')) }, { name: 'a', filters: filters(remove) }),
      flow('edit', { sink: http(host.url('edit-3')) }, { name: 'b' }),
    );
    const source = host.source('edit');
    for (const _ of ['from the hold', 'live']) {
      await source.send(2);
      for (const name of ['edit-1', 'edit-2', 'edit-3']) await host.delivered(source, name);
    }
    const seen = (name: string): string[] =>
      host
        .records(name)
        .map(({ kubernetes }) => ['edited', 'host'].filter((key) => key in Object(kubernetes)).join());
    expect(['edit-1', 'edit-2', 'edit-3'].map(seen)).toEqual(
      ['edited', '', 'host'].map((keys) => Array(4).fill(keys)),
    );
  });

  test('reaches the labels that it was given, and no other', async () => {
    const relabel = (label: string, labels = {}): ReturnType<typeof output> =>
      output(`@type relabel; @label ${label}`, {}, labels);
    await host.deploy(
      flow('label', { sink: relabel('@next', { '@next': 'flow:label:next' }), root: relabel('@ROOT') }),
    );
    const source = host.source('label');
    await source.send(3);
    await host.tenant('label', { name: 'next', rules: [] });

    expect(await host.delivered(source, 'label')).toEqual(intact);
    await host.slotFailing('label', /^label @ROOT is out of reach$/, 'root');
  });

  test('in a cycle of labels drops what goes round, and says so', async () => {
    const back = output('@type relabel; @label @self', {}, { '@self': 'flow:cycle:logs' });
    await host.deploy(flow('cycle', { back }));
    await host.source('cycle').send();
    const { dropping } = await host.flowWhere('flow:cycle:logs', (report) => report.dropping);
    expect(dropping).toBe('labels lead in a circle');
  });

  test('sends what its filters reject to the errors pipeline', async () => {
    const parse = '<filter **>; @type parser; key_name message; <parse>; @type regexp';
    await host.deploy(shared('main-fluentd-error', { sink: http(host.url('errors')) }, { role: 'errors' }));
    const source = await host.tenant('reject', {
      filters: filters(`${parse}; expression /^never(?<a>.)/; </parse>; </filter>`),
    });
    await source.send(4);
    expect(await host.delivered(source, 'errors')).toMatchObject({ lost: 0, duplicated: 0 });
    expect(host.records('reject')).toEqual([]);
  });

  test.runIf(allPlugins)('runs <match> directives and timers among its filters', async () => {
    const retag =
      '<match kubernetes.**>; @type tag_normaliser; format ${namespace_name}.${pod_name}; </match>';
    const concat = '<filter **>; @type concat; key message; n_lines 2; flush_interval 1; timeout_label @late';
    await host.tenant('timer', { name: 'late', rules: [] });
    const source = await host.tenant('timer', {
      filters: filters(
        `${retag}; ${concat}; </filter>; ${setField('tag', '${tag}')}`,
        {},
        { '@late': 'flow:timer:late' },
      ),
    });
    await source.send(3);
    await host.until('both records', () => host.records('timer').length === 2);
    expect(host.records('timer').map(({ message, tag }) => [message, tag])).toEqual([
      ['line 1\nline 2', 'timer.app-0'],
      ['line 3', undefined],
    ]);
  });

  test.runIf(allPlugins)('with a tag loop is paused, and its records wait for the fix', async () => {
    const loop = '<match kubernetes.**>; @type tag_normaliser; format kubernetes.${pod_name}; </match>';
    const source = await host.tenant('loop', { filters: filters(loop) });
    await source.send(3);
    const { message } = await host.flowWhere('flow:loop:logs', ({ state }) => state === 'paused');
    expect(message).toMatch(/back to themselves/);
    await host.tenant('loop');
    expect(await host.delivered(source, 'loop')).toEqual(intact);
  });

  test('has its files on disk while it runs, and never its Secret values in the log or the report', async () => {
    const name = `${sha256('x')}-value`;
    host.files = { [name]: Buffer.from('from a file').toString('base64') };
    const read = `<record>; file \${File.read("/fluentd/secret/${name}")}; </record>`;
    const secret = 'hunter"2-secret';
    const source = await host.tenant('files', {
      filters: filters(`<filter **>; @type record_transformer; enable_ruby true; ${read}; </filter>`, {
        files: [name],
      }),
    });
    await source.send();
    await host.delivered(source, 'files');
    expect(host.records('files')[0]?.['file']).toBe('from a file');

    const leaky = http(host.url('files'), quickBuffer, `http_method ${secret}; x ${secret}`, {
      secrets: [secret],
    });
    await host.deploy(flow('files', { sink: leaky }));
    await host.slotFailing('files', /but got \[secret\]/);
    await host.until('the file to go', () => !readdirSync(join(host.dir, 'files')).includes(name));
    expect(host.log).toContain('x [secret]');
    expect(host.log).not.toContain('2-secret');
  });

  test('is paused by a namespace pattern that Ruby refuses', async () => {
    const rules = (pattern: string) => [
      { exclude: false, namespaces: ['pattern'], namespacePatterns: [pattern] },
    ];
    const source = await host.tenant('pattern', { rules: rules('(') });
    await source.send(2);
    await host.flowWhere('flow:pattern:logs', ({ state }) => state === 'paused');
    await host.tenant('pattern', { rules: rules('^pat') });
    expect(await host.delivered(source, 'pattern')).toEqual(intact);
  });
});

test('global filters come first, hold everything while they have no version, and the default Flow takes the rest', async () => {
  const source = await host.tenant('global');
  const stranger = host.source('stranger');
  await host.deploy(
    shared('globalFilter', {}, { role: 'global', filters: null }),
    shared('logging::main', { sink: http(host.url('default')) }, { role: 'default' }),
  );
  await source.send(3);
  await stranger.send(2);
  await host.deploy(
    shared('globalFilter', {}, { role: 'global', filters: filters(setField('cluster', 'one')) }),
  );

  expect(await host.delivered(source, 'global')).toEqual(intact);
  expect(await host.delivered(stranger, 'default')).toEqual(intact);
  const all = [...host.records('global'), ...host.records('default')];
  expect(all.map(({ cluster }) => cluster)).toEqual(Array(5).fill('one'));
});

test('what a global filter puts into every record is out of reach of the Flows after it', async () => {
  const remove = '<filter **>; @type record_transformer; remove_keys $.result.site; </filter>';
  const editor = await host.tenant('editor', { filters: filters(remove) });
  const reader = await host.tenant('reader');
  await host.deploy(
    shared('globalFilter', {}, { role: 'global', filters: ruby("@kept ||= Hash['site', 1]") }),
  );
  for (const _ of ['from the hold', 'live']) {
    await editor.send(1);
    await host.delivered(editor, 'editor');
    await reader.send(1);
    await host.delivered(reader, 'reader');
  }
  expect(host.records('editor').map(({ result }) => result)).toEqual([{}, {}]);
  expect(host.records('reader').map(({ result }) => result)).toEqual([{ site: 1 }, { site: 1 }]);
});
