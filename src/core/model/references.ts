import type { Suggestions } from '../../base/problems/near-miss.js';
import { type Findings, type Problem, quoted, type Warning } from '../../base/problems/problem.js';
import { slotIdOf } from '../../formats/ids.js';
import { excludes, goesByLabels } from './audience.js';
import type { FlowDraft, OutputCandidate, Reference, Tenant, Use } from './candidate.js';

export interface OutputScope extends Pick<Tenant, 'applicant' | 'localOutputs' | 'clusterOutputs'> {
  /** The names of the namespace's Outputs that belong to another loggingRef. */
  readonly foreignOutputs: ReadonlySet<string>;
  readonly controlNamespace: string;
  readonly partial: boolean;
  readonly suggestions: Suggestions;
}

export function resolveReferences(flow: FlowDraft, scope: OutputScope): Findings & { readonly uses: Use[] } {
  const uses: Use[] = [];
  const problems: Problem[] = [];
  const warnings: Warning[] = [];
  const hasCurrentFields = flow.references.some(({ kind }) => kind !== 'either');
  for (const reference of flow.references) {
    const { path } = reference;
    const output = find(reference, flow, scope);
    const problem = output ? protection(reference, flow, output, scope) : absence(reference, flow, scope);
    if (problem && !output && scope.partial) {
      warnings.push({
        reason: 'Unverified',
        path,
        message: `${quoted(reference.name)} is not among the files.`,
      });
    } else if (problem && reference.kind === 'either' && hasCurrentFields) {
      // kube-logging ignores outputRefs, so a stale entry there must not stop a Flow that works.
      warnings.push({ reason: 'NoEffect', path, message: `This entry is left out. ${problem.message}` });
    } else if (problem) {
      problems.push(problem);
    } else if (uses.some((use) => use.output === output)) {
      const message = `${quoted(reference.name)} is listed twice, and gets each record once.`;
      warnings.push({ reason: 'NoEffect', path, message });
    } else if (output) {
      uses.push({ slotId: slotIdOf(flow.id, output.source, output.compiled.idSuffix), path, output });
    }
  }
  return { uses, problems, warnings };
}

function find({ name, kind }: Reference, flow: FlowDraft, scope: OutputScope): OutputCandidate | undefined {
  const local =
    kind !== 'ClusterOutput' && flow.source.kind === 'Flow' ? scope.localOutputs.get(name) : undefined;
  return kind === 'Output' ? local : (local ?? scope.clusterOutputs.get(name));
}

function protection(
  { name, path }: Reference,
  flow: FlowDraft,
  { audience }: OutputCandidate,
  { applicant, partial }: OutputScope,
): Problem | undefined {
  if (flow.source.kind !== 'Flow') return undefined;
  const refuse = (why: string): Problem => ({
    reason: 'ProtectedOutput',
    path,
    message: `ClusterOutput ${quoted(name)} ${why}`,
  });
  if (audience.protected)
    return refuse('is protected, so only ClusterFlows can use it. Choose another output.');
  if (audience.problems.length > 0)
    return refuse('has allowedNamespaces that cannot be read. An administrator has to mend them.');
  // The namespace's labels may be in another file.
  if (!excludes(audience, applicant) || (partial && goesByLabels(audience.allowed))) return undefined;
  return refuse(
    `is not shared with namespace ${applicant.name}. An administrator can add it to allowedNamespaces.`,
  );
}

function absence(reference: Reference, flow: FlowDraft, scope: OutputScope): Problem {
  const { name, path, kind } = reference;
  const isFlow = flow.source.kind === 'Flow';
  const local = isFlow && kind !== 'ClusterOutput';
  const what = local
    ? `Output ${quoted(name)} does not exist in namespace ${flow.source.namespace}.`
    : `ClusterOutput ${quoted(name)} does not exist in namespace ${scope.controlNamespace}.`;
  const advise = (): string => {
    if (local && scope.foreignOutputs.has(name))
      return ' One of that name has another loggingRef: make the two equal.';
    if (local && scope.clusterOutputs.has(name))
      return ' A ClusterOutput has that name: list it in globalOutputRefs.';
    if (isFlow && scope.localOutputs.has(name))
      return ' An Output has that name: list it in localOutputRefs.';
    const names = local ? scope.localOutputs : scope.clusterOutputs;
    return scope.suggestions.for(name, names) || ' Create it, or correct the name.';
  };
  return { reason: 'MissingOutput', path, message: what + advise() };
}
