import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Aggregator } from './aggregator.js';
import { neighbourOf } from './bounds.js';
import { aggregatorForTest } from './fixtures.js';
import { flow, output, quickBuffer, slowBuffer } from './pipelines.js';

const budget = { bytes: 200_000, files: 1000 };
const padding = 'x'.repeat(10_000);

async function deployWriter(host: Aggregator, buffer: string): Promise<string> {
  const folder = join(host.dir, 'out/writer');
  mkdirSync(folder, { recursive: true });
  const sink = output(`@type file; path ${folder}/log; <buffer []>; ${buffer}; </buffer>`, {
    confinedTo: folder,
  });
  await host.deploy(flow('writer', { sink }, { owner: { namespace: 'writer', uid: 'writer', budget } }));
  return folder;
}

function textIn(folder: string): string {
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('');
}

test('what a file Output has written counts against the budget, also after a restart', async () => {
  const host = await (await aggregatorForTest()).start();
  const folder = await deployWriter(host, quickBuffer);
  const source = host.source('writer');
  const overBudget = async (): Promise<unknown> => {
    await source.send(1, { padding });
    return (await host.report()).flows['flow:writer:logs']?.dropping?.includes('disk budget');
  };
  while (textIn(folder).length < 0.8 * budget.bytes) {
    await source.send(1, { padding });
    await host.until('the record', () => textIn(folder).includes(`"line ${source.acknowledged}"`));
  }
  await host.until('the budget to be used up', overBudget);
  await host.stop();
  await host.start();
  const unharmed = await neighbourOf(host);
  // Until it fails, the Output counts as healthy, and takes records beyond the budget.
  await host.slotFailing('writer', /used up the bytes/);
  await source.send(3, { padding });
  await host.flowWhere('flow:writer:logs', ({ dropping }) => dropping?.includes('disk budget'));
  expect(textIn(folder).length).toBeLessThanOrEqual(budget.bytes);

  for (const name of readdirSync(folder)) rmSync(join(folder, name));
  await host.until('new records to be written', async () => {
    await source.send(1, { padding, fresh: true });
    return textIn(folder).includes('fresh');
  });
  await unharmed();
});

test('past the budget a flush fails and writes nothing, until there is room', async () => {
  const host = await (await aggregatorForTest()).start();
  const folder = await deployWriter(host, slowBuffer);
  await host.source('writer').send(3, { padding });
  await host.until('replay to end', () => !host.filesOnDisk().some((name) => name.endsWith('.hold')));
  await host.stop();
  writeFileSync(join(folder, 'earlier.log'), 'x'.repeat(190_000));
  await host.start();
  await host.slotFailing('writer', /out\/writer have used up the bytes of the namespace's disk budget/);
  expect(readdirSync(folder)).toEqual(['earlier.log']);

  rmSync(join(folder, 'earlier.log'));
  await host.until('the records', () => textIn(folder).match(/"line \d"/g)?.length === 3);
  await host.slotIn('ok', 'writer');
});
