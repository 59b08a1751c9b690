import { expect, test } from 'vitest';
import type { PodRecords, WatchedRecord } from '../../../src/formats/inspection.js';
import { aggregatorForFile } from './fixtures.js';
import { filters, flow, http, quickBuffer, setField, shared, timeParser } from './pipelines.js';

const host = await aggregatorForFile({ workers: 2 });

async function ask(id: string, watcher = 'one', rejected = false): Promise<PodRecords> {
  const response = await host.get(`/records?flow=${id}&watcher=${watcher}&rejected=${rejected}`);
  return (await response.json()) as PodRecords;
}

/** Begins a watch. The result waits until so many records have been shown or skipped. */
async function watch(namespace: string, rejected = false) {
  const seen = { samples: [] as WatchedRecord[], skipped: 0 };
  const more = async (): Promise<number> => {
    const { samples, skipped } = await ask(`flow:${namespace}:logs`, `${rejected}`, rejected);
    return seen.samples.push(...samples) + (seen.skipped += skipped);
  };
  await more();
  return (count: number) => host.until(`${count} records`, async () => (await more()) >= count && seen);
}

test('a watcher sees what the Outputs get, or what is rejected and why, and only from then on', async () => {
  const source = await host.tenant('shop', {
    filters: filters(`${setField('version', 'v1')}; ${timeParser('%H:%M')}`),
  });
  const neighbour = await host.tenant('other');
  await source.send();
  await host.delivered(source, 'shop');
  const [passed, rejected] = [await watch('shop'), await watch('shop', true)];
  await neighbour.send(3);
  await source.sendEach([{ message: '{"at": "yesterday"}' }, { message: 'plain' }]);

  await host.until('the plain line', () => host.records('shop').length === 2);
  expect((await passed(1)).samples).toEqual([
    { time: expect.any(Number) as number, record: host.records('shop')[1] },
  ]);
  expect((await rejected(1)).samples).toMatchObject([
    {
      record: { seq: 2 },
      rejection: {
        filter: 'parser',
        error: expect.stringMatching(/invalid time format.*yesterday/) as string,
      },
    },
  ]);
});

test("no Secret value of the Flow's Outputs is shown, and a large record is cut", async () => {
  const sink = http(host.url('secret'), quickBuffer, '', { secrets: ['made-up-password', '73519046'] });
  await host.deploy(flow('secret', { sink }, { filters: filters(timeParser('%H:%M')) }));
  const [passed, rejected] = [await watch('secret'), await watch('secret', true)];
  const wide = Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`key${at}`, 'x'.repeat(100_000)]));
  await host
    .source('secret')
    .sendEach([
      { message: `login ${btoa('bob:made-up-password')}`, 'made-up-password': [{ pin: 73_519_046 }] },
      wide,
      { message: '{"at": "made-up-password"}' },
    ]);
  const [[first, second], [third]] = [(await passed(2)).samples, (await rejected(1)).samples];
  expect(first?.record).toMatchObject({ message: 'login [secret]', '[secret]': [{ pin: '[secret]' }] });
  expect([second?.cut, JSON.stringify(second).length < 40_000]).toEqual([true, true]);
  expect(JSON.stringify(third)).toMatch(/^(?!.*made-up).*\[secret\]/);
});

test('a flood is shown at the rate, and all of it is delivered', async () => {
  const source = await host.tenant('flood');
  const seen = await watch('flood');
  await source.send(5000);
  const { samples, skipped } = await seen(5000);
  expect([samples.length + skipped, samples.length >= 20, samples.length < 500]).toEqual([5000, true, true]);
  expect((await host.delivered(source, 'flood')).lost).toBe(0);
});

test('a namespace has four watchers at most, until they stop asking', async () => {
  await Promise.all([host.tenant('busy'), host.tenant('calm')]);
  for (const watcher of 'abcd') expect((await ask('flow:busy:logs', watcher)).refused).toBe(false);
  expect([(await ask('flow:busy:logs', 'e')).refused, (await ask('flow:calm:logs')).refused]).toEqual([
    true,
    false,
  ]);
  await host.until('the others to lapse', async () => !(await ask('flow:busy:logs', 'e')).refused);
});

test("a Flow of several namespaces' records cannot be watched, and nothing is told without the token", async () => {
  await host.deploy(
    shared('all', { sink: http(host.url('all')) }, { rules: [{ exclude: false, namespaces: ['any'] }] }),
  );
  const source = host.source('any');
  await ask('all');
  await source.send();
  await host.delivered(source, 'all');
  expect((await ask('all')).samples).toEqual([]);
  for (const path of ['/records?flow=all', '/counts?flow=all'])
    expect((await host.get(path, 'guess')).status).toBe(401);
  expect((await host.get('/counts?flow=none')).status).toBe(410);
});
