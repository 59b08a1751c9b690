/** Which version of each piece runs: the current one, the last good one, or none, so that records are held. */

import { hash as digest } from 'node:crypto';
import { errorsId } from '../../formats/ids.js';
import type { Files, Pipeline, Route, Slot, Stage } from '../../formats/pipeline.js';
import type { FlowCandidate, OutputCandidate, Tenant } from '../model/candidate.js';
import { routerLabel } from '../model/router-label.js';
import type { Settings } from '../model/settings.js';
import type { PlacementRequest } from '../shards/placement.js';
import { fileNamesOf, pickFiles, type PipelineWithFiles, stagesOf } from '../shards/store.js';
import {
  type Evidence,
  type JudgedFlow,
  type JudgedTenant,
  outputBehind,
  type PieceToCheck,
} from './judge.js';

export interface DecisionContext {
  readonly settings: Settings;
  readonly admin: Tenant;
  readonly verdictOf: Evidence['verdictOf'];
  /** Nothing changes but what takes something away, and a new Flow gets its hold. */
  readonly frozen: boolean;
  /** The pods run the image that the verdicts are about, or are about to. */
  readonly imageAccepted: boolean;
  readonly namespacesLabelled: (labels: Readonly<Record<string, string>>) => readonly string[];
  readonly deployedFiles: (id: string) => Files;
}

export interface Decision extends PlacementRequest {
  readonly judged: JudgedFlow;
  /** The hash that the pipeline has when the current spec of the Flow and of all its Outputs is in it. */
  readonly currentHash: string | undefined;
  readonly checks: readonly PieceToCheck[];
}

export interface DecidedTenant extends JudgedTenant {
  /** One for each Flow that gets a pipeline. */
  readonly decisions: readonly Decision[];
}

type PipelineBody = Pick<Pipeline, 'route' | 'label' | 'filters' | 'outputs'>;

export function decideTenant(judged: JudgedTenant, circumstances: DecisionContext): DecidedTenant {
  const decider = new Decider(judged, circumstances);
  const flows = judged.flows.filter(({ excluded }) => !excluded);
  return { tenant: judged.tenant, flows: judged.flows, decisions: flows.map((flow) => decider.decide(flow)) };
}

/** It is seldom called and long kept, so it keeps no Decider alive. */
function fallbackFor(
  flow: JudgedFlow,
  tenant: JudgedTenant,
  circumstances: DecisionContext,
): () => PipelineWithFiles {
  return () => new Decider(tenant, circumstances).asDeployed(flow);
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
  readonly #judged: JudgedTenant;
  readonly #tenant: Tenant;
  readonly #world: DecisionContext;
  /** The deployed version of each Output, by uid, which a Flow that is new to it can run too. */
  readonly #lastGood = new Map<string, { readonly stage: Stage; readonly files: Files }>();

  constructor(judged: JudgedTenant, circumstances: DecisionContext) {
    const { tenant, flows } = judged;
    this.#judged = judged;
    this.#tenant = tenant;
    this.#world = circumstances;
    for (const { flow, deployed } of flows) {
      for (const { source, stage } of deployed?.outputs ?? []) {
        if (stage) this.#lastGood.set(source.uid, { stage, files: circumstances.deployedFiles(flow.id) });
      }
    }
  }

  decide(judged: JudgedFlow): Decision {
    const { flow } = judged;
    const written = judged.problems.length === 0 ? bodyOf(flow, ({ stage }) => stage) : undefined;
    const current = written && this.#bundle(judged, written);
    const newest = (): PipelineWithFiles =>
      current && stagesOf(written).every((stage) => this.#passed(stage))
        ? current
        : this.#bundle(
            judged,
            this.#edited(judged) ?? this.#kept(judged, (slot) => this.#newestStage(slot, flow)),
          );
    return {
      judged,
      wanted: this.#world.frozen ? this.asDeployed(judged) : newest(),
      fallback: fallbackFor(judged, this.#judged, this.#world),
      currentHash: current?.pipeline.hash,
      checks: this.#checksFor(judged),
    };
  }

  asDeployed(judged: JudgedFlow): PipelineWithFiles {
    return this.#bundle(
      judged,
      this.#kept(judged, (slot) => this.#keptStage(slot, judged.flow)),
    );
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
      ...stagesOf(deployed).map(({ piece }) => ({ piece, files: this.#world.deployedFiles(flow.id) })),
    ]
      .filter(({ piece }) => !this.#world.verdictOf(piece))
      .map(({ piece, files }) => ({
        piece,
        files: pickFiles(piece.files, [files]),
        namespace: this.#tenant.owner.namespace,
      }));
  }

  /** The Flow as it is written, once its filters have passed and each of its Outputs has a version to run. */
  #edited({ flow, refused, problems }: JudgedFlow): PipelineBody | undefined {
    if (refused || !this.#passed(flow.stage) || this.#mustHold(problems.length > 0)) return undefined;
    return bodyOf(flow, (output) => this.#runnable(output));
  }

  /** The deployed version, less what may no longer run. With nowhere left to send records, it holds them. */
  #kept({ flow, deployed, problems }: JudgedFlow, stageFor: (slot: Slot) => Stage | null): PipelineBody {
    const outputs = (deployed?.outputs ?? []).map((slot) => {
      const stage = stageFor(slot);
      return { ...slot, stage, source: (stage && this.#outputOf(slot, flow)?.source) ?? slot.source };
    });
    const delivers = flow.role === 'global' || outputs.some(({ stage }) => stage);
    if (
      deployed &&
      delivers &&
      this.#mayStay(deployed.filters, flow) &&
      !this.#mustHold(problems.length > 0)
    ) {
      return { route: deployed.route, label: deployed.label, filters: deployed.filters, outputs };
    }
    return { route: flow.route, label: routerLabel(flow), filters: null, outputs };
  }

  #mustHold(broken: boolean): boolean {
    return broken && this.#world.settings.spec.tenancy?.lastKnownGood === false;
  }

  #outputOf(slot: Slot, flow: FlowCandidate): OutputCandidate | undefined {
    const output = outputBehind(slot.source, this.#tenant);
    return output?.protected && flow.source.kind === 'Flow' ? undefined : output;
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
    return stage !== undefined && this.#world.verdictOf(stage.piece)?.outcome === 'passed';
  }

  #mayStay(stage: Stage | null, { trust }: Pick<FlowCandidate, 'trust'>): stage is Stage {
    if (!stage) return false;
    const { settings, admin, imageAccepted, verdictOf } = this.#world;
    const granted = { policy: trust !== 'enforce', raw: settings.spec.enableRawFluentdFilter === true };
    const exists = (id: string): boolean =>
      id === errorsId || this.#tenant.flowIds.has(id) || admin.flowIds.has(id);
    return (
      (stage.grants ?? []).every((grant) => granted[grant]) &&
      Object.values(stage.labels).every(exists) &&
      !(imageAccepted && verdictOf(stage.piece)?.outcome === 'failed')
    );
  }

  #pipeline({ flow, deployed }: JudgedFlow, { route, label, filters, outputs }: PipelineBody): Pipeline {
    const { id, role, source } = flow;
    const content = {
      id,
      role,
      source,
      owner: this.#tenant.owner,
      route: this.#resolved(route),
      label,
      ...(this.#world.settings.spec.tenancy?.lastKnownGood === false && { fallback: false as const }),
      filters,
      outputs,
    };
    const hash = digest('sha256', JSON.stringify(content));
    return hash === deployed?.hash ? deployed : { hash, ...content };
  }

  #bundle(judged: JudgedFlow, body: PipelineBody): PipelineWithFiles {
    const { flow } = judged;
    const pipeline = this.#pipeline(judged, body);
    const sources = body.outputs.flatMap((slot) => [
      outputBehind(slot.source, this.#tenant)?.compiled.files ?? {},
      this.#lastGood.get(slot.source.uid)?.files ?? {},
    ]);
    return {
      pipeline,
      files: pickFiles(fileNamesOf(pipeline), [
        flow.compiled.files,
        this.#world.deployedFiles(flow.id),
        ...sources,
      ]),
    };
  }

  /** Fluent Bit's copy of a namespace's labels can be 15 minutes old, so the operator looks them up. */
  #resolved(route: Route): Route {
    const rules = route.rules.map((rule) => {
      if (!rule.namespaceLabels) return rule;
      const labelled = this.#world.namespacesLabelled(rule.namespaceLabels);
      return {
        ...rule,
        labelledNamespaces: labelled.filter((name) => rule.namespaces?.includes(name) ?? true),
      };
    });
    return { rules, provisional: route.provisional };
  }
}
