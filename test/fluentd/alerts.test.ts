/** The alerts on Fluentd and Fluent Bit, from the metrics of real ones. */
import { spawn } from 'node:child_process';
import { statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { whyNotSending } from '../../src/core/status/collector-log.js';
import { alertingOn, expectFired, fired, firedBy } from '../support/alerts.js';
import { freePort } from '../support/free-port.js';
import { isLongRun } from '../support/long.js';
import { inCache } from '../support/paths.js';
import type { Prometheus } from '../support/prometheus.js';
import { smallVolume } from '../support/small-volume.js';
import { fluentBit } from './collector/node.js';
import { aggregatorForTest } from './host/fixtures.js';
import { flow, http, quickBuffer } from './host/pipelines.js';

function fill(folder: string): void {
  const { bsize, bavail, blocks } = statfsSync(folder);
  writeFileSync(join(folder, 'filler'), Buffer.alloc(Math.floor(bsize * (bavail - 0.03 * blocks))));
}

/** `volume` goes by the name that it has in a pod. */
async function scraping(
  jobs: Record<string, string>,
  volume = '/none',
  more: object = {},
): Promise<Prometheus> {
  const rename = {
    source_labels: ['mountpoint'],
    regex: volume,
    target_label: 'mountpoint',
    replacement: '/buffers',
  };
  const prometheus = await alertingOn(jobs, { metric_relabel_configs: [rename], ...more });
  onTestFinished(() => prometheus.stop());
  return prometheus;
}

function start(program: string, args: readonly string[]): { log: string } {
  const child = spawn(program, args);
  const running = { log: '' };
  child.stderr.setEncoding('utf8').on('data', (text: string) => (running.log += text));
  onTestFinished(() => void child.kill('SIGKILL'));
  return running;
}

test.runIf(isLongRun)(
  "each alert on an aggregator fires, and a ClusterOutput's for its owner",
  { timeout: 400_000 },
  async () => {
    const [port, volumePort, buffers] = [await freePort(), await freePort(), await smallVolume(300)];
    const monitors = ['prometheus_monitor', 'prometheus_output_monitor'].map(
      (type) => `<source>; @type ${type}; interval 1; </source>`,
    );
    const host = await aggregatorForTest({
      buffers,
      settings: `metrics true; volume_metrics_port ${volumePort}`,
      config: [`<source>; @type prometheus; bind 127.0.0.1; port ${port}; </source>`, ...monitors].join('; '),
    });
    const down = http(
      host.url('down'),
      `${quickBuffer}; chunk_limit_size 200k; queued_chunks_limit_size 1000`,
    );
    const source = { kind: 'ClusterOutput', namespace: 'admins', name: 'archive', uid: 'archive' } as const;
    const slot = { id: 'flow:big:logs:clusteroutput:admins:archive', source, stage: down };
    const owner = { namespace: 'small', uid: 'uid-small', budget: { bytes: 2 ** 20, files: 2000 } };
    await host.deploy({ ...flow('big', {}), outputs: [slot] }, flow('small', { sink: null }, { owner }));
    const steady = await host.tenant('steady');
    host.sink.answer('/down', 503);
    await host.start();
    await steady.send();
    const jobs = {
      'main-fluentd-metrics': `127.0.0.1:${port}`,
      'main-fluentd-buffer-metrics': `127.0.0.1:${volumePort}`,
    };
    const prometheus = await scraping(jobs, buffers);
    await host.until(
      'a quiet past',
      async () => (await prometheus.query('fluentd_output_status_emit_records offset 30s')).length > 0,
    );
    // No operator runs here.
    expect((await fired(prometheus)).filter(({ alertname }) => alertname !== 'BulkheadOperatorDown')).toEqual(
      [],
    );

    await steady.send(5000);
    await expectFired(prometheus, ['FluentdRecordsCountsHigh']);
    const filler = { filler: 'x'.repeat(10_000) };
    const small = host.source('small');
    for (let chunk = 0; chunk < 60; chunk++) await small.send(20, filler);
    const big = host.source('big');
    const flooding = setInterval(() => void big.send(20, filler), 200);
    await expectFired(prometheus, [
      'FluentdQueueLength',
      'FluentdPredictedBufferGrowth',
      'FluentdRetry',
    ]).finally(() => clearInterval(flooding));
    const ofOutput = (await fired(prometheus)).filter((labels) => labels['plugin_id'] === slot.id);
    expect(new Set(ofOutput.map(({ tenant }) => tenant))).toEqual(new Set(['admins']));

    host.writeGate({
      version: 1,
      key: `bulkhead-key-${'5e'.repeat(16)}`,
      state: 'closed',
      trustedSenders: [],
    });
    const stranger = host.source('steady').start();
    await expectFired(prometheus, ['BulkheadUnknownSender']).finally(() => stranger.stop());

    for (let killed = 0, last = 0; killed < 3; killed++) {
      last = await host.until('a new cell', () =>
        [host.processes().get('cell 0')].find((pid) => pid !== last),
      );
      process.kill(last, 'SIGKILL');
    }
    fill(buffers);
    await expectFired(
      prometheus,
      firedBy.aggregator.filter((alert) => alert !== 'FluentdNodeDown'),
    );
    await host.stop('SIGKILL');
    await expectFired(prometheus, firedBy.aggregator);
  },
);

test.runIf(isLongRun)("the alert on a collector's volume fires from a node exporter", async () => {
  const [address, volume] = [`127.0.0.1:${await freePort()}`, await smallVolume(4)];
  const flags = ['--collector.disable-defaults', '--collector.filesystem', `--web.listen-address=${address}`];
  // It reads the mounts of process 1, which are not this test's.
  start('unshare', [
    '--pid',
    '--mount-proc',
    '--kill-child',
    inCache('prometheus/root/usr/bin/prometheus-node-exporter'),
    ...flags,
  ]);
  const prometheus = await scraping({ 'main-fluentbit-buffer-metrics': address }, volume);
  fill(volume);
  await expectFired(prometheus, firedBy.nodeExporter);
});

test.runIf(fluentBit)(
  'a Fluent Bit that cannot send says why, and fires its alerts when it gives up',
  async () => {
    const [port, closed] = [await freePort(), await freePort()];
    const forward = [
      '-o',
      'forward',
      '-m',
      '*',
      '-p',
      'host=127.0.0.1',
      '-p',
      `port=${closed}`,
      '-p',
      'retry_limit=1',
    ];
    const collector = start(fluentBit, ['-H', '-P', String(port), '-i', 'dummy', ...forward]);
    const jobs = { 'main-fluentbit-metrics': `127.0.0.1:${port}` };
    const prometheus = await scraping(jobs, undefined, { metrics_path: '/api/v2/metrics/prometheus' });
    await expectFired(prometheus, firedBy.fluentBit);
    expect(whyNotSending(collector.log.split('\n')), collector.log).toMatch(/connection/);
  },
);
