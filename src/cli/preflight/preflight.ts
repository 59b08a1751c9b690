import { printableLine } from '../../base/printable.js';
import { type PreflightItem, preflightItems } from '../../offline/preflight.js';
import { clusterFlags, commonFlags, outputFormat, parseArguments, UsageError } from '../arguments.js';
import { askCluster } from '../cluster.js';
import { counted, json, lines, type Paint, painter, qualified, type Terminal } from '../terminal.js';
import { survey } from './preflight-survey.js';

const styles = { error: 'red', warning: 'yellow', note: 'dim' } as const;

function count(items: readonly PreflightItem[], wanted: PreflightItem['severity']): number {
  return items.filter(({ severity }) => severity === wanted).length;
}

function report(items: readonly PreflightItem[], paint: Paint): string {
  const errors = count(items, 'error');
  const outlook =
    errors > 0
      ? 'Fix the errors first: each holds the takeover up, or stops something that runs today.'
      : 'Bulkhead would take over once its config checks have passed.';
  return lines([
    ...items.map(
      (item) =>
        `${paint(styles[item.severity], item.severity)}: ${printableLine(`${qualified(item)}: ${item.message}`)}`,
    ),
    '',
    `${counted(errors, 'error')}, ${counted(count(items, 'warning'), 'warning')}. ${outlook}`,
  ]);
}

export async function preflight(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    ...clusterFlags,
    output: commonFlags.output,
    strict: { type: 'boolean' },
  });
  const format = outputFormat(values.output, ['text', 'json']);
  if (positionals.length > 0) throw new UsageError('preflight takes no names. It reads the whole cluster.');

  const items = preflightItems(await askCluster(values, survey));
  terminal.out(format === 'json' ? json({ findings: items }) : report(items, painter(terminal.colour)));
  return count(items, 'error') + (values.strict ? count(items, 'warning') : 0) > 0 ? 1 : 0;
}
