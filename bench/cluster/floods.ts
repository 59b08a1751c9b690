/** Tenants that make no mistake, and only log much or log what is costly. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Json } from '../../test/support/cluster/kube.js';
import { stamp } from '../../test/support/cluster/specs.js';
import type { LogSource } from '../../test/support/log-source.js';

export interface Flood {
  readonly flows: number;
  readonly filters: readonly Json[];
  readonly globalFilters?: readonly Json[];
  readonly connections: number;
  /** What each connection does, over and over. */
  readonly send: (source: LogSource) => Promise<unknown>;
}

let browsers = 0;
const nextBrowser = (): Json => ({
  agent: `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.${++browsers} Chrome/${browsers}.0.1 Safari/537.36`,
});
const mask = String.raw`${'$'}{record["message"].gsub(/[\w.+-]+@[\w-]+\.[\w.]+/, "*")}`;

const plain = { flows: 1, filters: [stamp('flood')], connections: 1 };
const steady = (source: LogSource): Promise<unknown> => Promise.all([source.send(200), delay(100)]);

export const floods: Readonly<Record<string, Flood>> = {
  // This comes first, since the Logging is not Ready for minutes after a flood is purged.
  'Lines of 64 kB through a global mask': {
    ...plain,
    globalFilters: [{ record_transformer: { enable_ruby: true, records: [{ message: mask }] } }],
    send: (source) =>
      Promise.all([source.send(310, { message: '0123456789abcdef'.repeat(4096) }), delay(20_000)]),
  },
  'useragent on ever new browsers': {
    ...plain,
    filters: [{ useragent: { key_name: 'agent' } }],
    connections: 2,
    send: (source) => Promise.all([source.sendEach(Array.from({ length: 4000 }, nextBrowser)), delay(1000)]),
  },
  '20 Flows on 2,000 records a second': { ...plain, flows: 20, send: steady },
  '100 Flows on 2,000 records a second': { ...plain, flows: 100, send: steady },
  '2 MB chunks on 16 connections': {
    ...plain,
    connections: 16,
    send: (source) => source.send(1700, { padding: 'x'.repeat(1000) }),
  },
};
