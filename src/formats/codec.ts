import { gunzipSync, gzipSync } from 'node:zlib';

/** Shards, stored verdicts and check requests are all gzipped JSON with a format version. */
export function encode(value: { readonly version: 1 }): Buffer {
  return gzipSync(JSON.stringify(value), { level: 1 });
}

/** `undefined` for data that is damaged, or in a format that this release does not know. */
export function decode<T extends { readonly version: 1 }>(
  data: Buffer,
  lists: readonly (keyof T)[],
): T | undefined {
  try {
    const value: T = JSON.parse(gunzipSync(data).toString());
    return value.version === 1 && lists.every((key) => Array.isArray(value[key])) ? value : undefined;
  } catch {
    return undefined;
  }
}
