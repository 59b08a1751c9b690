import { gunzipSync, gzipSync } from 'node:zlib';
import { isRecord } from '../base/is-record.js';

/** Shards, stored verdicts and check requests are all gzipped JSON with a format version. */
export function encode(value: { readonly version: 1 }): Buffer {
  return gzipSync(JSON.stringify(value), { level: 1 });
}

export interface Decoded<T> {
  /** Absent for data that is damaged, or of another version. */
  readonly value?: T;
  /** A later release wrote it, so it must not be overwritten. */
  readonly isOtherVersion?: boolean;
}

/** `lists` are the fields that have to be arrays. */
export function decode<T extends { readonly version: 1 }>(
  data: Buffer,
  lists: readonly (keyof T)[],
): Decoded<T> {
  try {
    const value: T = JSON.parse(gunzipSync(data).toString());
    const version: unknown = isRecord(value) ? value.version : undefined;
    if (version !== 1) return { isOtherVersion: version !== undefined };
    return lists.every((key) => Array.isArray(value[key])) ? { value } : {};
  } catch {
    return {};
  }
}
