import { isDeepStrictEqual } from 'node:util';
import type { ClusterFlow, ClusterOutput, Flow, FlowOrOutput, Output } from '../../api/resources.js';
import { Changes, ListsByKey } from '../../base/changes.js';
import { Memo } from '../../base/memo.js';
import { sortedBy } from '../../base/order.js';
import type { PieceContext, Trust } from '../../fluentd/plugins/writing/compiled.js';
import { workerCount } from '../../workloads/aggregator/ports.js';
import { aggregatorAddresses } from '../../workloads/aggregator/services.js';
import type { FlowDraft, OutputDraft, Tenant } from './candidate.js';
import { draftFlow, draftLoggingFlows, draftOutput } from './draft.js';
import { type Drafts, linkTenant } from './link.js';
import { covers, type Settings, watches } from './settings.js';
import type { NamespaceList, NamespaceSnapshot, Snapshot } from './snapshot.js';
import { limitsOf, trustOf } from './tenancy.js';

class TenantMemos {
  readonly context = new Memo<Omit<PieceContext, 'namespace' | 'trust' | 'secrets' | 'partial'>>();
  readonly flows = new Memo<FlowDraft>();
  readonly outputs = new Memo<OutputDraft>();
  readonly adminDrafts = new Memo<Drafts>();
  readonly admin = new Memo<Tenant>();
}

interface Reading {
  readonly settings: Settings;
  readonly snapshot: Snapshot;
  /** The label that a Flow is deployed with. */
  readonly deployedLabel: (id: string) => string | undefined;
  readonly memos: TenantMemos;
}

/** The administrators' tenant, then one for each watched namespace that has a Flow or an Output. */
export function readTenants(settings: Settings, snapshot: Snapshot): Tenant[] {
  const { tenants } = new TenantReader(settings).changed(snapshot, [], () => undefined);
  return [...tenants.values()].filter((tenant) => !!tenant);
}

interface ChangedTenants {
  readonly admin: Tenant;
  /** By their owner's namespace, and `undefined` where there is none. The administrators' comes first. */
  readonly tenants: Map<string, Tenant | undefined>;
}

/** Reads one Logging's tenants from one snapshot after another. */
export class TenantReader {
  allNamespaces: NamespaceList = [];
  #admin: Tenant | undefined;
  readonly #settings: Settings;
  readonly #memos = new TenantMemos();
  readonly #changes = new Changes<string, NamespaceSnapshot>();
  readonly #labels = new Map<string, NamespaceList[number]>();
  /** The namespaces that administrators' resources are taken from. */
  readonly #homes = new ListsByKey<NamespaceSnapshot>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Those that may differ from the last time, and those of the namespaces in `also`. */
  changed(
    snapshot: Snapshot,
    also: readonly string[],
    deployedLabel: Reading['deployedLabel'],
  ): ChangedTenants {
    const reading = { settings: this.#settings, snapshot, deployedLabel, memos: this.#memos };
    const { controlNamespace } = this.#settings.spec;
    const edited = [...this.#changes.since(snapshot.namespaces)];
    this.#survey(edited, snapshot);
    const drafts = adminDrafts(this.#homes.all, reading);
    const admin = this.#memos.admin.get(drafts, labelHolders(drafts, reading), () =>
      link(drafts, undefined, reading),
    );
    const everyone = admin === this.#admin ? [] : [controlNamespace, ...snapshot.namespaces.keys()];
    this.#admin = admin;
    const read = (name: string): Tenant | undefined => {
      const namespace = snapshot.namespaces.get(name);
      const own = namespace && tenantDrafts(namespace, reading);
      return name === controlNamespace ? admin : own && link(own, admin, reading);
    };
    return {
      admin,
      tenants: new Map([...new Set([...everyone, ...edited, ...also])].map((name) => [name, read(name)])),
    };
  }

  #survey(names: readonly string[], { namespaces }: Snapshot): void {
    const { controlNamespace, allowClusterResourcesFromAllNamespaces: anywhere } = this.#settings.spec;
    let relabelled = false;
    for (const name of names) {
      const namespace = namespaces.get(name);
      const isHome =
        name === controlNamespace ||
        (anywhere && (namespace?.clusterFlows[0] ?? namespace?.clusterOutputs[0]));
      this.#homes.set(name, namespace && isHome ? [namespace] : []);
      relabelled ||= !isDeepStrictEqual(namespace?.labels, this.#labels.get(name)?.labels);
      if (namespace) this.#labels.set(name, { name, labels: namespace.labels });
      else this.#labels.delete(name);
    }
    if (relabelled) this.allNamespaces = sortedBy(this.#labels.values(), ({ name }) => name);
  }
}

/** The ids of the Flows that are deployed with the label that they ask for. */
function labelHolders({ flows }: Drafts, { deployedLabel }: Reading): string[] {
  return flows
    .filter(({ id, spec }) => spec.flowLabel && deployedLabel(id) === spec.flowLabel)
    .map(({ id }) => id);
}

function link(drafts: Drafts, admin: Tenant | undefined, reading: Reading): Tenant {
  return linkTenant(drafts, {
    admin,
    labelHolders: new Set(labelHolders(drafts, reading)),
    controlNamespace: reading.settings.spec.controlNamespace,
    partial: reading.snapshot.partial,
  });
}

function tenantDrafts(namespace: NamespaceSnapshot, reading: Reading): Drafts | undefined {
  const { settings } = reading;
  if (namespace.name === settings.spec.controlNamespace || !watches(settings, namespace)) return undefined;
  const trust = trustOf(settings.spec, namespace);
  const drafts = draftsIn(namespace, namespace.flows, namespace.outputs, trust, reading);
  if (drafts.flows.length + drafts.outputs.length === 0) return undefined;
  const limits = limitsOf(settings.spec, namespace.name);
  const budget = { bytes: limits.diskBytes, files: limits.files };
  return {
    flows: drafts.flows,
    outputs: drafts.outputs,
    owner: { namespace: namespace.name, uid: namespace.uid, budget },
    trust,
    limits,
    foreignOutputs: foreignOutputs(namespace, settings),
  };
}

function adminDrafts(homes: readonly NamespaceSnapshot[], reading: Reading): Drafts {
  const { settings, snapshot, memos } = reading;
  const { controlNamespace } = settings.spec;
  const control = snapshot.namespaces.get(controlNamespace);
  return memos.adminDrafts.get(settings, homes, () => {
    const parts = homes.map((home) =>
      home === control
        ? draftsIn(
            home,
            [...home.clusterFlows, ...home.flows],
            [...home.clusterOutputs, ...home.outputs],
            'trusted',
            reading,
          )
        : draftsIn(home, home.clusterFlows, home.clusterOutputs, 'trusted', reading),
    );
    const context = contextOf(control ?? { name: controlNamespace, secrets: new Map() }, 'trusted', reading);
    return {
      flows: [...draftLoggingFlows(settings, context), ...parts.flatMap(({ flows }) => flows)],
      outputs: parts.flatMap(({ outputs }) => outputs),
      owner: { namespace: controlNamespace, uid: control?.uid ?? '', budget: null },
      trust: 'trusted',
      limits: undefined,
      foreignOutputs: control ? foreignOutputs(control, settings) : new Set(),
    };
  });
}

function draftsIn(
  namespace: NamespaceSnapshot,
  flows: readonly (Flow | ClusterFlow)[],
  outputs: readonly (Output | ClusterOutput)[],
  trust: Trust,
  reading: Reading,
): Pick<Drafts, 'flows' | 'outputs'> {
  const { settings, memos } = reading;
  const context = contextOf(namespace, trust, reading);
  const inputs = [trust, namespace.secrets, namespace.secretsWithheld];
  const own = <T extends FlowOrOutput>(resources: readonly T[]): T[] =>
    sortedBy(
      resources.filter((resource) => covers(settings, resource, namespace)),
      ({ kind, metadata }) => `${kind} ${metadata.name}`,
    );
  return {
    flows: own(flows).map((flow) => memos.flows.get(flow, inputs, () => draftFlow(flow, context))),
    outputs: own(outputs).map((output) =>
      memos.outputs.get(output, inputs, () => draftOutput(output, context)),
    ),
  };
}

function foreignOutputs(namespace: NamespaceSnapshot, settings: Settings): ReadonlySet<string> {
  const foreign = namespace.outputs.filter((output) => !covers(settings, output, namespace));
  return new Set(foreign.map(({ metadata }) => metadata.name));
}

function contextOf(
  { name, secrets, secretsWithheld }: Pick<NamespaceSnapshot, 'name' | 'secrets' | 'secretsWithheld'>,
  trust: Trust,
  { settings, snapshot, memos }: Reading,
): PieceContext {
  const { source, spec, fluentd = {} } = settings;
  const shared = memos.context.get(settings, [], () => ({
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
    namespace: name,
    trust,
    secrets,
    partial: snapshot.partial || secretsWithheld === true,
    ...shared,
  };
}
