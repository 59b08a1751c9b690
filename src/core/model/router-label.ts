import { hash } from 'node:crypto';
import type { FlowCandidate } from './candidate.js';
import { isRouted } from './route.js';

/** A `select` or an `exclude`, as it is written in the spec. */
export interface StockCriteria {
  readonly labels?: Readonly<Record<string, string>>;
  readonly namespace_labels?: Readonly<Record<string, string>>;
  readonly namespaces?: readonly string[];
  readonly namespaces_regex?: readonly string[];
  readonly hosts?: readonly string[];
  readonly container_names?: readonly string[];
}

export interface Match extends StockCriteria {
  readonly negate: boolean;
}

/** Which records a Flow takes, in the terms of kube-logging's label router. */
export interface StockSelection {
  readonly kind: 'Flow' | 'ClusterFlow';
  readonly namespace: string;
  readonly name: string;
  readonly flowLabel?: string;
  readonly match?: readonly { readonly select?: StockCriteria; readonly exclude?: StockCriteria }[];
  /** Used when there is no `match`. */
  readonly selectors?: Readonly<Record<string, string>>;
  /** False for a Flow that is reached only through its label. */
  readonly routed: boolean;
}

export function matchesOf(flow: StockSelection): Match[] {
  const scope = flow.kind === 'Flow' ? { namespaces: [flow.namespace] } : {};
  return (flow.match ?? [{ select: { labels: flow.selectors } }]).flatMap(({ select, exclude }) => [
    ...(select ? [{ ...select, ...scope, negate: false }] : []),
    ...(exclude ? [{ ...exclude, ...scope, negate: true }] : []),
  ]);
}

export function sortedPairs(labels: StockCriteria['labels']): [string, string][] {
  return Object.entries(labels ?? {}).toSorted(([a], [b]) => (a < b ? -1 : 1));
}

export function hashedLabel(...parts: readonly string[]): string {
  return `@${hash('md5', parts.join(''))}`;
}

/** The label that kube-logging gives a Flow. Two Flows can get the same. */
export function wantedLabel(flow: StockSelection): string {
  if (flow.flowLabel) return flow.flowLabel;
  const criteria = matchesOf(flow).map(({ namespaces = [], labels, namespace_labels }) =>
    [namespaces.toSorted(), sortedPairs(labels), flow.kind === 'Flow' ? [] : sortedPairs(namespace_labels)]
      .flat(2)
      .join(''),
  );
  return hashedLabel(flow.name, flow.namespace, criteria.join(''));
}

/** What the label router would be told of a Flow. */
export function selectionOf({ source, spec, label }: FlowCandidate): StockSelection {
  return {
    kind: source.kind === 'Flow' ? 'Flow' : 'ClusterFlow',
    namespace: source.namespace,
    name: source.name,
    flowLabel: label,
    match: spec.match,
    selectors: spec.selectors,
    routed: isRouted(spec),
  };
}

/** The name of a Flow in the router's metrics, which dashboards have from kube-logging. */
export function routerLabel(flow: FlowCandidate): string | undefined {
  if (flow.role === 'flow') return wantedLabel(selectionOf(flow));
  return flow.role === 'default' ? (flow.label ?? hashedLabel(flow.source.name)) : undefined;
}
