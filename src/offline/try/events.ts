/** What runtime/try.rb says has happened. `flow` is a pipeline's id. */
export type TryEvent =
  | { readonly event: 'taken'; readonly flow: string; readonly count: number }
  | { readonly event: 'dropped'; readonly flow: string; readonly count: number; readonly cause: string }
  | (RecordEvent & { readonly event: 'received'; readonly slot: string })
  | (RecordEvent & { readonly event: 'rejected'; readonly cause: string })
  | (RecordEvent & { readonly event: 'held'; readonly cause: string | null });

export interface RecordEvent {
  readonly flow: string;
  readonly tag: string;
  readonly time: string;
  /** A filter kept it back until the samples had ended. */
  readonly late: boolean;
  /** As JSON text, which keeps integers beyond 2^53. */
  readonly record: string;
}
