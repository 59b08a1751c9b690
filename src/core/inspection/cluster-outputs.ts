import type { ClusterOutput, Output } from '../../api/resources.js';
import { isRecord } from '../../base/is-record.js';
import { sortedBy } from '../../base/order.js';
import { outputFields } from '../../fluentd/plugins/registry.js';
import type { UsableClusterOutput } from '../../formats/inspection.js';
import { audienceOf, excludes } from '../model/audience.js';
import { allSettings, covers, loggingRefOf, watches } from '../model/settings.js';
import type { Snapshot } from '../model/snapshot.js';

/** One word for how an Output does, from its status. */
export function outputState({ status }: Output | ClusterOutput): string {
  const [ready, delivering] = ['Ready', 'Delivering'].map(
    (wanted) => status?.conditions?.find(({ type }) => type === wanted)?.reason,
  );
  // kube-logging's CRDs prune the conditions.
  return (ready === 'Live' ? delivering : ready) ?? (status?.problems ? 'Problem' : 'Unknown');
}

/** Those that a namespace's Flows may refer to. */
export function usableClusterOutputs(
  snapshot: Snapshot,
  name: string,
  clusterOutputs: readonly ClusterOutput[],
): UsableClusterOutput[] {
  const namespace = snapshot.namespaces.get(name);
  const loggings = allSettings(snapshot).filter((settings) => namespace && watches(settings, namespace));
  const usable = clusterOutputs.flatMap((output) => {
    const home = snapshot.namespaces.get(output.metadata.namespace ?? '');
    const spec = isRecord(output.spec) ? output.spec : {};
    const audience = audienceOf(output);
    const isOpen = namespace && audience.problems.length === 0 && !excludes(audience, namespace);
    if (!isOpen || !loggings.some((settings) => home && covers(settings, output, home))) return [];
    const plugin = Object.keys(spec).find((key) => Object.hasOwn(outputFields, key)) ?? null;
    return [
      { name: output.metadata.name, loggingRef: loggingRefOf(output), plugin, state: outputState(output) },
    ];
  });
  return sortedBy(usable, (output) => output.name);
}
