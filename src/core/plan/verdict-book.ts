import { Changes } from '../../base/changes.js';
import type { Piece } from '../../formats/pipeline.js';
import type { StoredVerdicts } from '../../formats/stored-verdicts.js';
import { passed, type Verdict } from '../../formats/verdict.js';
import { type ShardStore, stagesOf } from '../shards/store.js';
import { type JudgedTenant, piecesOf } from './judge.js';
import type { Plan, PlanInput } from './plan.js';
import type { TenantPlan } from './plan-tenant.js';

/** The environment of a Logging with `flowConfigCheckDisabled`. */
export const unchecked = 'unchecked';

/** The stored verdicts have to fit in one Secret. What is left out is checked again after a restart. */
const largestRecord = 1000 * 1024;
const spareVerdicts = 2000;

/** What is known about pieces in the check environment that a Logging asks for. */
export class VerdictBook {
  #environment = '';
  #acceptedEnvironment: string | undefined;
  #verdicts = new Map<string, Verdict>();
  #stored: StoredVerdicts | undefined;
  #storedHashes: ReadonlySet<string> = new Set();
  #kept = 0;
  #arrivals: string[] = [];
  readonly #changes = {
    plans: new Changes<string, TenantPlan>(),
    deployed: new Changes<string, ShardStore['entries']>(),
  };
  /** By tenant: its pieces that no shard has. */
  readonly #undeployed = new Map<string, readonly Piece[]>();
  /** For a plan. It is replaced when the verdicts are. */
  verdictFor: PlanInput['verdictFor'] = () => undefined;

  get environment(): string {
    return this.#environment;
  }

  /** For a plan. */
  get arrivals(): readonly string[] {
    return this.#arrivals;
  }

  get imageChanged(): boolean {
    return this.#acceptedEnvironment !== this.#environment;
  }

  get(hash: string): Verdict | undefined {
    return this.#environment === unchecked ? passed : this.#verdicts.get(hash);
  }

  record(hash: string, verdict: Verdict): void {
    if (this.#verdicts.has(hash)) return;
    this.#verdicts.set(hash, verdict.outcome === 'passed' ? passed : verdict);
    this.#arrivals.push(hash);
  }

  /** Tells the book what the API server has. */
  noteStored(record: StoredVerdicts | undefined): void {
    this.#stored = record;
    this.#storedHashes = new Set(record?.verdicts.map(([hash]) => hash));
    this.#acceptedEnvironment = record?.settled ?? this.#acceptedEnvironment;
  }

  /** To be called when the environment changes, or the shards or the stored verdicts have been read. */
  open(environment: string, store: ShardStore): void {
    if (environment !== this.#environment) {
      this.#verdicts = new Map();
      this.verdictFor = (hash) => this.get(hash);
    }
    this.#environment = environment;
    this.#acceptedEnvironment ??= environment;
    if (this.#stored?.environment === environment)
      for (const entry of this.#stored.verdicts) this.record(...entry);
    if (!this.imageChanged) for (const hash of deployedHashes(store.entries)) this.record(hash, passed);
    this.#arrivals = [];
  }

  /** Whether what is stored is right about the environments, so that losing the rest would cost only checks. */
  lacksOnlyVerdicts({ imageAccepted }: Pick<Plan, 'imageAccepted'>): boolean {
    return (
      this.#stored?.environment === this.#environment && this.#stored.settled === this.#settled(imageAccepted)
    );
  }

  /** What to store after a plan has been carried out, or nothing when what is stored has all that counts. */
  recordAfter(
    plan: Pick<Plan, 'tenants' | 'complete' | 'imageAccepted'>,
    store: ShardStore,
  ): StoredVerdicts | undefined {
    const { tenants, complete, imageAccepted } = plan;
    const everyPiece = (): Piece[] => [...tenants.values()].flatMap((tenant) => piecesIn(tenant, store));
    if (complete && this.#verdicts.size > this.#kept * 1.25 + spareVerdicts) {
      this.#verdicts = new Map(this.#verdictsOn(everyPiece()));
      this.#kept = this.#verdicts.size;
      this.#arrivals = [];
    }
    const needed = this.#verdictsOn(imageAccepted ? this.#undeployedAfter(tenants, store) : everyPiece());
    const verdicts = fitting(needed);
    if (this.lacksOnlyVerdicts(plan) && verdicts.every(([hash]) => this.#storedHashes.has(hash)))
      return undefined;
    return { version: 1, settled: this.#settled(imageAccepted), environment: this.#environment, verdicts };
  }

  #settled(imageAccepted: boolean): string {
    return (imageAccepted ? this.#environment : this.#acceptedEnvironment) ?? '';
  }

  #undeployedAfter(tenants: Plan['tenants'], store: ShardStore): Piece[] {
    const { plans, deployed } = this.#changes;
    for (const name of new Set([...plans.since(tenants), ...deployed.since(store.byTenant)])) {
      const plan = tenants.get(name);
      const pieces = plan && (plan.hasUndeployed || plan.changes[0]) ? undeployedPieces(plan, store) : [];
      if (pieces.length > 0) this.#undeployed.set(name, pieces);
      else this.#undeployed.delete(name);
    }
    return [...this.#undeployed.values()].flat();
  }

  #verdictsOn(pieces: readonly Piece[]): [string, Verdict][] {
    const found = new Map<string, Verdict>();
    for (const { hash } of pieces) {
      const verdict = this.#verdicts.get(hash);
      if (verdict) found.set(hash, verdict);
    }
    return [...found];
  }
}

function piecesIn({ tenant }: JudgedTenant, { entries }: ShardStore): Piece[] {
  return piecesOf(tenant, ({ id }) => entries.get(id)?.pipeline);
}

/** The pieces of a tenant that none of its own pipelines has in `store`. */
function undeployedPieces(judged: JudgedTenant, store: ShardStore): Piece[] {
  const deployed = deployedHashes(store.byTenant.get(judged.tenant.owner.namespace) ?? new Map());
  return piecesIn(judged, store).filter(({ hash }) => !deployed.has(hash));
}

function deployedHashes(entries: ShardStore['entries']): Set<string> {
  return new Set(
    [...entries.values()].flatMap(({ pipeline }) => stagesOf(pipeline).map(({ piece }) => piece.hash)),
  );
}

/** A hash compresses to about 40 bytes. A message is taken not to compress at all. */
function fitting(verdicts: StoredVerdicts['verdicts']): StoredVerdicts['verdicts'] {
  let size = 0;
  return verdicts.filter(([, verdict]) => {
    size += 40 + (verdict === passed ? 0 : Buffer.byteLength(JSON.stringify(verdict)));
    return size <= largestRecord;
  });
}
