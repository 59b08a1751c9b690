/** What the aggregator is told, as it is stored: format version 1. */
export interface FormerBuffers {
  readonly version: 1;
  /** Each pattern is `<prefix>.*.<suffix>`, and belongs to one slot alone. */
  readonly buffers: readonly { readonly slot: string; readonly pattern: string }[];
}

export const formerBuffersKey = 'takeover.json.gz';
