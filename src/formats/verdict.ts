import type { Files, Piece } from './pipeline.js';

/** What a check pod is given, gzipped as JSON. */
export interface CheckRequest {
  readonly version: 1;
  readonly workers: number;
  readonly pieces: readonly Piece[];
  readonly files: Files;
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

/**
 * The checker prints one line for each piece: this prefix, then a `Verdict` with the piece's `hash` as JSON.
 * When the image is too old, or lacks what a patch relies on, it prints `unsupportedPrefix` and the reason instead.
 */
export const verdictPrefix = 'bulkhead-verdict ';
export const unsupportedPrefix = 'bulkhead-unsupported ';

export const passed: Verdict = { outcome: 'passed' };
