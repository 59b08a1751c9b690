/** What would be different if Bulkhead ran a cluster that kube-logging runs. */
import type { V1PodSpec } from '@kubernetes/client-node';
import type { LiveObject, StatefulSet } from '../api/objects/live-object.js';
import { formatFinding, quoted } from '../base/problems/problem.js';
import { collectorsOf } from '../core/collectors/collectors.js';
import { allSettings, isUsable, type Settings } from '../core/model/settings.js';
import type { Snapshot } from '../core/model/snapshot.js';
import type { Plan } from '../core/plan/plan.js';
import { Planner } from '../core/plan/planner.js';
import { emptyStore } from '../core/shards/store.js';
import { differencesOf, type Predecessor, type TakeoverComparison } from '../core/takeover/gate.js';
import { overruled } from '../core/takeover/stored-fields.js';
import { isVolatile, volatileBuffers } from '../core/takeover/volatile.js';
import { passed } from '../formats/verdict.js';
import { type Aggregator, configOverride } from '../workloads/aggregator/aggregator.js';
import { inputGateName } from '../workloads/aggregator/input-gate.js';
import { imageFields } from '../workloads/aggregator/pod.js';
import { statefulSet } from '../workloads/aggregator/stateful-set.js';
import { oldImageOf } from '../workloads/aggregator/validation/old-image.js';
import { keyObstacle, loggingsServedBy } from '../workloads/collectors/input-keys.js';
import { folders } from '../workloads/common/folders.js';
import { dryRun } from './dry-run.js';

interface PreflightSubject {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

export interface PreflightItem extends PreflightSubject {
  /** An error holds the takeover up or stops something that runs. A warning is a change or a loss. */
  readonly severity: 'error' | 'warning' | 'note';
  /** Stable. */
  readonly reason: string;
  readonly message: string;
}

export interface Collector extends LiveObject {
  readonly spec: { readonly template: { readonly spec: V1PodSpec } };
}

export interface PreflightInput {
  readonly snapshot: Snapshot;
  /** By the Logging's name, where its Fluentd is kube-logging's. */
  readonly predecessors: ReadonlyMap<string, Predecessor & { readonly statefulSet: StatefulSet }>;
  /** kube-logging's DaemonSets. */
  readonly collectors: readonly Collector[];
  /** Resources of kinds that Bulkhead does not run. */
  readonly unsupported: readonly PreflightSubject[];
}

function item(
  severity: PreflightItem['severity'],
  reason: string,
  subject: PreflightSubject,
  message: string,
): PreflightItem {
  return { severity, reason, kind: subject.kind, namespace: subject.namespace, name: subject.name, message };
}

function subjectOf(kind: string, { metadata: { namespace = '', name } }: LiveObject): PreflightSubject {
  return { kind, namespace, name };
}

/** As the operator would judge it, with every config check taken as passed. */
function successionItems(succession: TakeoverComparison): PreflightItem[] {
  const { predecessor, plan: planned, wanted } = succession;
  const { source, fluentd = {} } = planned.settings;
  const set = subjectOf('StatefulSet', predecessor.statefulSet);
  const image = oldImageOf(fluentd);
  const unread = 'Its config cannot be read, so every Flow is taken to run, and no buffer path is known.';
  return [
    ...(image ? [item('error', 'Image', source, image)] : []),
    ...differencesOf(succession)
      .filter(({ topic }) => topic !== 'Image')
      .map((each) => item('error', each.topic, each.source, each.message)),
    ...(predecessor.config ? [] : [item('warning', 'Buffers', set, unread)]),
    ...overruled(wanted, predecessor.statefulSet).map((sentence) =>
      item('warning', 'Immutable', set, sentence),
    ),
  ];
}

function lossItems(
  { settings, tenants }: Plan,
  { statefulSet: live, config }: Predecessor & { statefulSet: StatefulSet },
): PreflightItem[] {
  const pod = live.spec.template.spec;
  const advice =
    'What Fluentd cannot deliver as it stops is lost, so take over while the destinations are healthy.';
  if (isVolatile(pod, folders.buffers)) {
    const message = `Its buffers are on an emptyDir (disablePvc), which the roll discards. ${advice}`;
    return [item('warning', 'BuffersLost', subjectOf('StatefulSet', live), message)];
  }
  const lost = volatileBuffers(pod, config?.buffers ?? [], settings.fluentd?.rootDir);
  const slots = new Set(lost.map(({ slot }) => slot));
  return [...tenants.values()]
    .flatMap(({ flows }) => flows.flatMap(({ flow }) => flow.uses))
    .filter(({ slotId }) => slots.has(slotId))
    .map(({ output }) =>
      item('warning', 'BuffersLost', output.source, `Its buffer is on no lasting volume. ${advice}`),
    );
}

function rollItems(live: StatefulSet, { fluentd = {} }: Settings): PreflightItem[] {
  const set = subjectOf('StatefulSet', live);
  const { replicas = 1, template } = live.spec;
  const [before = '', after] = [
    template.spec.containers[0]?.image,
    String(imageFields(fluentd.image)['image']),
  ];
  const pods = replicas === 1 ? 'Its pod is replaced' : `Its ${replicas} pods are replaced, one at a time`;
  return [
    item('note', 'Roll', set, `${pods}, and the reload sidecar goes.`),
    ...(before === after
      ? []
      : [item('warning', 'Image', set, `Its image changes from ${quoted(before)} to ${quoted(after)}.`)]),
  ];
}

function freezeItems({ settings: { source, spec }, blockers }: Plan): PreflightItem[] {
  if (spec.skipInvalidResources && blockers.length === 0) return [];
  const message =
    blockers.length > 0
      ? 'Some Flows are invalid and are not to be skipped, so after the takeover no change goes live for anyone.'
      : 'One invalid Flow, or one that the tenant policy refuses, would stop every change for all tenants.';
  const remedy = spec.skipInvalidResources ? 'See tenancy.tolerate.' : 'Set skipInvalidResources: true.';
  return [item(blockers.length > 0 ? 'error' : 'warning', 'Frozen', source, `${message} ${remedy}`)];
}

function inputItems({ source, spec }: Settings, snapshot: Snapshot): PreflightItem[] {
  const { input } = spec.tenancy ?? {};
  const agents = collectorsOf(snapshot).agents.filter(({ agent }) =>
    loggingsServedBy(agent).includes(source.name),
  );
  const closesByItself = agents.length > 0 && !agents.some(({ agent }) => keyObstacle(agent, source.name));
  if (configOverride(spec) || (input ? input === 'open' : !closesByItself)) return [];
  const message =
    "Once its collectors have been replaced, only they can write in a namespace's name, and what others send in one is held. " +
    `If you have other senders, list them in tenancy.trustedSenders, give them the key in Secret ${inputGateName(source)}, ` +
    'or set tenancy.input to "open".';
  return [item('warning', 'ClosedInput', source, message)];
}

function loggingItems(settings: Settings, { snapshot, predecessors }: PreflightInput): PreflightItem[] {
  const { source, spec, fluentd } = settings;
  if (!fluentd || !isUsable(settings)) return [];
  const input = { settings, snapshot, store: emptyStore, imageChanged: false, takingOver: true };
  const planned = new Planner().plan({ ...input, verdictFor: () => passed });
  const predecessor = predecessors.get(source.name);
  if (!predecessor) {
    const message = "It has no Fluentd of kube-logging's operator, so there is none to take over.";
    return [...freezeItems(planned), item('note', 'NothingToTake', source, message)];
  }
  const aggregator: Aggregator = {
    logging: source,
    namespace: spec.controlNamespace,
    loggingSpec: spec,
    fluentd,
    runtime: {},
  };
  return [
    ...successionItems({ predecessor, plan: planned, wanted: statefulSet(aggregator) }),
    ...freezeItems(planned),
    ...lossItems(planned, predecessor),
    ...rollItems(predecessor.statefulSet, settings),
    ...inputItems(settings, snapshot),
  ];
}

function collectorItems(set: Collector): PreflightItem[] {
  const { spec } = set.spec.template;
  const forgets = spec.volumes?.some(({ name, emptyDir }) => name === 'positiondb' && emptyDir);
  const effect =
    ' Their read positions and chunks are on an emptyDir, so lines from those seconds can be missed or repeated.';
  const message = `Its pods are replaced, one node at a time.${forgets ? effect : ''}`;
  const subject = subjectOf('DaemonSet', set);
  const hasTls = spec.containers[0]?.volumeMounts?.some(({ mountPath }) =>
    mountPath.startsWith('/fluent-bit/tls'),
  );
  const verifies =
    "Fluent Bit starts to verify Fluentd's certificate, and sends nothing unless its own ca.crt signed that.";
  return [
    item(forgets ? 'warning' : 'note', 'Roll', subject, message),
    ...(hasTls ? [item('warning', 'Verification', subject, verifies)] : []),
  ];
}

/** An invalid Flow or Output is an error only where it runs today, which the takeover's own differences tell. */
function resourceItems({ snapshot }: PreflightInput): PreflightItem[] {
  return dryRun(snapshot).resources.flatMap(({ source, problems, warnings }) => {
    const severity = /(Flow|Output)$/.test(source.kind) ? 'warning' : 'error';
    return [
      ...problems
        .filter(({ reason }) => reason !== 'Frozen')
        .map((problem) => item(severity, problem.reason, source, formatFinding(problem))),
      ...warnings.map((warning) => item('warning', warning.reason, source, formatFinding(warning))),
    ];
  });
}

const ranks = { error: 0, warning: 1, note: 2 };

/** The gravest first. */
export function preflightItems(survey: PreflightInput): PreflightItem[] {
  const idle =
    'Bulkhead does not run this kind. What runs for it is left as it is, and no longer follows it.';
  const all = [
    ...allSettings(survey.snapshot).flatMap((settings) => loggingItems(settings, survey)),
    ...resourceItems(survey),
    ...survey.unsupported.map((subject) => item('error', 'Unsupported', subject, idle)),
    ...survey.collectors.flatMap(collectorItems),
  ];
  const distinct = new Map<string, PreflightItem>();
  for (const each of all) {
    const key = JSON.stringify([each.kind, each.namespace, each.name, each.message]);
    if (!distinct.has(key)) distinct.set(key, each);
  }
  return [...distinct.values()].toSorted((a, b) => ranks[a.severity] - ranks[b.severity]);
}
