import { components } from '../../base/components.js';
import { FindingQuota } from '../../base/problems/finding-quota.js';
import { Suggestions } from '../../base/problems/near-miss.js';
import { type Findings, mergeFindings } from '../../base/problems/problem.js';
import { compact } from '../../base/sharing.js';
import { mapInSteps, type Steps } from '../../base/steps.js';
import type { Grant, Stage } from '../../formats/pipeline.js';
import {
  type Draft,
  type FlowCandidate,
  type FlowDraft,
  nameOf,
  type OutputCandidate,
  type OutputDraft,
  type Tenant,
  type Use,
} from './candidate.js';
import { claimLabels, cycleProblems, type LabelScope, type Link, linkLabels } from './labels.js';
import { type OutputScope, resolveReferences } from './references.js';

export interface Drafts extends Pick<Tenant, 'owner' | 'applicant' | 'trust' | 'limits'> {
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

const noLabels: Stage['labels'] = {};

/** Joins a tenant's drafts to each other by their references and labels. */
export function* linkTenant(drafts: Drafts, context: LinkContext): Steps<Tenant> {
  const { admin, labelHolders, partial, controlNamespace } = context;
  const { owner, applicant, trust, limits, foreignOutputs } = drafts;
  const [quota, suggestions] = [new FindingQuota(), new Suggestions()];
  const { labels, refused } = claimLabels(drafts.flows, ({ id }) => labelHolders.has(id));
  const labelScope: LabelScope = { own: labels, shared: admin?.labels ?? labels, partial, suggestions };
  const outputs = yield* mapInSteps(drafts.outputs, nameOf, (draft): OutputCandidate => {
    const linked = linkLabels(draft.compiled, draft.trust, labelScope);
    const findings = quota.take(mergeFindings(draft, linked));
    const { source, generation, compiled, unread, audience } = draft;
    const { problems, warnings } = findings;
    const stage = stageOf(draft, findings, linked.links, false);
    return { source, generation, trust: draft.trust, compiled, unread, audience, problems, warnings, stage };
  });
  const localOutputs = firstByName(outputs, 'Output');
  const clusterOutputs = admin?.clusterOutputs ?? firstByName(outputs, 'ClusterOutput');
  const outputScope = {
    applicant,
    localOutputs,
    clusterOutputs,
    foreignOutputs,
    controlNamespace,
    partial,
    suggestions,
  };

  const resolved = yield* mapInSteps(drafts.flows, nameOf, (draft) => {
    const references = resolveReferences(draft, outputScope);
    const filters = linkLabels(draft.compiled, draft.trust, labelScope);
    const throughOutputs = references.uses.flatMap(({ output, path }) =>
      Object.entries(output.stage?.labels ?? {}).map(([label, target]) => ({ label, target, path })),
    );
    const found = quota.take(mergeFindings(draft, references, filters));
    return {
      draft,
      found,
      uses: references.uses,
      own: filters.links,
      links: [...filters.links, ...throughOutputs],
    };
  });
  const componentOf = components(
    new Map(resolved.map(({ draft, links }) => [draft.id, links.map(({ target }) => target)])),
  );
  const flows = yield* mapInSteps(
    resolved,
    ({ draft }) => nameOf(draft),
    ({ draft, found, uses, own, links }): FlowCandidate => {
      const refusal = refused.get(draft.id);
      const problems = [...(refusal ? [refusal] : []), ...cycleProblems(draft.id, links, componentOf)];
      const findings = mergeFindings(found, quota.take({ problems, warnings: [] }));
      return candidateOf(draft, findings, own, uses, refusal ? undefined : draft.spec.flowLabel || undefined);
    },
  );
  return { owner, applicant, trust, limits, flows, outputs, labels, localOutputs, clusterOutputs };
}

/** Field by field, since an object that is made by spreads takes several times the memory. */
function candidateOf(
  draft: FlowDraft,
  findings: Findings,
  links: readonly Link[],
  uses: readonly Use[],
  label: string | undefined,
): FlowCandidate {
  const usesRaw = draft.spec.filters?.some((filter) => filter.raw) ?? false;
  return {
    id: draft.id,
    role: draft.role,
    source: draft.source,
    generation: draft.generation,
    created: draft.created,
    path: draft.path,
    spec: draft.spec,
    trust: draft.trust,
    compiled: draft.compiled,
    route: draft.route,
    references: draft.references,
    unread: draft.unread,
    surplus: draft.surplus,
    problems: findings.problems,
    warnings: findings.warnings,
    stage: stageOf(draft, findings, links, usesRaw),
    label,
    uses: compact(uses),
  };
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
    labels:
      links.length > 0 ? Object.fromEntries(links.map(({ label, target }) => [label, target])) : noLabels,
    ...(grants.length > 0 && { grants }),
    ...(metrics.length > 0 && { metrics: metrics.map(({ name, signature }) => [name, signature] as const) }),
  };
}
