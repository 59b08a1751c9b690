import type { FlowOrOutput } from '../../api/resources.js';
import { quoted } from '../../base/problems/problem.js';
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

export function assessUnwatched(resource: FlowOrOutput): Assessment {
  return {
    source: sourceOf(resource),
    generation: resource.metadata.generation ?? 0,
    active: false,
    problems: [],
    warnings: [],
    conditions: [notReady('NotWatched', whyUnwatched(resource))],
  };
}
