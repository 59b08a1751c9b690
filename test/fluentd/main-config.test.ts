import { spawn } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { FluentdSpec, LoggingSpec } from '../../src/api/resources.js';
import { formatPath } from '../../src/base/problems/problem.js';
import { type Shard, shardCount } from '../../src/formats/pipeline.js';
import { verdictPrefix } from '../../src/formats/verdict.js';
import type { Aggregator } from '../../src/workloads/aggregator/aggregator.js';
import { mainPiece, refusalOf } from '../../src/workloads/aggregator/main-check.js';
import { mainConfig } from '../../src/workloads/aggregator/main-config.js';
import { shardNumber } from '../../src/workloads/aggregator/names.js';
import { aggregatorWith, fluentdVariants } from '../support/aggregators.js';
import { runCommand } from '../support/command.js';
import { fluentdInstall } from '../support/fluentd-install.js';
import { ForwardClient } from '../support/forward-client.js';
import { freePort } from '../support/free-port.js';
import { inRepository } from '../support/paths.js';
import { servedCertificate } from '../support/tls.js';
import { waitFor } from '../support/wait-for.js';
import { type Certificates, makeCertificates } from './delivery/servers/certificates.js';
import { lines } from './host/pipelines.js';

const { ruby, fluentd, env } = fluentdInstall();
const scratch = mkdtempSync(join(tmpdir(), 'main-config-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const certificates = (): Promise<Certificates> => makeCertificates(mkdtempSync(join(scratch, 'ca-')));
const [first, second] = await Promise.all([certificates(), certificates()]);

const emptyShard: Shard = { version: 1, fragments: [], files: {}, movedTo: {}, movedFrom: {} };

/** A new folder that stands for a pod's root. */
function podRoot(): string {
  const root = mkdtempSync(join(scratch, 'pod-'));
  for (const folder of ['buffers', 'fluentd/shards', 'fluentd/secret', 'fluentd/report', 'fluentd/tls']) {
    mkdirSync(join(root, folder), { recursive: true });
  }
  writeFileSync(join(root, 'fluentd/report/token'), 'token');
  for (let index = 0; index < shardCount; index += 1) {
    writeFileSync(
      join(root, `fluentd/shards/${shardNumber(index)}.json.gz`),
      gzipSync(JSON.stringify(emptyShard)),
    );
  }
  mountCertificate(root, first.secret);
  return root;
}

function mountCertificate(root: string, secret: Certificates['secret']): void {
  for (const [name, text] of Object.entries(secret)) writeFileSync(join(root, 'fluentd/tls', name), text);
}

function movedInto(root: string, config: string): string {
  return config.replaceAll(/ (?=\/(buffers|fluentd)\b)/g, ` ${root}`);
}

/** The arguments that run this main config. */
async function argumentsFor(aggregator: Aggregator, root = podRoot()): Promise<string[]> {
  const config = movedInto(root, mainConfig(aggregator)).replace(
    'report_port 24250',
    `report_port ${await freePort()}`,
  );
  writeFileSync(join(root, 'fluent.conf'), config);
  return [fluentd, '-c', join(root, 'fluent.conf'), '-p', inRepository('runtime/plugin')];
}

/** Until the end of the test. Returns a way to read its log. */
async function run(aggregator: Aggregator, root?: string): Promise<() => string> {
  const child = spawn(ruby, [...(await argumentsFor(aggregator, root)), '--no-supervisor'], { env });
  const exited = once(child, 'exit');
  let log = '';
  child.stdout.on('data', (text: Buffer) => (log += text.toString()));
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  await waitFor('Fluentd to run', () => log.includes('worker is now running'));
  return () => log;
}

test.each(['minimal', 'process', 'dual-stack', 'tls'] as const)(
  'Fluentd takes the %s config, and uses every parameter',
  async (name) => {
    const spec = { ...fluentdVariants[name], logLevel: 'info' };
    const { status, output } = await runCommand(
      [ruby, ...(await argumentsFor(aggregatorWith(spec))), '--dry-run'],
      { env },
    );
    expect(output).toContain('finished dry run mode');
    expect(output).not.toMatch(/is not used|sesame/);
    expect(status).toBe(0);
  },
);

test('with enabledIPv6, the input and the metrics answer on both families', async () => {
  const [port, metricsPort] = [await freePort(), await freePort()];
  const spec = { enabledIPv6: true, port, metrics: { port: metricsPort, path: '/stats' } };
  await run(aggregatorWith(spec));
  for (const [host, urlHost] of [
    ['127.0.0.1', '127.0.0.1'],
    ['::1', '[::1]'],
  ]) {
    await waitFor(`the input on ${host}`, async () => {
      const socket = connect({ host, port });
      await once(socket, 'connect');
      return socket.destroy();
    });
    const response = await waitFor(`metrics on ${host}`, () =>
      fetch(`http://${urlHost}:${metricsPort}/stats`),
    );
    expect(await response.text()).toContain('# TYPE fluentd_');
  }
});

test('a renewed certificate is served with no restart, and a broken one is not', async () => {
  const [root, port] = [podRoot(), await freePort()];
  const log = await run(aggregatorWith({ ...fluentdVariants.tls, port }), root);
  const served = (client: Certificates): Promise<string> =>
    servedCertificate('127.0.0.1', port, client.secret);
  const fingerprint = ({ text }: Certificates): string => new X509Certificate(text('client.crt')).fingerprint;
  expect(await served(first)).toBe(fingerprint(first));
  await expect(served(second)).rejects.toThrow(/unknown ca|ECONNRESET|disconnected/);

  mountCertificate(root, { 'tls.crt': second.text('client.crt') });
  expect(await served(first)).toBe(fingerprint(first));
  await waitFor('a warning', () => log().includes('the private key does not belong to the certificate'));

  mountCertificate(root, second.secret);
  expect(await served(second)).toBe(fingerprint(second));
});

test('flowConfigOverride takes the records, and the buffer volume is still measured', async () => {
  const [root, port, metricsPort] = [podRoot(), await freePort(), await freePort()];
  const flowConfigOverride = lines(
    `<source>; @type forward; port ${port}; </source>; <match app.**>; @type stdout; @id main; </match>`,
  );
  writeFileSync(join(root, `buffers/own.q${'0'.repeat(32)}.buffer`), 'seven b');
  const log = await run(
    aggregatorWith({ bufferVolumeMetrics: { port: metricsPort } }, { flowConfigOverride }),
    root,
  );
  const client = new ForwardClient({ port });
  onTestFinished(() => client.close());
  await client.send('other', [{ line: 'discarded' }]);
  await client.send('app.web', [{ line: 'printed' }]);
  await waitFor('the record', () => log().includes('app.web: {"line":"printed"}'));
  expect(log()).not.toContain('discarded');

  const page = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  expect(page).toMatch(/^node_filesystem_avail_bytes{device=".+",mountpoint=".+\/buffers"} [1-9]\d*$/m);
  expect(page).toMatch(/^logging_buffer_size_bytes{.*} 7$/m);
});

describe('the check of a main config', () => {
  const override = (text: string, strategy?: string): Partial<LoggingSpec> => ({
    flowConfigOverride: lines(text),
    configCheck: { strategy },
  });
  const unbindable = '<source>; @type forward; bind 192.0.2.9; </source>';
  const unreachable = '<match a>; @type forward; <server>; host nowhere.invalid; </server>; </match>';
  const missingFiles = { transport: { cert_path: '/absent/a.crt', private_key_path: '/absent/a.key' } };
  /** The field that is named, if any. */
  const cases: Record<string, [string | undefined, FluentdSpec, Partial<LoggingSpec>?]> = {
    TLS: [undefined, fluentdVariants.tls],
    'two workers and both families': [undefined, { workers: 2, enabledIPv6: true }],
    'an unknown log destination': ['fluentLogDestination', { fluentLogDestination: 'absent' }],
    'a log destination that needs settings': ['fluentLogDestination', { fluentLogDestination: 'file' }],
    'a foreign address': ['forwardInputConfig.bind', { forwardInputConfig: { bind: '192.0.2.9' } }],
    'missing files': ['forwardInputConfig.transport.private_key_path', { forwardInputConfig: missingFiles }],
    'the wrong key': ['tls.secretName', fluentdVariants.tls],
    'an unknown flag': ['extraArgs[0]', { extraArgs: ['--sesame'] }],
    'a flag that ends Fluentd': ['extraArgs[0]', { extraArgs: ['--dry-run'] }],
    'a missing library': ['extraArgs[1]', { extraArgs: ['-r', 'absent_library'] }],
    'a root folder that cannot be made': ['rootDir', { rootDir: '/dev/null/root' }],
    'a log that cannot be made': [
      'fluentOutLogrotate.path',
      { fluentOutLogrotate: { enabled: true, path: '/dev/null/out' } },
    ],
    'an override that is cut short': ['spec.flowConfigOverride', {}, override('<match **>; @type null')],
    'an override that is not started': [undefined, {}, override(unbindable)],
    'an override that is': ['spec.flowConfigOverride', {}, override(unbindable, 'StartWithTimeout')],
    'an unreachable destination': [undefined, {}, override(unreachable, 'StartWithTimeout')],
    'a mistake after one': [
      'spec.flowConfigOverride',
      {},
      override(`${unreachable}; <match b>; @type absent; </match>`),
    ],
  };
  const found = new Map<string, string | undefined>();

  beforeAll(async () => {
    const aggregators = new Map<string, Aggregator>();
    const pieces = [];
    for (const [name, [, spec, settings]] of Object.entries(cases)) {
      const [root, aggregator] = [podRoot(), aggregatorWith({ ...spec, port: await freePort() }, settings)];
      if (name === 'the wrong key') mountCertificate(root, { 'tls.key': second.text('client.key') });
      const piece = mainPiece(aggregator, undefined);
      pieces.push({ ...piece, hash: name, config: movedInto(root, piece.config) });
      aggregators.set(name, aggregator);
    }
    const batch = join(scratch, 'batch.json.gz');
    writeFileSync(batch, gzipSync(JSON.stringify({ version: 1, workers: 1, pieces, files: {} })));
    const folders = { TMPDIR: scratch, BULKHEAD_BUFFERS_DIR: scratch };
    const { output } = await runCommand([ruby, inRepository('runtime/check.rb'), batch], {
      env: { ...env, ...folders },
    });
    for (const line of output.split('\n').filter((each) => each.startsWith(verdictPrefix))) {
      const { hash, ...verdict } = JSON.parse(line.slice(verdictPrefix.length));
      const refusal = verdict.outcome === 'failed' ? refusalOf(aggregators.get(hash)!, verdict) : undefined;
      found.set(hash, refusal ? formatPath(refusal.problem.path) : 'passed');
    }
  });

  test.for(Object.entries(cases))('with %s', ([name, [field = 'passed']]) => {
    expect(found.get(name)).toBe(field);
  });
});
