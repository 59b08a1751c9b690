import type { Suggestions } from '../../base/problems/near-miss.js';
import {
  type FieldPath,
  type Findings,
  type Problem,
  quoted,
  type Warning,
} from '../../base/problems/problem.js';
import type { Compiled, Trust } from '../../fluentd/plugins/writing/compiled.js';
import { errorsId } from '../../formats/ids.js';
import type { FlowDraft } from './candidate.js';
import { bySeniority } from './seniority.js';

const reserved = new Set(['@ROOT', '@ERROR', '@FLUENT_LOG']);
const writable = /^[^\s\p{C}<>#"'\\]{1,253}$/u;

export interface LabelScope {
  readonly own: ReadonlyMap<string, string>;
  /** The administrators' labels, which only a piece that is exempt from the policy can reach. */
  readonly shared: ReadonlyMap<string, string>;
  readonly partial: boolean;
  readonly suggestions: Suggestions;
}

interface Claims {
  /** The id of the Flow behind each label. */
  readonly labels: ReadonlyMap<string, string>;
  /** By the id of the Flow that did not get its label. */
  readonly refused: ReadonlyMap<string, Problem>;
}

const noClaims: Claims = { labels: new Map(), refused: new Map() };

export function claimLabels(flows: readonly FlowDraft[], isIncumbent: (flow: FlowDraft) => boolean): Claims {
  const claimants = flows.filter((flow) => flow.spec.flowLabel);
  if (claimants.length === 0) return noClaims;
  const holders = new Map<string, FlowDraft>();
  const refused = new Map<string, Problem>();
  for (const flow of bySeniority(claimants, isIncumbent)) {
    const label = flow.spec.flowLabel ?? '';
    const path = [...flow.path, 'flowLabel'];
    const holder = holders.get(label)?.source;
    if (reserved.has(label) || !writable.test(label)) {
      const why = reserved.has(label)
        ? "is one of Fluentd's own"
        : 'is too long, or has spaces or any of <>#"\'\\';
      const message = `The label ${quoted(label)} ${why}. Choose another, such as "@audit".`;
      refused.set(flow.id, { reason: 'InvalidLabel', path, message });
    } else if (holder) {
      const message = `${holder.kind} ${quoted(holder.name)} already has the label ${quoted(label)}. Choose another.`;
      refused.set(flow.id, { reason: 'LabelClash', path, message });
    } else {
      holders.set(label, flow);
    }
  }
  return { labels: new Map([...holders].map(([label, flow]) => [label, flow.id])), refused };
}

export interface Link {
  readonly label: string;
  readonly target: string;
  readonly path: FieldPath;
}

/** Finds the Flow behind each label that a piece sends records to. */
export function linkLabels(
  compiled: Compiled,
  trust: Trust,
  scope: LabelScope,
): Findings & { readonly links: Link[] } {
  const links: Link[] = [];
  const problems: Problem[] = [];
  const warnings: Warning[] = [];
  for (const { label, path } of compiled.labels) {
    const own = scope.own.get(label);
    const shared = label === '@ERROR' ? errorsId : scope.shared.get(label);
    const target = own ?? (trust === 'enforce' ? undefined : shared);
    if (target !== undefined) {
      links.push({ label, target, path });
      const message = `The label ${quoted(label)} is outside this namespace. tenancy.policy: enforce would refuse it.`;
      if (own === undefined && trust === 'warn') warnings.push({ reason: 'PolicyWaived', path, message });
    } else if (scope.partial && !reserved.has(label) && shared === undefined) {
      warnings.push({
        reason: 'Unverified',
        path,
        message: `No Flow among the files has the label ${quoted(label)}.`,
      });
    } else {
      problems.push({ path, ...unreachable(label, trust, scope) });
    }
  }
  return { links, problems, warnings };
}

function unreachable(
  label: string,
  trust: Trust,
  { own, shared, suggestions }: LabelScope,
): Omit<Problem, 'path'> {
  if (reserved.has(label)) {
    return {
      reason: 'InvalidLabel',
      message: `The label ${quoted(label)} is one of Fluentd's own. Name a Flow's flowLabel.`,
    };
  }
  if (shared.has(label)) {
    const message =
      `The label ${quoted(label)} belongs to an administrator, and labels reach only within a namespace. ` +
      'Use a relabel ClusterOutput, or have this namespace added to tenancy.trustedNamespaces.';
    return { reason: 'PolicyViolation', message };
  }
  const where =
    trust === 'enforce' ? 'Flow in this namespace' : 'ClusterFlow, and no Flow in this namespace,';
  const advice = suggestions.for(label, own) || ' Give one this flowLabel.';
  return { reason: 'InvalidLabel', message: `No ${where} has the label ${quoted(label)}.${advice}` };
}

/** `links` are a Flow's own and those of its Outputs. `componentOf` has one number for Flows that lead to each other. */
export function cycleProblems(
  id: string,
  links: readonly Link[],
  componentOf: ReadonlyMap<string, number>,
): Problem[] {
  return links
    .filter(({ target }) => componentOf.get(target) === componentOf.get(id))
    .map(({ label, path }) => {
      const message = `The label ${quoted(label)} leads back to this Flow, so records would circle. Break the loop.`;
      return { reason: 'InvalidLabel', path, message };
    });
}
