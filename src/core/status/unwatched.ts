import type { FlowOrOutput } from '../../api/resources.js';
import { didYouMean } from '../../base/problems/near-miss.js';
import { type Problem, quoted } from '../../base/problems/problem.js';
import { sourceOf } from '../model/draft.js';
import { covers, loggingRefOf, type Settings } from '../model/settings.js';
import { flowsAndOutputsOf, type NamespaceSnapshot } from '../model/snapshot.js';
import { type Assessment, notReady } from './assessment.js';

/** The resources that no Logging takes. */
export function unwatchedIn(namespace: NamespaceSnapshot, loggings: readonly Settings[]): FlowOrOutput[] {
  return flowsAndOutputsOf(namespace).filter(
    (resource) => !loggings.some((settings) => covers(settings, resource, namespace)),
  );
}

export function whyUnwatched(resource: FlowOrOutput): string {
  const ref = loggingRefOf(resource);
  const which = ref ? `with loggingRef ${quoted(ref)}` : 'without a loggingRef';
  const where = resource.kind.startsWith('Cluster')
    ? 'has this as its control namespace'
    : 'watches this namespace';
  return `No Logging ${which} ${where}, so this ${resource.kind} does not run.`;
}

/** With no Logging at all, or none without a loggingRef, the cause is not in the resource. */
function refProblems(resource: FlowOrOutput, loggings: readonly Settings[]): Problem[] {
  const ref = loggingRefOf(resource);
  const refs = loggings.map(({ spec }) => spec.loggingRef ?? '');
  if (ref === '' || refs.length === 0 || refs.includes(ref)) return [];
  const advice = didYouMean(ref, refs) || (refs.includes('') ? ' Remove it, or correct it.' : ' Correct it.');
  const message = `No Logging has the loggingRef ${quoted(ref)}, so this ${resource.kind} does not run.${advice}`;
  return [{ reason: 'MissingLogging', path: ['spec', 'loggingRef'], message }];
}

export function assessUnwatched(resource: FlowOrOutput, loggings: readonly Settings[]): Assessment {
  return {
    source: sourceOf(resource),
    generation: resource.metadata.generation ?? 0,
    active: false,
    problems: refProblems(resource, loggings),
    warnings: [],
    conditions: [notReady('NotWatched', whyUnwatched(resource))],
  };
}
