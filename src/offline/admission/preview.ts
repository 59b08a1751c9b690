/** What the status of a resource would say, worked out from no more than its author may learn of. */
import type { Labels } from '../../api/objects/kube-object.js';
import { parseSpec } from '../../api/parse.js';
import { type Logging, outputRefFields, type Resource } from '../../api/resources.js';
import { isRecord } from '../../base/is-record.js';
import type { Findings, Problem, Warning } from '../../base/problems/problem.js';
import { allSettings, controlNamespaceOf, covers } from '../../core/model/settings.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import type { SecretData } from '../../fluentd/plugins/writing/compiled.js';
import { dryRun } from '../dry-run.js';
import { isPlanned, snapshotOf } from '../manifests/snapshot.js';

export interface PreviewContext {
  readonly loggings: readonly Logging[];
  /** By namespace. */
  readonly labels: ReadonlyMap<string, Labels>;
  /** What is stored in the subject's namespace, and what belongs to administrators. */
  readonly resources: readonly Resource[];
  /** Those of the subject's namespace. Absent when the author may not read them. */
  readonly secrets: ReadonlyMap<string, SecretData> | undefined;
  /** A list was too long to read whole. */
  readonly partial: boolean;
}

const farFuture = '9999';

export function isFlowOrOutput({ kind }: Resource): boolean {
  return /^(Cluster)?(Flow|Output)$/.test(kind);
}

function fieldOf({ spec }: Resource, field: string): unknown {
  return isRecord(spec) ? spec[field] : undefined;
}

/** The namespace that a resource is in, or that a Logging reads its Secrets from. */
export function homeOf(resource: Resource): string {
  const home =
    resource.kind === 'Logging' ? fieldOf(resource, 'controlNamespace') : resource.metadata.namespace;
  return typeof home === 'string' ? home : '';
}

export function outputsNamedBy(flow: Resource): unknown[] {
  return outputRefFields.flatMap((field) => fieldOf(flow, field) ?? []);
}

/** The Logging that would write the status of a Flow or an Output. */
export function loggingFor(
  subject: Resource,
  loggings: readonly Logging[],
  labels: PreviewContext['labels'],
): Logging | undefined {
  const bare = snapshotOf({ resources: [], labels, secrets: new Map(), partial: true });
  const namespace = bare.namespaces.get(homeOf(subject));
  const oldest = allSettings({ ...bare, loggings }).find(
    (each) => namespace && covers(each, subject, namespace),
  );
  return loggings.find(({ metadata }) => metadata.name === oldest?.source.name);
}

/** `before` is the stored version of the subject. */
export function preview(subject: Resource, before: Resource | undefined, around: PreviewContext): Findings {
  const uid = subject.metadata.uid ?? 'subject';
  // A label stays with the Flow that runs with it, however old the Flow that asks for it now.
  const claimsAnew = !before || fieldOf(before, 'flowLabel') !== fieldOf(subject, 'flowLabel');
  const creationTimestamp = claimsAnew ? farFuture : subject.metadata.creationTimestamp;
  const snapshot = snapshotWith(
    { ...subject, metadata: { ...subject.metadata, uid, creationTimestamp } },
    around,
  );
  const { problems, warnings } =
    dryRun(snapshot).resources.find(({ source }) => source.uid === uid) ?? parseSpec(subject);
  const others = isTenants(subject) ? around.loggings.map(controlNamespaceOf) : [];
  const shown = <T extends Problem | Warning>(findings: readonly T[]): T[] =>
    findings.filter(holdsInIsolation).map((finding) => withoutNamespaces(finding, others, homeOf(subject)));
  return { problems: shown(problems), warnings: shown(warnings) };
}

function isTenants({ kind }: Resource): boolean {
  return kind === 'Flow' || kind === 'Output';
}

function snapshotWith(subject: Resource, around: PreviewContext): Snapshot {
  const home = homeOf(subject);
  const isReplaced = ({ kind, metadata }: Resource): boolean =>
    kind === subject.kind &&
    metadata.name === subject.metadata.name &&
    metadata.namespace === subject.metadata.namespace;
  const stored = [...around.loggings, ...around.resources].filter((resource) => !isReplaced(resource));
  const visible = isTenants(subject) ? stored.flatMap((resource) => asSeenBy(subject, resource)) : stored;
  const resources = [...visible, subject].filter(isPlanned);
  const snapshot = snapshotOf({
    resources,
    labels: around.labels,
    secrets: new Map(around.secrets ? [[home, around.secrets]] : []),
    partial: around.partial,
  });
  return {
    ...snapshot,
    // Never the one that is assumed for files that have none.
    loggings: resources.filter((resource) => resource.kind === 'Logging'),
    namespaces: new Map(
      [...snapshot.namespaces].map(([name, namespace]) => [
        name,
        { ...namespace, secretsWithheld: name !== home || !around.secrets },
      ]),
    ),
  };
}

/**
 * Of another namespace, only what the subject can reach: the ClusterOutputs that it names, and the labels
 * that these may send to. So no message can suggest a name that its author did not already know.
 */
function asSeenBy(subject: Resource, resource: Resource): Resource[] {
  const { kind, metadata } = resource;
  if (metadata.namespace === subject.metadata.namespace || !isFlowOrOutput(resource)) return [resource];
  if (kind === 'ClusterOutput') return outputsNamedBy(subject).includes(metadata.name) ? [resource] : [];
  const [loggingRef, flowLabel] = [fieldOf(resource, 'loggingRef'), fieldOf(resource, 'flowLabel')];
  return flowLabel ? [{ ...resource, spec: { loggingRef, flowLabel } }] : [];
}

/** Leaves out what speaks only of the gaps in this snapshot: withheld Secrets, and other namespaces. */
function holdsInIsolation({ reason }: Problem | Warning): boolean {
  return reason !== 'Frozen' && reason !== 'Unverified';
}

function withoutNamespaces<T extends Problem | Warning>(
  finding: T,
  names: readonly string[],
  home: string,
): T {
  const message = names
    .filter((name) => name !== home)
    .reduce((text, name) => text.replaceAll(` in namespace ${name}.`, '.'), finding.message);
  return { ...finding, message };
}
