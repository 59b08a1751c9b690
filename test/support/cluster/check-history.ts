import type { Pod } from './aggregator.js';
import type { Kube } from './kube.js';

/** Every check pod that a namespace has had, as last seen, however briefly it lived. */
export class CheckHistory {
  readonly #pods = new Map<string | undefined, Pod>();
  #stop: (() => void) | undefined;

  async follow(kube: Kube, namespace: string): Promise<void> {
    this.#stop = await kube.watch<Pod>({ kind: 'Pod', namespace }, (pod) => {
      if (pod.metadata.name.includes('-fluentd-configcheck-')) this.#pods.set(pod.metadata.uid, pod);
    });
  }

  all(): Pod[] {
    return [...this.#pods.values()];
  }

  stop(): void {
    this.#stop?.();
  }
}
