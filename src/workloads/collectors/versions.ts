/** Fluent Bit does not start with a key that it does not know, so an older image gets none of the later ones. */
import type { FluentbitSpec } from '../../api/resources.js';
import type { FluentBitSection } from './sections.js';

/** The first release with each key, for those that are later than 1.8.0. */
export const firstReleases: Readonly<Record<string, string>> = {
  'storage.pause_on_chunks_overlimit': '1.8.7',
  Kube_Token_TTL: '1.9.4',
  'net.io_timeout': '2.0.0',
  Logical_Op: '2.1.0',
  Retain_Metadata_In_Forward_Mode: '2.1.0',
  namespace_labels: '3.0.0',
  File_Cache_Advise: '3.1.2',
};

/** A tag that names no release, such as `latest`, counts as the newest. So does `3.1` among its patches. */
export function isOlderThan({ image }: FluentbitSpec, release: string | undefined): boolean {
  const pinned = /^v?(\d+\.\d+(?:\.\d+)?)(?![\d.])/.exec(image?.tag ?? '')?.[1];
  if (!pinned || !release) return false;
  const [own, other] = [`${pinned}.999`, release];
  return own.localeCompare(other, 'en', { numeric: true }) < 0;
}

export function withKnownKeys(
  spec: FluentbitSpec,
  sections: readonly FluentBitSection[],
): FluentBitSection[] {
  return sections.map(({ name, entries }) => ({
    name,
    entries: entries.filter(({ key }) => !isOlderThan(spec, firstReleases[key])),
  }));
}
