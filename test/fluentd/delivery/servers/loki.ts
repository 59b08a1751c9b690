import assert from 'node:assert';
import type { Reply, Request, StandIn } from './stand-in.js';

interface LokiEntry {
  readonly labels: Readonly<Record<string, string>>;
  readonly line: string;
}

interface Stream {
  readonly stream: Readonly<Record<string, string>>;
  readonly values: readonly (readonly [nanoseconds: string, line: string])[];
}

const mostLabels = 15;
const oldestMs = 7 * 24 * 3600_000;
const newestMs = 600_000;

function entriesOf({ stream, values }: Stream): LokiEntry[] {
  const labels = Object.entries(stream);
  assert(labels.length > 0, 'a stream needs at least one label');
  assert(labels.length <= mostLabels, `a stream has ${labels.length} label names; limit ${mostLabels}`);
  for (const [name, value] of labels) {
    assert(/^[a-z_]\w*$/i.test(name) && typeof value === 'string', `bad label ${name}`);
  }
  return values.map(([time, line]) => {
    assert(typeof time === 'string' && typeof line === 'string', 'a time and a line are strings');
    const ageMs = Date.now() - Number(BigInt(time) / 1_000_000n);
    assert(ageMs < oldestMs && -ageMs < newestMs, 'a time is too old or too new');
    return { labels: stream, line };
  });
}

/** Loki's JSON push API with its default limits and several tenants, behind a gateway that wants a password. */
export class Loki implements StandIn {
  readonly #entries = new Map<string, readonly LokiEntry[]>();

  constructor(private readonly authorization: string) {}

  entries(tenant: string): readonly LokiEntry[] {
    return this.#entries.get(tenant) ?? [];
  }

  answer({ method, path, headers, body }: Request): Reply {
    const tenant = headers['x-scope-orgid'];
    if (headers.authorization !== this.authorization) return { status: 401, body: 'wrong password' };
    if (path !== '/loki/api/v1/push') return { status: 404 };
    if (method !== 'POST') return { status: 405 };
    if (typeof tenant !== 'string') return { status: 401, body: 'no org id' };
    assert(headers['content-type'] === 'application/json', 'any other body is read as Protocol Buffers');
    const { streams } = JSON.parse(body) as { streams: readonly Stream[] };
    this.#entries.set(tenant, [...this.entries(tenant), ...streams.flatMap(entriesOf)]);
    return { status: 204 };
  }
}
