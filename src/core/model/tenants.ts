import { Memo } from '../../base/memo.js';
import { sortedBy } from '../../base/order.js';
import type { Problem } from '../../base/problems/problem.js';
import { finish, type Steps } from '../../base/steps.js';
import type { KnownPieces } from '../../fluentd/compile/compile.js';
import type { PieceContext, Trust } from '../../fluentd/plugins/writing/compiled.js';
import type { Piece, Pipeline } from '../../formats/pipeline.js';
import { workerCount } from '../../workloads/aggregator/ports.js';
import { aggregatorAddresses } from '../../workloads/aggregator/services.js';
import type { FlowDraft, OutputDraft, Tenant } from './candidate.js';
import { draftLoggingFlows } from './draft.js';
import { draftNamespace } from './draft-namespace.js';
import { type Drafts, linkTenant } from './link.js';
import { covers, type Settings } from './settings.js';
import { flowsAndOutputsOf, type NamespaceSnapshot, type Snapshot } from './snapshot.js';
import { limitsOf, sourceBudgets, trustOf } from './tenancy.js';

/** All that a tenant is read from. */
export interface ReadInput {
  readonly settings: Settings;
  readonly partial: boolean;
  /** For the administrators, the control namespace. */
  readonly namespace: NamespaceSnapshot;
  /** Absent while the administrators themselves are read. */
  readonly admin: Tenant | undefined;
  /** For the administrators, every namespace that their resources are taken from. */
  readonly homes: readonly NamespaceSnapshot[];
  /** By id. */
  readonly deployed: ReadonlyMap<string, { readonly pipeline: Pipeline }>;
  /** With it, no spec is looked at, and every resource has this problem. */
  readonly failure?: Problem | undefined;
}

/** What may be remembered from one reading of a Logging's tenants to the next. It never changes the result. */
export class ReadCache {
  readonly drafts = new Memo<FlowDraft | OutputDraft>();
  readonly loggingFlows = new Memo<readonly FlowDraft[]>();
  readonly tenant = new Memo<Tenant>();
}

const contexts = new Memo<Omit<PieceContext, 'namespace' | 'trust' | 'secrets' | 'partial'>>();
const noSecrets: PieceContext['secrets'] = new Map();
const absentNamespaces = new Memo<NamespaceSnapshot>();

/** The control namespace, which may not exist yet, and those of `candidates` that have administrators' resources. */
export function homesOf(
  settings: Settings,
  { namespaces }: Snapshot,
  candidates = namespaces,
): Pick<ReadInput, 'namespace' | 'homes'> {
  const { controlNamespace: name, allowClusterResourcesFromAllNamespaces: anywhere } = settings.spec;
  const lists = { flows: [], outputs: [], clusterFlows: [], clusterOutputs: [], fluentdConfigs: [] };
  const namespace =
    namespaces.get(name) ??
    absentNamespaces.get(settings, [], () => ({ name, uid: '', labels: {}, secrets: new Map(), ...lists }));
  const others = (anywhere ? [...candidates.values()] : []).filter(
    (each) => each !== namespace && each.clusterFlows.length + each.clusterOutputs.length > 0,
  );
  return { namespace, homes: sortedBy([namespace, ...others], (each) => each.name) };
}

/** Absent for a namespace that the Logging takes nothing from. */
export function* readTenant(input: ReadInput, cache: ReadCache): Steps<Tenant | undefined> {
  const { settings, admin, deployed, partial } = input;
  const drafts = yield* admin ? tenantDrafts(input, cache) : adminDrafts(input, cache);
  if (!drafts) return undefined;
  const holders = drafts.flows
    .filter(({ id, spec }) => spec.flowLabel && deployed.get(id)?.pipeline.label === spec.flowLabel)
    .map(({ id }) => id);
  const { controlNamespace } = settings.spec;
  const foreign = [...drafts.foreignOutputs].join();
  const inputs = [
    settings,
    admin,
    partial,
    drafts.owner.uid,
    drafts.applicant.labels,
    foreign,
    ...holders,
    ...drafts.flows,
    ...drafts.outputs,
  ];
  return yield* cache.tenant.getInSteps(drafts.flows[0] ?? drafts.outputs[0] ?? settings, inputs, () =>
    linkTenant(drafts, { admin, labelHolders: new Set(holders), controlNamespace, partial }),
  );
}

/** As where nothing is deployed: the administrators, then each watched namespace that has a Flow or an Output. */
export function readTenants(settings: Settings, snapshot: Snapshot): Tenant[] {
  const common = { settings, partial: snapshot.partial, deployed: new Map(), ...homesOf(settings, snapshot) };
  const cache = new ReadCache();
  const admin = finish(readTenant({ ...common, admin: undefined }, cache));
  const others = [...snapshot.namespaces.values()].filter((namespace) => namespace !== common.namespace);
  const tenants = others.map((namespace) => finish(readTenant({ ...common, namespace, admin }, cache)));
  return [admin, ...tenants].filter((tenant) => tenant !== undefined);
}

function* tenantDrafts(input: ReadInput, cache: ReadCache): Steps<Drafts | undefined> {
  const { settings, namespace, failure } = input;
  const resources = [...namespace.flows, ...namespace.outputs].filter((each) =>
    covers(settings, each, namespace),
  );
  if (resources.length === 0) return undefined;
  const trust = trustOf(settings.spec, namespace);
  const limits = limitsOf(settings.spec, namespace.name);
  const context = contextOf(namespace, trust, input);
  const { flows, outputs } = yield* draftNamespace(
    { namespace, resources, context, limits, failure, ...whatRuns(input) },
    cache.drafts,
  );
  const owner = { namespace: namespace.name, uid: namespace.uid, budget: limits.budget };
  const applicant = { name: namespace.name, labels: namespace.labels };
  return {
    flows,
    outputs,
    owner,
    applicant,
    trust,
    limits,
    foreignOutputs: foreignOutputs(namespace, settings),
  };
}

function* adminDrafts(input: ReadInput, cache: ReadCache): Steps<Drafts> {
  const { settings, namespace: control, failure } = input;
  const common = { limits: undefined, failure, ...whatRuns(input) };
  const parts: Pick<Drafts, 'flows' | 'outputs'>[] = [];
  for (const namespace of input.homes) {
    const resources = flowsAndOutputsOf(namespace)
      .filter(({ kind }) => namespace === control || kind.startsWith('Cluster'))
      .filter((resource) => covers(settings, resource, namespace));
    const context = contextOf(namespace, 'trusted', input);
    parts.push(yield* draftNamespace({ ...common, namespace, resources, context }, cache.drafts));
  }
  const own = cache.loggingFlows.get(settings, [control.secrets], () =>
    draftLoggingFlows(settings, { ...contextOf(control, 'trusted', input), secrets: control.secrets }),
  );
  return {
    flows: [...own, ...parts.flatMap(({ flows }) => flows)],
    outputs: parts.flatMap(({ outputs }) => outputs),
    owner: { namespace: control.name, uid: control.uid, budget: null, sources: sourceBudgets(settings.spec) },
    applicant: { name: control.name, labels: control.labels },
    trust: 'trusted',
    limits: undefined,
    foreignOutputs: foreignOutputs(control, settings),
  };
}

function whatRuns({ deployed }: ReadInput): { running: Set<string>; deployedPieces: KnownPieces } {
  const running = new Set<string>();
  const deployedPieces = new Map<string, Piece>();
  for (const { pipeline } of deployed.values()) {
    for (const { source } of [pipeline, ...pipeline.outputs]) running.add(source.uid);
    for (const stage of [pipeline.filters, ...pipeline.outputs.map((slot) => slot.stage)])
      if (stage) deployedPieces.set(stage.piece.hash, stage.piece);
  }
  return { running, deployedPieces };
}

function foreignOutputs(namespace: NamespaceSnapshot, settings: Settings): ReadonlySet<string> {
  const foreign = namespace.outputs.filter((output) => !covers(settings, output, namespace));
  return new Set(foreign.map(({ metadata }) => metadata.name));
}

function contextOf(
  namespace: NamespaceSnapshot,
  trust: Trust,
  { settings, partial }: ReadInput,
): PieceContext {
  const { source, spec, fluentd = {} } = settings;
  const shared = contexts.get(settings, [], () => ({
    controlNamespace: spec.controlNamespace,
    workers: workerCount(fluentd),
    rawFilterEnabled: spec.enableRawFluentdFilter ?? false,
    logKey: spec.enableDockerParserCompatibilityForCRI ? 'log' : 'message',
    aggregator: aggregatorAddresses({
      logging: source,
      namespace: spec.controlNamespace,
      loggingSpec: spec,
      fluentd,
    }),
  }));
  return {
    namespace: namespace.name,
    trust,
    partial: partial || namespace.secretsWithheld === true,
    secrets: noSecrets,
    controlNamespace: shared.controlNamespace,
    workers: shared.workers,
    rawFilterEnabled: shared.rawFilterEnabled,
    logKey: shared.logKey,
    aggregator: shared.aggregator,
  };
}
