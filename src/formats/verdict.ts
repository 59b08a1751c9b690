import type { Files, Piece } from './pipeline.js';

/** Pieces for the checker: a line of JSON in a check pod, and a gzipped file on the command line. */
export interface CheckRequest {
  readonly version: 1;
  readonly workers: number;
  readonly pieces: readonly Piece[];
  readonly files: Files;
}

/** Ends the check of every other piece. The answer is `checkingPrefix`, then the hashes that the checker has in hand. */
export interface WantedPieces {
  readonly version: 1;
  readonly wanted: readonly string[];
}

export type Verdict =
  | { readonly outcome: 'passed' }
  | {
      readonly outcome: 'failed';
      /** Fluentd's message, without Secret values. */
      readonly message: string;
      /**
       * As much as is known of where it failed: the directive's index in the piece, each section with its
       * index among those of that name, and the parameter. For example `1/regexp:0/pattern`.
       * In a main config it is `arguments`, or starts with `main`, as in `main/source:0/bind`.
       */
      readonly at?: string;
    };

/** In a check pod, a piece whose plugin lacks what a patch relies on gets this in place of a verdict. */
export interface UnsupportedPiece {
  readonly outcome: 'unsupported';
  readonly message: string;
}

/**
 * The checker prints one line for each piece: this prefix, then a `Verdict` with the piece's `hash` as JSON.
 * When the image is too old, or lacks what a patch relies on, it prints `unsupportedPrefix` and the reason instead.
 */
export const verdictPrefix = 'bulkhead-verdict ';
export const unsupportedPrefix = 'bulkhead-unsupported ';
export const checkingPrefix = 'bulkhead-checking ';

export const passed: Verdict = { outcome: 'passed' };
