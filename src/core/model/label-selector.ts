import type { Labels } from '../../api/objects/kube-object.js';
import type { LabelSelector } from '../../api/resources.js';
import type { FieldPath, Problem } from '../../base/problems/problem.js';

type LabelTest = (value: string | undefined, listed: readonly string[]) => boolean;

const operators = new Map<string, LabelTest>([
  ['In', (value, listed) => value !== undefined && listed.includes(value)],
  ['NotIn', (value, listed) => value === undefined || !listed.includes(value)],
  ['Exists', (value) => value !== undefined],
  ['DoesNotExist', (value) => value === undefined],
]);

export function hasLabels(labels: Labels, wanted: Labels): boolean {
  return Object.keys(wanted).every((key) => labels[key] === wanted[key]);
}

/** Kubernetes' semantics: an empty selector selects everything. An unknown operator selects nothing. */
export function selects(selector: LabelSelector, labels: Labels): boolean {
  return (
    hasLabels(labels, selector.matchLabels ?? {}) &&
    (selector.matchExpressions ?? []).every(({ key, operator, values = [] }) =>
      operators.get(operator)?.(Object.hasOwn(labels, key) ? labels[key] : undefined, values),
    )
  );
}

export function selectorProblems(selector: LabelSelector | undefined, path: FieldPath): Problem[] {
  return (selector?.matchExpressions ?? []).flatMap(({ operator }, index): Problem[] => {
    if (operators.has(operator)) return [];
    const message = `Use one of ${[...operators.keys()].join(', ')}.`;
    return [{ reason: 'InvalidField', path: [...path, 'matchExpressions', index, 'operator'], message }];
  });
}
