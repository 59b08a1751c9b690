/** The aggregator's routing, with a reason for each answer. */
import type { Labels } from '../../api/objects/kube-object.js';
import { quoted } from '../../base/problems/problem.js';
import type { MatchRule } from '../../formats/pipeline.js';

/** Where a log line comes from. What is absent is not known. */
export interface LogOrigin {
  readonly namespace: string;
  readonly namespaceLabels?: Labels | undefined;
  readonly labels: Labels;
  readonly container?: string | undefined;
  readonly host?: string | undefined;
}

export interface MatchResult {
  /** With `unknown`, it depends on something that is not known. */
  readonly takes: 'yes' | 'no' | 'unknown';
  readonly reason: string;
}

/** Why one criterion does not hold, or may not. */
interface Objection {
  readonly certain: boolean;
  readonly text: string;
}

const mostListed = 5;

function anyOf(values: readonly string[]): string {
  const rest = values.length > mostListed ? ` or ${values.length - mostListed} more` : '';
  return values.slice(0, mostListed).map(quoted).join(' or ') + rest;
}

function listed(
  what: string,
  allowed: readonly string[] | undefined,
  actual: string | undefined,
): Objection[] {
  if (!allowed?.length || (actual !== undefined && allowed.includes(actual))) return [];
  const fact = actual === undefined ? `the ${what} is not known` : `this is ${quoted(actual)}`;
  return [{ certain: actual !== undefined, text: `${what} ${anyOf(allowed)}, and ${fact}` }];
}

function labelled(owner: string, wanted: Labels = {}, actual: Labels | undefined): Objection[] {
  return Object.entries(wanted).flatMap(([key, value]): Objection[] => {
    const label = `the ${owner} label ${quoted(`${key}=${value}`)}`;
    if (!actual) return [{ certain: false, text: `${label}, and the ${owner}'s labels are not known` }];
    const has = Object.hasOwn(actual, key) ? actual[key] : undefined;
    if (has === value) return [];
    const fact = has === undefined ? `has no ${quoted(key)}` : `has ${quoted(`${key}=${has}`)}`;
    return [{ certain: true, text: `${label}, and the ${owner} ${fact}` }];
  });
}

const rubyAnchors: Readonly<Record<string, string>> = {
  '\\A': '^',
  '\\z': '$',
  '\\Z': '$',
  '\\h': '[0-9a-fA-F]',
};

/** Undefined for Ruby syntax that JavaScript lacks or reads otherwise. Unicode mode refuses most of it. */
function matches(pattern: string, namespace: string): boolean | undefined {
  if (/\[[^\]]*(\[|&&|\\h)|\{,/.test(pattern)) return undefined;
  const source = pattern.replace(
    /\\./g,
    (escape) => rubyAnchors[escape] ?? (escape === '\\-' ? '\\x2d' : escape),
  );
  try {
    return new RegExp(source, 'u').test(namespace);
  } catch {
    return undefined;
  }
}

function matching(patterns: readonly string[] = [], namespace: string): Objection[] {
  const results = patterns.map((pattern) => matches(pattern, namespace));
  if (patterns.length === 0 || results.includes(true)) return [];
  const certain = !results.includes(undefined);
  const fact = certain ? `this is ${quoted(namespace)}` : 'only Ruby can tell whether this one does';
  return [{ certain, text: `a namespace that matches ${anyOf(patterns)}, and ${fact}` }];
}

function objectionTo(rule: MatchRule, origin: LogOrigin): Objection | undefined {
  const objections = [
    ...listed('namespace', rule.namespaces, origin.namespace),
    ...matching(rule.namespacePatterns, origin.namespace),
    ...labelled('namespace', rule.namespaceLabels, origin.namespaceLabels),
    ...labelled('pod', rule.labels, origin.labels),
    ...listed('node', rule.hosts, origin.host),
    ...listed('container', rule.containers, origin.container),
  ];
  return objections.find(({ certain }) => certain) ?? objections[0];
}

/** The first rule that fits decides. `nameOf` says where a rule is written, as in `match[0]`. */
export function evaluateRules(
  rules: readonly MatchRule[],
  origin: LogOrigin,
  nameOf: (index: number) => string,
): MatchResult {
  const misses: string[] = [];
  const doubts: { readonly exclude: boolean; readonly text: string }[] = [];
  const conclude = (takes: boolean, reason: string): MatchResult => {
    // A rule that may fit matters only if it would decide the other way.
    const doubt = doubts.find(({ exclude }) => exclude === takes);
    return doubt ? { takes: 'unknown', reason: doubt.text } : { takes: takes ? 'yes' : 'no', reason };
  };
  for (const [index, rule] of rules.entries()) {
    const objection = objectionTo(rule, origin);
    if (!objection)
      return conclude(!rule.exclude, `${nameOf(index)} ${rule.exclude ? 'excludes' : 'selects'} these logs.`);
    const text = `${nameOf(index)} ${rule.exclude ? 'excludes' : 'wants'} ${objection.text}.`;
    if (!objection.certain) doubts.push({ exclude: rule.exclude, text });
    else if (!rule.exclude) misses.push(text);
  }
  return conclude(false, misses.join(' ') || 'It has no select rule, so it takes nothing.');
}
