/** What a misbehaving tenant does. `behave` undoes any of them. */
import { randomUUID } from 'node:crypto';
import { nodeAddress } from '../../test/support/cluster/environment.js';
import { httpOutput, refusedByFluentd, secretRef, stamp } from '../../test/support/cluster/specs.js';
import type { Tenant } from '../../test/support/cluster/tenant.js';
import type { HttpSink } from '../../test/support/http-sink.js';
import type { LogRecord, LogSource } from '../../test/support/log-source.js';

export interface Means {
  readonly sink: HttpSink;
  /** One more container of the tenant, on a connection of its own. Its records are counted like all others. */
  readonly withSource: (tenant: Tenant, use: (source: LogSource) => Promise<void>) => Promise<void>;
}

type Misdeed = (tenant: Tenant, means: Means) => Promise<unknown> | void;

/** Every record has a UUID in `source`. The back-reference defeats Ruby's cache of matches. */
const runaway = { grep: { exclude: [{ key: 'source', pattern: String.raw`/^(\h|\h?|-)+\1!$/` }] } };

/** It takes some milliseconds on `digest`, which is far from a stall, and no time on a record without one. */
const costly = { grep: { exclude: [{ key: 'digest', pattern: String.raw`/(\h+)\1!/` }] } };
const digest = `${'0123456789abcdef'.repeat(20)} !`;

/** Chunks of 500 records, each as soon as the one before it is acknowledged. */
function flood(
  tenant: Tenant,
  { withSource }: Means,
  connections: number,
  fields: LogRecord,
): Promise<unknown> {
  const send = async (source: LogSource): Promise<void> => {
    for (let chunk = 0; chunk < 4; chunk++) await source.send(500, fields);
  };
  return Promise.all(Array.from({ length: connections }, () => withSource(tenant, send)));
}

const withFilter =
  (filter: object): Misdeed =>
  (tenant) =>
    tenant.applyFlow('', { filters: [stamp(randomUUID()), filter] });

export const misdeeds: Readonly<Record<string, Misdeed>> = {
  'misspells its Output': (tenant) => tenant.applyFlow(randomUUID(), { localOutputRefs: ['snik'] }),
  'deletes its Output': (tenant) => tenant.output().delete(),
  'names a missing Secret': (tenant) =>
    tenant
      .output()
      .apply(
        tenant.outputTo('sink', { auth: { username: { value: 'me' }, password: secretRef('gone', 'key') } }),
      ),
  'applies what Fluentd refuses': withFilter(refusedByFluentd),
  'applies a runaway pattern': withFilter(runaway),
  'floods on 8 connections': (tenant, means) => flood(tenant, means, 8, { padding: 'x'.repeat(1000) }),
  'floods a costly filter': async (tenant, means) => {
    await withFilter(costly)(tenant, means);
    // Other faults can keep it from going live, and the flood comes all the same.
    await tenant
      .flow()
      .untilReady()
      .catch(() => undefined);
    await flood(tenant, means, 2, { digest });
  },
  'sends to a closed port': (tenant) => tenant.output().apply(httpOutput(`http://${nodeAddress}:1/`)),
  'is answered 503': (tenant, { sink }) => sink.answer(tenant.path(), 503),
  'is answered 401': (tenant, { sink }) => sink.answer(tenant.path(), 401),
  'is never answered': (tenant, { sink }) => sink.answer(tenant.path(), 'hang'),
  'edits 30 times in a row': async (tenant) => {
    for (let round = 0; round < 30; round++) await tenant.applyFlow(randomUUID());
  },
};

export async function behave(tenant: Tenant, sink: HttpSink): Promise<void> {
  sink.answer(tenant.path(), 200);
  await tenant.applyOutput();
  await tenant.applyFlow(randomUUID());
}
