import type { KubeObject } from '../../api/objects/kube-object.js';
import { Memo } from '../../base/memo.js';
import { type KeptSettings, withAccepted, withAcceptedFluentd } from '../../core/model/kept-settings.js';
import { isUsable, type Settings } from '../../core/model/settings.js';
import { decode, encode } from '../../formats/codec.js';
import type { Piece } from '../../formats/pipeline.js';
import type { Verdict } from '../../formats/verdict.js';
import type { Aggregator, RuntimeFiles } from '../../workloads/aggregator/aggregator.js';
import {
  mainPiece,
  missingCertificate,
  type Refusal,
  refusalOf,
} from '../../workloads/aggregator/main-check.js';
import { settingsName } from '../../workloads/aggregator/names.js';
import { checkPrerequisites } from '../../workloads/aggregator/objects.js';
import { Checks, type ChecksListener } from '../checks/checks.js';
import type { Family } from '../common/children.js';
import { OwnedSecret } from '../common/owned-secret.js';

export interface Replicas {
  /** Whether a StatefulSet exists, which a change could harm. */
  readonly exist: boolean;
  /** Whether the accepted settings may be what keeps Fluentd from starting. */
  readonly ailing: boolean;
}

export interface Passage {
  /** What to go by. They have the findings of the written ones. */
  readonly settings: Settings;
  /** False while the written settings have a problem, and there are no earlier ones. */
  readonly usable: boolean;
  /** False while a StatefulSet runs whose settings are unknown, and the written ones have not passed. */
  readonly mayRoll: boolean;
  /** The written settings wait for a verdict. */
  readonly checking: boolean;
  readonly refusal?: Refusal | undefined;
  /** What the check pod needs to exist. */
  readonly prerequisites: readonly KubeObject[];
}

interface Candidate {
  readonly aggregator: Aggregator;
  readonly piece: Piece;
  readonly prerequisites: readonly KubeObject[];
}

const open = { usable: true, mayRoll: true, checking: false, prerequisites: [] };

/** The cause may be a mounted file, which can be put right with no change to the settings. */
const recheckAfterMs = 300_000;

/** Lets a change to Fluentd's settings through once its main config has started in a check pod. */
export class SettingsGate {
  readonly checks: Checks;
  readonly #family: Family;
  readonly #runtime: RuntimeFiles;
  readonly #secret: OwnedSecret;
  readonly #memos = { candidate: new Memo<Candidate>(), settings: new Memo<Settings>() };
  #kept: KeptSettings = { version: 1 };
  #stored: string | undefined;
  #passed: string | undefined;
  #refusedAt = Date.now();
  #candidate: Candidate | undefined;
  #wanted = false;
  #serial = 0;

  constructor(family: Family, runtime: RuntimeFiles, listener: ChecksListener) {
    const { client, caches, logging, namespace } = family;
    const home = { client, cache: caches.children.Secret, logging, namespace };
    this.#family = family;
    this.#runtime = runtime;
    this.#secret = new OwnedSecret(home, settingsName(logging), 'settings.json.gz');
    const book = {
      environment: '',
      get: (hash: string) => this.#standingVerdict(hash),
      record: (hash: string, verdict: Verdict) => this.#record(hash, verdict),
    };
    this.checks = new Checks(family, book, listener, 'main');
  }

  /** The name of the Secret that the written settings take their certificate from. */
  get tlsSecret(): string | undefined {
    const tls = this.#candidate?.aggregator.fluentd.tls;
    return tls?.enabled ? tls.secretName : undefined;
  }

  /** Changes when that Secret does. */
  get tlsVersion(): string | undefined {
    return this.tlsSecret && this.#versionOf(this.tlsSecret);
  }

  get recheckInMs(): number | undefined {
    const wait = this.#refusedAt + recheckAfterMs - Date.now();
    return this.#kept.refused && wait > 0 ? wait : undefined;
  }

  async load(): Promise<void> {
    const data = await this.#secret.readIfChanged();
    if (!data) return;
    const stored = decode<KeptSettings>(data, []);
    this.#stored = JSON.stringify(stored);
    if (stored && !this.#kept.accepted) this.#kept = stored;
  }

  /** Goes on with the accepted settings, and decides nothing. */
  hold(written: Settings): Passage {
    const { accepted } = this.#kept;
    if (!accepted) return { ...open, settings: written, usable: false };
    const inputs = [accepted.spec, accepted.fluentd];
    return {
      ...open,
      settings: this.#memos.settings.get(written, inputs, () => withAccepted(written, accepted)),
    };
  }

  pass(written: Settings, replicas: Replicas): Passage {
    const { accepted } = this.#kept;
    this.#serial = this.checks.serial;
    this.#wanted = false;
    if (!isUsable(written)) return this.hold(written);
    const candidate = (this.#candidate = this.#candidateFor(written));
    if (!candidate) return { ...open, settings: this.#accept(written, undefined) };

    const { waits, refusal } = this.#judge(candidate, replicas);
    const prerequisites = this.#wanted ? candidate.prerequisites : [];
    const passage = { ...open, refusal, prerequisites, checking: waits && !refusal };
    if (!waits) return { ...passage, settings: this.#accept(written, candidate.piece.hash) };
    if (!accepted?.fluentd) return { ...passage, settings: written, mayRoll: false };
    const inputs = [accepted.fluentd, accepted.spec.flowConfigOverride];
    const earlier = this.#memos.settings.get(written, inputs, () => withAcceptedFluentd(written, accepted));
    return { ...passage, settings: this.#accept(earlier, accepted.main) };
  }

  /** Stores what `pass` decided, and asks for its check. */
  async save(aggregator: Aggregator): Promise<void> {
    const kept = this.#kept;
    const content = JSON.stringify(kept);
    if (content !== this.#stored || !this.#secret.owned) await this.#secret.write(aggregator, encode(kept));
    this.#stored = content;
    const candidate = this.#wanted ? this.#candidate : undefined;
    const pieces = candidate ? [{ piece: candidate.piece, files: {}, namespace: aggregator.namespace }] : [];
    this.checks.want(candidate?.aggregator ?? aggregator, pieces);
    this.checks.noteStored(this.#serial);
  }

  /** A first StatefulSet has nothing to lose, so it is made at once, and checked only if it does not start. */
  #judge(
    { aggregator, piece: { hash } }: Candidate,
    replicas: Replicas,
  ): { waits: boolean; refusal?: Refusal } {
    const checked = aggregator.settings.flowConfigCheckDisabled !== true;
    if (!checked || this.#kept.refused?.hash !== hash) this.#kept = { ...this.#kept, refused: undefined };
    const { accepted, refused } = this.#kept;
    const isNew = replicas.exist && hash !== accepted?.main;
    if (this.tlsSecret && !this.tlsVersion) return { waits: isNew, refusal: missingCertificate(aggregator) };
    const unproven = checked && this.#passed !== hash;
    this.#wanted = unproven && (isNew || replicas.ailing || refused !== undefined);
    return { waits: isNew && unproven, refusal: refused && refusalOf(aggregator, refused.verdict) };
  }

  #accept(settings: Settings, main: string | undefined): Settings {
    const { spec, fluentd, schema } = settings;
    this.#kept = { ...this.#kept, accepted: { spec, fluentd, schema, main } };
    return settings;
  }

  #versionOf(secret: string): string | undefined {
    const { caches, namespace } = this.#family;
    return caches.children.Secret.get(namespace, secret)?.metadata.resourceVersion;
  }

  #candidateFor(written: Settings): Candidate | undefined {
    const { spec, fluentd } = written;
    const { logging, namespace } = this.#family;
    if (!fluentd) return undefined;
    const tlsVersion = fluentd.tls?.enabled ? this.#versionOf(fluentd.tls.secretName ?? '') : undefined;
    return this.#memos.candidate.get(written, [tlsVersion], () => {
      const aggregator = { logging, namespace, settings: spec, fluentd, runtime: this.#runtime };
      const piece = mainPiece(aggregator, tlsVersion);
      return { aggregator, piece, prerequisites: checkPrerequisites(aggregator) };
    });
  }

  #standingVerdict(hash: string): Verdict | undefined {
    const { refused } = this.#kept;
    if (hash === this.#passed) return { outcome: 'passed' };
    return refused?.hash === hash && this.recheckInMs !== undefined ? refused.verdict : undefined;
  }

  #record(hash: string, verdict: Verdict): void {
    if (hash !== this.#candidate?.piece.hash) return;
    const refused = verdict.outcome === 'failed' ? { hash, verdict } : undefined;
    this.#passed = refused ? undefined : hash;
    this.#refusedAt = Date.now();
    this.#kept = { ...this.#kept, refused };
  }
}
