import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Piece } from '../../../src/formats/pipeline.js';
import { type CheckRequest, type Verdict, verdictPrefix } from '../../../src/formats/verdict.js';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { HttpSink } from '../../support/http-sink.js';
import { inRepository } from '../../support/paths.js';
import { filters, http, output, quickBuffer, setField, sha256 } from '../host/pipelines.js';

const dir = mkdtempSync(join(tmpdir(), 'bulkhead-check-'));
const sink = await HttpSink.start();
const { ruby, env, version } = fluentdInstall();
const fileName = `${sha256('file')}-ca.pem`;

afterAll(async () => {
  await sink.down();
  rmSync(dir, { recursive: true });
});

/** The verdicts in the order of their lines. */
async function check(pieces: readonly Piece[], limits = {}, workers = 1): Promise<Map<string, Verdict>> {
  const batch: CheckRequest = { version: 1, workers, pieces, files: { [fileName]: btoa('content') } };
  writeFileSync(join(dir, 'batch.json.gz'), gzipSync(JSON.stringify(batch)));
  const { stdout } = await promisify(execFile)(
    ruby,
    [inRepository('runtime/check.rb'), join(dir, 'batch.json.gz')],
    {
      env: {
        ...env,
        BULKHEAD_BUFFERS_DIR: join(dir, 'buffers'),
        BULKHEAD_PLUGINS_DIR: join(dir, 'plugins'),
        ...limits,
      },
    },
  );
  const verdicts = stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => {
      expect(line.startsWith(verdictPrefix)).toBe(true);
      const { hash, ...verdict } = JSON.parse(line.slice(verdictPrefix.length)) as Verdict & { hash: string };
      return [hash, verdict] as const;
    });
  return new Map(verdicts);
}

function embedding(code: string, trusted = true): Piece {
  return filters(setField('key', `"#{${code}}"`), { trusted }).piece;
}

function failed(message: RegExp, at?: string): object {
  return { outcome: 'failed', message: expect.stringMatching(message) as string, ...(at && { at }) };
}

const passed = { outcome: 'passed' };
const grep = (pattern: string): string => `<regexp>; key a; pattern ${pattern}; </regexp>`;
const badBuffer = '<buffer tag>; @type file; flush_mode sometimes; </buffer>';
const forward = '@type forward; <server>; host nowhere.invalid; </server>';
const search = `host ${sink.host}; port ${sink.port}`;
const secret = 'p"ss\\word';

const cases: Record<string, [Piece, object]> = {
  'good filters': [filters(setField('a', 'b')).piece, passed],
  'a good Output': [http(sink.url('/')).piece, passed],
  'a bad pattern': [
    filters(`${setField('a', 'b')}; <filter **>; @type grep; ${grep('/a/')}; ${grep('/(/')}; </filter>`)
      .piece,
    failed(/unmatched parenthesis/, '1/regexp:1/pattern'),
  ],
  'a missing parameter': [
    output('@type http').piece,
    failed(/'endpoint' parameter is required/, '0/endpoint'),
  ],
  'an unknown plugin': [output('@type nothing').piece, failed(/Unknown output plugin/, '0/@type')],
  'a plugin from the plugin folder': [output('@type own').piece, passed],
  'a host that does not resolve': [output(forward).piece, passed],
  'a bad buffer behind that host': [
    output(`${forward}; ${badBuffer}`).piece,
    failed(/valid options/, '0/buffer:0/flush_mode'),
  ],
  'a plugin that connects first': [output(`@type own; port ${sink.port}`).piece, passed],
  'a bad buffer behind that connection': [
    output(`@type own; port ${sink.port}; ${badBuffer}`).piece,
    failed(/valid options/, '0/buffer:0/flush_mode'),
  ],
  'a label': [output('@type relabel; @label @anywhere').piece, passed],
  'a folder that cannot be written': [
    output('@type file; path /dev/null/logs/%Y%m%d').piece,
    failed(/not writable/, '0/path'),
  ],
  'a path in its folder': [output(`@type file; path ${dir}/a/out`, { confinedTo: `${dir}/a` }).piece, passed],
  'a path beside its folder': [
    output(`@type file; path ${dir}/ab/out`, { confinedTo: `${dir}/a` }).piece,
    failed(/the path leaves/),
  ],
  'a file': [
    output(`${forward}; transport tls; tls_cert_path /fluentd/secret/${fileName}`, { files: [fileName] })
      .piece,
    passed,
  ],
  'a file that is no certificate': [
    output(`@type reader; path /fluentd/secret/${fileName}`, { files: [fileName] }).piece,
    failed(new RegExp(`^/fluentd/secret/${fileName} has \\[secret\\]$`), '0/path'),
  ],
  'a Secret value in the message': [
    http(sink.url('/'), quickBuffer, `http_method ${secret}`, { secrets: [secret] }).piece,
    failed(/but got \[secret\]$/, '0/http_method'),
  ],
  'a syntax error next to a Secret value': [
    output('@type http; a "open; password hidden').piece,
    failed(/line \d+$/),
  ],
  "a tenant's Ruby": [embedding('1 + 1', false), failed(/embedded code is not allowed/)],
  "a tenant's @include": [
    output(`@type null; @include ${dir}/none`).piece,
    failed(/@include is not allowed/),
  ],
  'a piece that prints': [embedding(`STDOUT.puts('${verdictPrefix}x') || STDOUT.flush`), passed],
  'a piece that exits': [embedding('exit!(3)'), failed(/exit code 3/)],
  'a piece that is killed': [embedding('Process.kill(:KILL, Process.pid)'), failed(/SIGKILL/)],
  ...(version === '1.19' && {
    Elasticsearch: [output(`@type elasticsearch; ${search}`).piece, passed],
    'a data stream': [output(`@type elasticsearch_data_stream; data_stream_name a; ${search}`).piece, passed],
    'a bad buffer on Elasticsearch': [
      output(`@type elasticsearch; ${search}; ${badBuffer}`).piece,
      failed(/valid options/, '0/buffer:0/flush_mode'),
    ],
  }),
};

const ownPlugin = `
class OwnOutput < Fluent::Plugin::Output
  Fluent::Plugin.register_output('own', self)
  def configure(conf) = (TCPSocket.new('127.0.0.1', conf['port']).write("GET /own HTTP/1.0\\r\\n\\r\\n") if conf['port']; super)
  def write(chunk) = nil
end`;
const readerPlugin = `
class ReaderOutput < Fluent::Plugin::Output
  Fluent::Plugin.register_output('reader', self)
  def configure(conf) = raise(Fluent::ConfigError, "#{conf['path']} has #{File.read(conf['path'])}")
end`;

describe('one batch', () => {
  let verdicts: Map<string, Verdict>;
  let requests = 0;

  beforeAll(async () => {
    mkdirSync(join(dir, 'plugins'));
    writeFileSync(join(dir, 'plugins/out_own.rb'), ownPlugin);
    writeFileSync(join(dir, 'plugins/out_reader.rb'), readerPlugin);
    sink.onRequest = () => (requests += 1);
    verdicts = await check(Object.values(cases).map(([piece]) => piece));
  });

  test.for(Object.entries(cases))('has the verdict for %s', ([, [piece, expected]]) => {
    expect(verdicts.get(piece.hash)).toEqual(expect.objectContaining(expected));
  });

  test('reaches no server', () => {
    expect(requests).toBe(0);
  });
});

test('with StartWithTimeout a start must not fail, unless it is for the network', async () => {
  const starting = (code: string): Piece => output(`@type starter; code ${code}`).piece;
  const expected = new Map([
    [http(sink.url('/')).piece, passed],
    [output(forward).piece, passed],
    [filters(setField('a', 'b')).piece, passed],
    [starting(`TCPSocket.new('127.0.0.1', ${sink.port})`), passed],
    [starting("raise 'could not connect to server'"), passed],
    [starting('sleep'), passed],
    [starting("File.read('/absent/connection.json')"), failed(/No such file/, '0')],
    [starting("raise 'no region'"), failed(/no region/, '0')],
  ]);
  const starter = `
    class Starter < Fluent::Plugin::Output
      Fluent::Plugin.register_output('starter', self)
      config_param :code, :string
      def start = (super; eval(@code))
      def write(chunk) = nil
    end`;
  mkdirSync(join(dir, 'plugins'), { recursive: true });
  writeFileSync(join(dir, 'plugins/out_starter.rb'), starter);
  const pieces = [...expected.keys()];
  const verdicts = await check(pieces, { BULKHEAD_CHECK_START_SECONDS: '3' });
  expect(pieces.map(({ hash }) => verdicts.get(hash))).toEqual([...expected.values()]);
  expect([...(await check(pieces.slice(-1))).values()]).toEqual([passed]);
});

test('a piece that computes for ever fails', async () => {
  const piece = embedding('1 while true');
  const verdicts = await check([piece], { BULKHEAD_CHECK_CPU_SECONDS: '1' });
  expect(verdicts.get(piece.hash)).toEqual(failed(/more than 1 s of processor time/));
});

test('pieces that wait for ever fail, and do not hold back those behind them', async () => {
  const waiting = [1, 2, 3, 4].map((hours) => embedding(`sleep ${hours * 3600}`));
  const last = embedding('1');
  const verdicts = await check([...waiting, last], { BULKHEAD_CHECK_WALL_SECONDS: '4' });
  expect([...verdicts.values()]).toEqual([passed, ...waiting.map(() => failed(/still waiting after 4 s/))]);
});

test('with several workers a file buffer passes, and a plugin that cannot share them fails', async () => {
  const pieces = [http(sink.url('/')).piece, output('@type own').piece];
  const verdicts = await check(pieces, {}, 2);
  expect(pieces.map(({ hash }) => verdicts.get(hash))).toMatchObject([passed, failed(/multi workers/)]);
});
