import { isDeepStrictEqual } from 'node:util';
import { Changes, Lists } from '../../base/changes.js';
import { Memo } from '../../base/memo.js';
import type { Problem } from '../../base/problems/problem.js';
import type { Fragment, Piece, Rule } from '../../formats/pipeline.js';
import { passed, type Verdict } from '../../formats/verdict.js';
import { type FlowCandidate, type Group, groupOf } from '../model/candidate.js';
import { hasLabels } from '../model/label-selector.js';
import type { Settings } from '../model/settings.js';
import { tolerates } from '../model/tenancy.js';
import { GroupReader } from '../model/tenants.js';
import { place } from '../shards/placement.js';
import { type Entry, filesBeside, stagesOf } from '../shards/store.js';
import { type Circumstances, type DecidedGroup, decideGroup, type Decision } from './decide.js';
import {
  type JudgedFlow,
  type JudgedGroup,
  judgeGroup,
  piecesOf,
  type PieceToCheck,
  undeployedPieces,
} from './judge.js';
import { metricClashes } from './metric-clashes.js';
import type { Plan, PlanInput } from './plan.js';

/** By group. A group that is gone has `undefined`. */
type Changed<T> = Map<string, T | undefined>;

/**
 * The plans of one version of a Logging's settings. Each group is read, judged and decided again only when
 * something that it depends on has changed, and what a plan needs of all groups is kept up to date on the way.
 */
export class Planner {
  readonly settings: Settings;
  #input: PlanInput;
  #circumstances: Circumstances | undefined;
  #clashes: ReadonlyMap<string, readonly Problem[]> = new Map();
  #decisionCount = 0;
  readonly #reader: GroupReader;
  readonly #stored = new Changes<string, Entry>();
  readonly #labelled = new Memo<readonly string[]>();
  readonly #groups = new Map<string, DecidedGroup>();
  readonly #withMetrics = new Lists<Group>();
  readonly #withoutVerdict = new Lists<Piece>();
  readonly #unrechecked = new Lists<JudgedFlow>();
  readonly #blockers = new Lists<JudgedFlow>();
  readonly #selectors = new Lists<Rule>();
  readonly #checks = new Lists<PieceToCheck>();
  readonly #unplaced = new Lists<Decision>();
  readonly #unsettled = new Lists<DecidedGroup>();

  constructor(input: PlanInput) {
    this.settings = input.settings;
    this.#input = input;
    this.#reader = new GroupReader(input.settings);
  }

  plan(input: PlanInput): Plan {
    const [before, censusBefore] = [this.#input, this.#reader.census];
    const { settings, snapshot, store } = (this.#input = input);
    const restored = [...this.#stored.since(store.entries)].map((id) => groupOf(id, settings));
    const { admin, groups } = this.#reader.changed(
      snapshot,
      restored,
      (id) => store.entries.get(id)?.fragment.label,
    );
    const { census } = this.#reader;
    const toJudge = [
      ...this.#withNewClashes(groups),
      ...(input.verdictFor === before.verdictFor ? this.#withNewVerdicts() : this.#groups.keys()),
    ];
    for (const key of toJudge) if (!groups.has(key)) groups.set(key, this.#groups.get(key)?.group);
    const judged: Changed<JudgedGroup> = new Map(
      [...groups].map(([key, group]) => [key, this.#judge(key, group)]),
    );

    const blockers = this.#blockers.all;
    const frozen = blockers.length > 0 && !input.takingOver;
    const settled = !input.imageChanged || (!frozen && this.#unrechecked.keys.length === 0);
    const asBefore = this.#circumstances?.frozen === frozen && this.#circumstances.settled === settled;
    const toDecide = asBefore ? (census === censusBefore ? [] : this.#selectors.keys) : this.#groups.keys();
    for (const key of toDecide) if (!judged.has(key)) judged.set(key, this.#groups.get(key));
    const circumstances = (this.#circumstances = this.#circumstancesOf(admin, frozen, settled));
    for (const [key, group] of judged) this.#note(key, group && decideGroup(group, circumstances));

    const all = [...this.#groups.values()];
    const ids = (): string[] =>
      all.flatMap(({ decisions }) => decisions.map(({ wanted }) => wanted.fragment.id));
    return {
      ...place(store, this.#unplaced.all, { count: this.#decisionCount, ids }),
      settings,
      census,
      groups: all,
      unsettled: this.#unsettled.all,
      checks: [...new Map(this.#checks.all.map((check) => [check.piece.hash, check])).values()],
      blockers,
      settled,
      verdictOf: this.#verdictOf,
    };
  }

  readonly #verdictOf = (piece: Piece): Verdict | undefined =>
    piece.config === '' ? passed : this.#input.verdictFor(piece.hash);

  readonly #deployedIn = ({ id, source }: FlowCandidate, { owner }: Group): Fragment | undefined => {
    const fragment = this.#input.store.entries.get(id)?.fragment;
    return fragment?.source.uid === source.uid && fragment.owner.uid === owner.uid ? fragment : undefined;
  };

  /** Decisions keep these, so they must lead to the present store and census, and keep no earlier one alive. */
  #circumstancesOf(admin: Group, frozen: boolean, settled: boolean): Circumstances {
    const namespacesLabelled = (labels: Readonly<Record<string, string>>): readonly string[] =>
      this.#labelled.get(labels, [this.#reader.census], () =>
        this.#reader.census.filter((each) => hasLabels(each.labels, labels)).map(({ name }) => name),
      );
    const deployedFiles: Circumstances['deployedFiles'] = (id) => filesBeside(this.#input.store, id);
    const { settings } = this;
    return {
      settings,
      admin,
      verdictOf: this.#verdictOf,
      frozen,
      settled,
      namespacesLabelled,
      deployedFiles,
    };
  }

  #withNewVerdicts(): string[] {
    return this.#withoutVerdict.keys.filter((key) => this.#withoutVerdict.get(key).some(this.#verdictOf));
  }

  #withNewClashes(changed: Changed<Group>): string[] {
    let touched = false;
    for (const [key, group] of changed) {
      const uses = group?.flows.some(
        (flow) => flow.stage?.metrics ?? this.#deployedIn(flow, group)?.filters?.metrics,
      );
      if (uses || this.#withMetrics.get(key).length > 0) touched = true;
      this.#withMetrics.set(key, group && uses ? [group] : []);
    }
    if (!touched) return [];
    const before = this.#clashes;
    const now = (this.#clashes = metricClashes(this.#withMetrics.all, this.#deployedIn));
    return [...before.keys(), ...now.keys()]
      .filter((id) => !isDeepStrictEqual(before.get(id), now.get(id)))
      .map((id) => groupOf(id, this.settings));
  }

  #judge(key: string, group: Group | undefined): JudgedGroup | undefined {
    const verdictOf = this.#verdictOf;
    const deployedFor = (flow: FlowCandidate): Fragment | undefined => group && this.#deployedIn(flow, group);
    const pieces = group ? piecesOf(group, deployedFor) : [];
    const judged = group && judgeGroup(group, { verdictOf, deployedFor, clashes: this.#clashes });
    const flows = judged?.flows ?? [];
    const rules = flows.flatMap(({ flow, deployed }) => [
      ...flow.route.rules,
      ...(deployed?.route.rules ?? []),
    ]);
    const isUnrechecked = ({ deployed }: JudgedFlow): boolean =>
      stagesOf(deployed).some(({ piece }) => !verdictOf(piece));
    this.#withoutVerdict.set(
      key,
      pieces.filter((piece) => !verdictOf(piece)),
    );
    this.#unrechecked.set(key, flows.filter(isUnrechecked));
    this.#blockers.set(
      key,
      flows.filter((flow) => blocks(flow, this.settings)),
    );
    this.#selectors.set(
      key,
      rules.filter(({ namespaceLabels }) => namespaceLabels),
    );
    return judged;
  }

  #note(key: string, group: DecidedGroup | undefined): void {
    const { entries } = this.#input.store;
    const decisions = group?.decisions ?? [];
    const unplaced = decisions.filter(
      ({ wanted: { fragment } }) => entries.get(fragment.id)?.fragment !== fragment,
    );
    this.#decisionCount += decisions.length - (this.#groups.get(key)?.decisions.length ?? 0);
    this.#checks.set(
      key,
      decisions.flatMap(({ checks }) => checks),
    );
    this.#unplaced.set(key, unplaced);
    this.#unsettled.set(
      key,
      group && (unplaced.length > 0 || undeployedPieces(group, this.#input.store).length > 0) ? [group] : [],
    );
    if (group) this.#groups.set(key, group);
    else this.#groups.delete(key);
  }
}

/** An Output's problem is tolerated under its own reason, and under `InvalidOutput`. */
function blocks({ causes, refused }: JudgedFlow, { spec }: Settings): boolean {
  if (!refused && tolerates(spec, 'InvalidOutput')) return false;
  return causes.some((reason) => !tolerates(spec, reason));
}
