import { parseSpec } from '../../api/parse.js';
import type {
  ClusterFlow,
  ClusterFlowSpec,
  ClusterOutput,
  Flow,
  FlowOrOutput,
  Output,
} from '../../api/resources.js';
import {
  type FieldPath,
  type Findings,
  isWithin,
  mergeFindings,
  type Problem,
} from '../../base/problems/problem.js';
import { compileFilters, compileOutput } from '../../fluentd/compile/compile.js';
import type { Compiled, PieceContext } from '../../fluentd/plugins/writing/compiled.js';
import { defaultFlowId, errorsId, globalFiltersId, idOf } from '../../formats/ids.js';
import type { Source } from '../../formats/pipeline.js';
import type { FlowDraft, OutputDraft, Reference } from './candidate.js';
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

export function sourceOf({ kind, metadata }: FlowOrOutput): Source {
  return { kind, namespace: metadata.namespace ?? '', name: metadata.name, uid: metadata.uid ?? '' };
}

export function draftOutput(resource: Output | ClusterOutput, context: PieceContext): OutputDraft {
  const parsed = parseSpec(resource);
  const compiled = compileOutput(parsed.spec, context);
  return {
    source: sourceOf(resource),
    generation: resource.metadata.generation ?? 0,
    trust: context.trust,
    compiled,
    protected: 'protected' in parsed.spec && parsed.spec.protected === true,
    ...afterSchema(parsed, compiled, { problems: sizeProblems(compiled, ['spec']) }),
  };
}

export function draftFlow(resource: Flow | ClusterFlow, context: PieceContext): FlowDraft {
  const parsed = parseSpec(resource);
  const source = sourceOf(resource);
  const namespace = resource.kind === 'Flow' ? source.namespace : undefined;
  const compiled = compileFilters(parsed.spec.filters ?? [], filtersPath, context);
  const routing = readRoute(parsed.spec, namespace);
  const rulesAreWhole = !parsed.problems.some(({ path }) => path[1] === 'match' || path[1] === 'selectors');
  const references = referencesOf(parsed.spec, ['spec']);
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
    references: references.slice(0, mostOutputs),
    ...afterSchema(
      parsed,
      compiled,
      rulesAreWhole ? routing : { problems: routing.problems },
      { problems: sizeProblems(compiled, ['spec', 'filters']) },
      { problems: outputCountProblems(references, resource.kind === 'Flow' ? 'local' : 'global', ['spec']) },
    ),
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
  const tooLarge = (what: string, size: number, limit: number): Problem[] => {
    const message = `${what} ${Math.ceil(size / 1024)} KiB, past the size limit of ${limit / 1024} KiB. Make it smaller.`;
    return [{ reason: 'TooLarge', path, message }];
  };
  if (config > largestConfig)
    return tooLarge('The Fluentd config is too large: it comes to', config, largestConfig);
  return whole > largestPiece
    ? tooLarge('The config and its mounted files come to', whole, largestPiece)
    : [];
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
  return mergeFindings(schema, { problems: problems.filter((problem) => !isEcho(problem)), warnings });
}
