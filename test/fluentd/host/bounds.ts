import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { encode } from '@msgpack/msgpack';
import { expect, onTestFinished } from 'vitest';
import { freePort } from '../../support/free-port.js';
import type { LogSource } from '../../support/log-source.js';
import { type Aggregator, intact } from './aggregator.js';
import { slotId } from './pipelines.js';

export const mebibyte = 2 ** 20;
/** The aggregator's default limit, at which a chunk has 8 MiB. */
export const usualMemory = 400_000_000;
/** With this a chunk has 1 MiB, and the other bounds are an eighth too. */
export const smallPod = { BULKHEAD_MEMORY_LIMIT: String(usualMemory / 8) };

/** The most that Fluentd's processes have each had in memory so far, added up. None may have been ended. */
export function peakMemory(host: Aggregator): number {
  expect(host.log).not.toContain('has ended');
  const statuses = [...host.processes().values()].map((pid) => readFileSync(`/proc/${pid}/status`, 'utf8'));
  return statuses.reduce((sum, status) => sum + 1024 * Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]), 0);
}

/** Starts a tenant that logs all the time. What it returns asserts that this tenant has noticed nothing. */
export async function neighbourOf(host: Aggregator, name = 'neighbour'): Promise<() => Promise<void>> {
  const source = (await host.tenant(name)).start(100);
  return async () => {
    await source.stop();
    await source.send();
    expect(await host.delivered(source, name)).toEqual(intact);
    await host.slotIn('ok', name);
    expect((await host.report()).flows[`flow:${name}:logs`]?.dropping).toBeUndefined();
  };
}

/** Sends about `bytes`, in batches of 200 kB. */
export async function flood(source: LogSource, bytes: number, recordsInBatch = 50): Promise<void> {
  const padding = 'x'.repeat(200_000 / recordsInBatch - 200);
  for (let sent = 0; sent < bytes; sent += 200_000) await source.send(recordsInBatch, { padding });
}

let chunksLeft = 0;

/** Puts a queued chunk of a namespace's Output on the volume, and returns its path. */
export function leaveChunk(host: Aggregator, namespace: string, data: Uint8Array, size: number): string {
  const id = (chunksLeft += 1).toString(16).padStart(32, '0');
  const path = join(host.buffers, `${slotId(namespace)}.q${id}.buffer`);
  writeFileSync(path, data);
  writeFileSync(`${path}.meta`, encode({ id: Buffer.from(id, 'hex'), s: size, c: 1, m: chunksLeft }));
  return path;
}

/** A destination for more than a test can keep. It notes only sizes and the records' numbers. */
export class TallySink {
  readonly numbers = new Set<number>();
  readonly sizes: number[] = [];
  received = 0;
  status = 200;

  private constructor(readonly url: string) {}

  static async start(): Promise<TallySink> {
    const port = await freePort();
    const sink = new TallySink(`http://127.0.0.1:${port}/`);
    const server = createServer((request, response) => {
      sink.#receive(request).then(
        (status) => response.writeHead(status).end(),
        () => response.destroy(),
      );
    });
    await once(server.listen(port, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    return sink;
  }

  async #receive(request: IncomingMessage): Promise<number> {
    const body = await buffer(request);
    if (this.status !== 200) return this.status;
    this.sizes.push(body.length);
    for (const [, seq] of body.toString('latin1').matchAll(/"seq":(\d+)/g)) {
      this.numbers.add(Number(seq));
      this.received += 1;
    }
    return 200;
  }
}
