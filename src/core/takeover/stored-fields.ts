/** A StatefulSet that was taken over keeps the fields that can never change, exactly as kube-logging stored them. */
import { fulfils } from '../../api/objects/drift.js';
import type { KubeObject, Labels } from '../../api/objects/kube-object.js';
import { controllerOf, type LiveObject } from '../../api/objects/live-object.js';
import { apiGroup } from '../../api/resources.js';
import { quoted } from '../../base/problems/problem.js';
import { shortHash } from '../../base/short-hash.js';

/** The digest of the immutable fields that the settings asked for when the stored ones were kept in their place. */
const takenOverAnnotation = `${apiGroup}/taken-over`;

interface ClaimTemplate extends LiveObject {
  readonly spec?: unknown;
}

interface Immutables {
  readonly selector?: { readonly matchLabels?: Labels };
  readonly serviceName?: string;
  readonly podManagementPolicy?: string;
  readonly volumeClaimTemplates?: readonly ClaimTemplate[];
}

interface SetSpec extends Immutables {
  readonly template?: { readonly metadata?: { readonly labels?: Labels }; readonly spec?: unknown };
}

export interface StoredSet extends LiveObject {
  readonly spec: SetSpec;
}

function specOf({ spec }: KubeObject): SetSpec {
  return typeof spec === 'object' && spec !== null ? spec : {};
}

function immutablesOf({
  selector,
  serviceName,
  podManagementPolicy,
  volumeClaimTemplates,
}: SetSpec): Immutables {
  return { selector, serviceName, podManagementPolicy, volumeClaimTemplates };
}

function claimNamed(
  { volumeClaimTemplates = [] }: SetSpec,
  { metadata }: ClaimTemplate,
): ClaimTemplate | undefined {
  return volumeClaimTemplates.find((claim) => claim.metadata.name === metadata.name);
}

/** Why the wanted pods cannot run under the stored fields, if they cannot. */
export function misfitOf(wanted: KubeObject, { spec: stored }: StoredSet): string | undefined {
  const spec = specOf(wanted);
  if (!fulfils(spec.template?.metadata?.labels, stored.selector?.matchLabels))
    return 'its selector has labels that the settings no longer give';
  const absent = spec.volumeClaimTemplates?.find((claim) => !claimNamed(stored, claim));
  return absent && `it has no claim template ${quoted(absent.metadata.name)}`;
}

/** What the settings ask for and the stored fields do not give, as sentences. */
export function overruled(wanted: KubeObject, { spec: stored }: StoredSet): string[] {
  const spec = specOf(wanted);
  const claims = (stored.volumeClaimTemplates ?? []).flatMap((claim) => {
    const name = quoted(claim.metadata.name);
    const asked = claimNamed(spec, claim);
    if (!asked) return `The claim template ${name} stays in use, in place of any other volume of that name.`;
    return fulfils(claim.spec, asked.spec) ? [] : `The claim template ${name} keeps its stored spec.`;
  });
  const policy = stored.podManagementPolicy;
  return policy === spec.podManagementPolicy ? claims : [...claims, `podManagementPolicy stays ${policy}.`];
}

interface Fitting {
  readonly live: StoredSet;
  /** kube-logging's still. */
  readonly inherited: boolean;
  /** The uids of the Logging and of its FluentdConfigs. */
  readonly owners: readonly string[];
}

/** A claim is deleted as soon as it is made when its template names an owner that has gone. */
function hasOwner(claim: ClaimTemplate, owners: readonly string[]): boolean {
  const owner = controllerOf(claim);
  return !owner || owners.includes(owner.uid);
}

/** Until the settings change one of the fields. That is an immutable change like any other. */
export function keepsStored(wanted: KubeObject, { live, inherited, owners }: Fitting): boolean {
  if (inherited) return misfitOf(wanted, live) === undefined;
  return (
    live.metadata.annotations?.[takenOverAnnotation] === shortHash(immutablesOf(specOf(wanted))) &&
    (live.spec.volumeClaimTemplates ?? []).every((claim) => hasOwner(claim, owners))
  );
}

/** The StatefulSet to apply over the live one. */
export function withStoredFields(wanted: KubeObject, fitting: Fitting): KubeObject {
  const { live, inherited, owners } = fitting;
  if (!inherited && !live.metadata.annotations?.[takenOverAnnotation]) return wanted;
  const spec = specOf(wanted);
  const withStoredOwner = (claim: ClaimTemplate): ClaimTemplate => {
    const stored = claimNamed(live.spec, claim);
    if (!stored || !hasOwner(stored, owners)) return claim;
    return { ...claim, metadata: { ...claim.metadata, ownerReferences: stored.metadata.ownerReferences } };
  };
  const kept = keepsStored(wanted, fitting)
    ? immutablesOf(live.spec)
    : { volumeClaimTemplates: spec.volumeClaimTemplates?.map(withStoredOwner) };
  const annotations = {
    ...wanted.metadata.annotations,
    [takenOverAnnotation]: shortHash(immutablesOf(spec)),
  };
  return { ...wanted, metadata: { ...wanted.metadata, annotations }, spec: { ...spec, ...kept } };
}
