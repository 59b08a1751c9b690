import { messageOf } from '../../base/message-of.js';
import type { FieldPath, Problem } from '../../base/problems/problem.js';

/** A conflict, a dropped connection or an object that is still going is over by then, and is worth no status. */
export const failuresUntilShown = 3;

/** Its message names the chart's value that would allow the write. */
export class NotPermitted extends Error {}

export function writeFailed(error: unknown, path: FieldPath): Problem {
  if (error instanceof NotPermitted) return { reason: 'NotPermitted', path, message: error.message };
  const message = `An object could not be written, and is tried again: ${messageOf(error)}`;
  return { reason: 'WriteFailed', path, message };
}
