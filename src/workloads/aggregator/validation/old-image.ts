import type { FluentdSpec } from '../../../api/resources.js';
import { quoted } from '../../../base/problems/problem.js';

/** From 1.10 to 1.15, or earlier in the form of the published tags. A plain 1.2.3 is someone's own numbering. */
const oldTag = /^v?1\.1[0-5](?!\d)|^v1\.\d\.\d+-/;

/** By its tag, where that starts with a version of Fluentd. Only a check pod knows for sure. */
export function oldImageOf({ image }: FluentdSpec): string | undefined {
  const { repository = '', tag = '' } = image ?? {};
  if (!oldTag.test(tag) || (repository && !repository.includes('fluentd'))) return undefined;
  return `The image tag ${quoted(tag)} is older than Fluentd 1.16, which Bulkhead needs. Choose a newer image.`;
}
