/** The ids of pipelines and slots. They are kube-logging's plugin ids, so that buffers on disk survive a takeover. */

import type { Source } from './pipeline.js';

export const globalFiltersId = 'globalFilter';
export const errorsId = 'main-fluentd-error';
/** In a report, and never in a shard: the namespaces that have no Flow. */
export const inboxesId = 'inboxes';

export type Identity = Pick<Source, 'kind' | 'namespace' | 'name'>;

/** Such as `flow:team-a:app`. That of a Logging, `logging::<name>`, stands for its default Flow. */
export function idOf({ kind, namespace, name }: Identity): string {
  return `${kind.toLowerCase()}:${namespace}:${name}`;
}

export function defaultFlowId(logging: string): string {
  return idOf({ kind: 'Logging', namespace: '', name: logging });
}

/** `suffix` is what the Output's plugin adds to its id. */
export function slotIdOf(pipelineId: string, output: Identity, suffix = ''): string {
  return (pipelineId === errorsId ? errorsId : `${pipelineId}:${idOf(output)}`) + suffix;
}

/** The pipeline that a filter's or a slot's id belongs to. */
export function pipelineIdOf(pluginId: string): string {
  if (pluginId.startsWith(errorsId)) return errorsId;
  return pluginId.startsWith(`${globalFiltersId}:`) ? globalFiltersId : pluginId.split(':', 3).join(':');
}
