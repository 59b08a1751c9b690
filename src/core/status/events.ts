import { createHash } from 'node:crypto';
import { apiVersion, extensionsGroup } from '../../api/resources.js';
import { formatFinding } from '../../base/problems/problem.js';
import { type Assessment, awaitsAnother } from './assessment.js';
import type { LiveStatus } from './status-patch.js';

interface Event {
  readonly metadata: { readonly name: string; readonly namespace: string };
  readonly reason: string;
  readonly message: string;
  readonly [field: string]: unknown;
}

const mostEvents = 5;
const graceMs = 10_000;

/** When the event of each finding is due, in milliseconds, by its entry in the status. */
export type DeferredEvents = ReadonlyMap<string, number>;

/**
 * Puts off the events of problems that the rest of a `kubectl apply` may mend. `before` is absent after a
 * restart, when only the age of the `Ready` condition tells whether they are still to come.
 */
export function deferEvents(
  { problems }: Assessment,
  known: readonly string[],
  before: DeferredEvents | undefined,
  live: LiveStatus | undefined,
  now: Date,
): DeferredEvents {
  const ready = live?.conditions?.find(({ type }) => type === 'Ready');
  const resumed = before ? 0 : Date.parse(ready?.lastTransitionTime ?? '') + graceMs;
  return new Map(
    problems
      .slice(0, mostEvents)
      .filter(awaitsAnother)
      .map(formatFinding)
      .flatMap((entry): [string, number][] => {
        if (!known.includes(entry)) return [[entry, now.getTime() + graceMs]];
        const dueAt = before?.get(entry) ?? (resumed > now.getTime() ? resumed : undefined);
        return dueAt === undefined ? [] : [[entry, dueAt]];
      }),
  );
}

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
  // A shared cause has one event, on its ClusterOutput.
  const warnings = assessment.warnings.filter(({ reason }) => reason !== 'SharedOutput');
  return [...assessment.problems.slice(0, mostEvents), ...warnings.slice(0, mostEvents)]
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
