/** Which version of each piece runs: the current one, the last good one, or none, so that records are held. */

import { hash } from 'node:crypto';
import { Memo } from '../../base/memo.js';
import { compact } from '../../base/sharing.js';
import { mapInSteps, type Steps } from '../../base/steps.js';
import { errorsId } from '../../formats/ids.js';
import type { Files, Pipeline, Route, Slot, Stage } from '../../formats/pipeline.js';
import { excludes } from '../model/audience.js';
import {
  type FlowCandidate,
  hasFlow,
  nameOf,
  type OutputCandidate,
  type Tenant,
} from '../model/candidate.js';
import { hasLabels } from '../model/label-selector.js';
import { provisionalRoute } from '../model/route.js';
import { routerLabel } from '../model/router-label.js';
import type { Settings } from '../model/settings.js';
import type { NamespaceList } from '../model/snapshot.js';
import type { PlacementRequest } from '../shards/placement.js';
import {
  fileNamesOf,
  pickFiles,
  type PipelineWithFiles,
  type ShardStore,
  stagesOf,
} from '../shards/store.js';
import {
  type Evidence,
  type JudgedFlow,
  type JudgedTenant,
  outputBehind,
  type PieceToCheck,
} from './judge.js';
import { storageAllowance } from './limits.js';

interface DecisionContext {
  readonly settings: Settings;
  readonly admin: Tenant;
  readonly verdictOf: Evidence['verdictOf'];
  /** Nothing changes but what takes something away, and a new Flow gets its hold. */
  readonly frozen: boolean;
  /** The pods run the image that the verdicts are about, or are about to. */
  readonly imageAccepted: boolean;
  /** Those whose records the tenant's Flows can take. */
  readonly namespaces: NamespaceList;
  readonly deployed: ShardStore['entries'];
}

export interface Decision extends PlacementRequest {
  readonly judged: JudgedFlow;
  /** The hash that the pipeline has when the current spec of the Flow and of all its Outputs is in it. */
  readonly currentHash: string | undefined;
  readonly checks: readonly PieceToCheck[];
  /** A newer version was not even built, since the tenant's pipelines are past their allowance without it. */
  readonly pastAllowance: boolean;
}

type PipelineBody = Pick<Pipeline, 'route' | 'label' | 'filters' | 'outputs'>;

/** A hold whose route is larger than this takes all of its namespace when there is no room for the route. */
const smallRoute = 1024;
const labelled = new Memo<readonly string[]>();

export function* decideTenant(judged: JudgedTenant, context: DecisionContext): Steps<readonly Decision[]> {
  const decider = new Decider(judged, context);
  const flows = judged.flows.filter(({ flow }) => !flow.surplus);
  return yield* mapInSteps(
    flows,
    ({ flow }) => nameOf(flow),
    (flow) => decider.decide(flow),
  );
}

export function hashed(content: Omit<Pipeline, 'hash'>): Pipeline {
  return { hash: hash('sha256', JSON.stringify(content)), ...content };
}

function configSize(body: PipelineBody | undefined): number {
  return stagesOf(body).reduce((sum, { piece }) => sum + piece.config.length, 0);
}

function withSmallRoute(body: PipelineBody, { source }: FlowCandidate): PipelineBody {
  const isSmall =
    body.filters !== null || source.kind !== 'Flow' || JSON.stringify(body.route).length <= smallRoute;
  return isSmall ? body : { ...body, route: provisionalRoute(source.namespace) };
}

/** A fallback is stored with no look at the room, so a hold does not take up the Flow's new route. */
function withoutGrowth(body: PipelineBody, { flow, deployed }: JudgedFlow): PipelineBody {
  return deployed ? { ...body, route: deployed.route, label: deployed.label } : withSmallRoute(body, flow);
}

function bodyOf(
  flow: FlowCandidate,
  stageOf: (output: OutputCandidate) => Stage | null | undefined,
): PipelineBody | undefined {
  const outputs = flow.uses.map(({ slotId, output }) => ({
    id: slotId,
    source: output.source,
    stage: stageOf(output) ?? null,
  }));
  if (!flow.stage || outputs.some(({ stage }) => !stage)) return undefined;
  return { route: flow.route, label: routerLabel(flow), filters: flow.stage, outputs };
}

class Decider {
  readonly #tenant: Tenant;
  readonly #context: DecisionContext;
  readonly #allowance: number | undefined;
  #configBytes = 0;
  /** By hash. */
  readonly #checks = new Map<string, PieceToCheck>();
  /** The deployed version of each Output, by uid, which a Flow that is new to it can run too. */
  readonly #lastGood = new Map<string, { readonly stage: Stage; readonly files: Files }>();

  constructor(judged: JudgedTenant, context: DecisionContext) {
    const { tenant, flows } = judged;
    this.#tenant = tenant;
    this.#context = context;
    this.#allowance = storageAllowance(tenant);
    for (const { flow, deployed } of flows) {
      for (const { source, stage } of deployed?.outputs ?? []) {
        if (stage) this.#lastGood.set(source.uid, { stage, files: this.#deployedFiles(flow) });
      }
    }
  }

  decide(judged: JudgedFlow): Decision {
    const { flow, deployed } = judged;
    const written = judged.problems.length === 0 ? bodyOf(flow, ({ stage }) => stage) : undefined;
    const current = written && this.#withFiles(judged, written);
    const asDeployed = this.#kept(judged, (slot) => this.#keptStage(slot, flow));
    const newest = this.#context.frozen ? asDeployed : this.#newest(judged, written);
    const size = configSize(newest);
    const pastAllowance =
      size > configSize(deployed) && this.#configBytes + size > (this.#allowance ?? Infinity);
    const body = pastAllowance ? asDeployed : newest;
    this.#configBytes += configSize(body);
    const isPastLimit = judged.causes.includes('LimitExceeded');
    const wanted =
      current && body === written
        ? current
        : this.#withFiles(judged, isPastLimit ? withSmallRoute(body, flow) : body);
    return {
      judged,
      wanted,
      fallback:
        wanted.pipeline === deployed ? wanted : this.#withFiles(judged, withoutGrowth(asDeployed, judged)),
      allowance: this.#allowance,
      pastAllowance,
      currentHash: current?.pipeline.hash,
      checks: compact(this.#checksFor(judged)),
    };
  }

  #newest(judged: JudgedFlow, written: PipelineBody | undefined): PipelineBody {
    if (written && stagesOf(written).every((stage) => this.#passed(stage))) return written;
    return this.#edited(judged) ?? this.#kept(judged, (slot) => this.#newestStage(slot, judged.flow));
  }

  #deployedFiles({ id }: FlowCandidate): Files {
    return this.#context.deployed.get(id)?.files ?? {};
  }

  /** Only what could go live is checked, and what runs, when its verdict is not about this image. */
  #checksFor({ flow, deployed, problems, refused }: JudgedFlow): PieceToCheck[] {
    const viable =
      !(refused && problems.some(({ reason }) => reason !== 'CheckFailed' && reason !== 'InvalidOutput')) &&
      flow.uses.every(({ output }) => output.stage ?? this.#runnable(output));
    const running = (deployed?.outputs ?? []).flatMap((slot) => this.#outputOf(slot, flow) ?? []);
    const candidates = [...(viable ? [flow, ...flow.uses.map(({ output }) => output)] : []), ...running];
    return [
      ...candidates.flatMap(({ stage, compiled }) =>
        stage ? [{ piece: stage.piece, files: compiled.files }] : [],
      ),
      ...stagesOf(deployed).map(({ piece }) => ({ piece, files: this.#deployedFiles(flow) })),
    ]
      .filter(({ piece }) => !this.#context.verdictOf(piece))
      .map(({ piece, files }) => {
        const { namespace } = this.#tenant.owner;
        const check = this.#checks.get(piece.hash) ?? {
          piece,
          files: pickFiles(piece.files, [files]),
          namespace,
        };
        this.#checks.set(piece.hash, check);
        return check;
      });
  }

  /** The Flow as it is written, once its filters have passed and each of its Outputs has a version to run. */
  #edited({ flow, refused, broken }: JudgedFlow): PipelineBody | undefined {
    if (refused || !this.#passed(flow.stage) || this.#mustHold(broken)) return undefined;
    return bodyOf(flow, (output) => this.#runnable(output));
  }

  /** The deployed version, less what may no longer run. With nowhere left to send records, it holds them. */
  #kept({ flow, deployed, broken }: JudgedFlow, stageFor: (slot: Slot) => Stage | null): PipelineBody {
    const outputs = (deployed?.outputs ?? []).map((slot) => {
      const stage = stageFor(slot);
      return { ...slot, stage, source: (stage && this.#outputOf(slot, flow)?.source) ?? slot.source };
    });
    const delivers = flow.role === 'global' || outputs.some(({ stage }) => stage);
    if (deployed && delivers && this.#mayStay(deployed.filters, flow) && !this.#mustHold(broken)) {
      return { route: deployed.route, label: deployed.label, filters: deployed.filters, outputs };
    }
    return { route: flow.route, label: routerLabel(flow), filters: null, outputs };
  }

  #mustHold(broken: boolean): boolean {
    return broken && this.#context.settings.spec.tenancy?.lastKnownGood === false;
  }

  #outputOf(slot: Slot, flow: FlowCandidate): OutputCandidate | undefined {
    const output = outputBehind(slot.source, this.#tenant);
    return output && flow.source.kind === 'Flow' && excludes(output.audience, this.#tenant.applicant)
      ? undefined
      : output;
  }

  #keptStage(slot: Slot, flow: FlowCandidate): Stage | null {
    const output = this.#outputOf(slot, flow);
    return output?.source.uid === slot.source.uid && this.#mayStay(slot.stage, output) ? slot.stage : null;
  }

  #newestStage(slot: Slot, flow: FlowCandidate): Stage | null {
    const output = this.#outputOf(slot, flow);
    return output ? this.#runnable(output) : null;
  }

  #runnable(output: OutputCandidate): Stage | null {
    if (this.#passed(output.stage)) return output.stage;
    const lastGood = this.#lastGood.get(output.source.uid)?.stage ?? null;
    return this.#mayStay(lastGood, output) ? lastGood : null;
  }

  #passed(stage: Stage | undefined): stage is Stage {
    return stage !== undefined && this.#context.verdictOf(stage.piece)?.outcome === 'passed';
  }

  #mayStay(stage: Stage | null, { trust }: Pick<FlowCandidate, 'trust'>): stage is Stage {
    if (!stage) return false;
    const { settings, admin, imageAccepted, verdictOf } = this.#context;
    const granted = { policy: trust !== 'enforce', raw: settings.spec.enableRawFluentdFilter === true };
    const exists = (id: string): boolean =>
      id === errorsId || hasFlow(this.#tenant, id) || hasFlow(admin, id);
    return (
      (stage.grants ?? []).every((grant) => granted[grant]) &&
      Object.values(stage.labels).every(exists) &&
      !(imageAccepted && verdictOf(stage.piece)?.outcome === 'failed')
    );
  }

  #pipeline({ flow, deployed }: JudgedFlow, { route, label, filters, outputs }: PipelineBody): Pipeline {
    const { id, role, source } = flow;
    const { owner } = this.#tenant;
    const { sources, ...alone } = owner;
    const content = {
      id,
      role,
      source,
      owner: sources && source.kind === 'Flow' ? alone : owner,
      route: this.#resolved(route),
      label,
      ...(this.#context.settings.spec.tenancy?.lastKnownGood === false && { fallback: false as const }),
      filters,
      outputs,
    };
    const pipeline = hashed(content);
    return pipeline.hash === deployed?.hash ? deployed : pipeline;
  }

  #withFiles(judged: JudgedFlow, body: PipelineBody): PipelineWithFiles {
    const { flow } = judged;
    const pipeline = this.#pipeline(judged, body);
    const stored = this.#context.deployed.get(flow.id);
    if (stored?.pipeline === pipeline && fileNamesOf(pipeline).length === 0) return stored;
    const sources = body.outputs.flatMap((slot) => [
      outputBehind(slot.source, this.#tenant)?.compiled.files ?? {},
      this.#lastGood.get(slot.source.uid)?.files ?? {},
    ]);
    return {
      pipeline,
      files: pickFiles(fileNamesOf(pipeline), [flow.compiled.files, this.#deployedFiles(flow), ...sources]),
    };
  }

  /** Fluent Bit's copy of a namespace's labels can be 15 minutes old, so the operator looks them up. */
  #resolved(route: Route): Route {
    if (!route.rules.some(({ namespaceLabels }) => namespaceLabels)) return route;
    const rules = route.rules.map((rule) => {
      const { namespaceLabels: labels } = rule;
      if (!labels) return rule;
      const { namespaces } = this.#context;
      const labelledNamespaces = labelled.get(rule, [namespaces], () => {
        const listed = rule.namespaces && new Set(rule.namespaces);
        return namespaces
          .filter((each) => hasLabels(each.labels, labels) && (listed?.has(each.name) ?? true))
          .map(({ name }) => name);
      });
      return { ...rule, labelledNamespaces };
    });
    return { rules, provisional: route.provisional };
  }
}
