import { formatPath, type Problem, type Warning } from '../../src/base/problems/problem.js';
import { compileFilters, compileOutput } from '../../src/fluentd/compile/compile.js';
import type { FilterPlugins, OutputPlugins } from '../../src/fluentd/plugins/registry.js';
import type { Compiled, PieceContext } from '../../src/fluentd/plugins/writing/compiled.js';
import { mountFrom, pieceContext, valueFrom } from './piece-context.js';

export function tenantContext(changes: Partial<PieceContext> = {}): PieceContext {
  const hosts = ['main-fluentd', 'main-fluentd.logging', 'main-fluentd-headless.logging'];
  return pieceContext({
    namespace: 'team-a',
    trust: 'enforce',
    aggregator: { hosts, ports: [24240, 24250] },
    ...changes,
  });
}

export function tenantOutput(spec: object, changes?: Partial<PieceContext>): Compiled {
  return compileOutput(spec as OutputPlugins, tenantContext(changes));
}

export function tenantFilters(filters: readonly object[], changes?: Partial<PieceContext>): Compiled {
  return compileFilters(filters as FilterPlugins[], ['spec', 'filters'], tenantContext(changes));
}

export function withRuby(value: string, key = 'out', settings: object = {}): object {
  return { record_transformer: { enable_ruby: true, ...settings, records: [{ [key]: value }] } };
}

export function modifying(value: string, key = 'out'): object {
  return { record_modifier: { records: [{ [key]: value }] } };
}

/** A Secret named `s` whose key `k` holds `content`, and the two ways to refer to it. */
export function secretWith(content: string): { secrets: PieceContext['secrets'] } {
  return { secrets: pieceContext({}, { s: { k: content } }).secrets };
}
export const valueFromSecret = valueFrom('s', 'k');
export const mountFromSecret = mountFrom('s', 'k');

/** Each finding as `<reason> <field>`. */
export function places(findings: readonly (Problem | Warning)[]): string[] {
  return findings.map(({ reason, path }) => `${reason} ${formatPath(path)}`);
}
