import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import { isLongRun } from '../../support/long.js';
import { waitFor } from '../../support/wait-for.js';
import { type Aggregator, intact } from './aggregator.js';
import { aggregatorForTest } from './fixtures.js';
import { flow, http, ruby } from './pipelines.js';

/** With the short half-life, a ballast is old growth by the time that its process serves. */
const ballast = `
Process.singleton_class.prepend(Module.new do
  def setproctitle(title)
    file = File.join(__dir__, title.delete_prefix('bulkhead: '))
    $ballast = 'x' * File.read(file).to_i if File.exist?(file)
    watch = Bulkhead::MemoryWatch
    watch.send(:remove_const, :HALF_LIFE).then { watch.const_set(:HALF_LIFE, 0.05) }
    super
  end
end)`;

/** `weigh` sets the megabytes that each later process of that name keeps, as after a peak. */
async function hostWithBallast() {
  const folder = mkdtempSync(join(tmpdir(), 'bulkhead-ballast-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'ballast.rb'), ballast);
  const host = await aggregatorForTest({ env: { RUBYOPT: `-r${folder}/ballast.rb` } });
  const weigh = (name: string, megabytes: number) => writeFileSync(join(folder, name), `${megabytes}000000`);
  return { host, weigh };
}

async function expectNewCellDelivers(host: Aggregator): Promise<void> {
  const cell = host.processes().get('cell 0')!;
  process.kill(cell, 'SIGKILL');
  await host.until('an end for memory', () => host.log.includes("too much of the pod's memory"));
  // Only now: a cell that is killed while it loads a Flow makes that a suspect, which restarts the suspects' cell.
  const source = await host.tenant('neighbour');
  await host.until('an acknowledgement', () => source.send(3).then(() => true));
  await host.until('the records', () => host.records('neighbour').length >= 3);
}

test('an intake that keeps the room which a cell needs is started anew', async () => {
  const { host, weigh } = await hostWithBallast();
  weigh('intake', 180);
  await host.start();
  weigh('intake', 0);
  weigh('cell 0', 120);
  await expectNewCellDelivers(host);
  expect(host.log.match(/intake has ended/g)).toHaveLength(1);
});

test("the suspects' cell gives up the room that a shared cell needs", async () => {
  const { host, weigh } = await hostWithBallast();
  weigh('suspects', 170);
  await host.start();
  const mark = `${host.dir}/once`;
  const once = ruby(
    `File.exist?("${mark}") || File.write("${mark}", "") && Process.kill(:KILL, Process.pid)`,
  );
  const suspect = await host.tenant('suspect', { filters: once });
  await suspect.send(1);
  await host.delivered(suspect, 'suspect');
  const intake = host.processes().get('intake');
  weigh('suspects', 0);
  weigh('cell 0', 120);
  await expectNewCellDelivers(host);
  expect(host.log.match(/\w+( 0)? has ended cause="took/g)).toEqual(['suspects has ended cause="took']);
  expect(host.processes().get('intake')).toBe(intake);
});

/** Deploys Flows that each use 64 of so many Outputs, and waits until every Output is known to be out of reach. */
async function deployUnreachable(host: Aggregator, flows: number, outputs: number): Promise<void> {
  const url = `http://127.0.0.1:${await freePort()}`;
  const sinks = Array.from({ length: outputs }, (_, at) => [`sink-${at}`, http(`${url}/${at}`)] as const);
  const sinksOf = (at: number) => Array.from({ length: 64 }, (_, own) => sinks[(at * 64 + own) % outputs]!);
  await host.deploy(
    ...Array.from({ length: flows }, (_, at) =>
      flow('odd', Object.fromEntries(sinksOf(at)), { name: `n${at}` }),
    ),
  );
  const tried = () => new Set(host.log.match(/(?<=output is (retrying|failing) id=\S+:)sink-\d+/g)).size;
  await waitFor('every Output to be tried', () => tried() === outputs, {
    timeoutMs: 400_000,
    intervalMs: 1000,
  });
}

test('an Output that is out of reach keeps no plugin in memory', async () => {
  const host = await (await aggregatorForTest()).start();
  const count = 'GC.start || ObjectSpace.each_object(Fluent::Plugin::HTTPOutput).count';
  const source = await host.tenant('counter', { filters: ruby(count) });
  await deployUnreachable(host, 1, 64);
  await host.until('the plugins to go', async () => {
    await source.send(1);
    return Number(host.records('counter').at(-1)?.['result']) < 10;
  });
});

test.runIf(isLongRun)(
  'as many Outputs out of reach as a namespace may have fit the default memory',
  { timeout: 480_000 },
  async () => {
    const host = await (await aggregatorForTest()).start();
    const neighbour = (await host.tenant('neighbour')).start();
    await deployUnreachable(host, 130, 3000);
    await neighbour.stop();
    expect(await host.delivered(neighbour, 'neighbour')).toEqual(intact);
    expect(host.log).not.toContain('has ended');
  },
);
