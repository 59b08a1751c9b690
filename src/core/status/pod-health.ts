/** Whether a workload's pods stay unready for longer than a start or a roll takes, and why. */
import { type ContainerStatus, isReady, type Pod } from '../../api/objects/live-object.js';
import { hasInputGate } from '../../workloads/aggregator/input-gate.js';
import { marksAnnotation } from '../../workloads/collectors/input-keys.js';

/** For a pod that Kubernetes says cannot start. Most often that passes within seconds, or never. */
export const stuckAfterMs = 30_000;

export interface UnreadyPod {
  readonly name: string;
  /** In Kubernetes' own words. */
  readonly cause: string;
  /** From when it counts as a problem, in milliseconds. */
  readonly dueAt: number;
}

const starting = /^(ContainerCreating|PodInitializing)$/;

function say(...parts: readonly (string | undefined)[]): string {
  return parts.filter(Boolean).join(': ');
}

/** The message of a back-off has its length, and would change the status each time. */
function crashOf({ name, state, lastState, restartCount = 0 }: ContainerStatus): string | undefined {
  const loops = state?.waiting?.reason === 'CrashLoopBackOff' || state?.terminated !== undefined;
  const { exitCode, reason } = state?.terminated ?? lastState?.terminated ?? {};
  return loops && restartCount >= 2 && exitCode !== undefined
    ? say('CrashLoopBackOff', `container ${name} ends with code ${exitCode}`, reason)
    : undefined;
}

function obstacleOf({ status = {} }: Pod, containers: readonly ContainerStatus[]): string | undefined {
  const blocked = containers.find(
    ({ state }) => state?.waiting && !starting.test(state.waiting.reason ?? ''),
  );
  const unscheduled = status.conditions?.find(
    (each) => each.type === 'PodScheduled' && each.status === 'False',
  );
  const { reason, message } = blocked?.state?.waiting ?? unscheduled ?? status;
  return reason && say(reason, message);
}

/** `patienceMs` is for a pod with nothing in its way. */
export function unreadyPod(pod: Pod, patienceMs: number): UnreadyPod | undefined {
  const { metadata, spec, status } = pod;
  if (isReady(pod) || metadata.deletionTimestamp) return undefined;
  const ready = status?.conditions?.find(({ type }) => type === 'Ready');
  const since = Date.parse(ready?.lastTransitionTime ?? metadata.creationTimestamp ?? '');
  const containers = [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])];
  const name = spec.nodeName ? `${metadata.name} on node ${spec.nodeName}` : metadata.name;
  const [crash] = containers.flatMap((container) => crashOf(container) ?? []);
  if (crash) return { name, cause: crash, dueAt: 0 };
  const obstacle = obstacleOf(pod, containers);
  if (obstacle) return { name, cause: obstacle, dueAt: since + stuckAfterMs };
  const [waiting] = containers.flatMap(({ state }) => state?.waiting?.reason ?? []);
  return {
    name,
    cause: waiting ?? (say(ready?.reason, ready?.message) || 'Pending'),
    dueAt: since + patienceMs,
  };
}

/** All that `unreadyPod` and the closing of an input read, since a cluster can have thousands of collectors. */
export function podEssence(pod: Pod): Pod {
  const { name, namespace, uid, resourceVersion, creationTimestamp, deletionTimestamp, ownerReferences } =
    pod.metadata;
  const marks = pod.metadata.annotations?.[marksAnnotation];
  const volumes = pod.spec.volumes?.filter(hasInputGate) ?? [];
  const podIP = pod.status?.podIP;
  return {
    kind: 'Pod',
    metadata: {
      name,
      namespace,
      uid,
      resourceVersion,
      creationTimestamp,
      deletionTimestamp,
      ownerReferences,
      ...(marks !== undefined && { annotations: { [marksAnnotation]: marks } }),
    },
    spec: { containers: [], nodeName: pod.spec.nodeName, ...(volumes.length > 0 && { volumes }) },
    status: isReady(pod)
      ? { conditions: [{ type: 'Ready', status: 'True' }], ...(podIP && { podIP }) }
      : pod.status,
  };
}
