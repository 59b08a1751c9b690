import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inboxesId } from '../../../src/formats/ids.js';
import type { InputGate } from '../../../src/formats/input-gate.js';
import { folders, mainFile } from '../../../src/workloads/collectors/agent.js';
import { upstreamFile } from '../../../src/workloads/collectors/outputs.js';
import { collectorObjects, filesOf, manifest, snapshotFrom } from '../../support/collectors.js';
import type { Aggregator } from '../host/aggregator.js';
import { aggregatorForTest } from '../host/fixtures.js';
import { filters, setField } from '../host/pipelines.js';
import { fluentBit } from './node.js';
import { tls, tlsInput } from './tls-input.js';

const key = `bulkhead-key-${'5e'.repeat(16)}`;
const gate: InputGate = { version: 1, key, state: 'closed', trustedSenders: [], mark: 'm' };

interface Run {
  readonly spec?: object;
  /** More lines for the output. */
  readonly more?: string;
  readonly keyless?: boolean;
  readonly samples?: number;
}

/** The rendered outputs, behind an input that makes up records. Only paths and addresses differ. */
function collect(
  host: Aggregator,
  { spec, more = '', keyless, samples = 3 }: Run,
): { child: ChildProcess; log: () => string } {
  const tag = /v(\d+\.\d+\.\d+)/.exec(execFileSync(fluentBit, ['--version']).toString())?.[1];
  const snapshot = snapshotFrom([
    manifest('Logging', 'main', {
      controlNamespace: 'logging',
      fluentd: { ...(spec && 'tls' in spec && { tls }) },
    }),
    manifest('FluentbitAgent', 'nodes', { image: { tag }, ...spec }),
  ]);
  const objects = collectorObjects(snapshot, { gates: new Map(keyless ? [] : [['main', gate]]) });
  const files = filesOf(objects.find(({ kind }) => kind === 'Secret'));
  const moved = (text = ''): string =>
    text
      .replaceAll(folders.config, host.dir)
      .replaceAll(folders.tls, `${host.dir}/`)
      .replaceAll(/^( +Host +).*/gm, '$1127.0.0.1')
      .replaceAll(/^( +Port +).*/gm, `$1${host.port}`);
  const record = JSON.stringify({ message: keyless ? 'old' : 'new', kubernetes: { namespace_name: 'shop' } });
  const config = `[SERVICE]
    Flush 0.2
    Grace 1
    storage.path ${host.dir}/chunks
[INPUT]
    Name dummy
    Tag kubernetes.pod
    Dummy ${record}
    Rate 20
    Samples ${samples}
    storage.type filesystem
${moved(/\[OUTPUT\].*/s.exec(files[mainFile] ?? '')?.[0]).trimEnd()}
${more}
`;
  writeFileSync(join(host.dir, mainFile), config);
  writeFileSync(join(host.dir, upstreamFile), moved(files[upstreamFile]));
  const child = spawn(fluentBit, ['-c', join(host.dir, mainFile)]);
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (log += text));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, log: () => log };
}

async function closedHost(spec: object = {}): Promise<Aggregator> {
  const host = await aggregatorForTest();
  if ('tls' in spec) host.options = { input: await tlsInput(host.dir) };
  host.writeGate(gate);
  await host.tenant('shop', { filters: filters(setField('tag', '${tag}')) });
  return host;
}

describe.skipIf(!fluentBit)("a real Fluent Bit with the operator's outputs, at a closed input", () => {
  test.for<[string, Run, string?]>([
    ['on its defaults', {}],
    ['with gzip', { more: '    Compress gzip' }],
    ['with times in seconds', { spec: { forwardOptions: { Time_as_Integer: true } } }],
    ['with no acknowledgements', { spec: { forwardOptions: { Require_ack_response: false } } }],
    ['with a tag of its own', { spec: { forwardOptions: { Tag: 'own.$TAG[1]' } } }, 'own.pod'],
    [
      'with a tag from each record',
      { spec: { forwardOptions: { Tag: "$kubernetes['namespace_name']" } } },
      'shop',
    ],
    ['with TLS and a shared key', { spec: { tls } }],
    ['with an upstream', { spec: { enableUpstream: true } }],
    ['with an upstream and TLS', { spec: { enableUpstream: true, tls } }],
  ])('gets in %s, and its tags arrive as before', async ([, run, tag = 'kubernetes.pod']) => {
    const host = await (await closedHost(run.spec)).start();
    const { log } = collect(host, run);
    await host.until(`three records`, () => {
      if (host.records('shop').length < 3) throw new Error(log());
      return true;
    });
    expect(host.records('shop').map((record) => record['tag'])).toEqual([tag, tag, tag]);
    expect(log() + host.log).not.toContain(key);
  });

  test('is held without the key', async () => {
    const host = await (await closedHost()).start();
    collect(host, { keyless: true });
    await host.flowWhere(inboxesId, ({ unknown }) => unknown?.addresses.includes('127.0.0.1'));
    expect(host.records('shop')).toEqual([]);
  });

  test('gets in with the chunks that a pod without the key has left', async () => {
    const host = await closedHost();
    const { child, log } = collect(host, { keyless: true, samples: 1 });
    await host.until('a failed flush', () => log().includes('failed to flush chunk'));
    child.kill('SIGKILL');
    await once(child, 'close');
    await host.start();
    collect(host, { samples: 1 });
    await host.until('both records', () => host.records('shop').length === 2);
    const tags = Object.fromEntries(host.records('shop').map(({ message, tag }) => [message, tag]));
    expect(tags).toEqual({ new: 'kubernetes.pod', old: 'kubernetes.pod' });
  });
});
