/**
 * When a Logging's input closes. First its Fluentd has to know keys, then its collectors get one, and when the last
 * pod without it has gone, the input closes. It then stays closed through whatever the collectors do.
 */
import type { Labels } from '../../api/objects/kube-object.js';
import type { LoggingSpec } from '../../api/resources.js';
import { quoted, type Warning } from '../../base/problems/problem.js';
import { type InputGate, keyPrefix } from '../../formats/input-gate.js';
import { configOverride } from '../../workloads/aggregator/aggregator.js';
import type { Agent } from '../../workloads/collectors/agent.js';
import { keyObstacle, showsKey } from '../../workloads/collectors/input-keys.js';

export interface InputSituation {
  readonly name: string;
  readonly spec: LoggingSpec;
  /** `older` while a pod or the StatefulSet knows no keys. */
  readonly aggregator: 'absent' | 'older' | 'current';
  /** The Logging's collectors, each with the annotations of its pod template and of all its pods. */
  readonly collectors: readonly {
    readonly agent: Agent;
    readonly annotations: readonly (Labels | undefined)[];
  }[];
  /** The name of a LoggingRoute that may send here, and cannot be read. */
  readonly brokenRoute?: string | undefined;
}

/** Why an input that is to close has not. */
export interface InputDelay {
  /** Completes "until …". */
  readonly until: string;
  /** It passes by itself. */
  readonly passing: boolean;
}

function titleOf({ owner }: Agent): string {
  return `${owner.kind} ${quoted(owner.name)}`;
}

function delayOf(situation: InputSituation, gate: InputGate): InputDelay | undefined {
  const { name, spec, aggregator, collectors, brokenRoute } = situation;
  const keyless = collectors.find(({ agent }) => keyObstacle(agent, name))?.agent;
  if (keyless && spec.tenancy?.input !== 'closed') {
    const until = `you set this to "closed". First let in the collectors of ${titleOf(keyless)}, which get no key because of their ${keyObstacle(keyless, name)}`;
    return { until, passing: false };
  }
  if (brokenRoute) return { until: `LoggingRoute ${quoted(brokenRoute)} is valid`, passing: false };
  if (aggregator === 'older') return { until: "Fluentd's pods have been replaced", passing: true };
  const behind = lackingKey(situation, gate).find((agent) => !keyObstacle(agent, name));
  return behind && { until: `every collector of ${titleOf(behind)} has been replaced`, passing: true };
}

/** The collectors that get no key from the operator, or have a pod without it. */
export function lackingKey({ name, collectors }: InputSituation, gate: InputGate): Agent[] {
  return collectors
    .filter(
      ({ agent, annotations }) =>
        keyObstacle(agent, name) || !annotations.every((each) => showsKey(each, agent, name, gate)),
    )
    .map(({ agent }) => agent);
}

function markOf(
  kept: InputGate | undefined,
  { aggregator }: InputSituation,
  random: () => string,
): Pick<InputGate, 'mark' | 'first'> {
  if (aggregator === 'older') return {};
  const first = kept ? kept.first : aggregator === 'absent';
  return { mark: kept?.mark ?? random().slice(0, 10), ...(first && { first }) };
}

/** `random` gives 32 hex digits. A Logging that has never had collectors or the setting needs no gate. */
export function nextGate(
  before: InputGate | undefined,
  situation: InputSituation,
  random: () => string,
): { readonly gate?: InputGate; readonly delay?: InputDelay | undefined } {
  const { spec, aggregator, collectors, brokenRoute } = situation;
  const { input, trustedSenders = [] } = spec.tenancy ?? {};
  if (!before && !input && collectors.length === 0) return {};
  // After a way back, the older Fluentd has had the key in its tags.
  const kept = aggregator === 'older' && before?.mark ? undefined : before;
  const base = { version: 1, key: kept?.key ?? keyPrefix + random(), trustedSenders } as const;
  if (input === 'open' || configOverride(spec)) return { gate: { ...base, state: 'open' } };

  const pending: InputGate = { ...base, state: 'pending', ...markOf(kept, situation, random) };
  const closed: InputGate = { ...pending, state: 'closed' };
  const isWanted = input === 'closed' || collectors.length > 0;
  if (kept?.state === 'closed' && (isWanted || brokenRoute)) return { gate: closed };
  if (!isWanted) return { gate: pending };
  const delay = delayOf(situation, pending);
  return { gate: delay ? pending : closed, delay };
}

export function stillOpen({ until }: InputDelay): Warning {
  const message = `Any pod can write records in a namespace's name until ${until}.`;
  return { reason: 'Ineffective', path: ['spec', 'tenancy', 'input'], message };
}
