import type { ClusterFlowSpec } from '../../api/resources.js';
import { Memo } from '../../base/memo.js';
import type { FieldPath, Findings, Problem, Warning } from '../../base/problems/problem.js';
import type { MatchRule, Route } from '../../formats/pipeline.js';
import { hasLabels } from './label-selector.js';

type Matching = Pick<ClusterFlowSpec, 'match' | 'selectors' | 'flowLabel' | 'includeLabelInRouter'>;
type MatchItem = NonNullable<Matching['match']>[number];
type Criteria = NonNullable<MatchItem['select']>;

interface PlacedRule {
  readonly rule: MatchRule;
  readonly path: FieldPath;
}

export const noRoute: Route = { rules: [], provisional: false };

const mostRules = 500;
/** Comparing every rule with every earlier one would grow with the square of their number. */
const mostRulesCompared = 30;
const sets = new Memo<ReadonlySet<string>>();
const largestRoute = 128 * 1024;

export function isRouted(spec: Matching): boolean {
  return spec.includeLabelInRouter ?? !spec.flowLabel;
}

/** Catches all that a Flow whose rules are unusable could turn out to want. */
export function provisionalRoute(namespace: string | undefined): Route {
  return { rules: [ruleOf({}, false, namespace)], provisional: true };
}

/** `namespace` is a Flow's own, to which every rule is bound. A ClusterFlow has none. */
export function readRoute(
  spec: Matching,
  namespace: string | undefined,
): Findings & { readonly route: Route } {
  const placed = placedRules(spec, namespace);
  const rules = placed.map(({ rule }) => rule);
  const problems = [...contradictions(spec), ...placed.flatMap(patternProblems), ...sizeProblems(rules)];
  if (!isRouted(spec)) return { route: noRoute, problems, warnings: unroutedWarnings(spec) };
  if (problems.length > 0) return { route: provisionalRoute(namespace), problems, warnings: [] };
  return {
    route: { rules, provisional: false },
    problems,
    warnings: [...deadRuleWarnings(spec, placed), ...placed.flatMap(wildcardWarnings)],
  };
}

function placedRules(spec: Matching, namespace: string | undefined): PlacedRule[] {
  if (!spec.match) {
    return [{ rule: ruleOf({ labels: spec.selectors }, false, namespace), path: ['spec', 'selectors'] }];
  }
  return spec.match.flatMap(({ select, exclude }, index) => {
    const criteria = select ?? exclude;
    const path = ['spec', 'match', index, select ? 'select' : 'exclude'];
    return criteria ? [{ rule: ruleOf(criteria, !select, namespace), path }] : [];
  });
}

function ruleOf(criteria: Criteria, exclude: boolean, namespace: string | undefined): MatchRule {
  const list = (items: readonly string[] = []): readonly string[] | undefined =>
    items.some(Boolean) ? items.filter(Boolean) : undefined;
  const pairs = (labels: MatchRule['labels'] = {}): MatchRule['labels'] =>
    Object.keys(labels).length > 0 ? labels : undefined;
  return {
    exclude,
    namespaces: namespace === undefined ? list(criteria.namespaces) : [namespace],
    namespacePatterns: list(criteria.namespaces_regex),
    namespaceLabels: pairs(criteria.namespace_labels),
    labels: pairs(criteria.labels),
    hosts: list(criteria.hosts),
    containers: list(criteria.container_names),
  };
}

function contradictions({ match, selectors = {} }: Matching): Problem[] {
  const problems = (match ?? []).flatMap(({ select, exclude }, index): Problem[] => {
    const message = 'This item has both select and exclude. Make them two items, the exclude first.';
    return select && exclude ? [{ reason: 'InvalidMatch', path: ['spec', 'match', index], message }] : [];
  });
  if (match && Object.keys(selectors).length > 0) {
    const message = 'selectors cannot be used beside match. Move these labels into a select item of match.';
    problems.push({ reason: 'InvalidMatch', path: ['spec', 'selectors'], message });
  }
  return problems;
}

function sizeProblems(rules: readonly MatchRule[]): Problem[] {
  if (rules.length <= mostRules && JSON.stringify(rules).length <= largestRoute) return [];
  const message = `match can have ${mostRules} items and ${largestRoute / 1024} KiB. Split it between Flows.`;
  return [{ reason: 'TooLarge', path: ['spec', 'match'], message }];
}

function patternProblems({ rule, path }: PlacedRule): Problem[] {
  return (rule.namespacePatterns ?? []).flatMap((pattern, index): Problem[] => {
    const why = patternError(pattern);
    const message = `This is not a regular expression: ${why}.`;
    return why ? [{ reason: 'InvalidMatch', path: [...path, 'namespaces_regex', index], message }] : [];
  });
}

/** The patterns are Ruby's, so only the mistakes that both languages share are taken from JavaScript. */
function patternError(pattern: string): string | undefined {
  if (/^[*+?]/.test(pattern)) return 'it starts with a repeat. Write ".*" for any text';
  try {
    RegExp(pattern);
    return undefined;
  } catch (error) {
    return /(unterminated (group|character class)|unmatched '\)')$/.exec(String(error).toLowerCase())?.[0];
  }
}

function unroutedWarnings({ match, selectors, flowLabel }: Matching): Warning[] {
  if (flowLabel && !match && !selectors) return [];
  const message = flowLabel
    ? 'A Flow with a flowLabel gets only the records that are sent to that label. ' +
      'Set includeLabelInRouter: true for its match rules to count.'
    : 'This Flow is not routed and has no flowLabel, so no record can reach it.';
  return [
    { reason: 'NeverMatches', path: ['spec', flowLabel ? 'flowLabel' : 'includeLabelInRouter'], message },
  ];
}

/** No name or label value in Kubernetes has one of these characters. */
function wildcardWarnings({ rule, path }: PlacedRule): Warning[] {
  const isPattern = (name: string): boolean => /[*?^$|\\/[\]()]/.test(name);
  const fields = {
    namespaces: rule.namespaces,
    hosts: rule.hosts,
    container_names: rule.containers,
    labels: Object.values(rule.labels ?? {}),
    namespace_labels: Object.values(rule.namespaceLabels ?? {}),
  };
  return Object.entries(fields).flatMap(([field, names]): Warning[] => {
    if (!names?.some(isPattern)) return [];
    const fix =
      field === 'namespaces'
        ? 'Put the pattern in namespaces_regex.'
        : 'Name each one, or use a grep filter.';
    const at = path[1] === 'selectors' ? path : [...path, field];
    return [
      {
        reason: 'NeverMatches',
        path: at,
        message: `Only whole names are matched here, and no patterns. ${fix}`,
      },
    ];
  });
}

function deadRuleWarnings({ match = [] }: Matching, placed: readonly PlacedRule[]): Warning[] {
  const warn = (path: FieldPath, message: string): Warning => ({ reason: 'NeverMatches', path, message });
  const warnings = match.flatMap(({ select, exclude }, index) =>
    select || exclude ? [] : [warn(['spec', 'match', index], 'This item has neither select nor exclude.')],
  );
  if (placed.every(({ rule }) => rule.exclude)) {
    const message =
      'There is no select item, so no logs are picked. End the list with "select: {}" to take the rest.';
    return [...warnings, warn(['spec', 'match'], message)];
  }
  const lastSelect = placed.findLastIndex(({ rule }) => !rule.exclude);
  for (const [index, { rule, path }] of placed.entries()) {
    const earlier = placed
      .slice(0, Math.min(index, mostRulesCompared))
      .find((other) => covers(other.rule, rule));
    if (earlier) {
      const first = `match[${earlier.path[2]}]`;
      warnings.push(
        warn(path, `This rule is never reached, because ${first} fits the same logs. Put it first.`),
      );
    } else if (index > lastSelect) {
      warnings.push(
        warn(path, 'An exclude after the last select changes nothing. Put it before the select.'),
      );
    }
  }
  return warnings;
}

/** Whether `wide` fits every record that `narrow` does. */
function covers(wide: MatchRule, narrow: MatchRule): boolean {
  const lists = ['namespaces', 'namespacePatterns', 'hosts', 'containers'] as const;
  const maps = ['labels', 'namespaceLabels'] as const;
  return (
    lists.every((key) => !wide[key] || isSubset(narrow[key], wide[key])) &&
    maps.every((key) => hasLabels(narrow[key] ?? {}, wide[key] ?? {}))
  );
}

function isSubset(items: readonly string[] | undefined, of: readonly string[]): boolean {
  return items !== undefined && items.every((item) => sets.get(of, [], () => new Set(of)).has(item));
}
