/** An administrator's filters may be any Ruby. On someone's own machine they are held to the tenant policy too. */
import { formatPath } from '../../base/problems/problem.js';
import type { FlowCandidate } from '../../core/model/candidate.js';
import type { PieceContext } from '../../fluentd/plugins/writing/compiled.js';
import { applyPolicy } from '../../fluentd/policy/apply-policy.js';
import { renderDirectives } from '../../fluentd/syntax/render-directives.js';
import type { Piece } from '../../formats/pipeline.js';

/** A piece that can run here, under the hash of the one that it stands for, or why there is none. */
export type LocalFilters = { readonly piece: Piece } | { readonly obstacle: string };

/** The policy reads the rest only for Outputs. */
const strictContext: Omit<PieceContext, 'namespace'> = {
  controlNamespace: '',
  trust: 'enforce',
  secrets: new Map(),
  partial: false,
  workers: 1,
  rawFilterEnabled: true,
  logKey: 'message',
  aggregator: { hosts: [], ports: [] },
};

export function safeFilters({ trust, compiled, source }: FlowCandidate, piece: Piece): LocalFilters {
  if (trust === 'enforce') return { piece };
  const { directives, problems } = applyPolicy(compiled.directives(), {
    ...strictContext,
    namespace: source.namespace,
  });
  const [first] = problems;
  if (!first) return { piece: { ...piece, config: renderDirectives(directives), trusted: false } };
  return {
    obstacle: `${formatPath(first.path)} goes beyond the tenant policy, so it could do anything on this machine. If you trust these files, pass --trust.`,
  };
}
