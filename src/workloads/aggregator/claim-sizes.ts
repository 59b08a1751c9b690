/**
 * A claim template can never change, and replacing the StatefulSet would put its pods and its count at risk. So
 * the template keeps the size that it was made with, and each replica's claim gets the size of the settings.
 */
import type { V1PersistentVolumeClaimStatus } from '@kubernetes/client-node';
import type { Json, KubeObject } from '../../api/objects/kube-object.js';
import type { LiveObject, StatefulSet } from '../../api/objects/live-object.js';
import { amountOf } from '../../api/quantity.js';
import { apiGroup } from '../../api/resources.js';
import { type FieldPath, type Findings, type Problem, quoted } from '../../base/problems/problem.js';
import type { Aggregator } from './aggregator.js';
import { bufferField, bufferMount, extraMounts } from './storage.js';

/** The size that the settings last gave a claim. One that somebody has enlarged past it is left as it is. */
const sizedAnnotation = `${apiGroup}/sized-to`;

/** Or a template for one. */
export interface Claim extends LiveObject {
  readonly spec?: {
    readonly storageClassName?: string;
    readonly resources?: { readonly requests?: Readonly<Record<string, string | number>> };
  };
  readonly status?: V1PersistentVolumeClaimStatus;
}

export interface SizedClaim {
  readonly claim: Claim;
  readonly size: string;
  /** Of the size, in the Fluentd spec. */
  readonly path: FieldPath;
  /** The merge patch that gives the claim its size, if it needs one. */
  readonly patch: Json | undefined;
}

function sizeOf(claim: Claim | undefined): string {
  return String(claim?.spec?.resources?.requests?.['storage'] ?? 0);
}

function capacityOf({ status }: Claim): string {
  return status?.capacity?.['storage'] ?? '0';
}

function templatesOf(holder: unknown): readonly Claim[] {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- a StatefulSet's spec, ours or as stored
  return (holder as StatefulSet['spec'] | undefined)?.volumeClaimTemplates ?? [];
}

function storedTemplate({ spec }: StatefulSet, { metadata }: Claim): Claim | undefined {
  return templatesOf(spec).find((stored) => stored.metadata.name === metadata.name);
}

/** The same object where no size differs. */
export function withStoredSizes(wanted: KubeObject, live: StatefulSet): KubeObject {
  const asked = templatesOf(wanted.spec);
  const kept = asked.map((template) => {
    const stored = storedTemplate(live, template);
    if (!stored || amountOf(sizeOf(stored)) === amountOf(sizeOf(template))) return template;
    const { resources } = template.spec ?? {};
    const requests = { ...resources?.requests, storage: sizeOf(stored) };
    return { ...template, spec: { ...template.spec, resources: { ...resources, requests } } };
  });
  if (kept.every((template, index) => template === asked[index])) return wanted;
  return { ...wanted, spec: Object.assign({}, wanted.spec, { volumeClaimTemplates: kept }) };
}

function patchFor(claim: Claim, size: string, template: Claim): Json | undefined {
  const { uid, annotations } = claim.metadata;
  const [wanted, requested] = [amountOf(size), amountOf(sizeOf(claim))];
  const grows = wanted > Math.max(requested, amountOf(capacityOf(claim)));
  // Kubernetes takes a lower request only in place of one that the volume has not reached.
  const shrinks = wanted < Math.min(requested, amountOf(annotations?.[sizedAnnotation] ?? sizeOf(template)));
  if (!grows && !shrinks) return undefined;
  return {
    metadata: { uid, annotations: { [sizedAnnotation]: size } },
    spec: { resources: { requests: { storage: size } } },
  };
}

/** The bound claims of the replicas that there are to be. That of a removed one waits until it is back. */
export function sizedClaims(
  aggregator: Aggregator,
  live: StatefulSet,
  claims: readonly Claim[],
): SizedClaim[] {
  const places: FieldPath[] = [
    [bufferField(aggregator.fluentd)],
    ...(aggregator.fluentd.extraVolumes ?? []).map((_, index) => ['extraVolumes', index, 'volume']),
  ];
  return [bufferMount(aggregator), ...extraMounts(aggregator)].flatMap(({ claimTemplate }, index) => {
    const [wanted] = templatesOf({ volumeClaimTemplates: [claimTemplate] });
    const stored = wanted && storedTemplate(live, wanted);
    if (!stored) return [];
    const size = sizeOf(wanted);
    const path = [...(places[index] ?? []), 'pvc', 'spec', 'resources', 'requests', 'storage'];
    const names = Array.from(
      { length: live.spec.replicas ?? 1 },
      (_, ordinal) => `${stored.metadata.name}-${live.metadata.name}-${ordinal}`,
    );
    return claims
      .filter(({ metadata }) => names.includes(metadata.name) && !metadata.deletionTimestamp)
      .filter(({ status }) => status?.phase === 'Bound')
      .map((claim) => ({ claim, size, path, patch: patchFor(claim, size, stored) }));
  });
}

/** `answer` is the API server's. */
export function resizeRefusal({ claim, size, path }: SizedClaim, answer: string): Problem {
  const title = `Claim ${quoted(claim.metadata.name)} stays at ${sizeOf(claim)}`;
  if (amountOf(size) < amountOf(sizeOf(claim))) {
    const message = `${title}, because a volume cannot shrink to ${size}. Put the size back.`;
    return { reason: 'ImmutableField', path, message };
  }
  const remedy = /support resize/.test(answer)
    ? `Its storage class ${quoted(claim.spec?.storageClassName ?? '')} does not allow that. Set allowVolumeExpansion on the class if its driver can expand volumes, or put the size back.`
    : `It is tried again: ${answer}`;
  return { reason: 'WriteFailed', path, message: `${title}, and cannot grow to ${size}. ${remedy}` };
}

/** What the storage driver has yet to do about a request that the API server has taken. */
export function growthFindings({ claim, path }: SizedClaim): Partial<Findings> {
  if (!claim.metadata.annotations?.[sizedAnnotation]) return {};
  if (amountOf(capacityOf(claim)) >= amountOf(sizeOf(claim))) return {};
  const title = `Claim ${quoted(claim.metadata.name)} has ${capacityOf(claim)}`;
  const conditions = claim.status?.conditions?.filter(({ status }) => status === 'True') ?? [];
  const failure = conditions.find(({ type }) => type.endsWith('ResizeError'));
  if (failure) {
    const message = `${title}, and its storage driver cannot grow it to ${sizeOf(claim)}: ${failure.message}`;
    return { problems: [{ reason: 'WriteFailed', path, message }] };
  }
  const waitsForNode = conditions.some(({ type }) => type === 'FileSystemResizePending');
  const hint = waitsForNode ? ' If that lasts, its driver needs a restart of the pod.' : '';
  return {
    warnings: [{ reason: 'Adjusted', path, message: `${title}, and is growing to ${sizeOf(claim)}.${hint}` }],
  };
}
