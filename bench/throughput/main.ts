/** Records a second through the host plugin and through its peer. It runs where there is nothing but loopback. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { ForwardClient } from '../../test/support/forward-client.js';
import { freePort } from '../../test/support/free-port.js';
import { LogSource } from '../../test/support/log-source.js';
import { waitFor } from '../../test/support/wait-for.js';
import { type Figure, Figures, median, range, secondsSince, type Target } from '../figures.js';
import { readOptions } from '../options.js';
import { type Contender, loggingFor, namespaceOf, startBulkhead, startStock } from './contenders.js';

const [file = '', ...args] = process.argv.slice(2);
const { sizes, seconds } = readOptions(args);
const figures = new Figures(file);

/** A machine's speed drifts, so the two take turns. */
const turns = 3;
const connections = 4;
const chunkRecords = 500;
/** With its metadata, a record then has about 300 bytes. */
const fields = { stream: 'stdout', padding: 'x'.repeat(90) };
/** A stock Fluentd has two threads for each tenant, and does not get through its start with many more than this. */
const largestSize = 2000;

let delivered = 0;
const destination = createServer((request, response) => {
  request.on('data', (bytes: Buffer) => {
    for (let at = bytes.indexOf('\n'); at >= 0; at = bytes.indexOf('\n', at + 1)) delivered++;
  });
  request.on('end', () => response.end());
});

/** From the first record sent to the last one delivered, after a round that lets every busy Output start. */
async function recordsPerSecond({ port }: Contender, tenants: number): Promise<number> {
  const busy = Math.min(50, Math.ceil(0.8 * tenants));
  const clients = Array.from(
    { length: connections },
    () => new ForwardClient({ port, ackTimeoutMs: 600_000 }),
  );
  let chunks = 0;
  const round = async (goesOn: () => boolean): Promise<number> => {
    const [began, first] = [performance.now(), chunks];
    delivered = 0;
    const send = async (client: ForwardClient): Promise<void> => {
      while (goesOn()) {
        const index = chunks++;
        // Seven is prime to ten, so that new pods appear in every busy namespace.
        const pod = index % 10 === 9 ? `new-${index}` : 'app-0';
        const namespace = namespaceOf((index + Math.floor(index / 10) * 7) % busy);
        await new LogSource(client, { namespace, pod }).send(chunkRecords, fields);
      }
    };
    await Promise.all(clients.map(send));
    const sent = (chunks - first) * chunkRecords;
    await waitFor('every record', () => delivered >= sent, { timeoutMs: 300_000 });
    return sent / secondsSince(began);
  };
  await round(() => chunks < 200);
  const began = performance.now();
  return round(() => secondsSince(began) < seconds).finally(() =>
    clients.forEach((client) => client.close()),
  );
}

async function measure(starting: Promise<Contender>, tenants: number): Promise<number> {
  const contender = await starting;
  return recordsPerSecond(contender, tenants).finally(() => contender.stop());
}

const port = await freePort();
await once(destination.listen(port, '127.0.0.1'), 'listening');
for (const tenants of sizes.filter((size) => size <= largestSize)) {
  const logging = loggingFor(tenants, `http://127.0.0.1:${port}`);
  const [own, peer]: [number[], number[]] = [[], []];
  for (let turn = 1; turn <= turns; turn++) {
    console.log(
      `Sending records for ${seconds} s to two Fluentds with ${tenants} tenants, ${turn} of ${turns}…`,
    );
    own.push(await measure(startBulkhead(logging), tenants));
    peer.push(await measure(startStock(logging), tenants));
  }
  const note = (name: string, values: number[], unit: Figure['unit'], target?: Target): void =>
    figures.add({ measure: name, tenants, value: median(values), unit, target, note: range(values, unit) });
  note('Records through the host plugin', own, '/s');
  note('Records through stock Fluentd', peer, '/s');
  const ratios = own.map((rate, turn) => rate / (peer[turn] ?? NaN));
  note('Host plugin over stock Fluentd', ratios, '×', { atLeast: tenants < 1000 ? 0.9 : 5 });
}
destination.close();
destination.closeAllConnections();
