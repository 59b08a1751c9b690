import { ForwardClient } from '../../test/support/forward-client.js';
import { LogSource } from '../../test/support/log-source.js';
import { secondsSince } from '../figures.js';
import type { Estate } from './estate.js';

/** The longest of each, in seconds from the sending of a record. */
export interface NeighbourTimes {
  /** To its acknowledgement. */
  readonly wait: number;
  /** To its arrival at the destination. */
  readonly delivery: number;
}

/** Runs `work` while a tenant that has no part in it sends 50 records a second, each of which must arrive. */
export async function neighbourDuring(estate: Estate, work: () => Promise<void>): Promise<NeighbourTimes> {
  const { neighbour, stack } = estate;
  const client = new ForwardClient({ host: await stack.aggregator.clusterIP(), port: 24_240 });
  const sentAt: number[] = [];
  let wait = 0;
  const send: ForwardClient['send'] = async (tag, records) => {
    const began = performance.now();
    sentAt.push(began);
    await client.send(tag, records);
    wait = Math.max(wait, secondsSince(began));
  };
  await neighbour.roundTrip();
  const source = new LogSource({ send }, { namespace: neighbour.namespace }).start(20);
  await work().finally(() => source.stop());
  const { lost, foreign } = await neighbour.settle(source);
  client.close();
  if (lost + foreign > 0)
    throw new Error(`The neighbour lost ${lost} records, and got ${foreign} of others.`);
  const deliveries = stack.sink
    .requests(neighbour.path())
    .filter(({ body }) => body.includes(source.id))
    .map(({ body, at }) => {
      const numbers = [...body.matchAll(/"seq":(\d+)/g)].map(([, seq]) => Number(seq));
      return secondsSince(sentAt[Math.min(...numbers) - 1] ?? NaN, at);
    });
  return { wait, delivery: Math.max(...deliveries) };
}
