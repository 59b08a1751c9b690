import type { Piece } from '../../formats/pipeline.js';
import type { StoredVerdicts } from '../../formats/stored-verdicts.js';
import { passed, type Verdict } from '../../formats/verdict.js';
import { type ShardStore, stagesOf } from '../shards/store.js';
import { type JudgedTenant, piecesOf } from './judge.js';
import type { Plan, PlanInput } from './plan.js';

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
  #kept = 0;
  /** For a plan. It is replaced when the verdicts are. */
  verdictFor: PlanInput['verdictFor'] = () => undefined;

  get environment(): string {
    return this.#environment;
  }

  get imageChanged(): boolean {
    return this.#acceptedEnvironment !== this.#environment;
  }

  get(hash: string): Verdict | undefined {
    return this.#environment === unchecked ? passed : this.#verdicts.get(hash);
  }

  record(hash: string, verdict: Verdict): void {
    if (!this.#verdicts.has(hash)) this.#verdicts.set(hash, verdict.outcome === 'passed' ? passed : verdict);
  }

  /** Tells the book what the API server has. */
  noteStored(record: StoredVerdicts | undefined): void {
    this.#stored = record;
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
  }

  /** What to store after a plan has been carried out, or nothing when what is stored has all that counts. */
  recordAfter(
    plan: Pick<Plan, 'tenants' | 'complete' | 'imageAccepted'>,
    store: ShardStore,
  ): StoredVerdicts | undefined {
    const { tenants, complete, imageAccepted } = plan;
    if (complete && this.#verdicts.size > this.#kept + spareVerdicts) {
      this.#verdicts = new Map(this.#verdictsOn(tenants.flatMap((tenant) => piecesIn(tenant, store))));
      this.#kept = this.#verdicts.size;
    }
    const needed = this.#verdictsOn(
      imageAccepted
        ? tenants
            .filter(({ hasUndeployed, changes }) => hasUndeployed || changes.length > 0)
            .flatMap((tenant) => undeployedPieces(tenant, store))
        : tenants.flatMap((tenant) => piecesIn(tenant, store)),
    );
    const environment = this.#environment;
    const record = {
      version: 1,
      settled: (imageAccepted ? environment : this.#acceptedEnvironment) ?? '',
      environment,
      verdicts: fitting(needed),
    } as const;
    const stored = new Set(this.#stored?.verdicts.map(([hash]) => hash));
    const covered =
      this.#stored?.settled === record.settled &&
      this.#stored.environment === environment &&
      record.verdicts.every(([hash]) => stored.has(hash));
    return covered ? undefined : record;
  }

  #verdictsOn(pieces: readonly Piece[]): [string, Verdict][] {
    return [...new Set(pieces.map(({ hash }) => hash))].flatMap((hash) => {
      const verdict = this.#verdicts.get(hash);
      return verdict ? [[hash, verdict]] : [];
    });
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
