import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type HttpGuarantee, outputGuarantees } from '../../../scripts/generate/output-guarantees.js';
import { http, shared } from '../host/pipelines.js';
import { type Delivery, deliveryForFile, lacksGems } from './delivery.js';
import type { Product } from './servers/apis.js';
import { type Certificates, makeCertificates } from './servers/certificates.js';
import { isPoison, marksIn, Moody } from './servers/moody.js';
import { type Reply, serve } from './servers/stand-in.js';

const faults: readonly Reply[] = [
  { status: 401 },
  { status: 500 },
  { status: 503 },
  { status: 0, breakage: 'reset' },
  { status: 0, breakage: 'silence' },
];

/** An aggregator that trusts the stand-ins, has room for every gem, and soon gives up on an answer. */
export async function deliveryForFaults(
  env: NodeJS.ProcessEnv,
  given?: Certificates,
): Promise<readonly [Delivery, Certificates]> {
  const folder = mkdtempSync(join(tmpdir(), 'bulkhead-ca-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const certificates = given ?? (await makeCertificates(folder));
  const trust = { SSL_CERT_FILE: certificates.path('ca.crt'), BULKHEAD_MEMORY_LIMIT: '1000000000' };
  return [await deliveryForFile({ settings: 'hang_limit 4', env: { ...trust, ...env } }), certificates];
}

async function setUp(delivery: Delivery, certificates: Certificates, name: string, product: Product) {
  const { host, servers } = delivery;
  const server = new Moody(product);
  const port = await serve(server, servers, certificates, product.port ? { port: product.port } : {});
  const secret = { ...certificates.secret, token: 'made-up-token' };
  const source = await delivery.apply(name, { output: product.output(port), secret });
  const sent: string[] = [];
  /** Sends a record of each kind at once, and waits for all that can be accepted. */
  const deliver = async (...kinds: string[]): Promise<void> => {
    const marks = kinds.map((kind, at) => `mark-${kind}-${sent.length + at}`);
    sent.push(...marks);
    await source.sendEach(marks.map((message) => ({ message })));
    // An Output without buffer settings flushes once a minute.
    if (name === 'mattermost') {
      await host.routed();
      process.kill(host.pid, 'SIGUSR1');
    }
    await delivery.arrived(sent.filter((mark) => !isPoison(mark)).length, () => server.stored);
  };
  const rejected = (): string[] => {
    const texts = host.records('errors').map((record) => JSON.stringify(record));
    return texts
      .filter((text) => text.includes(source.id))
      .flatMap(marksIn)
      .toSorted();
  };
  return { server, sent, deliver, rejected };
}

/** Runs each product's Output against every kind of failure, and counts the records. */
export function testFaults(
  [delivery, certificates]: readonly [Delivery, Certificates],
  products: Readonly<Record<string, Product>>,
): void {
  const { host } = delivery;

  describe.skipIf(lacksGems).concurrent('an Output delivers each record once', () => {
    beforeAll(() =>
      host.deploy(shared('main-fluentd-error', { sink: http(host.url('errors')) }, { role: 'errors' })),
    );

    test.for(Object.entries(products))('%s', { timeout: 240_000 }, async ([name, product]) => {
      const { server, sent, deliver, rejected } = await setUp(delivery, certificates, name, product);
      const [key] = Object.keys(product.output(0)) as [keyof typeof outputGuarantees];
      const guarantee = outputGuarantees[key] as HttpGuarantee;
      for (const fault of faults) {
        server.faults = [fault];
        await deliver('plain', 'plain');
        expect(server.faults).toEqual([]);
      }

      const asked = server.times.length;
      server.faults = [{ status: 429, headers: { 'retry-after': '3' } }];
      await deliver('plain');
      const [refusedAt = 0, againAt = 0] = server.times.slice(asked);
      if (!guarantee.ignoresRetryAfter) expect(againAt - refusedAt).toBeGreaterThan(2900);

      server.mostRecords = 2;
      await deliver(...Array<string>(7).fill('plain'));
      server.mostRecords = Infinity;

      await deliver(
        'plain',
        'poison',
        guarantee.retriesItems ? 'unlucky' : 'plain',
        'poison',
        'plain',
        'plain',
      );
      if (guarantee.countsRefused) {
        // A slow turn can leave each poison in a request of its own, where it can be told and rejected.
        await host.flowWhere(
          `flow:${name}:logs`,
          ({ dropping }) => dropping?.includes('keeps refusing') === true || rejected().length === 2,
        );
      } else {
        expect(await delivery.arrived(2, rejected)).toEqual(sent.filter(isPoison));
      }

      await deliver('plain');
      await host.flowWhere(`flow:${name}:logs`, ({ outputs }) => Object.values(outputs)[0]?.state === 'ok');
      expect(server.stored.toSorted()).toEqual(sent.filter((mark) => !isPoison(mark)).toSorted());
    });
  });
}
