import { commandHelp } from '../../src/cli/help.js';
import { runHelp } from '../../src/cli/run/run-flags.js';
import { demoHelp } from '../demo/help.js';

/** Help text is plain, and Markdown would take these for its own. */
function escaped(text: string): string {
  return text.replace(/[|*_<[]/g, String.raw`\$&`);
}

/** A line that names no flag goes on with the one before it. */
function table(rows: readonly string[]): string {
  const entries = rows.join('\n').split(/\n(?= {2,6}-)/);
  const cells = entries.map((entry) => {
    const [flag = '', ...effect] = entry.trim().split(/\s{2,}/);
    if (!flag.startsWith('-') || effect.length === 0)
      throw new Error(`This is no flag with its effect: ${entry}`);
    return `| \`${flag.replaceAll('|', String.raw`\|`)}\` | ${escaped(effect.join(' '))} |`;
  });
  return ['| Flag | Effect |', '| --- | --- |', ...cells].join('\n');
}

function paragraph(text: string): string {
  const [first = '', ...rest] = text.split('\n');
  if (first.startsWith('Usage: ')) return `\`\`\`\n${text.slice('Usage: '.length)}\n\`\`\``;
  if (first === 'Examples:') return ['```sh', ...rest.map((line) => line.trim()), '```'].join('\n');
  if (first === 'Flags:') return table(rest);
  return /^ {2,6}-/.test(rest[0] ?? '') ? `${escaped(first)}\n\n${table(rest)}` : escaped(text);
}

export function flagsPage(): Readonly<Record<string, string>> {
  const commands = [
    ...[...commandHelp, ['run', runHelp] as const].map(([name, help]) => [`bulkhead ${name}`, help] as const),
    ['npm run demo', demoHelp] as const,
  ];
  const parts = [
    '# Flags',
    "<!-- Generated from each command's help by `npm run generate`. Do not edit. -->",
    'Each command prints its part with `--help`. [The command line](../cli.md) says what they do in full.',
    ...commands.flatMap(([name, help]) => [`## ${name}`, ...help.trim().split('\n\n').map(paragraph)]),
  ];
  return { 'docs/reference/flags.md': `${parts.join('\n\n')}\n` };
}
