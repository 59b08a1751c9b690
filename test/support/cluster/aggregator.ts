import { gunzipSync } from 'node:zlib';
import { type Pipeline, type Shard, shardKey } from '../../../src/formats/pipeline.js';
import { waitFor } from '../wait-for.js';
import type { Address, Json, Kube, KubeObject } from './kube.js';
import { apiPace } from './resource.js';

export const checkPodSelector = 'app.kubernetes.io/component=fluentd-configcheck';

export interface Secret extends KubeObject {
  readonly data?: Readonly<Record<string, string>>;
}

export interface Pod extends KubeObject {
  readonly spec: Json & { readonly containers: readonly Json[] };
  readonly status: {
    readonly conditions?: readonly { readonly type: string; readonly status: string }[];
    readonly containerStatuses?: readonly {
      readonly restartCount: number;
      readonly state: { readonly running?: Json; readonly terminated?: Json };
    }[];
  };
}

export function unzipped<T>(base64: string): T {
  return JSON.parse(gunzipSync(Buffer.from(base64, 'base64')).toString()) as T;
}

/** What the operator made for one Logging. */
export class Aggregator {
  readonly namespace: string;
  /** Of the StatefulSet and the Service. */
  readonly name: string;
  readonly #kube: Kube;

  constructor(kube: Kube, logging: string, namespace: string) {
    this.#kube = kube;
    this.namespace = namespace;
    this.name = `${logging}-fluentd`;
  }

  get #podAddress(): Address {
    return { kind: 'Pod', namespace: this.namespace, name: `${this.name}-0` };
  }

  pod(): Promise<Pod> {
    return this.#kube.get(this.#podAddress);
  }

  /** Changes when the pod is replaced or its container restarts. */
  async incarnation(): Promise<string> {
    const { metadata, status } = await this.pod();
    return `${metadata.uid} with ${status.containerStatuses?.[0]?.restartCount} restarts`;
  }

  async untilReady(notUid?: string): Promise<void> {
    const probe = async (): Promise<boolean | undefined> => {
      const { metadata, status } = await this.pod();
      const isReady = status.conditions?.some(
        (condition) => condition.type === 'Ready' && condition.status === 'True',
      );
      return metadata.uid !== notUid && !metadata.deletionTimestamp && isReady;
    };
    await waitFor(`pod ${this.name}-0 to be ready`, probe, apiPace);
  }

  /** Deletes the pod and waits for the next. */
  async restart(): Promise<void> {
    const { uid } = (await this.pod()).metadata;
    await this.#kube.delete(this.#podAddress);
    await this.untilReady(uid);
  }

  async clusterIP(): Promise<string> {
    const address = { kind: 'Service', namespace: this.namespace, name: this.name } as const;
    return (await this.#kube.get<{ spec: { clusterIP: string } }>(address)).spec.clusterIP;
  }

  log(): Promise<string> {
    return this.#kube.log(this.namespace, this.#podAddress.name);
  }

  async shards(): Promise<Secret[]> {
    const secrets = await this.#kube.list<Secret>({ kind: 'Secret', namespace: this.namespace });
    return secrets.filter(({ metadata }) => metadata.name.startsWith(`${this.name}-shard-`));
  }

  async pipelines(): Promise<Pipeline[]> {
    return (await this.shards()).flatMap(({ data }) => unzipped<Shard>(data?.[shardKey] ?? '').fragments);
  }

  checkPods(): Promise<Pod[]> {
    return this.#kube.list({ kind: 'Pod', namespace: this.namespace }, checkPodSelector);
  }

  /** So that the next edit needs a new pod. */
  async deleteCheckPods(): Promise<void> {
    for (const { metadata } of await this.checkPods())
      await this.#kube.delete({ kind: 'Pod', namespace: this.namespace, name: metadata.name });
    await this.untilNoCheckPod();
  }

  async untilNoCheckPod(): Promise<void> {
    await waitFor('check pods to go', async () => (await this.checkPods()).length === 0, apiPace);
  }
}
