import { randomBytes } from 'node:crypto';
import { areSame } from '../../base/memo.js';
import type { Problem } from '../../base/problems/problem.js';
import type { Plan } from '../../core/plan/plan.js';
import { VerdictBook } from '../../core/plan/verdict-book.js';
import { shardCount } from '../../formats/pipeline.js';
import type { StoredVerdicts } from '../../formats/stored-verdicts.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import { inputGateName } from '../../workloads/aggregator/input-gate.js';
import {
  settingsName,
  shardName,
  tokenKey,
  tokenName,
  verdictsName,
} from '../../workloads/aggregator/names.js';
import type { LoggingContext } from '../common/children.js';
import { OwnedSecret } from '../common/owned-secret.js';
import { StoredDocument } from '../common/stored-document.js';
import { ShardSecrets } from './shard-secrets.js';

const verdictsKey = 'verdicts.json.gz';
/** While more verdicts or plans are to come, those that no shard implies wait this long for them, and most are deployed by then. */
const gatherMs = 3000;

/** All that a Logging remembers, which lives in its Secrets so that the operator can be killed at any moment. */
export class LoggingState {
  readonly shards: ShardSecrets;
  readonly book = new VerdictBook();
  /** For the aggregator's reports. */
  token = randomBytes(24).toString('hex');
  readonly secretNames: ReadonlySet<string>;
  readonly #verdicts: StoredDocument<StoredVerdicts>;
  readonly #token: OwnedSecret;
  #tokenStored = false;
  #opened = false;
  #recorded: readonly unknown[] = [];
  #recordDue: number | undefined;

  constructor({ client, caches, logging, namespace }: LoggingContext) {
    const home = { client, cache: caches.children.Secret, logging, namespace };
    this.shards = new ShardSecrets(home);
    this.#verdicts = new StoredDocument(home, verdictsName(logging), verdictsKey, ['verdicts']);
    this.#token = new OwnedSecret(home, tokenName(logging), tokenKey);
    const shardNames = Array.from({ length: shardCount }, (_, index) => shardName(logging, index));
    this.secretNames = new Set([
      ...shardNames,
      verdictsName(logging),
      tokenName(logging),
      settingsName(logging),
      inputGateName(logging),
    ]);
  }

  get problems(): Problem[] {
    return [...this.shards.problems, ...this.#verdicts.problems];
  }

  /** Reads what has changed on the API server, which after the first time is only what someone else did. */
  async load(environment: string): Promise<void> {
    const wasOpen = this.#opened;
    this.#opened = false;
    const shardsRead = await this.shards.load();
    const verdicts = await this.#verdicts.readIfChanged();
    if (verdicts) this.book.noteStored(verdicts.value);
    const token = await this.#token.readIfChanged();
    if (token) this.#tokenStored = token.length > 0;
    if (token?.length) this.token = token.toString();
    if (!wasOpen || shardsRead || verdicts || environment !== this.book.environment) {
      this.book.open(environment, this.shards.store);
      this.#recorded = [];
    }
    this.#opened = true;
  }

  /** In how many milliseconds to `save` again, while there are verdicts that may not be stored yet. */
  get saveInMs(): number | undefined {
    return this.#recordDue && Math.max(0, this.#recordDue - Date.now());
  }

  /** The shards go before the verdicts, which may say that everything in them has passed. */
  async save(aggregator: Aggregator, plan: Plan, verdictSerial: number): Promise<void> {
    await this.shards.write(aggregator, plan.writes);
    await this.#saveVerdicts(aggregator, plan, verdictSerial);
    if (this.#tokenStored && this.#token.owned) return;
    await this.#token.write(aggregator, Buffer.from(this.token));
    this.#tokenStored = true;
  }

  async #saveVerdicts(aggregator: Aggregator, plan: Plan, verdictSerial: number): Promise<void> {
    const { store } = this.shards;
    const inputs = [store, verdictSerial, plan.imageAccepted, plan.complete, plan.tenants];
    if (this.#recordDue === undefined && areSame(this.#recorded, inputs)) return;
    const isBusy = plan.checks.length > 0 || plan.resumeInMs === 0;
    if (isBusy && this.book.lacksOnlyVerdicts(plan)) {
      this.#recordDue ??= Date.now() + gatherMs;
      if (Date.now() < this.#recordDue) return;
    }
    const verdicts = this.book.recordAfter(plan, store);
    if (verdicts) {
      await this.#verdicts.write(aggregator, verdicts);
      this.book.noteStored(verdicts);
    }
    [this.#recorded, this.#recordDue] = [inputs, undefined];
  }
}
