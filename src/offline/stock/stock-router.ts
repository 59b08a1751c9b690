import { type Match, matchesOf, sortedPairs, type StockCriteria } from '../../core/model/router-label.js';
import { type Directive, plainDirective } from '../../fluentd/syntax/directive.js';
import { idOf } from '../../formats/ids.js';
import type { StockFlow } from './stock-input.js';

function matchSection(match: Match, flow: StockFlow): Directive {
  const list = (items: readonly string[] = []): string | undefined => items.join(',') || undefined;
  const pairs = (labels: StockCriteria['labels']): string | undefined =>
    list(sortedPairs(labels).map((pair) => pair.join(':')));
  return plainDirective('match', '', {
    container_names: list(match.container_names),
    hosts: list(match.hosts),
    labels: pairs(match.labels),
    namespace_labels: pairs(match.namespace_labels),
    namespaces:
      list(flow.flowLabel ? match.namespaces : match.namespaces?.toSorted()) ?? (flow.match ? undefined : ''),
    namespaces_regex: list(match.namespaces_regex),
    negate: String(match.negate),
  });
}

export function metricsLabels(id: string): string {
  return JSON.stringify({ id });
}

export function routeSection(flow: StockFlow, label: string): Directive {
  const parameters = { '@label': label, metrics_labels: metricsLabels(idOf(flow)) };
  const matches = matchesOf(flow).map((match) => matchSection(match, flow));
  return plainDirective('route', '', parameters, matches);
}
