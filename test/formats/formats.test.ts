/** The operator's side of test/fixtures/formats. test/runtime/formats_test.rb has the aggregator's. */
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { PieceToCheck } from '../../src/core/plan/judge.js';
import { emptyShard } from '../../src/core/shards/store.js';
import { sortBuffers } from '../../src/core/takeover/former-buffers.js';
import { encode } from '../../src/formats/codec.js';
import { formerBuffersKey } from '../../src/formats/former-buffers.js';
import { errorsId, globalFiltersId, slotIdOf } from '../../src/formats/ids.js';
import { type Shard, shardCount } from '../../src/formats/pipeline.js';
import { reportPort, tokenHeader } from '../../src/formats/report.js';
import type { CheckRequest, Verdict } from '../../src/formats/verdict.js';
import type { AttachListener } from '../../src/kube/attach.js';
import type { KubeClient } from '../../src/kube/client.js';
import { Checks } from '../../src/operator/checks/checks.js';
import type { LoggingContext } from '../../src/operator/common/children.js';
import { WorkerPoller } from '../../src/operator/reports/worker-poller.js';
import { mainConfig } from '../../src/workloads/aggregator/main-config.js';
import { containerName } from '../../src/workloads/aggregator/names.js';
import { aggregatorWith, sentObject } from '../support/aggregators.js';
import { refusedByFluentd } from '../support/cluster/specs.js';
import { inRepository } from '../support/paths.js';
import { SimulatedLogging, stamped } from '../support/simulated-logging.js';
import { waitFor } from '../support/wait-for.js';

const text = (name: string): string => readFileSync(inRepository(`test/fixtures/formats/v1/${name}`), 'utf8');
const fixture = (name: string): ReturnType<typeof JSON.parse> => JSON.parse(text(`${name}.json`));

function expectStoredAs(name: string, stored: Buffer): void {
  expect(JSON.parse(gunzipSync(stored).toString())).toEqual(fixture(name));
}

const http = { endpoint: 'http://127.0.0.1:1/' };
const password = (how: string): object => ({ [how]: { secretKeyRef: { name: 'keys', key: 'password' } } });

/** Fluentd refuses the filter of `refused` and the Output `refused`, though the simulated checker does not. */
function withTenant(logging = new SimulatedLogging()): SimulatedLogging {
  logging.secret('team/keys', { password: 'sesame' });
  logging.apply('Output', 'team/sink', {
    http: { ...http, auth: { username: password('mountFrom'), password: password('valueFrom') } },
  });
  logging.apply('Output', 'team/refused', { http: { ...http, json_array: true, format: { type: 'ltsv' } } });
  logging.apply('Flow', 'team/app', {
    ...stamped('v1', ['sink', 'refused']),
    match: [
      { exclude: { container_names: ['proxy'] } },
      { select: { labels: { app: 'web' }, hosts: ['a'] } },
    ],
  });
  logging.apply('Flow', 'team/refused', {
    filters: [refusedByFluentd],
    localOutputRefs: ['sink'],
  });
  logging.apply('Flow', 'team/invalid', { localOutputRefs: ['absent'] });
  return logging;
}

function deployed(): SimulatedLogging {
  const logging = new SimulatedLogging({
    globalFilters: [{ record_transformer: { records: [{ cluster: 'one' }] } }],
    defaultFlow: { globalOutputRefs: ['all'] },
    errorOutputRef: 'all',
  });
  logging.apply('ClusterOutput', 'logging/all', { nullout: {} });
  logging.apply('ClusterFlow', 'logging/audit', {
    match: [{ select: { namespaces_regex: ['^audit-'] } }],
    globalOutputRefs: ['all'],
  });
  withTenant(logging).settle();
  return logging;
}

/** Runs the operator's checks against a checker that answers from the lines of `log`. */
async function check(pieces: readonly PieceToCheck[], log: string) {
  const aggregator = aggregatorWith();
  const requests: CheckRequest[] = [];
  const answerTo = (request: Partial<CheckRequest>): string | undefined => {
    if (log.startsWith('bulkhead-unsupported')) return log.trim();
    if (!request.pieces) return 'bulkhead-checking []';
    requests.push(request as CheckRequest);
    return log.split('\n').find((line) => request.pieces?.some(({ hash }) => line.includes(hash)));
  };
  const verdicts = new Map<string, Verdict>();
  const status = { containerStatuses: [{ name: containerName, state: { running: {} } }] };
  const context = {
    logging: aggregator.logging,
    namespace: aggregator.namespace,
    log: pino({ level: 'silent' }),
    client: {
      create: async () => ({}),
      delete: async () => undefined,
      attach: async (_pod: object, _container: string, { onLine }: AttachListener) => ({
        writeLine: (line: string) => line && setImmediate(onLine, answerTo(JSON.parse(line)) ?? ''),
        close: () => undefined,
      }),
    },
    caches: {
      pods: { in: () => [], get: () => ({ metadata: {}, status }) },
      children: { Secret: { in: () => [], get: () => undefined } },
    },
  };
  const checks = new Checks(
    context as unknown as LoggingContext,
    {
      environment: '',
      get: (hash) => verdicts.get(hash),
      record: (hash, one) => void verdicts.set(hash, one),
    },
    { onNews: () => undefined, onOutcome: () => undefined },
  );
  onTestFinished(() => checks.loop.stop());
  checks.want(aggregator, pieces);
  await waitFor('an answer', () => verdicts.size === pieces.length || checks.problems().length > 0);
  const request = {
    ...requests[0],
    pieces: requests.flatMap((each) => each.pieces),
    files: Object.assign({}, ...requests.map(({ files }) => files)),
  };
  return {
    request,
    verdicts: [...verdicts.keys()].toSorted().map((hash) => verdicts.get(hash)!),
    problems: checks.problems(),
  };
}

test('the plan writes a shard', () => {
  const [shard = emptyShard] = deployed().store.shards.filter(({ fragments }) => fragments.length > 0);
  expectStoredAs('shard-with-sources', encode(shard));
});

test('a shard without the budgets of sources differs in nothing else, and its Flows keep their hashes', () => {
  const [earlier, now]: Shard[] = [fixture('shard'), fixture('shard-with-sources')];
  const stripped = now?.fragments.map(({ owner: { sources, ...owner }, hash, ...pipeline }) => ({
    ...pipeline,
    owner,
    hash: sources ? expect.any(String) : hash,
  }));
  expect(earlier).toEqual({ ...now, fragments: stripped });
});

test('a takeover writes its record', () => {
  const { former } = sortBuffers([
    { slot: 'flow:team:app:output:team:sink', type: 'file', path: '/buffers/own' },
  ]);
  expectStoredAs('takeover', encode(former));
});

test('a check writes the request, and reads the verdicts', async () => {
  const { request, verdicts } = await check(withTenant().plan().checks, text('verdicts.txt'));
  expect(request).toEqual(fixture('check-request'));
  expect(verdicts.filter(({ outcome }) => outcome !== 'passed')).toEqual([
    { outcome: 'failed', message: expect.stringContaining('look-behind'), at: '0/regexp:0/pattern' },
    { outcome: 'failed', message: expect.stringContaining('json formatter'), at: '0/json_array' },
  ]);
});

test('a check reads that the image is unsupported', async () => {
  const { verdicts, problems } = await check(withTenant().plan().checks, text('unsupported.txt'));
  expect(verdicts).toEqual([]);
  expect(problems).toMatchObject([
    { reason: 'Unsupported', message: expect.stringMatching(/^the image has Fluentd 1.14.6 .* newer$/) },
  ]);
});

test('a report becomes the status of the Flows', async () => {
  const get = vi
    .fn()
    .mockResolvedValueOnce(fixture('report'))
    .mockReturnValue(new Promise(() => {}));
  const poller = new WorkerPoller(
    { namespace: 'logging', pod: 'main-fluentd-0', ip: '', port: reportPort },
    {
      client: { get } as unknown as KubeClient,
      inCluster: false,
      token: () => '',
      onChange: () => undefined,
    },
  );
  onTestFinished(() => poller.stop());
  await waitFor('the report', () => poller.state === 'reporting');
  const logging = deployed();
  // The report is about the shard without the budgets of sources.
  const { fragments }: Shard = fixture('shard');
  const hashes = new Map(
    fragments.map(({ id, hash }) => [hash, logging.store.entries.get(id)?.pipeline.hash]),
  );
  const flows = [...poller.flows].map(
    ([id, one]) => [id, [{ ...one, hash: hashes.get(one.hash) ?? '' }]] as const,
  );
  logging.observed = { workers: 1, flows: new Map(flows) };
  logging.pass();

  const said = (path: string): string => JSON.stringify(logging.status('Flow', path));
  expect(logging.status('ClusterFlow', 'logging/audit').reasons).toMatchObject({ Ready: 'Live' });
  expect(said('team/app')).toMatch(/is failing: json_array option/);
  expect(said('team/refused')).toMatch(/is paused.*look-behind/);
  expect(said('team/invalid')).toMatch(/held records waited for too long/);
  expect(said('team/invalid')).toMatch(/it has no valid version/);
});

test('ids, ports, headers and paths are spelt as the aggregator spells them', () => {
  const { slots, folders, tokenPath, lastShardFile, ...names } = fixture('names');
  const takeoverFile = formerBuffersKey;
  expect({ reportPort, tokenHeader, shardCount, takeoverFile, globalFiltersId, errorsId }).toEqual(names);
  for (const { id, pipeline, output, suffix } of slots) expect(slotIdOf(pipeline, output, suffix)).toBe(id);

  const aggregator = aggregatorWith();
  expect(JSON.stringify(sentObject(aggregator, 'StatefulSet'))).toContain(`"path":"${lastShardFile}"`);
  const parameters = Object.entries(folders).map(([name, path]) => `${name}_dir ${String(path)}`);
  for (const line of [...parameters, `token_path ${tokenPath}`])
    expect(mainConfig(aggregator)).toContain(line);
});
