import { Memo } from '../../base/memo.js';
import type { Problem } from '../../base/problems/problem.js';
import { shortHash } from '../../base/short-hash.js';
import type { KeptSettings } from '../../core/model/kept-settings.js';
import { isUsable, type Settings } from '../../core/model/settings.js';
import {
  type GateResult,
  gateSettings,
  keepAccepted,
  type ProposedAggregator,
  type Replicas,
} from '../../core/plan/settings-gate.js';
import type { Verdict } from '../../formats/verdict.js';
import type { Aggregator, RuntimeFiles } from '../../workloads/aggregator/aggregator.js';
import { mainPiece } from '../../workloads/aggregator/main-check.js';
import { settingsName } from '../../workloads/aggregator/names.js';
import { checkPrerequisites } from '../../workloads/aggregator/objects.js';
import { Checks, type ChecksListener } from '../checks/checks.js';
import type { LoggingContext } from '../common/children.js';
import { StoredDocument } from '../common/stored-document.js';

/** The cause may be a mounted file, which can be put right with no change to the settings. */
const recheckAfterMs = 300_000;

/** Carries out `gateSettings` for one Logging: keeps its Secret, and runs the check of its main config. */
export class SettingsStore {
  readonly checks: Checks;
  readonly #context: LoggingContext;
  readonly #runtime: RuntimeFiles;
  readonly #runtimeHash: string;
  readonly #document: StoredDocument<KeptSettings>;
  readonly #proposals = new Memo<ProposedAggregator>();
  #kept: KeptSettings = { version: 1 };
  #stored: string | undefined;
  #passed: string | undefined;
  #refusedAt = Date.now();
  #proposed: ProposedAggregator | undefined;

  constructor(context: LoggingContext, runtime: RuntimeFiles, listener: ChecksListener) {
    const { client, caches, logging, namespace } = context;
    const home = { client, cache: caches.children.Secret, logging, namespace };
    this.#context = context;
    this.#runtime = runtime;
    this.#runtimeHash = shortHash(runtime);
    this.#document = new StoredDocument(home, settingsName(logging), 'settings.json.gz', []);
    const book = {
      environment: '',
      get: (hash: string) => this.#verdictFor(hash),
      record: (hash: string, verdict: Verdict) => this.#record(hash, verdict),
    };
    this.checks = new Checks(context, book, listener, 'main');
  }

  /** The name of the Secret that the written settings take their certificate from. */
  get tlsSecret(): string | undefined {
    const tls = this.#proposed?.aggregator.fluentd.tls;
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

  get problems(): Problem[] {
    return this.#document.problems;
  }

  async load(): Promise<void> {
    const read = await this.#document.readIfChanged();
    if (!read) return;
    const stored = read.value;
    this.#stored = JSON.stringify(stored);
    if (stored && !this.#kept.accepted) this.#kept = stored;
  }

  /** Without `replicas`, the cluster could not be read, and nothing is decided. */
  gate(written: Settings, replicas: Replicas | undefined): GateResult {
    if (!replicas) return keepAccepted(written, this.#kept);
    if (isUsable(written)) this.#proposed = this.#proposedBy(written);
    const result = gateSettings({
      written,
      proposed: this.#proposed,
      kept: this.#kept,
      runtime: this.#runtimeHash,
      passed: this.#passed,
      replicas,
    });
    this.#kept = result.kept;
    return result;
  }

  /** Stores the kept settings, with any verdict that has come since `gate`, and asks for the result's check. */
  async save(aggregator: Aggregator, { toCheck }: GateResult): Promise<void> {
    const kept = this.#kept;
    const content = JSON.stringify(kept);
    if (content !== this.#stored || !this.#document.secret.owned)
      await this.#document.write(aggregator, kept);
    this.#stored = content;
    const pieces = toCheck ? [{ piece: toCheck.main, files: {}, namespace: aggregator.namespace }] : [];
    this.checks.want(toCheck?.aggregator ?? aggregator, pieces);
  }

  #versionOf(secret: string): string | undefined {
    const { caches, namespace } = this.#context;
    return caches.children.Secret.get(namespace, secret)?.metadata.resourceVersion;
  }

  #proposedBy(written: Settings): ProposedAggregator | undefined {
    const { spec, fluentd } = written;
    const { logging, namespace } = this.#context;
    if (!fluentd) return undefined;
    const secret = fluentd.tls?.enabled ? fluentd.tls.secretName : undefined;
    const tlsVersion = secret ? this.#versionOf(secret) : undefined;
    return this.#proposals.get(written, [tlsVersion], () => {
      const aggregator = { logging, namespace, loggingSpec: spec, fluentd, runtime: this.#runtime };
      return {
        aggregator,
        main: mainPiece(aggregator, tlsVersion),
        lacksCertificate: Boolean(secret) && !tlsVersion,
        prerequisites: checkPrerequisites(aggregator),
      };
    });
  }

  #verdictFor(hash: string): Verdict | undefined {
    const { refused } = this.#kept;
    if (hash === this.#passed) return { outcome: 'passed' };
    return refused?.hash === hash && this.recheckInMs !== undefined ? refused.verdict : undefined;
  }

  #record(hash: string, verdict: Verdict): void {
    if (hash !== this.#proposed?.main.hash) return;
    const refused = verdict.outcome === 'failed' ? { hash, verdict } : undefined;
    this.#passed = refused ? undefined : hash;
    this.#refusedAt = Date.now();
    this.#kept = { ...this.#kept, refused };
  }
}
