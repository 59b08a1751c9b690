import { printable } from '../base/printable.js';
import { printableSpelling } from '../fluentd/syntax/printable-spelling.js';
import { dryRun } from '../offline/dry-run.js';
import { renderStockConfig } from '../offline/stock/stock-config.js';
import { timer } from '../operator/common/timer.js';
import { CommandError, commonFlags, outputFormat, parseArguments } from './arguments.js';
import { chooseLogging } from './choose-logging.js';
import { readManifests } from './files.js';
import { review } from './review.js';
import { json, painter, type Terminal } from './terminal.js';
import { asText } from './validate/diagnostic-formats.js';

/** Only a flowConfigOverride, which is not parsed, can still have what the terminal would escape. */
function forTerminal(config: string): string {
  const text = config.replaceAll('\r\n', '\n');
  if (printable(text, '\n\t') === text) return text;
  throw new CommandError('flowConfigOverride has control or direction characters. Use --output json.');
}

export async function render(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    ...commonFlags,
    partial: { type: 'boolean' },
    logging: { type: 'string' },
    'show-secrets': { type: 'boolean' },
  });
  const format = outputFormat(values.output, ['text', 'json']);
  const manifests = await readManifests(positionals, values, terminal);
  const result = dryRun(manifests.snapshot, new Map(), timer);
  const reviewed = review(manifests, result);
  const { settings, frozen, stockInput } = chooseLogging(result.loggings, values.logging);
  const { name } = settings.source;
  const problems = result.resources.flatMap(({ source, problems }) =>
    source.kind === 'Logging' && source.name === name ? problems : [],
  );

  // Without its global filters, a config would let through what they are there to remove.
  const incomplete = manifests.errors.length > 0 || problems.some(({ path }) => path[1] === 'globalFilters');
  const config = incomplete
    ? null
    : renderStockConfig(stockInput(), {
        showSecrets: values['show-secrets'] ?? false,
        ...(format === 'text' && { respell: printableSpelling }),
      });
  terminal.err(asText(reviewed.diagnostics, painter(false)));
  terminal.out(format === 'json' ? json({ logging: name, config, ...reviewed }) : forTerminal(config ?? ''));
  const faulty = problems.some(({ reason }) => reason !== 'Frozen' && reason !== 'Unsupported');
  return incomplete || frozen || faulty ? 1 : 0;
}
