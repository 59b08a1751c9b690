/** Checks the filters, plans as the operator does, and sends the samples through the host plugin. */
import { createReadStream } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { FlowCandidate } from '../../core/model/candidate.js';
import type { Settings } from '../../core/model/settings.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import { readTenants } from '../../core/model/tenants.js';
import { emptyShard } from '../../core/shards/store.js';
import { encode } from '../../formats/codec.js';
import type { Files, Piece, Pipeline, Shard } from '../../formats/pipeline.js';
import { dryRun, type DryRun } from '../../offline/dry-run.js';
import type { TryEvent } from '../../offline/try/events.js';
import { missingPluginAdvice } from '../../offline/try/plugin-gems.js';
import { resultOf, type TryResult } from '../../offline/try/result.js';
import { type LocalFilters, safeFilters } from '../../offline/try/safe-filters.js';
import type { SampleRecord } from '../../offline/try/samples.js';
import { standIn, withHolders } from '../../offline/try/stand-ins.js';
import { CommandError } from '../arguments.js';
import { chooseLogging } from '../choose-logging.js';
import { inScratch, type LocalFluentd, runRuby } from '../local-fluentd.js';
import { checkLocally } from '../validate/local-check.js';

interface TryInput {
  readonly fluentd: LocalFluentd;
  readonly snapshot: Snapshot;
  readonly settings: Settings;
  readonly samples: readonly SampleRecord[];
  readonly trust: boolean;
}

/** The host's watchdog ends a filter that stalls. This is for what it cannot interrupt. */
const longestRunSeconds = 120;

function secretsOf(flows: readonly FlowCandidate[]): string[] {
  const all = flows.flatMap((flow) => [flow, ...flow.uses.map(({ output }) => output)]);
  const values = all.flatMap(({ compiled: { piece, files } }) => [
    ...(piece?.secrets ?? []),
    ...Object.values(files).map((file) => Buffer.from(file, 'base64').toString()),
  ]);
  return [...new Set(values)];
}

function runHost(
  { fluentd, samples }: TryInput,
  pipelines: readonly Pipeline[],
  files: Files,
  secrets: readonly string[],
): Promise<TryEvent[]> {
  return inScratch(async ({ folder, signal }) => {
    const shard: Shard = { ...emptyShard, fragments: pipelines, files };
    const input = [{ secrets, flows: pipelines.map(({ id }) => id) }, ...samples];
    await mkdir(join(folder, 'shards'));
    await writeFile(join(folder, 'shards/00.json.gz'), encode(shard));
    await writeFile(join(folder, 'samples.jsonl'), input.map((line) => JSON.stringify(line)).join('\n'));

    const late = new AbortController();
    const giveUp = (): void =>
      late.abort(
        new CommandError(`The samples were still on their way after ${longestRunSeconds} s. Try fewer.`),
      );
    const deadline = setTimeout(giveUp, longestRunSeconds * 1000);
    const scratch = { folder, signal: AbortSignal.any([signal, late.signal]) };
    await runRuby(fluentd, ['try.rb', folder], scratch).finally(() => clearTimeout(deadline));

    const events: TryEvent[] = [];
    for await (const line of createInterface({ input: createReadStream(join(folder, 'events.jsonl')) }))
      events.push(JSON.parse(line));
    return events;
  });
}

export async function runTry(input: TryInput): Promise<{ result: DryRun; outcome: TryResult }> {
  const { fluentd, snapshot, settings, trust } = input;
  const tenants = readTenants(settings, snapshot);
  const flows = tenants.flatMap((tenant) => tenant.flows);
  const files = Object.fromEntries(flows.flatMap(({ compiled }) => Object.entries(compiled.files)));

  const local = new Map<string, LocalFilters>();
  const pieces = new Map<string, Piece>();
  for (const flow of flows) {
    if (!flow.stage) continue;
    const filters = trust ? { piece: flow.stage.piece } : safeFilters(flow, flow.stage.piece);
    local.set(flow.id, filters);
    if ('piece' in filters && filters.piece.config !== '') pieces.set(filters.piece.hash, filters.piece);
  }
  const checks = [...pieces.values()].map((piece) => ({ piece, files }));
  const verdicts = await checkLocally(fluentd, checks, 1);
  const gaps = new Map<string, string>();
  for (const [hash, verdict] of verdicts) {
    const advice = verdict.outcome === 'failed' && missingPluginAdvice(verdict.message);
    if (advice && verdicts.delete(hash)) gaps.set(hash, advice);
  }

  const result = dryRun(snapshot, verdicts);
  const byId = new Map(flows.map((flow) => [flow.id, flow]));
  const obstacles = new Map<string, string>();
  const pipelines = chooseLogging(result.loggings, settings.source.name).pipelines.flatMap((pipeline) => {
    const flow = byId.get(pipeline.id);
    const obstacle = gaps.get(pipeline.filters?.piece.hash ?? '');
    const filters = obstacle ? { obstacle } : local.get(pipeline.id);
    if (pipeline.filters && filters && 'obstacle' in filters) obstacles.set(pipeline.id, filters.obstacle);
    return flow ? [standIn(pipeline, flow, filters)] : [];
  });
  const events = await runHost(input, withHolders(pipelines), files, secretsOf(flows));
  return {
    result,
    outcome: resultOf(events, { snapshot, resources: result.resources, flows: byId, obstacles }),
  };
}
