import { createHash } from 'node:crypto';
import { apiVersion, extensionsGroup } from '../../api/resources.js';
import { formatFinding } from '../../base/problems/problem.js';
import type { Assessment } from './assessment.js';

interface Event {
  readonly metadata: { readonly name: string; readonly namespace: string };
  readonly reason: string;
  readonly message: string;
  readonly [field: string]: unknown;
}

const mostEvents = 5;

/**
 * A Warning event for each finding that is not among the `known` entries. `occasion` goes into the name, so
 * that an operator that is killed and tries again makes no second event.
 */
export function eventsFor(
  assessment: Assessment,
  known: readonly string[],
  occasion: string,
  now: Date,
): Event[] {
  const { kind, namespace, name, uid } = assessment.source;
  const version = kind.endsWith('Tailer') ? `${extensionsGroup}/v1alpha1` : apiVersion;
  return [...assessment.problems.slice(0, mostEvents), ...assessment.warnings.slice(0, mostEvents)]
    .map((finding) => ({ reason: finding.reason, message: formatFinding(finding) }))
    .filter(({ message }) => !known.includes(message))
    .map(({ reason, message }) => {
      const digest = createHash('sha256').update(`${uid} ${occasion} ${message}`).digest('hex').slice(0, 16);
      return {
        metadata: {
          name: `${name.slice(0, 200).replace(/[.-]+$/, '')}.${digest}`,
          namespace: namespace || 'default',
        },
        involvedObject: { apiVersion: version, kind, namespace, name, uid },
        type: 'Warning',
        reason,
        message,
        source: { component: 'bulkhead' },
        count: 1,
        firstTimestamp: now.toISOString(),
        lastTimestamp: now.toISOString(),
      };
    });
}
