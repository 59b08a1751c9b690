import { printableLine } from '../../base/printable.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import type { Verdict } from '../../formats/verdict.js';
import { dryRun, type DryRun } from '../../offline/dry-run.js';
import { missingPluginAdvice } from '../../offline/try/plugin-gems.js';
import { timer } from '../../operator/common/timer.js';
import { workerCount } from '../../workloads/aggregator/ports.js';
import { commonFlags, outputFormat, parseArguments } from '../arguments.js';
import { readManifests } from '../files.js';
import { findFluentd, howToGetFluentd } from '../local-fluentd.js';
import { type ManifestReview, partialHint, review } from '../review.js';
import { counted, json, lines, type Paint, painter, type Terminal } from '../terminal.js';
import { asAnnotations, asText } from './diagnostic-formats.js';
import { checkLocally } from './local-check.js';

async function assessWithCheck(snapshot: Snapshot, terminal: Terminal): Promise<DryRun> {
  const unchecked = dryRun(snapshot, new Map(), timer);
  const fluentd = await findFluentd(terminal.env);
  if (!fluentd) {
    terminal.err(
      `bulkhead: There is no fluentd on PATH, so the Fluentd check did not run. ${howToGetFluentd}\n`,
    );
    return unchecked;
  }
  const verdicts = new Map<string, Verdict>();
  const gaps = new Set<string>();
  for (const { checks, settings } of unchecked.loggings) {
    for (const [hash, verdict] of await checkLocally(
      fluentd,
      checks(),
      workerCount(settings.fluentd ?? {}),
    )) {
      const advice = verdict.outcome === 'failed' && missingPluginAdvice(verdict.message);
      if (advice) gaps.add(advice);
      else verdicts.set(hash, verdict);
    }
  }
  for (const advice of [...gaps].toSorted())
    terminal.err(`bulkhead: ${printableLine(advice)} What uses it was not checked.\n`);
  return dryRun(snapshot, verdicts, timer);
}

function summary({ resources, diagnostics }: ManifestReview, paint: Paint): string {
  const problems = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - problems;
  const verdict = problems > 0 ? paint('red', counted(problems, 'problem')) : paint('green', 'no problems');
  const more = warnings > 0 ? `, ${counted(warnings, 'warning')}` : '';
  return `${counted(resources.length, 'logging resource')}: ${verdict}${more}.\n`;
}

export async function validate(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    ...commonFlags,
    partial: { type: 'boolean' },
    check: { type: 'boolean' },
  });
  const format = outputFormat(values.output, ['text', 'json', 'github']);
  const manifests = await readManifests(positionals, values, terminal);
  const result = values.check
    ? await assessWithCheck(manifests.snapshot, terminal)
    : dryRun(manifests.snapshot, new Map(), timer);
  const reviewed = review(manifests, result);
  const { diagnostics } = reviewed;

  if (format === 'json') terminal.out(json(reviewed));
  else if (format === 'github') terminal.out(asAnnotations(diagnostics) + summary(reviewed, painter(false)));
  else {
    const paint = painter(terminal.colour);
    terminal.out(
      asText(diagnostics, paint) + summary(reviewed, paint) + lines(partialHint(manifests, diagnostics)),
    );
  }
  return diagnostics.some(({ severity }) => severity === 'error') ? 1 : 0;
}
