import { printableLine } from '../base/printable.js';
import { quoted } from '../base/problems/problem.js';
import type { FlowRecords, WatchedRecord } from '../formats/inspection.js';
import { pause } from '../kube/back-off.js';
import { clusterFlags, commonFlags, outputFormat, parseArguments, UsageError } from './arguments.js';
import { askCluster } from './cluster.js';
import { type AskOfFlow, readFlow, withMark } from './marked-flow.js';
import { operatorFlags, TenantApi } from './tenant-api.js';
import { counted, lines, painter, type Terminal } from './terminal.js';

const flags = {
  ...commonFlags,
  ...clusterFlags,
  ...operatorFlags,
  rejected: { type: 'boolean' },
  count: { type: 'string' },
} as const;

interface TailOptions {
  readonly name: string;
  readonly rejected: boolean;
  readonly count: number;
  readonly format: 'text' | 'json';
}

const askEveryMs = 1000;

function recordLines({ time, record, rejection, cut }: WatchedRecord, { colour }: Terminal): string[] {
  const paint = painter(colour);
  const when = new Date(time * 1000).toJSON() ?? String(time);
  const by = rejection?.output ? `Output ${rejection.output}` : (rejection?.filter ?? 'a filter');
  return [
    `${paint('dim', when)} ${printableLine(JSON.stringify(record))}${cut ? ' (cut)' : ''}`,
    ...(rejection ? [paint('red', printableLine(`  rejected by ${by}: ${rejection.error}`))] : []),
  ];
}

async function follow(
  ask: AskOfFlow,
  options: TailOptions,
  terminal: Terminal,
  signal: AbortSignal,
): Promise<void> {
  const { name, rejected, format } = options;
  let left = options.count;
  let wasComplete: boolean | undefined;
  while (!signal.aborted && !terminal.closed?.aborted) {
    const { samples, skipped, complete } = await ask<FlowRecords>('records', { rejected: String(rejected) });
    if (complete !== wasComplete) {
      const what = `what Flow ${quoted(name)} ${rejected ? 'rejects' : 'gives its Outputs'}`;
      terminal.err(
        complete
          ? `Watching ${what}.\n`
          : `Not every Fluentd pod answers, so some of ${what} is not shown.\n`,
      );
    }
    wasComplete = complete;
    for (const sample of samples.slice(0, left))
      terminal.out(lines(format === 'json' ? [JSON.stringify(sample)] : recordLines(sample, terminal)));
    left -= samples.length;
    if (left <= 0) return;
    if (skipped > 0) terminal.err(`${counted(skipped, 'record')} came too fast to be shown.\n`);
    await pause(askEveryMs, signal);
  }
}

export async function tail(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseArguments(args, flags);
  const format = outputFormat(values.output, ['text', 'json']);
  const [name, ...more] = positionals;
  if (name === undefined || more.length > 0) throw new UsageError('Name one Flow.');
  if (values.count !== undefined && !/^[1-9]\d*$/.test(values.count))
    throw new UsageError(`--count must be a number above 0, not ${quoted(values.count)}.`);
  const options = {
    name,
    format,
    rejected: values.rejected ?? false,
    count: Number(values.count ?? Infinity),
  };

  await askCluster(values, async (client) => {
    const namespace = values.namespace || client.defaultNamespace;
    const flow = await readFlow(client, namespace, name);
    const api = await TenantApi.find(client, namespace, values.operator);
    await withMark(client, api, flow, (ask, signal) => follow(ask, options, terminal, signal));
  });
  return 0;
}
