/** A mark is an annotation with the hash of a token. Whoever could set it may edit the Flow, and so may see its records. */
import { hash } from 'node:crypto';
import { apiGroup } from '../../api/resources.js';

type Annotations = Readonly<Record<string, string>>;

const prefix = `${apiGroup}/watcher-`;
export const markLifeMs = 10 * 60_000;
/** For a laptop whose clock is ahead. A mark that lasts longer would outlast its author's rights. */
const longestLifeMs = 2 * markLifeMs;
const mostMarks = 8;
const markForm = /^[\da-f]{64} [\d:TZ.-]{20,24}$/;

export function digestOf(token: string): string {
  return hash('sha256', token);
}

export function markKey(token: string): string {
  return prefix + digestOf(token).slice(0, 12);
}

export function markFor(token: string, nowMs: number): string {
  return `${digestOf(token)} ${new Date(nowMs + markLifeMs).toISOString()}`;
}

function expiryOf(mark: string): number {
  return Date.parse(mark.slice(65));
}

/** The newest, so that they take little memory however many annotations there are. */
export function marksIn(annotations: Annotations): string[] {
  return Object.entries(annotations)
    .flatMap(([key, mark]) => (key.startsWith(prefix) && markForm.test(mark) && expiryOf(mark) ? [mark] : []))
    .toSorted((a, b) => expiryOf(b) - expiryOf(a))
    .slice(0, mostMarks);
}

function isCurrent(mark: string, nowMs: number): boolean {
  const leftMs = expiryOf(mark) - nowMs;
  return leftMs > 0 && leftMs <= longestLifeMs;
}

export function isMarkedWith(marks: readonly string[], token: string, nowMs: number): boolean {
  const digest = digestOf(token);
  return token !== '' && marks.some((mark) => mark.startsWith(digest) && isCurrent(mark, nowMs));
}

/** The keys of marks that a killed command has left behind. */
export function lapsedMarks(annotations: Annotations, nowMs: number): string[] {
  return Object.entries(annotations).flatMap(([key, mark]) =>
    key.startsWith(prefix) && !isCurrent(mark, nowMs) ? [key] : [],
  );
}
