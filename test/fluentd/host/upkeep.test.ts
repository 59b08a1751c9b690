import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import { intact } from './aggregator.js';
import { aggregatorForFile } from './fixtures.js';
import { filters, flow, http, quickBuffer, setField, sha256, slotId } from './pipelines.js';

const metricsPort = await freePort();
const host = await aggregatorForFile({
  settings: 'metrics true; idle_after 1',
  config: [
    `<source>; @type prometheus; bind 127.0.0.1; port ${metricsPort}; </source>`,
    '<source>; @type prometheus_monitor; interval 1; </source>',
    '<source>; @type prometheus_output_monitor; interval 1; </source>',
  ].join('; '),
});

async function metrics(): Promise<string> {
  return (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
}

function usage(): { threads: number; files: number; megabytes: number } {
  const pid = host.processes().get('cell 0');
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return {
    threads: readdirSync(`/proc/${pid}/task`).length,
    files: readdirSync(`/proc/${pid}/fd`).length,
    megabytes: Number(/VmRSS:\s+(\d+)/.exec(status)?.[1]) / 1024,
  };
}

test("kube-logging's series are there, ours count losses, and an Output's go when it does", async () => {
  host.sink.answer('/metered', 503);
  const owner = { namespace: 'metered', uid: 'uid', budget: { bytes: 5000, files: 100 } };
  const source = await host.tenant('metered', { label: '@abc', owner });
  await source.send(3);
  await host.slotFailing('metered', /503/);
  await source.send(100, { padding: 'x'.repeat(5000) });
  const plugin = `plugin_id="${slotId('metered')}"`;
  const wanted = [
    'fluentd_router_records_total{flow="@abc",id="flow:metered:logs"} 103',
    `fluentd_output_status_emit_records{${plugin},type="http"} 3`,
    `fluentd_output_status_retry_count{${plugin},type="http"}`,
    `fluentd_output_status_buffer_total_bytes{${plugin},type="http"}`,
    `fluentd_status_buffer_queue_length{${plugin},plugin_category="output",type="http"}`,
    'bulkhead_dropped_records_total{id="flow:metered:logs",namespace="metered",reason="budget",worker_id="0"} 100',
    'bulkhead_disk_bytes{namespace="metered",worker_id="0"}',
  ];
  await host.until('the series', async () => {
    const text = await metrics();
    const missing = wanted.filter((series) => !text.includes(series));
    if (missing.length > 0)
      throw new Error(`${missing.join(', ')} in\n${text.match(/^bulkhead_.*/gm)?.join('\n')}`);
    return true;
  });
  await host.until('the age of the buffered records', async () =>
    /^bulkhead_oldest_waiting_seconds\{namespace="metered".* [1-9]/m.test(await metrics()),
  );

  host.sink.answer('/metered', 200);
  await host.remove('flow:metered:logs');
  await host.until(
    'the series to go',
    async () => !/^(fluentd_|bulkhead_disk).*metered/m.test(await metrics()),
  );
});

test('a prometheus filter can change the labels of its metric', async () => {
  for (const label of ['first', 'second']) {
    const metric = `<metric>; name lines_total; type counter; desc Lines; <labels>; ${label} x; </labels>; </metric>`;
    const source = await host.tenant('counting', {
      filters: filters(`<filter **>; @type prometheus; ${metric}; </filter>`),
    });
    await source.send(2);
    await host.delivered(source, 'counting');
    expect(await metrics()).toContain(`lines_total{${label}="x"} 2`);
  }
});

test(
  'a thousand swaps lose nothing, and once quiet leave no threads, files or memory behind',
  { timeout: 300_000 },
  async () => {
    const names = Array.from({ length: 20 }, (_, index) => `swap-${index}`);
    const sources = names.map((name) => host.source(name));
    const swap = async (round: number): Promise<void> => {
      const file = `${sha256(round)}-file`;
      host.files = { [file]: btoa('content') };
      await host.deploy(
        ...names.map((name) => {
          const sink = http(host.url(name), quickBuffer, `open_timeout ${round + 60}`, { files: [file] });
          return flow(name, { sink }, { filters: filters(setField('round', `${name}-${round}`)) });
        }),
      );
      for (const source of sources) await source.send();
      await host.until('the new filters', () =>
        names.every((name) => host.records(name).at(-1)?.['round'] === `${name}-${round}`),
      );
    };
    const quiet = async (): Promise<ReturnType<typeof usage>> => {
      await host.until(
        'the Outputs to stop',
        () => host.filesOnDisk().length === 0 && readdirSync(join(host.dir, 'files')).length === 1,
      );
      return usage();
    };

    for (let round = 0; round < 5; round += 1) await swap(round);
    const before = await quiet();
    for (let round = 5; round < 30; round += 1) await swap(round);
    const after = await quiet();

    expect(sources.map((source, index) => source.tally(host.records(`swap-${index}`)))).toEqual(
      names.map(() => intact),
    );
    await host.until(
      'threads and files to be let go',
      () => usage().threads <= before.threads && usage().files <= before.files + 2,
    );
    expect(after.megabytes - before.megabytes).toBeLessThan(25);
  },
);
