import { type Findings, mergeFindings } from '../../base/problems/problem.js';
import type { Grant, Stage } from '../../formats/pipeline.js';
import type { Draft, FlowCandidate, FlowDraft, OutputCandidate, OutputDraft, Tenant } from './candidate.js';
import { claimLabels, cycleProblems, type LabelScope, type Link, linkLabels } from './labels.js';
import { type OutputScope, resolveReferences } from './references.js';

export interface Drafts extends Pick<Tenant, 'owner' | 'trust' | 'limits'> {
  readonly flows: readonly FlowDraft[];
  readonly outputs: readonly OutputDraft[];
  readonly foreignOutputs: ReadonlySet<string>;
}

interface LinkContext extends Pick<OutputScope, 'controlNamespace' | 'partial'> {
  /** Absent while the administrators' own tenant is linked. */
  readonly admin: Tenant | undefined;
  /** The Flows that are deployed with the label that they ask for. */
  readonly labelHolders: ReadonlySet<string>;
}

/** Joins a tenant's drafts to each other by their references and labels. */
export function linkTenant(drafts: Drafts, context: LinkContext): Tenant {
  const { admin, labelHolders, partial, controlNamespace } = context;
  const { labels, refused } = claimLabels(drafts.flows, ({ id }) => labelHolders.has(id));
  const labelScope: LabelScope = { own: labels, shared: admin?.labels ?? labels, partial };
  const outputs = drafts.outputs.map((draft) => linkOutput(draft, labelScope));
  const localOutputs = firstByName(outputs, 'Output');
  const clusterOutputs = admin?.clusterOutputs ?? firstByName(outputs, 'ClusterOutput');
  const outputScope = {
    localOutputs,
    clusterOutputs,
    foreignOutputs: drafts.foreignOutputs,
    controlNamespace,
    partial,
  };

  const resolved = drafts.flows.map((draft) => ({
    draft,
    references: resolveReferences(draft, outputScope),
    filters: linkLabels(draft.compiled, draft.trust, labelScope),
  }));
  const links = new Map(
    resolved.map(({ draft, references, filters }) => {
      const throughOutputs = references.uses.flatMap(({ output, path }) =>
        Object.entries(output.stage?.labels ?? {}).map(([label, target]) => ({ label, target, path })),
      );
      return [draft.id, [...filters.links, ...throughOutputs]];
    }),
  );
  const flows = resolved.map(({ draft, references, filters }): FlowCandidate => {
    const refusal = refused.get(draft.id);
    const clashes = [...(refusal ? [refusal] : []), ...cycleProblems(draft.id, links)];
    const findings = mergeFindings(draft, references, filters, { problems: clashes });
    const usesRaw = draft.spec.filters?.some((filter) => filter.raw) ?? false;
    return {
      stage: stageOf(draft, findings, filters.links, usesRaw),
      label: refusal ? undefined : draft.spec.flowLabel || undefined,
      uses: references.uses,
      ...draft,
      ...findings,
    };
  });
  const { owner, trust, limits } = drafts;
  const flowIds = new Set(links.keys());
  return {
    owner,
    trust,
    limits,
    flows,
    outputs,
    labels,
    flowIds,
    localOutputs,
    clusterOutputs,
  };
}

function linkOutput(draft: OutputDraft, scope: LabelScope): OutputCandidate {
  const linked = linkLabels(draft.compiled, draft.trust, scope);
  const findings = mergeFindings(draft, linked);
  return { stage: stageOf(draft, findings, linked.links, false), ...draft, ...findings };
}

function firstByName(outputs: readonly OutputCandidate[], kind: string): Map<string, OutputCandidate> {
  const ofKind = outputs.filter(({ source }) => source.kind === kind);
  return new Map(ofKind.toReversed().map((output) => [output.source.name, output]));
}

function stageOf(
  draft: Draft,
  findings: Findings,
  links: readonly Link[],
  usesRaw: boolean,
): Stage | undefined {
  const { piece, metrics } = draft.compiled;
  if (!piece || findings.problems.length > 0) return undefined;
  const exempt =
    draft.trust === 'trusted' || findings.warnings.some(({ reason }) => reason === 'PolicyWaived');
  const grants: Grant[] = [...(exempt ? ['policy' as const] : []), ...(usesRaw ? ['raw' as const] : [])];
  return {
    piece,
    labels: Object.fromEntries(links.map(({ label, target }) => [label, target])),
    ...(grants.length > 0 && { grants }),
    ...(metrics.length > 0 && { metrics: metrics.map(({ name, signature }) => [name, signature] as const) }),
  };
}
