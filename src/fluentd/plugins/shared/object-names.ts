import type { FieldPath } from '../../../base/problems/problem.js';
import type { Spec } from '../define.js';
import type { Writer } from '../writing/writer.js';

/** The aggregator adds the chunk's id to a pattern that has none of these: see runtime/bulkhead/pieces/safe_settings.rb. */
const unique = ['${chunk_id}', '%{uuid_hash}', '%{uuid_flush}'];

/** A `prepare` that warns of a pattern under which two chunks could get the same name. */
export function warnOfCollisions(
  field: string,
  safe: readonly string[] = unique,
): (spec: Spec, path: FieldPath, writer: Writer) => Spec {
  return (spec, path, writer) => {
    const pattern = spec[field];
    if (typeof pattern === 'string' && pattern && !safe.some((part) => pattern.includes(part))) {
      const message =
        "Two chunks could get the same name, and one would replace the other, so each name also gets its chunk's id. Write ${chunk_id} where you want it.";
      writer.warn('Adjusted', [...path, field], message);
    }
    return spec;
  };
}
