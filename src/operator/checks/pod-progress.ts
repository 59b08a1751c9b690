import type { Pod } from '../../api/objects/live-object.js';
import { containerName } from '../../workloads/aggregator/names.js';

export type Progress =
  | { readonly stage: 'waiting' }
  | { readonly stage: 'unschedulable' | 'unstartable'; readonly why: string }
  /** Its log can be read. `why` is there once it has ended. */
  | { readonly stage: 'started'; readonly why?: string };

const hopeless = /ErrImage|ImagePullBackOff|InvalidImageName|CreateContainer|RunContainerError/;

/** From the checker's container alone. An injected sidecar keeps the pod's phase at Running for ever. */
export function progressOf({ status = {} }: Pod): Progress {
  const say = (...parts: readonly (string | undefined)[]): string => parts.filter(Boolean).join(': ');
  const { running, terminated, waiting } =
    status.containerStatuses?.find(({ name }) => name === containerName)?.state ?? {};
  if (terminated) {
    const why = say(
      `the checker ended with code ${terminated.exitCode}`,
      status.reason ?? terminated.reason,
      terminated.message,
    );
    return { stage: 'started', why };
  }
  if (running) return { stage: 'started' };
  if (hopeless.test(waiting?.reason ?? ''))
    return { stage: 'unstartable', why: say(waiting?.reason, waiting?.message) };
  if (status.reason) return { stage: 'unstartable', why: say(status.reason, status.message) };
  const unscheduled = status.conditions?.find(
    ({ type, status: holds }) => type === 'PodScheduled' && holds === 'False',
  );
  return unscheduled
    ? { stage: 'unschedulable', why: say(unscheduled.reason, unscheduled.message) }
    : { stage: 'waiting' };
}
