import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { intact } from './aggregator.js';
import { aggregatorForFile } from './fixtures.js';
import { filters, flow, http, quickBuffer, ruby, setField, sha256 } from './pipelines.js';

const host = await aggregatorForFile();

/** A Flow dozes off once its pieces have been tried, and its Output has stopped again. */
async function untilDormant(namespace: string): Promise<void> {
  await host.slotIn('ok', namespace);
  await host.until('the trial to end', () => readdirSync(`${host.dir}/files`).length === 1);
}

function idleFlow(namespace: string, text: ReturnType<typeof filters>): ReturnType<typeof flow> {
  const file = `${sha256(namespace)}-file`;
  host.files = { ...host.files, [file]: btoa('content') };
  const sink = http(host.url(namespace), quickBuffer, '', { files: [file] });
  return flow(namespace, { sink }, { filters: text });
}

test('a dormant Flow is edited, removed and made again, and its first record wakes its newest version', async () => {
  for (const version of ['first', 'second']) {
    await host.deploy(idleFlow('idle', filters(setField('version', version))));
    await untilDormant('idle');
  }
  await host.remove('flow:idle:logs');
  await host.deploy(idleFlow('idle', filters(setField('version', 'third'))));
  await untilDormant('idle');

  const source = host.source('idle');
  await source.send(3);
  expect(await host.delivered(source, 'idle')).toEqual(intact);
  expect(host.records('idle').map(({ version }) => version)).toEqual(['third', 'third', 'third']);
  await host.remove('flow:idle:logs');
});

test('a Flow that was dormant still has the version before an edit that stalls', async () => {
  await host.deploy(idleFlow('sleeper', filters(setField('version', 'good'), { trusted: true })));
  await untilDormant('sleeper');
  await host.deploy(idleFlow('sleeper', ruby('sleep')));
  await untilDormant('sleeper');

  const source = host.source('sleeper');
  await source.send(2);
  expect(await host.delivered(source, 'sleeper')).toEqual(intact);
  expect(host.records('sleeper').map(({ version }) => version)).toEqual(['good', 'good']);
});

test('a crowd of edits is tried in full, and each Flow in it keeps its version before', async () => {
  const names = Array.from({ length: 60 }, (_, index) => `crowd-${index}`);
  const deploy = async (text: (name: string) => ReturnType<typeof filters>): Promise<void> => {
    await host.deploy(
      ...names.map((name) => flow(name, { sink: http(host.url(name)) }, { filters: text(name) })),
    );
    for (const name of names) await host.slotIn('ok', name);
  };
  await deploy((name) => filters(setField('version', `${name} good`), { trusted: true }));
  await deploy((name) => (name === 'crowd-7' ? ruby('sleep') : filters(setField('version', `${name} next`))));

  for (const [name, version] of [
    ['crowd-7', 'good'],
    ['crowd-8', 'next'],
  ] as const) {
    const source = host.source(name);
    await source.send();
    expect(await host.delivered(source, name)).toEqual(intact);
    expect(host.records(name)).toMatchObject([{ version: `${name} ${version}` }]);
  }
});
