import type { KubeObject } from '../../api/objects/kube-object.js';
import { shortHash } from '../../base/short-hash.js';
import { qualifiedName } from '../common/names.js';
import type { Aggregator } from './aggregator.js';
import { ownedMetadata } from './names.js';
import { type AggregatorMount, ownMount } from './storage.js';

function sortedPaths({ runtime }: Aggregator): string[] {
  return Object.keys(runtime).toSorted();
}

/** A key cannot hold a slash. */
function keyOf(path: string): string {
  return path.replaceAll('/', '--');
}

/** The Ruby that runs inside Fluentd. It is named by its content, so a running pod never sees it change. */
export function runtimeConfigMap(aggregator: Aggregator): KubeObject {
  const data = Object.fromEntries(
    sortedPaths(aggregator).map((path) => [keyOf(path), aggregator.runtime[path]]),
  );
  const name = qualifiedName(aggregator.logging, `fluentd-runtime-${shortHash(data)}`);
  return {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: ownedMetadata(aggregator, name),
    immutable: true,
    data,
  };
}

export function runtimeMount(aggregator: Aggregator): AggregatorMount {
  const { name } = runtimeConfigMap(aggregator).metadata;
  const items = sortedPaths(aggregator).map((path) => ({ key: keyOf(path), path }));
  return ownMount('runtime', { configMap: { name, items } });
}
