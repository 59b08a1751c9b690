import type { Pod } from '../../api/objects/live-object.js';
import { containerName } from '../../workloads/aggregator/names.js';

export interface Progress {
  /** A checker is `done` when it has ended for want of work. */
  readonly stage: 'waiting' | 'running' | 'done' | 'failed';
  /** Why it has failed, or cannot be scheduled. */
  readonly why?: string;
}

const hopeless = /ErrImage|ImagePullBackOff|InvalidImageName|CreateContainer|RunContainerError/;

function say(...parts: readonly (string | undefined)[]): string {
  return parts.filter(Boolean).join(': ');
}

/** From the checker's container alone. An injected sidecar keeps the pod's phase at Running for ever. */
export function progressOf({ status = {} }: Pod): Progress {
  const { running, terminated, waiting } =
    status.containerStatuses?.find(({ name }) => name === containerName)?.state ?? {};
  if (terminated?.exitCode === 0) return { stage: 'done' };
  if (terminated) {
    const ending = `the checker ended with code ${terminated.exitCode}`;
    return { stage: 'failed', why: say(ending, status.reason ?? terminated.reason, terminated.message) };
  }
  if (running) return { stage: 'running' };
  if (hopeless.test(waiting?.reason ?? ''))
    return { stage: 'failed', why: say(waiting?.reason, waiting?.message) };
  if (status.reason) return { stage: 'failed', why: say(status.reason, status.message) };
  const unscheduled = status.conditions?.find(
    ({ type, status: holds }) => type === 'PodScheduled' && holds === 'False',
  );
  return { stage: 'waiting', ...(unscheduled && { why: say(unscheduled.reason, unscheduled.message) }) };
}
