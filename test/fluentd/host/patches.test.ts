/** What a miss does, from end to end. test/runtime/reliances_test.rb goes through every reliance. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { encode } from '../../../src/formats/codec.js';
import type { Piece } from '../../../src/formats/pipeline.js';
import type { CheckRequest } from '../../../src/formats/verdict.js';
import { runCommand } from '../../support/command.js';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { inRepository } from '../../support/paths.js';
import { intact } from './aggregator.js';
import { aggregatorForTest } from './fixtures.js';
import { filters, flow, output, quickBuffer, setField } from './pipelines.js';

const { ruby, env, version } = fluentdInstall();

function altered(alteration: string): NodeJS.ProcessEnv {
  return { RUBYOPT: `-r${inRepository('test/runtime/alteration.rb')}`, ALTERATION: alteration };
}

/** `plugin` is the text of a detect_exceptions, which takes the place of the gem's. */
async function check(subject: Piece, more: NodeJS.ProcessEnv, plugin?: string): Promise<string> {
  const dir = mkdtempSync(join(tmpdir(), 'patches-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  if (plugin) {
    mkdirSync(join(dir, 'plugins/fluent/plugin'), { recursive: true });
    writeFileSync(join(dir, 'plugins/fluent/plugin/out_detect_exceptions.rb'), plugin);
  }
  const request: CheckRequest = { version: 1, workers: 1, pieces: [subject], files: {} };
  writeFileSync(join(dir, 'request'), encode(request));
  const folders = { TMPDIR: dir, BULKHEAD_BUFFERS_DIR: dir, RUBYLIB: join(dir, 'plugins') };
  const command = [ruby, '-W0', inRepository('runtime/check.rb'), join(dir, 'request')];
  return (await runCommand(command, { env: { ...env, ...folders, ...more } })).output.trim();
}

const stamp = filters(setField('a', 'b')).piece;
const main = filters('', { kind: 'main', trusted: true, args: [], start: true }).piece;
const otherPlugin = `class Fluent::DetectExceptionsOutput < Fluent::Plugin::Output
  Fluent::Plugin.register_output('detect_exceptions', self)
end`;

test.for([stamp, main])('the check of a $kind piece prints the miss and no verdict', async (subject) => {
  expect(await check(subject, altered('rename_variable Fluent::Plugin::Buffer @queue_size_metrics'))).toMatch(
    /^bulkhead-unsupported .*Fluent::Plugin::Buffer has no instance variable @queue_size_metrics$/,
  );
});

test("the check of a main config prints a plugin's miss, though nothing uses the plugin", async () => {
  expect(await check(main, {}, otherPlugin)).toMatch(
    /^bulkhead-unsupported .*Fluent::DetectExceptionsOutput has no method multiline_flush_interval/,
  );
});

test.for([`${otherPlugin}\nrequire 'absent'`, 'exit', 'exit!(1)'])(
  'a plugin that fails to load for its own reasons is no miss: %#',
  async (plugin) => {
    expect(await check(main, {}, plugin)).toBe(`bulkhead-verdict {"hash":"${main.hash}","outcome":"passed"}`);
  },
);

test('no verdict is printed when the check of the patches is killed', async () => {
  expect(await check(main, {}, 'Process.kill(:KILL, Process.pid)')).toBe(
    'the check of the patches was killed',
  );
});

test.for([
  ['rename_method Fluent::Plugin::Output backup_chunk', 'Output has no method backup_chunk'],
  [
    'rename_variable Fluent::Plugin::Buffer @stage_size_metrics',
    'Buffer has no instance variable @stage_size',
  ],
] as const)('unchecked, the aggregator does not start after %s', async ([alteration, message]) => {
  const aggregator = await aggregatorForTest({ env: altered(alteration) });
  aggregator.launch();
  await aggregator.until('Fluentd to end', () => !aggregator.running && aggregator.log.includes(message));
});

// Only that install has the gem.
test.runIf(version === '1.19')(
  "unchecked, a plugin's miss fails its Output, whose records are held",
  async () => {
    const alteration = 'rename_method HTTP::Client perform http';
    const aggregator = await aggregatorForTest({ env: altered(alteration) });
    await aggregator.start();
    const sink = output(
      `@type vmware_log_intelligence; endpoint_url ${aggregator.url('team')}; <buffer>; ${quickBuffer}; </buffer>`,
    );
    await aggregator.deploy(flow('team', { sink }));
    await aggregator.source('team').send(3);
    await aggregator.slotFailing('team', /HTTP::Client has no method perform/);
    const neighbour = await aggregator.tenant('neighbour');
    await neighbour.send();
    expect(await aggregator.delivered(neighbour, 'neighbour')).toEqual(intact);

    await aggregator.stop();
    aggregator.options = {};
    await aggregator.start();
    await aggregator.until('the held records', () => aggregator.records('team').length === 3);
  },
);
