import type { Piece } from '../../formats/pipeline.js';
import type { Ledger } from '../../formats/stored-verdicts.js';
import { passed, type Verdict } from '../../formats/verdict.js';
import { stagesOf, type Store } from '../shards/store.js';
import { type JudgedGroup, piecesOf, undeployedPieces } from './judge.js';
import type { Plan, PlanInput } from './plan.js';

/** The environment of a Logging with `flowConfigCheckDisabled`. */
export const unchecked = 'unchecked';

/** A ledger has to fit in one Secret. What is left out is checked again after a restart. */
const largestLedger = 1000 * 1024;
const spareVerdicts = 2000;

/** What is known about pieces in the check environment that a Logging asks for. */
export class VerdictBook {
  #environment = '';
  #settled: string | undefined;
  #verdicts = new Map<string, Verdict>();
  #stored: Ledger | undefined;
  #kept = 0;
  /** For a plan. It is replaced when the verdicts are. */
  verdictFor: PlanInput['verdictFor'] = () => undefined;

  get environment(): string {
    return this.#environment;
  }

  get imageChanged(): boolean {
    return this.#settled !== this.#environment;
  }

  get(hash: string): Verdict | undefined {
    return this.#environment === unchecked ? passed : this.#verdicts.get(hash);
  }

  record(hash: string, verdict: Verdict): void {
    if (!this.#verdicts.has(hash)) this.#verdicts.set(hash, verdict.outcome === 'passed' ? passed : verdict);
  }

  /** Tells the book what the API server has. */
  noteStored(ledger: Ledger | undefined): void {
    this.#stored = ledger;
    this.#settled = ledger?.settled ?? this.#settled;
  }

  /** To be called when the environment changes, or the shards or the ledger have been read. */
  open(environment: string, store: Store): void {
    if (environment !== this.#environment) {
      this.#verdicts = new Map();
      this.verdictFor = (hash) => this.get(hash);
    }
    this.#environment = environment;
    this.#settled ??= environment;
    if (this.#stored?.environment === environment)
      for (const entry of this.#stored.verdicts) this.record(...entry);
    if (!this.imageChanged) for (const hash of deployedHashes(store)) this.record(hash, passed);
  }

  /** The ledger to write after a plan has been carried out, or nothing when the stored one has all that counts. */
  ledgerAfter(plan: Pick<Plan, 'groups' | 'unsettled' | 'settled'>, store: Store): Ledger | undefined {
    const { groups, unsettled, settled } = plan;
    if (this.#verdicts.size > this.#kept + spareVerdicts) {
      this.#verdicts = new Map(this.#verdictsOn(groups.flatMap((group) => piecesIn(group, store))));
      this.#kept = this.#verdicts.size;
    }
    const needed = this.#verdictsOn(
      settled
        ? unsettled.flatMap((group) => undeployedPieces(group, store))
        : groups.flatMap((group) => piecesIn(group, store)),
    );
    const environment = this.#environment;
    const ledger = {
      version: 1,
      settled: (settled ? environment : this.#settled) ?? '',
      environment,
      verdicts: fitting(needed),
    } as const;
    const stored = new Set(this.#stored?.verdicts.map(([hash]) => hash));
    const covered =
      this.#stored?.settled === ledger.settled &&
      this.#stored.environment === environment &&
      ledger.verdicts.every(([hash]) => stored.has(hash));
    return covered ? undefined : ledger;
  }

  #verdictsOn(pieces: readonly Piece[]): [string, Verdict][] {
    return [...new Set(pieces.map(({ hash }) => hash))].flatMap((hash) => {
      const verdict = this.#verdicts.get(hash);
      return verdict ? [[hash, verdict]] : [];
    });
  }
}

function piecesIn({ group }: JudgedGroup, { entries }: Store): Piece[] {
  return piecesOf(group, ({ id }) => entries.get(id)?.fragment);
}

function deployedHashes({ entries }: Store): Set<string> {
  return new Set(
    [...entries.values()].flatMap(({ fragment }) => stagesOf(fragment).map(({ piece }) => piece.hash)),
  );
}

/** A hash compresses to about 40 bytes. A message is taken not to compress at all. */
function fitting(verdicts: Ledger['verdicts']): Ledger['verdicts'] {
  let size = 0;
  return verdicts.filter(([, verdict]) => {
    size += 40 + (verdict === passed ? 0 : Buffer.byteLength(JSON.stringify(verdict)));
    return size <= largestLedger;
  });
}
