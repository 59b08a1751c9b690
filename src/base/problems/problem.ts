import { printableLine } from '../printable.js';
import type { ProblemReason, WarningReason } from './reasons.js';

/** From the root of a resource, as in `['spec', 'filters', 0, 'grep']`. */
export type FieldPath = readonly (string | number)[];

interface Finding<Reason> {
  readonly reason: Reason;
  readonly path: FieldPath;
  /** Whole sentences: what is wrong, and what to do. Never a Secret's value. */
  readonly message: string;
}

export type Problem = Finding<ProblemReason>;
export type Warning = Finding<WarningReason>;

export interface Findings {
  readonly problems: readonly Problem[];
  readonly warnings: readonly Warning[];
}

export const noFindings: Findings = { problems: [], warnings: [] };

export function mergeFindings(...all: readonly Partial<Findings>[]): Findings {
  const problems: Problem[] = [];
  const warnings: Warning[] = [];
  // This runs a dozen times for each Flow, mostly on empty lists, where flatMap is many times slower.
  for (const findings of all) {
    for (const problem of findings.problems ?? noFindings.problems) problems.push(problem);
    for (const warning of findings.warnings ?? noFindings.warnings) warnings.push(warning);
  }
  return problems.length + warnings.length === 0 ? noFindings : { problems, warnings };
}

const longestQuote = 80;
const longestFinding = 1000;

function shorten(text: string, length: number): string {
  // Half a surrogate pair would come back changed from the API server, and be written again for ever.
  return text.length > length ? `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '')}…` : text;
}

/** A user's text as it appears inside a message: quoted, on one line and short. */
export function quoted(text: string): string {
  return JSON.stringify(shorten(text, longestQuote));
}

export function formatPath(path: FieldPath): string {
  return path
    .map((step, index) => {
      if (typeof step === 'number') return `[${step}]`;
      if (!/^[\w-]{1,80}$/.test(step)) return `[${quoted(step)}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join('');
}

/** The form of an entry in `status.problems` and `status.warnings`. */
export function formatFinding({ path, message }: Problem | Warning): string {
  const text = path.length > 0 ? `${formatPath(path)}: ${message}` : message;
  return shorten(printableLine(text), longestFinding);
}

export function isWithin(path: FieldPath, ancestor: FieldPath): boolean {
  return ancestor.every((step, index) => step === path[index]);
}

/** A limit or a size as messages give it. */
export function formatBytes(bytes: number): string {
  return bytes % 2 ** 20 === 0 ? `${bytes / 2 ** 20} MiB` : `${Math.ceil(bytes / 1024)} KiB`;
}
