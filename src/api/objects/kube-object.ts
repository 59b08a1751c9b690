export type Labels = Readonly<Record<string, string>>;

export interface OwnerReference {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly uid: string;
  readonly controller: boolean;
}

export interface WantedMetadata {
  readonly name: string;
  readonly namespace: string;
  readonly labels: Labels;
  readonly annotations?: Labels;
  readonly ownerReferences: readonly OwnerReference[];
}

/** Part of an object, with the API's own keys. A key that is `undefined` is not sent. */
export type Json = Readonly<Record<string, unknown>>;

/** A whole object, ready for server-side apply. */
export interface KubeObject extends Json {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: WantedMetadata;
}
