/** The pipelines as they run on this machine: the same routes and filters, and no Output that could deliver. */
import type { FlowCandidate } from '../../core/model/candidate.js';
import type { Compiled } from '../../fluentd/plugins/writing/compiled.js';
import type { Piece, Pipeline, Slot, Source, Stage } from '../../formats/pipeline.js';
import type { LocalFilters } from './safe-filters.js';

/** Holds what no Flow takes. */
export const unmatchedId = 'unmatched';
/** Followed by a label that no Flow among the files has. Holds what is sent there. */
export const outsidePrefix = 'outside:';

export interface TriedOutput extends Pick<Source, 'kind' | 'namespace' | 'name'> {
  /** `null` when the Output is not among the files. */
  readonly plugin: string | null;
}

const discard: Piece = {
  hash: 'discard',
  kind: 'output',
  config: '<match **>\n@type null\n</match>\n',
  files: [],
  secrets: [],
  trusted: false,
};

/** By slot id. With `--partial`, a reference that leads outside the files has one too. */
export function destinationsOf({ id, source, uses, references }: FlowCandidate): Map<string, TriedOutput> {
  const known = uses.map(({ slotId, output }): [string, TriedOutput] => {
    const { kind, namespace, name } = output.source;
    return [slotId, { kind, namespace, name, plugin: output.compiled.directives()[0]?.plugin ?? null }];
  });
  const outside = references.flatMap(({ kind, name }): [string, TriedOutput][] => {
    const isUsed = known.some(([, each]) => each.name === name && (kind === 'either' || kind === each.kind));
    if (isUsed || (kind === 'either' && references.some((other) => other.kind !== 'either'))) return [];
    const destination: TriedOutput =
      kind === 'ClusterOutput' || source.kind !== 'Flow'
        ? { kind: 'ClusterOutput', namespace: '', name, plugin: null }
        : { kind: 'Output', namespace: source.namespace, name, plugin: null };
    return [[`${id}:${destination.kind}:${name}`, destination]];
  });
  return new Map([...known, ...outside]);
}

function stageOf(piece: Piece, real: Stage, compiled: Compiled): Stage {
  const outside = compiled.labels.map(({ label }) => [label, outsidePrefix + label] as const);
  return { piece, labels: { ...Object.fromEntries(outside), ...real.labels } };
}

function slotsOf(flow: FlowCandidate): Slot[] {
  return [...destinationsOf(flow)].map(([id, destination]) => {
    const output = flow.uses.find(({ slotId }) => slotId === id)?.output;
    const stage =
      destination.plugin === 'relabel' && output?.stage
        ? stageOf({ ...output.stage.piece, trusted: false }, output.stage, output.compiled)
        : { piece: discard, labels: {} };
    return { id, source: { ...destination, uid: id }, stage };
  });
}

export function standIn(pipeline: Pipeline, flow: FlowCandidate, local: LocalFilters | undefined): Pipeline {
  if (!pipeline.filters || !local || !('piece' in local)) return { ...pipeline, filters: null, outputs: [] };
  return {
    ...pipeline,
    filters: stageOf(local.piece, pipeline.filters, flow.compiled),
    outputs: slotsOf(flow),
  };
}

function holder(id: string, role: Pipeline['role']): Pipeline {
  return {
    id,
    hash: id,
    role,
    source: { kind: 'Logging', namespace: '', name: id, uid: id },
    owner: { namespace: '', uid: '', budget: null },
    route: { rules: [], provisional: false },
    filters: null,
    outputs: [],
  };
}

/** Adds pipelines that catch the records that would otherwise leave the picture. */
export function withHolders(pipelines: readonly Pipeline[]): Pipeline[] {
  const targets = pipelines
    .flatMap(({ filters, outputs }) => [filters, ...outputs.map(({ stage }) => stage)])
    .flatMap((stage) => Object.values(stage?.labels ?? {}));
  const outside = new Set(targets.filter((id) => id.startsWith(outsidePrefix)));
  return [
    ...pipelines,
    ...[...outside].map((id) => holder(id, 'flow')),
    ...(pipelines.some(({ role }) => role === 'default') ? [] : [holder(unmatchedId, 'default')]),
  ];
}
