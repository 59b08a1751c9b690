import type { V1Affinity, V1Container, V1PodSpec } from '@kubernetes/client-node';
import type { Json, KubeObject } from '../../api/objects/kube-object.js';
import type { StatefulSet } from '../../api/objects/live-object.js';
import type { FluentdSpec } from '../../api/resources.js';
import { folders } from '../common/folders.js';
import { componentLabel, qualifiedName } from '../common/names.js';
import type { Aggregator } from './aggregator.js';
import { unrepelled } from './check.js';
import { containerName, ownedMetadata } from './names.js';

/** The value of `componentLabel` on drain Jobs and their pods, which keeps those out of the Services. */
export const drainComponent = 'fluentd-drainer';
export const drainSecondsVariable = 'BULKHEAD_DRAIN_SECONDS';

const defaultSeconds = 600;
/** For the pod to be scheduled and to stop. The drain itself gives up sooner, and says why. */
const spareSeconds = 300;

export function drainName(logging: Aggregator['logging'], ordinal: number): string {
  return qualifiedName(logging, `fluentd-${ordinal}-drainer`);
}

function drainSeconds({ envVars = [] }: FluentdSpec): number {
  return Number(envVars.findLast(({ name }) => name === drainSecondsVariable)?.value) || defaultSeconds;
}

function drainer(fluentd: Readonly<V1Container>, seconds: number): V1Container {
  return {
    ...fluentd,
    args: ['ruby', `${folders.runtime}/drain.rb`, folders.buffers, String(seconds), ...(fluentd.args ?? [])],
    ports: undefined,
    readinessProbe: undefined,
    livenessProbe: undefined,
  };
}

function podSpec({ metadata, spec }: StatefulSet, ordinal: number, seconds: number): V1PodSpec {
  const { containers, initContainers = [], volumes = [], ...fields } = spec.template.spec;
  const affinity: Readonly<V1Affinity> | undefined = fields.affinity;
  const claims = (spec.volumeClaimTemplates ?? []).map(({ metadata: { name } }) => ({
    name,
    persistentVolumeClaim: { claimName: `${name}-${metadata.name}-${ordinal}` },
  }));
  // An Output may deliver through a sidecar. In this form it ends with the drain.
  const sidecars = containers
    .filter(({ name }) => name !== containerName)
    .map((sidecar: Readonly<V1Container>) => ({ ...sidecar, restartPolicy: 'Always' }));
  return {
    ...fields,
    restartPolicy: 'Never',
    affinity: affinity && { ...affinity, podAntiAffinity: undefined },
    topologySpreadConstraints: undefined,
    initContainers: [...initContainers, ...sidecars],
    containers: containers.filter(({ name }) => name === containerName).map((each) => drainer(each, seconds)),
    volumes: [...volumes, ...claims],
  };
}

/** A replica's pod once more, made from the StatefulSet that runs, and so never from settings that wait for a check. */
export function drainJob(aggregator: Aggregator, statefulSet: StatefulSet, ordinal: number): KubeObject {
  const { logging, fluentd } = aggregator;
  const { labels: given, annotations } = fluentd.scaling?.drain ?? {};
  const owned = ownedMetadata(aggregator, drainName(logging, ordinal));
  const component = { [componentLabel]: drainComponent };
  const seconds = drainSeconds(fluentd);
  const template: Json = {
    metadata: {
      labels: { ...given, ...unrepelled(fluentd, owned.labels), ...component },
      annotations: { 'fluentbit.io/exclude': 'true', ...fluentd.annotations, ...annotations },
    },
    spec: podSpec(statefulSet, ordinal, seconds),
  };
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { ...owned, labels: { ...owned.labels, ...component } },
    // The operator tries again, without a limit and with the settings of that time.
    spec: { backoffLimit: 0, activeDeadlineSeconds: seconds + spareSeconds, template },
  };
}
