/** Which of a Logging's settings run: a change to Fluentd's own is accepted once its main config has passed a check. */

import type { KubeObject } from '../../api/objects/kube-object.js';
import { Memo } from '../../base/memo.js';
import type { Piece } from '../../formats/pipeline.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import {
  missingCertificate,
  refusalOf,
  type SettingsRefusal,
} from '../../workloads/aggregator/main-check.js';
import {
  type Accepted,
  type KeptSettings,
  withAccepted,
  withAcceptedFluentd,
} from '../model/kept-settings.js';
import { isUsable, type Settings } from '../model/settings.js';

/** The Fluentd that the written settings ask for. */
export interface ProposedAggregator {
  readonly aggregator: Aggregator;
  readonly main: Piece;
  readonly lacksCertificate: boolean;
  /** What its check pod needs to exist. */
  readonly prerequisites: readonly KubeObject[];
}

export interface Replicas {
  /** Whether a StatefulSet exists, which a change could harm. */
  readonly exist: boolean;
  /** Whether the accepted settings may be what keeps Fluentd from starting. */
  readonly ailing: boolean;
}

export interface GateInput {
  readonly written: Settings;
  /** Absent when the written settings have no Fluentd. */
  readonly proposed: ProposedAggregator | undefined;
  readonly kept: KeptSettings;
  /** The hash of this release's host plugin. */
  readonly runtime: string;
  /** The hash of the main piece that has last passed. */
  readonly passed: string | undefined;
  readonly replicas: Replicas;
}

export interface GateResult {
  /** What to go by. They have the findings of the written ones. */
  readonly settings: Settings;
  /** What to store. */
  readonly kept: KeptSettings;
  /** False while the written settings have a problem, and there are no earlier ones. */
  readonly usable: boolean;
  /** False while a StatefulSet runs, and no settings are known to work with this release's host plugin. */
  readonly mayRoll: boolean;
  /** The written settings wait for a verdict. */
  readonly checking: boolean;
  readonly refusal?: SettingsRefusal | undefined;
  readonly toCheck?: ProposedAggregator | undefined;
}

const open = { usable: true, mayRoll: true, checking: false };
/** Equal settings have to be the same object, or every tenant would be planned again. */
const merged = new Memo<Settings>();

/** Goes on with the accepted settings, and decides nothing. */
export function keepAccepted(written: Settings, kept: KeptSettings): GateResult {
  const { accepted } = kept;
  if (!accepted) return { ...open, kept, settings: written, usable: false };
  const settings = merged.get(written, [accepted.spec, accepted.fluentd], () =>
    withAccepted(written, accepted),
  );
  return { ...open, kept, settings };
}

export function gateSettings(input: GateInput): GateResult {
  const { written, proposed, runtime, replicas } = input;
  const { accepted } = input.kept;
  const mayRoll =
    !replicas.exist || accepted?.spec.flowConfigCheckDisabled === true || accepted?.runtime === runtime;
  if (!isUsable(written)) return { ...keepAccepted(written, input.kept), mayRoll };
  if (!proposed) return { ...open, ...accepting(written, { main: undefined, runtime }, input.kept) };

  const { waits, kept, ...judged } = judge(proposed, input);
  const result = { ...open, ...judged, checking: waits && !judged.refusal };
  if (!waits) return { ...result, ...accepting(written, { main: proposed.main.hash, runtime }, kept) };
  if (!accepted?.fluentd) return { ...result, settings: written, kept, mayRoll: false };
  const inputs = [accepted.fluentd, accepted.spec.flowConfigOverride];
  const earlier = merged.get(written, inputs, () => withAcceptedFluentd(written, accepted));
  return { ...result, ...accepting(earlier, accepted, kept), mayRoll };
}

/** A first StatefulSet has nothing to lose, so it is made at once, and checked only if it does not start. */
function judge(
  proposed: ProposedAggregator,
  { kept: before, passed, replicas }: GateInput,
): Pick<GateResult, 'kept' | 'refusal' | 'toCheck'> & { readonly waits: boolean } {
  const { aggregator, main, lacksCertificate } = proposed;
  const checked = aggregator.loggingSpec.flowConfigCheckDisabled !== true;
  const refused = checked && before.refused?.hash === main.hash ? before.refused : undefined;
  const kept = { ...before, refused };
  const isNew = replicas.exist && main.hash !== before.accepted?.main;
  if (lacksCertificate) return { kept, waits: isNew, refusal: missingCertificate(aggregator) };
  const unproven = checked && passed !== main.hash;
  const needsCheck = unproven && (isNew || replicas.ailing || refused !== undefined);
  const refusal = refused && refusalOf(aggregator, refused.verdict);
  return { kept, waits: isNew && unproven, refusal, toCheck: needsCheck ? proposed : undefined };
}

function accepting(
  settings: Settings,
  { main, runtime }: Pick<Accepted, 'main' | 'runtime'>,
  kept: KeptSettings,
): Pick<GateResult, 'settings' | 'kept'> {
  const { spec, fluentd, schema } = settings;
  return { settings, kept: { ...kept, accepted: { spec, fluentd, schema, main, runtime } } };
}

/** Running pods are replaced only when the settings, and all that is deployed, have passed in the new environment. */
export function mayApplyWorkloads(gate: GateResult, imageAccepted: boolean, running: boolean): boolean {
  return gate.mayRoll && (imageAccepted || !running);
}
