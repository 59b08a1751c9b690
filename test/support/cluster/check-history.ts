import type { Piece } from '../../../src/formats/pipeline.js';
import type { CheckRequest } from '../../../src/formats/verdict.js';
import { type Pod, type Secret, unzipped } from './aggregator.js';
import type { Kube, KubeObject } from './kube.js';

interface Check {
  /** As last seen. */
  readonly pod: Pod;
  readonly pieces: readonly Piece[];
}

function isCheck({ metadata }: KubeObject): boolean {
  return metadata.name.includes('-fluentd-configcheck-');
}

/** Every check pod that a namespace has had, and what each was given, however briefly it lived. */
export class CheckHistory {
  readonly #pods = new Map<string | undefined, Pod>();
  readonly #pieces = new Map<string, readonly Piece[]>();
  #stops: (() => void)[] = [];

  async follow(kube: Kube, namespace: string): Promise<void> {
    this.#stops = [
      await kube.watch<Pod>({ kind: 'Pod', namespace }, (pod) => {
        if (isCheck(pod)) this.#pods.set(pod.metadata.uid, pod);
      }),
      await kube.watch<Secret>({ kind: 'Secret', namespace }, (secret) => {
        if (!isCheck(secret)) return;
        const batches = Object.values(secret.data ?? {}).map((batch) => unzipped<CheckRequest>(batch));
        this.#pieces.set(
          secret.metadata.name,
          batches.flatMap(({ pieces }) => pieces),
        );
      }),
    ];
  }

  all(): Check[] {
    return [...this.#pods.values()].map((pod) => ({
      pod,
      pieces: this.#pieces.get(pod.metadata.name) ?? [],
    }));
  }

  /** The checks of a piece whose config has this text. */
  of(text: string): Check[] {
    return this.all().filter(({ pieces }) => pieces.some(({ config }) => config.includes(text)));
  }

  stop(): void {
    for (const stop of this.#stops) stop();
  }
}
