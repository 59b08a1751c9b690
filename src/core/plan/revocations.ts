/** What has been deleted, found from names alone. So it is taken out at once, however long its tenant's plan takes. */

import type { FlowOrOutput } from '../../api/resources.js';
import type { Pipeline, Source } from '../../formats/pipeline.js';
import { audienceOf, excludes } from '../model/audience.js';
import { covers, type Settings } from '../model/settings.js';
import type { Snapshot } from '../model/snapshot.js';
import type { ShardChanges } from '../shards/placement.js';
import type { ShardStore } from '../shards/store.js';
import { hashed } from './decide.js';

const lists = {
  Flow: 'flows',
  Output: 'outputs',
  ClusterFlow: 'clusterFlows',
  ClusterOutput: 'clusterOutputs',
} as const;

/** For one tenant's pipelines. */
export function revocations(
  deployed: ShardStore['entries'],
  settings: Settings,
  { namespaces }: Snapshot,
): ShardChanges {
  const indexes = new Map<readonly FlowOrOutput[], ReadonlyMap<string | undefined, FlowOrOutput>>();
  const find = (source: Source): FlowOrOutput | undefined => {
    const namespace = namespaces.get(source.namespace);
    if (!namespace || source.kind === 'Logging') return undefined;
    const list: readonly FlowOrOutput[] = namespace[lists[source.kind]];
    if (!indexes.has(list)) indexes.set(list, new Map(list.map((each) => [each.metadata.uid, each])));
    const resource = indexes.get(list)?.get(source.uid);
    return resource && covers(settings, resource, namespace) ? resource : undefined;
  };
  const isGone = ({ source, owner }: Pipeline): boolean =>
    source.kind !== 'Logging' &&
    (!find(source) || (namespaces.get(owner.namespace)?.uid ?? '') !== owner.uid);
  const mayUse = (flow: Source, source: Source): boolean => {
    const output = find(source);
    const namespace = flow.kind === 'Flow' ? namespaces.get(flow.namespace) : undefined;
    return output !== undefined && !(namespace && excludes(audienceOf(output), namespace));
  };

  const all = [...deployed.values()];
  const requests = all
    .filter(({ pipeline }) => !isGone(pipeline))
    .flatMap(({ pipeline, files }) => {
      const { hash: _stale, ...content } = pipeline;
      const outputs = content.outputs.map((slot) =>
        slot.stage && !mayUse(content.source, slot.source) ? { ...slot, stage: null } : slot,
      );
      if (outputs.every((slot, index) => slot === content.outputs[index])) return [];
      const filters = outputs.some(({ stage }) => stage) ? content.filters : null;
      const wanted = { pipeline: hashed({ ...content, filters, outputs }), files };
      return [{ wanted, fallback: wanted, allowance: undefined }];
    });
  return {
    requests,
    removals: all.filter(({ pipeline }) => isGone(pipeline)).map(({ pipeline }) => pipeline.id),
  };
}
