import { type Logger, pino } from 'pino';
import { printable, printableLine } from '../../base/printable.js';
import type { Terminal } from '../terminal.js';
import type { RunFlags } from './run-flags.js';

/** As kube-logging's console format has it: time, level, message, and the other fields as JSON. */
function consoleLine(json: string): string {
  const {
    time,
    level,
    msg = '',
    ...fields
  }: { time: string; level: string; msg?: string } = JSON.parse(json);
  const details = Object.keys(fields).length > 0 ? [printable(JSON.stringify(fields))] : [];
  return `${[time, level.toUpperCase(), printableLine(msg), ...details].join('\t')}\n`;
}

export function createLog(flags: Pick<RunFlags, 'verbose' | 'logFormat'>, out: Terminal['out']): Logger {
  const options = {
    level: flags.verbose ? 'debug' : 'info',
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level: string) => ({ level }) },
    hooks: { streamWrite: (json: string) => printable(json, '\n') },
  };
  return flags.logFormat === 'json'
    ? pino(options)
    : pino(options, { write: (json) => out(consoleLine(json)) });
}
