/** The fragments as they run on this machine: the same routes and filters, and no Output that could deliver. */
import type { FlowCandidate } from '../../core/model/candidate.js';
import type { Compiled } from '../../fluentd/plugins/writing/compiled.js';
import type { Fragment, Piece, Slot, Source, Stage } from '../../formats/pipeline.js';
import type { LocalFilters } from './safe-filters.js';

/** Holds what no Flow takes. */
export const unmatchedId = 'unmatched';
/** Followed by a label that no Flow among the files has. Holds what is sent there. */
export const outsidePrefix = 'outside:';

export interface Destination extends Pick<Source, 'kind' | 'namespace' | 'name'> {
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
export function destinationsOf({ id, source, uses, references }: FlowCandidate): Map<string, Destination> {
  const known = uses.map(({ slotId, output }): [string, Destination] => {
    const { kind, namespace, name } = output.source;
    return [slotId, { kind, namespace, name, plugin: output.compiled.directives()[0]?.plugin ?? null }];
  });
  const outside = references.flatMap(({ kind, name }): [string, Destination][] => {
    const isUsed = known.some(([, each]) => each.name === name && (kind === 'either' || kind === each.kind));
    if (isUsed || (kind === 'either' && references.some((other) => other.kind !== 'either'))) return [];
    const destination: Destination =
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

export function standIn(fragment: Fragment, flow: FlowCandidate, local: LocalFilters | undefined): Fragment {
  if (!fragment.filters || !local || !('piece' in local)) return { ...fragment, filters: null, outputs: [] };
  return {
    ...fragment,
    filters: stageOf(local.piece, fragment.filters, flow.compiled),
    outputs: slotsOf(flow),
  };
}

function holder(id: string, role: Fragment['role']): Fragment {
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

/** Adds fragments that catch the records that would otherwise leave the picture. */
export function withHolders(fragments: readonly Fragment[]): Fragment[] {
  const targets = fragments
    .flatMap(({ filters, outputs }) => [filters, ...outputs.map(({ stage }) => stage)])
    .flatMap((stage) => Object.values(stage?.labels ?? {}));
  const outside = new Set(targets.filter((id) => id.startsWith(outsidePrefix)));
  return [
    ...fragments,
    ...[...outside].map((id) => holder(id, 'flow')),
    ...(fragments.some(({ role }) => role === 'default') ? [] : [holder(unmatchedId, 'default')]),
  ];
}
