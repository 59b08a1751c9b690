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

/** `loki` is the text of a plugin of that type, which takes the place of the gem's. */
async function check(subject: Piece, more: NodeJS.ProcessEnv, loki?: string): Promise<string> {
  const dir = mkdtempSync(join(tmpdir(), 'patches-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  mkdirSync(join(dir, 'plugins'));
  if (loki) writeFileSync(join(dir, 'plugins/out_loki.rb'), loki);
  const request: CheckRequest = { version: 1, workers: 1, pieces: [subject], files: {} };
  writeFileSync(join(dir, 'request'), encode(request));
  const folders = { TMPDIR: dir, BULKHEAD_BUFFERS_DIR: dir, BULKHEAD_PLUGINS_DIR: join(dir, 'plugins') };
  const command = [ruby, '-W0', inRepository('runtime/check.rb'), join(dir, 'request')];
  return (await runCommand(command, { env: { ...env, ...folders, ...more } })).output.trim();
}

const stamp = filters(setField('a', 'b')).piece;
const main = filters('', { kind: 'main', trusted: true, args: [], start: true }).piece;
const otherLoki = `class Fluent::Plugin::LokiOutput < Fluent::Plugin::Output
  Fluent::Plugin.register_output('loki', self)
end`;

test.for([stamp, main])('the check of a $kind piece prints the miss and no verdict', async (subject) => {
  expect(await check(subject, altered('rename_variable Fluent::Plugin::Buffer @queue_size_metrics'))).toMatch(
    /^bulkhead-unsupported .*Fluent::Plugin::Buffer has no instance variable @queue_size_metrics$/,
  );
  expect(await check(subject, {}, otherLoki)).toMatch(
    /^bulkhead-unsupported .*Fluent::Plugin::LokiOutput has no method loki_http_request$/,
  );
});

test.for([`${otherLoki}\nrequire 'absent'`, 'exit', 'exit!(1)'])(
  'a plugin that fails to load for its own reasons is no miss: %#',
  async (loki) => {
    expect(await check(stamp, {}, loki)).toBe(`bulkhead-verdict {"hash":"${stamp.hash}","outcome":"passed"}`);
  },
);

test('no verdict is printed when the check of the patches is killed', async () => {
  expect(await check(stamp, {}, 'Process.kill(:KILL, Process.pid)')).toBe(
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
    const alteration = 'rename_method Fluent::Plugin::LokiOutput loki_http_request fluent/plugin/out_loki';
    const aggregator = await aggregatorForTest({ env: altered(alteration) });
    await aggregator.start();
    const sink = output(`@type loki; url ${aggregator.url('loki')}; <buffer>; ${quickBuffer}; </buffer>`);
    await aggregator.deploy(flow('team', { sink }));
    await aggregator.source('team').send(3);
    await aggregator.slotFailing('team', /LokiOutput has no method loki_http_request/);
    const neighbour = await aggregator.tenant('neighbour');
    await neighbour.send();
    expect(await aggregator.delivered(neighbour, 'neighbour')).toEqual(intact);

    await aggregator.stop();
    aggregator.options = {};
    await aggregator.start();
    const pushed = (): string[] => aggregator.sink.requests('/loki/loki/api/v1/push').map(({ body }) => body);
    await aggregator.until(
      'the held records',
      () =>
        pushed()
          .join()
          .match(/\["\d{19}",/g)?.length === 3,
    );
  },
);
