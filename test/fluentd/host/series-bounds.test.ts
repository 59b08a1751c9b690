import { expect, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import { intact } from './aggregator.js';
import { smallPod } from './bounds.js';
import { aggregatorForFile } from './fixtures.js';
import { filters } from './pipelines.js';

const port = await freePort();
const host = await aggregatorForFile({
  env: smallPod,
  settings: 'metrics true',
  config: `<source>; @type prometheus; bind 127.0.0.1; port ${port}; </source>`,
});

function metric(name: string, type = 'counter'): { filters: ReturnType<typeof filters> } {
  const labels = '<labels>; seq $.seq; note $.note; </labels>';
  const section = `<metric>; name ${name}; type ${type}; key seq; desc Lines.; ${labels}; </metric>`;
  return { filters: filters(`<filter **>; @type prometheus; ${section}; </filter>`) };
}

async function series(prefix: string): Promise<string[]> {
  const page = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  return page.split('\n').filter((line) => line.startsWith(prefix));
}

// A small pod allows 625 series, and 128 KiB of labels.
test.for([
  ['many', 'counter', '', 625, 375],
  ['buckets', 'histogram', '', 44 * 14, 956],
  ['long', 'gauge', 'x'.repeat(10_000), 13, 987],
] as const)(
  "a namespace's series are bounded, and its records pass: %s",
  async ([name, type, note, kept, refused]) => {
    const source = await host.tenant(name, metric(`${name}_lines`, type));
    for (let batch = 0; batch < 10; batch += 1) await source.send(100, { note });
    expect(await host.delivered(source, name)).toEqual(intact);
    expect(await series(`${name}_lines`)).toHaveLength(kept);
    const refusals = `bulkhead_filter_series_refused_total{namespace="${name}"}`;
    expect(await series(refusals)).toEqual([`${refusals} ${refused}.0`]);
    expect(host.log.match(new RegExp(`too many series.*namespace="${name}"`, 'g'))).toHaveLength(1);

    const neighbour = await host.tenant(`beside-${name}`, metric(`beside_${name}`));
    await neighbour.send(20);
    await host.delivered(neighbour, `beside-${name}`);
    expect(await series(`beside_${name}`)).toHaveLength(20);

    await host.tenant(name, metric(`${name}_fewer`));
    await host.until('the metric to go', async () => (await series(`${name}_lines`)).length === 0);
    await source.send(5);
    await host.delivered(source, name);
    expect(await series(`${name}_fewer`)).toHaveLength(5);
  },
);
