import { parseSpec } from '../../api/parse.js';
import type {
  ClusterFlow,
  ClusterFlowSpec,
  ClusterOutput,
  Flow,
  FlowOrOutput,
  Output,
} from '../../api/resources.js';
import { summaryOf } from '../../api/spec-size.js';
import { trimmed } from '../../base/problems/finding-quota.js';
import {
  type FieldPath,
  type Findings,
  formatBytes,
  isWithin,
  mergeFindings,
  noFindings,
  type Problem,
} from '../../base/problems/problem.js';
import { sharingInTurn } from '../../base/sharing.js';
import {
  compileFilters,
  compileOutput,
  type KnownPieces,
  notCompiled,
} from '../../fluentd/compile/compile.js';
import type { Compiled, PieceContext, Trust } from '../../fluentd/plugins/writing/compiled.js';
import { defaultFlowId, errorsId, globalFiltersId, idOf } from '../../formats/ids.js';
import type { Source } from '../../formats/pipeline.js';
import { audienceOf } from './audience.js';
import type { Draft, FlowDraft, OutputDraft, Reference } from './candidate.js';
import { secretBytesOf } from './read-limits.js';
import { isRouted, noRoute, provisionalRoute, readRoute } from './route.js';
import type { Settings } from './settings.js';

type Refs = Pick<ClusterFlowSpec, 'globalOutputRefs' | 'outputRefs'> & {
  readonly localOutputRefs?: readonly string[];
};

/** A piece has to fit in one Secret, both for its check and for its shard. */
const largestConfig = 256 * 1024;
const largestPiece = 700 * 1024;
const mostOutputs = 64;
const specPath = ['spec'];
const filtersPath = ['spec', 'filters'];
const sharedReferences = sharingInTurn();

export function sourceOf({ kind, metadata }: FlowOrOutput): Source {
  return { kind, namespace: metadata.namespace ?? '', name: metadata.name, uid: metadata.uid ?? '' };
}

function unreadDraft(resource: FlowOrOutput, trust: Trust, problem: Problem): Draft {
  const generation = resource.metadata.generation ?? 0;
  const findings = { ...noFindings, problems: [problem] };
  return { source: sourceOf(resource), generation, trust, compiled: notCompiled, unread: true, ...findings };
}

export function unreadOutput(resource: Output | ClusterOutput, trust: Trust, problem: Problem): OutputDraft {
  return {
    audience: audienceOf(resource),
    ...unreadDraft(resource, trust, problem),
  };
}

export function unreadFlow(resource: Flow | ClusterFlow, trust: Trust, problem: Problem): FlowDraft {
  const draft = unreadDraft(resource, trust, problem);
  const { flowLabel, includeLabelInRouter } = summaryOf(resource.spec);
  const spec = {
    ...(typeof flowLabel === 'string' && { flowLabel }),
    ...(typeof includeLabelInRouter === 'boolean' && { includeLabelInRouter }),
  };
  const namespace = resource.kind === 'Flow' ? draft.source.namespace : undefined;
  return {
    id: idOf(draft.source),
    role: 'flow',
    created: resource.metadata.creationTimestamp ?? '',
    path: specPath,
    spec,
    route: isRouted(spec) ? provisionalRoute(namespace) : noRoute,
    references: [],
    ...draft,
  };
}

/** Found by counting, since a short spec can name one large value many times. */
export function secretSizeProblem(
  resource: FlowOrOutput,
  secrets: PieceContext['secrets'],
): Problem | undefined {
  const { inlined, mounted } = secretBytesOf(resource, secrets);
  if (inlined > largestConfig)
    return tooLarge('The Secret values in this config come to', inlined, largestConfig, specPath);
  const whole = inlined + mounted;
  return whole > largestPiece
    ? tooLarge('The config and its mounted files come to', whole, largestPiece, specPath)
    : undefined;
}

export function draftOutput(
  resource: Output | ClusterOutput,
  context: PieceContext,
  known?: KnownPieces,
): OutputDraft {
  const parsed = parseSpec(resource);
  const compiled = compileOutput(parsed.spec, context, known);
  const audience = audienceOf(resource);
  const { problems, warnings } = afterSchema(
    parsed,
    compiled,
    { problems: audience.problems },
    { problems: sizeProblems(compiled, ['spec']) },
  );
  const generation = resource.metadata.generation ?? 0;
  return {
    source: sourceOf(resource),
    generation,
    trust: context.trust,
    compiled,
    audience,
    problems,
    warnings,
  };
}

export function draftFlow(
  resource: Flow | ClusterFlow,
  context: PieceContext,
  known?: KnownPieces,
): FlowDraft {
  const parsed = parseSpec(resource);
  const source = sourceOf(resource);
  const namespace = resource.kind === 'Flow' ? source.namespace : undefined;
  const compiled = compileFilters(parsed.spec.filters ?? [], filtersPath, context, known);
  const routing = readRoute(parsed.spec, namespace);
  const rulesAreWhole = !parsed.problems.some(({ path }) => path[1] === 'match' || path[1] === 'selectors');
  const references = referencesOf(parsed.spec, ['spec']);
  const { problems, warnings } = afterSchema(
    parsed,
    compiled,
    rulesAreWhole ? routing : { problems: routing.problems },
    { problems: sizeProblems(compiled, ['spec', 'filters']) },
    { problems: outputCountProblems(references, resource.kind === 'Flow' ? 'local' : 'global', ['spec']) },
  );
  return {
    id: idOf(source),
    role: 'flow',
    source,
    generation: resource.metadata.generation ?? 0,
    created: resource.metadata.creationTimestamp ?? '',
    path: specPath,
    spec: parsed.spec,
    trust: context.trust,
    compiled,
    route: rulesAreWhole || !isRouted(parsed.spec) ? routing.route : provisionalRoute(namespace),
    references: sharedReferences(references.slice(0, mostOutputs)),
    problems,
    warnings,
  };
}

/** `globalFilters`, `defaultFlow` and `errorOutputRef` are checked, deployed and held like any other Flow. */
export function draftLoggingFlows(settings: Settings, context: PieceContext): FlowDraft[] {
  const { source, generation, spec, schema } = settings;
  const draft = (id: string, role: FlowDraft['role'], field: string, flow: ClusterFlowSpec): FlowDraft => {
    const path = ['spec', field];
    const listPath = role === 'global' ? path : [...path, 'filters'];
    const compiled = compileFilters(flow.filters ?? [], listPath, context);
    const references: Reference[] =
      role === 'errors'
        ? [{ name: spec.errorOutputRef ?? '', path, kind: 'ClusterOutput' }]
        : referencesOf(flow, path);
    const findings = afterSchema(
      { problems: schema.problems.filter((problem) => isWithin(problem.path, path)), warnings: [] },
      compiled,
      { problems: sizeProblems(compiled, listPath) },
      { problems: role === 'default' ? outputCountProblems(references, 'global', path) : [] },
    );
    const common = { source, generation, created: '', trust: context.trust, route: noRoute };
    return { ...common, id, role, path, spec: flow, compiled, references, ...findings };
  };
  return [
    spec.globalFilters?.length
      ? [draft(globalFiltersId, 'global', 'globalFilters', { filters: spec.globalFilters })]
      : [],
    spec.defaultFlow ? [draft(defaultFlowId(source.name), 'default', 'defaultFlow', spec.defaultFlow)] : [],
    spec.errorOutputRef ? [draft(errorsId, 'errors', 'errorOutputRef', {})] : [],
  ].flat();
}

function referencesOf(spec: Refs, path: FieldPath): Reference[] {
  const fields = [
    ['globalOutputRefs', 'ClusterOutput'],
    ['localOutputRefs', 'Output'],
    ['outputRefs', 'either'],
  ] as const;
  return fields.flatMap(([field, kind]) =>
    (spec[field] ?? []).map((name, index) => ({ name, kind, path: path.concat(field, index) })),
  );
}

function outputCountProblems(
  references: readonly Reference[],
  reach: 'local' | 'global',
  path: FieldPath,
): Problem[] {
  const field = [...path, `${reach}OutputRefs`];
  if (references.length > mostOutputs) {
    return [
      { reason: 'TooLarge', path: field, message: `A Flow can have ${mostOutputs} outputs. Split it.` },
    ];
  }
  if (references.length > 0) return [];
  const advice =
    reach === 'local' ? 'an Output here, or a ClusterOutput in globalOutputRefs' : 'a ClusterOutput here';
  return [{ reason: 'NoOutputs', path: field, message: `This Flow has no outputs. Name ${advice}.` }];
}

function sizeProblems({ piece, files }: Compiled, path: FieldPath): Problem[] {
  const config = Buffer.byteLength(piece?.config ?? '');
  const whole = Object.values(files).reduce((sum, file) => sum + Buffer.byteLength(file, 'base64'), config);
  if (config > largestConfig)
    return [tooLarge('The Fluentd config is too large: it comes to', config, largestConfig, path)];
  return whole > largestPiece
    ? [tooLarge('The config and its mounted files come to', whole, largestPiece, path)]
    : [];
}

function tooLarge(what: string, size: number, limit: number, path: FieldPath): Problem {
  const message = `${what} ${formatBytes(size)}, past the size limit of ${formatBytes(limit)}. Make it smaller.`;
  return { reason: 'TooLarge', path, message };
}

/** The schema check takes out what it refuses. The gap that this leaves is not reported as well. */
function afterSchema(schema: Findings, ...later: readonly Partial<Findings>[]): Findings {
  const isEcho = ({ reason, path }: Problem): boolean =>
    schema.problems.some(
      (first) =>
        isWithin(path, first.path) ||
        (reason === 'PluginCount' && first.path.length === path.length + 1 && isWithin(first.path, path)),
    );
  const { problems, warnings } = mergeFindings(...later);
  return trimmed(
    mergeFindings(schema, { problems: problems.filter((problem) => !isEcho(problem)), warnings }),
  );
}
