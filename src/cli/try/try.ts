import { printableLine } from '../../base/printable.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import { dryRun } from '../../offline/dry-run.js';
import { snapshotOf } from '../../offline/manifests/snapshot.js';
import { readSamples, type SampleRecord } from '../../offline/try/samples.js';
import { CommandError, commonFlags, outputFormat, parseArguments } from '../arguments.js';
import { chooseLogging } from '../choose-logging.js';
import { readManifests } from '../files.js';
import { findFluentd, howToGetFluentd } from '../local-fluentd.js';
import { podFlags } from '../pod-flags.js';
import { inputDiagnostics, partialHint, review } from '../review.js';
import { lines, painter, type Terminal } from '../terminal.js';
import { asText } from '../validate/diagnostic-formats.js';
import { jsonWithRecords, outcomeNotes, outcomeText } from './try-formats.js';
import { readSampleText, samplePod } from './try-inputs.js';
import { runTry } from './try-run.js';

const flags = {
  ...commonFlags,
  ...podFlags,
  logs: { type: 'string' },
  line: { type: 'string', multiple: true },
  plain: { type: 'boolean', default: false },
  partial: { type: 'boolean' },
  logging: { type: 'string' },
  trust: { type: 'boolean', default: false },
} as const;

/** A namespace that only the samples mention has its name as a label too, which a ClusterFlow may select. */
function withNamespacesOf(samples: readonly SampleRecord[], snapshot: Snapshot): Snapshot {
  const labels = new Map(samples.map(({ namespace }) => [namespace, {}]));
  const { namespaces } = snapshotOf({ resources: [], labels, secrets: new Map(), partial: false });
  return { ...snapshot, namespaces: new Map([...namespaces, ...snapshot.namespaces]) };
}

export async function tryOut(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseArguments(args, flags);
  const format = outputFormat(values.output, ['text', 'json']);
  const manifests = await readManifests(positionals, values, terminal);
  // What could not be read may be the filters that everything else depends on.
  if (manifests.errors.length > 0) {
    terminal.err(asText(inputDiagnostics(manifests), painter(false)));
    return 1;
  }
  const { settings } = chooseLogging(dryRun(manifests.snapshot).loggings, values.logging);
  const pod = samplePod(values, manifests);
  const logKey = settings.spec.enableDockerParserCompatibilityForCRI ? 'log' : 'message';
  const { name, text } = await readSampleText(values, positionals, terminal);
  const read = readSamples(text, { pod, logKey, plain: values.plain });
  if ('error' in read) throw new CommandError(`Cannot use ${name} as samples. ${read.error}`);
  const { samples } = read;

  const fluentd = await findFluentd(terminal.env);
  if (!fluentd) {
    throw new CommandError(
      `There is no fluentd on PATH. ${howToGetFluentd} In a clone of Bulkhead, "npm run try --" installs its own.`,
    );
  }
  const snapshot = withNamespacesOf(samples, manifests.snapshot);
  const { result, outcome } = await runTry({ fluentd, snapshot, settings, samples, trust: values.trust });
  const { diagnostics } = review(manifests, result);
  const notes = [...read.notes, ...outcomeNotes(outcome), ...partialHint(manifests, diagnostics)];

  if (format === 'json') {
    const logging = settings.source.name;
    terminal.out(jsonWithRecords({ logging, samples: samples.length, ...outcome, notes, diagnostics }));
  } else {
    terminal.err(asText(diagnostics, painter(false)));
    const paragraphs = [
      ...outcomeText(outcome, painter(terminal.colour)),
      ...(notes.length > 0 ? [notes.map(printableLine)] : []),
    ];
    terminal.out(paragraphs.map(lines).join('\n'));
  }
  if (outcome.flows.some(({ untried }) => untried.length > 0)) return 2;
  const isKeptBack = outcome.flows.some(({ held, dropped }) => held.length + dropped.length > 0);
  return isKeptBack || diagnostics.some(({ severity }) => severity === 'error') ? 1 : 0;
}
