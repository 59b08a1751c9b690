/** What the objects of collectors and tailers have in common. */
import type { OwnerReference, WantedMetadata } from '../../api/objects/kube-object.js';
import { apiVersion, extensionsGroup, type ImageSpec } from '../../api/resources.js';
import { withOperatorLabel } from './names.js';

export const instanceLabel = 'app.kubernetes.io/instance';

/** The resource that objects are made for. */
export interface OwnerResource {
  readonly kind: 'Logging' | 'FluentbitAgent' | 'HostTailer' | 'EventTailer';
  readonly name: string;
  readonly uid: string;
}

export function referencesTo({ kind, name, uid }: OwnerResource): OwnerReference[] {
  const version = kind.endsWith('Tailer') ? `${extensionsGroup}/v1alpha1` : apiVersion;
  return [{ apiVersion: version, kind, name, uid, controller: true }];
}

export function metadataFor(
  owner: OwnerResource,
  metadata: Omit<WantedMetadata, 'ownerReferences'>,
): WantedMetadata {
  return { ...metadata, labels: withOperatorLabel(metadata.labels), ownerReferences: referencesTo(owner) };
}

interface DefaultImage {
  readonly repository: string;
  readonly tag: string;
}

export const fluentBitImage: DefaultImage = { repository: 'ghcr.io/fluent/fluent-bit', tag: '5.0.5' };
export const fluentBitProgram = '/fluent-bit/bin/fluent-bit';

export function containerImage(
  given: ImageSpec | undefined,
  { repository, tag }: DefaultImage,
): { image: string; imagePullPolicy: string } {
  return {
    image: `${given?.repository || repository}:${given?.tag || tag}`,
    imagePullPolicy: given?.pullPolicy || 'IfNotPresent',
  };
}

/** Each name once, since an apply refuses a repeated one. */
export function pullSecrets(
  ...holders: readonly (Pick<ImageSpec, 'imagePullSecrets'> | undefined)[]
): { name: string }[] | undefined {
  const names = holders.flatMap((holder) => holder?.imagePullSecrets ?? []).flatMap(({ name }) => name || []);
  return names.length > 0 ? [...new Set(names)].map((name) => ({ name })) : undefined;
}
