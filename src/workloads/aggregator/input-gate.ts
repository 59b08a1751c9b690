import type { V1Volume } from '@kubernetes/client-node';
import type { Json } from '../../api/objects/kube-object.js';
import { inputGateFile } from '../../formats/input-gate.js';
import { qualifiedName } from '../common/names.js';

export function inputGateName(logging: { readonly name: string }): string {
  return qualifiedName(logging, 'fluentd-input');
}

/** For the volume of the shards, so that a change needs no restart. */
export function inputGateSource(logging: { readonly name: string }): Json {
  const items = [{ key: inputGateFile, path: inputGateFile }];
  return { secret: { name: inputGateName(logging), optional: true, items } };
}

/** A Fluentd without such a volume is kube-logging's or an earlier release's, and would pass a key on in the tag. */
export function hasInputGate({ projected }: V1Volume): boolean {
  return projected?.sources?.some(({ secret }) => secret?.items?.[0]?.path === inputGateFile) ?? false;
}
