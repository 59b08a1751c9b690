import type { FieldPath } from '../../base/problems/problem.js';
import type { Value } from '../syntax/directive.js';
import { type PolicyReview, shown } from './review.js';

/** Where Alpine, Debian and Red Hat keep public CA certificates. */
const certificateLocations = [
  '/etc/ssl/certs',
  '/etc/ssl/cert.pem',
  '/etc/pki/tls/certs',
  '/etc/pki/ca-trust/extracted',
  '/usr/share/ca-certificates',
  '/usr/local/share/ca-certificates',
];

function isPublic(file: string): boolean {
  return (
    /^(?:\/\w[\w.-]*)+\/?$/.test(file) &&
    certificateLocations.some((location) => file === location || file.startsWith(`${location}/`))
  );
}

/** `file` is the text of `value`, or one path in it. */
export function checkReadable(file: string, value: Value, path: FieldPath, review: PolicyReview): void {
  const isUnknown = value.kind === 'secret' && review.context.partial;
  if (value.kind === 'file' || file === '' || isUnknown || isPublic(file)) return;
  review.violation(
    path,
    `A tenant may not read the aggregator's file ${shown(value, file)}. ` +
      'It can read the system CA folders, and its own Secrets where a field takes mountFrom.',
  );
}
