import { isDeepStrictEqual } from 'node:util';
import { Changes, ListsByKey } from '../../base/changes.js';
import { Memo } from '../../base/memo.js';
import type { Problem } from '../../base/problems/problem.js';
import type { MatchRule, Piece, Pipeline } from '../../formats/pipeline.js';
import { passed, type Verdict } from '../../formats/verdict.js';
import { type FlowCandidate, type Tenant, tenantOf } from '../model/candidate.js';
import { hasLabels } from '../model/label-selector.js';
import type { Settings } from '../model/settings.js';
import { tolerates } from '../model/tenancy.js';
import { TenantReader } from '../model/tenants.js';
import { place } from '../shards/placement.js';
import { filesBeside, stagesOf, type StoredPipeline } from '../shards/store.js';
import { type DecidedTenant, decideTenant, type Decision, type DecisionContext } from './decide.js';
import {
  type JudgedFlow,
  type JudgedTenant,
  judgeTenant,
  piecesOf,
  type PieceToCheck,
  undeployedPieces,
} from './judge.js';
import { metricClashes } from './metric-clashes.js';
import type { Plan, PlanInput } from './plan.js';

/** By tenant. A tenant that is gone has `undefined`. */
type Changed<T> = Map<string, T | undefined>;

/**
 * The plans of one version of a Logging's settings. Each tenant is read, judged and decided again only when
 * something that it depends on has changed, and what a plan needs of all tenants is kept up to date on the way.
 */
export class Planner {
  readonly settings: Settings;
  #input: PlanInput;
  #circumstances: DecisionContext | undefined;
  #clashes: ReadonlyMap<string, readonly Problem[]> = new Map();
  #decisionCount = 0;
  readonly #reader: TenantReader;
  readonly #stored = new Changes<string, StoredPipeline>();
  readonly #labelled = new Memo<readonly string[]>();
  readonly #tenants = new Map<string, DecidedTenant>();
  readonly #withMetrics = new ListsByKey<Tenant>();
  readonly #withoutVerdict = new ListsByKey<Piece>();
  readonly #unrechecked = new ListsByKey<JudgedFlow>();
  readonly #blockers = new ListsByKey<JudgedFlow>();
  readonly #selectors = new ListsByKey<MatchRule>();
  readonly #checks = new ListsByKey<PieceToCheck>();
  readonly #unplaced = new ListsByKey<Decision>();
  readonly #pending = new ListsByKey<DecidedTenant>();

  constructor(input: PlanInput) {
    this.settings = input.settings;
    this.#input = input;
    this.#reader = new TenantReader(input.settings);
  }

  plan(input: PlanInput): Plan {
    const [before, allNamespacesBefore] = [this.#input, this.#reader.allNamespaces];
    const { settings, snapshot, store } = (this.#input = input);
    const restored = [...this.#stored.since(store.entries)].map((id) => tenantOf(id, settings));
    const { admin, tenants } = this.#reader.changed(
      snapshot,
      restored,
      (id) => store.entries.get(id)?.pipeline.label,
    );
    const { allNamespaces } = this.#reader;
    const toJudge = [
      ...this.#withNewClashes(tenants),
      ...(input.verdictFor === before.verdictFor ? this.#withNewVerdicts() : this.#tenants.keys()),
    ];
    for (const key of toJudge) if (!tenants.has(key)) tenants.set(key, this.#tenants.get(key)?.tenant);
    const judged: Changed<JudgedTenant> = new Map(
      [...tenants].map(([key, tenant]) => [key, this.#judge(key, tenant)]),
    );

    const blockers = this.#blockers.all;
    const frozen = blockers.length > 0 && !input.takingOver;
    const imageAccepted = !input.imageChanged || (!frozen && this.#unrechecked.keys.length === 0);
    const asBefore =
      this.#circumstances?.frozen === frozen && this.#circumstances.imageAccepted === imageAccepted;
    const toDecide = asBefore
      ? allNamespaces === allNamespacesBefore
        ? []
        : this.#selectors.keys
      : this.#tenants.keys();
    for (const key of toDecide) if (!judged.has(key)) judged.set(key, this.#tenants.get(key));
    const circumstances = (this.#circumstances = this.#circumstancesOf(admin, frozen, imageAccepted));
    for (const [key, tenant] of judged) this.#note(key, tenant && decideTenant(tenant, circumstances));

    const all = [...this.#tenants.values()];
    const ids = (): string[] =>
      all.flatMap(({ decisions }) => decisions.map(({ wanted }) => wanted.pipeline.id));
    return {
      ...place(store, this.#unplaced.all, { count: this.#decisionCount, ids }),
      settings,
      allNamespaces,
      tenants: all,
      pending: this.#pending.all,
      checks: [...new Map(this.#checks.all.map((check) => [check.piece.hash, check])).values()],
      blockers,
      imageAccepted,
      verdictOf: this.#verdictOf,
    };
  }

  readonly #verdictOf = (piece: Piece): Verdict | undefined =>
    piece.config === '' ? passed : this.#input.verdictFor(piece.hash);

  readonly #deployedIn = ({ id, source }: FlowCandidate, { owner }: Tenant): Pipeline | undefined => {
    const pipeline = this.#input.store.entries.get(id)?.pipeline;
    return pipeline?.source.uid === source.uid && pipeline.owner.uid === owner.uid ? pipeline : undefined;
  };

  /** Decisions keep these, so they must lead to the present store and allNamespaces, and keep no earlier one alive. */
  #circumstancesOf(admin: Tenant, frozen: boolean, imageAccepted: boolean): DecisionContext {
    const namespacesLabelled = (labels: Readonly<Record<string, string>>): readonly string[] =>
      this.#labelled.get(labels, [this.#reader.allNamespaces], () =>
        this.#reader.allNamespaces.filter((each) => hasLabels(each.labels, labels)).map(({ name }) => name),
      );
    const deployedFiles: DecisionContext['deployedFiles'] = (id) => filesBeside(this.#input.store, id);
    const { settings } = this;
    return {
      settings,
      admin,
      verdictOf: this.#verdictOf,
      frozen,
      imageAccepted,
      namespacesLabelled,
      deployedFiles,
    };
  }

  #withNewVerdicts(): string[] {
    return this.#withoutVerdict.keys.filter((key) => this.#withoutVerdict.get(key).some(this.#verdictOf));
  }

  #withNewClashes(changed: Changed<Tenant>): string[] {
    let touched = false;
    for (const [key, tenant] of changed) {
      const uses = tenant?.flows.some(
        (flow) => flow.stage?.metrics ?? this.#deployedIn(flow, tenant)?.filters?.metrics,
      );
      if (uses || this.#withMetrics.get(key).length > 0) touched = true;
      this.#withMetrics.set(key, tenant && uses ? [tenant] : []);
    }
    if (!touched) return [];
    const before = this.#clashes;
    const now = (this.#clashes = metricClashes(this.#withMetrics.all, this.#deployedIn));
    return [...before.keys(), ...now.keys()]
      .filter((id) => !isDeepStrictEqual(before.get(id), now.get(id)))
      .map((id) => tenantOf(id, this.settings));
  }

  #judge(key: string, tenant: Tenant | undefined): JudgedTenant | undefined {
    const verdictOf = this.#verdictOf;
    const deployedFor = (flow: FlowCandidate): Pipeline | undefined =>
      tenant && this.#deployedIn(flow, tenant);
    const pieces = tenant ? piecesOf(tenant, deployedFor) : [];
    const judged = tenant && judgeTenant(tenant, { verdictOf, deployedFor, clashes: this.#clashes });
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

  #note(key: string, tenant: DecidedTenant | undefined): void {
    const { entries } = this.#input.store;
    const decisions = tenant?.decisions ?? [];
    const unplaced = decisions.filter(
      ({ wanted: { pipeline } }) => entries.get(pipeline.id)?.pipeline !== pipeline,
    );
    this.#decisionCount += decisions.length - (this.#tenants.get(key)?.decisions.length ?? 0);
    this.#checks.set(
      key,
      decisions.flatMap(({ checks }) => checks),
    );
    this.#unplaced.set(key, unplaced);
    this.#pending.set(
      key,
      tenant && (unplaced.length > 0 || undeployedPieces(tenant, this.#input.store).length > 0)
        ? [tenant]
        : [],
    );
    if (tenant) this.#tenants.set(key, tenant);
    else this.#tenants.delete(key);
  }
}

/** An Output's problem is tolerated under its own reason, and under `InvalidOutput`. */
function blocks({ causes, refused }: JudgedFlow, { spec }: Settings): boolean {
  if (!refused && tolerates(spec, 'InvalidOutput')) return false;
  return causes.some((reason) => !tolerates(spec, reason));
}
