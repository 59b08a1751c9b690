import { randomBytes } from 'node:crypto';
import { controllerOf, type LiveObject } from '../../api/objects/live-object.js';
import type { Problem } from '../../base/problems/problem.js';
import { shortHash } from '../../base/short-hash.js';
import type { PieceToCheck } from '../../core/plan/judge.js';
import type { VerdictBook } from '../../core/plan/verdict-book.js';
import { encode } from '../../formats/codec.js';
import type { CheckRequest, Verdict } from '../../formats/verdict.js';
import { backOffMs } from '../../kube/back-off.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import {
  checkComponent,
  checkDeadlineSeconds,
  checkObjects,
  type CheckSubject,
  mainCheckLabel,
} from '../../workloads/aggregator/check.js';
import { workerCount } from '../../workloads/aggregator/ports.js';
import { componentLabel } from '../../workloads/common/names.js';
import type { LoggingContext } from '../common/children.js';
import { Loop } from '../common/loop.js';
import { largestBatch, mayStartPod, nextBatch, type Waiting } from './batching.js';
import { type CheckOrder, CheckRun, type Interruption, orderOf } from './check-run.js';
import { EditDebounce } from './edit-debounce.js';

export interface ChecksListener {
  /** There is a new verdict, or `problems` has changed. */
  readonly onNews: () => void;
  readonly onOutcome: (outcome: Verdict['outcome'] | 'inconclusive', pieces: number) => void;
}

interface Demand {
  readonly aggregator: Aggregator;
  readonly template: string;
  /** By hash. */
  readonly pieces: ReadonlyMap<string, PieceToCheck>;
}

interface Tracked {
  readonly run: CheckRun;
  /** Kept apart from its pieces, since a tenant that edits in a loop has long replaced those. */
  readonly namespaces: ReadonlySet<string | undefined>;
  serial: number;
  swept: boolean;
}

interface Retry {
  readonly interruption: Interruption;
  readonly failures: number;
  readonly notBefore: number;
  readonly companions: number;
}

/** Only young pods count against a namespace, so that a hung one does not shut it out. */
const mostYoungPodsForNamespace = 2;
const youthMs = 10_000;
/** A pod with more pieces than this is a namespace's whole share. */
const heavyBatch = 50;

/** What a check pod or its Secret is for. Absent for any other object. */
export function subjectOf({ metadata: { labels } }: LiveObject): CheckSubject | undefined {
  if (labels?.[componentLabel] !== checkComponent) return undefined;
  return labels[mainCheckLabel] ? 'main' : 'pieces';
}

/** Runs check pods for the pieces that a Logging asks about, beside its reconcile and never in its way. */
export class Checks {
  readonly loop: Loop;
  /** Counts verdicts. A pod stays until its own are stored, so a killed operator finds them in its log. */
  serial = 0;
  #storedSerial = 0;
  #demand: Demand | undefined;
  readonly #runs = new Map<string, Tracked>();
  readonly #debounce = new EditDebounce();
  readonly #retries = new Map<string, Retry>();

  constructor(
    readonly context: LoggingContext,
    readonly book: Pick<VerdictBook, 'environment' | 'get' | 'record'>,
    readonly listener: ChecksListener,
    readonly subject: CheckSubject = 'pieces',
  ) {
    this.loop = new Loop({ name: 'checks', log: context.log, quietMs: 0, pass: () => this.#pass() });
  }

  want(aggregator: Aggregator, pieces: readonly PieceToCheck[]): void {
    const template =
      this.#demand?.aggregator === aggregator
        ? this.#demand.template
        : shortHash([this.book.environment, checkObjects(aggregator, '', Buffer.of()).pod]);
    this.#demand = { aggregator, template, pieces: new Map(pieces.map((each) => [each.piece.hash, each])) };
    this.#debounce.note(this.#demand.pieces, (hash) => this.book.get(hash) !== undefined, Date.now());
    for (const { run } of this.#runs.values()) if (run.options.order.template !== template) run.end();
    for (const hash of this.#retries.keys()) if (!this.#demand.pieces.has(hash)) this.#retries.delete(hash);
    this.loop.wake();
  }

  noteStored(serial: number): void {
    this.#storedSerial = serial;
    this.loop.wake();
  }

  problems(): Problem[] {
    const [retry] = [...this.#retries].filter(([hash]) => !this.book.get(hash)).map(([, each]) => each);
    if (!retry) return [];
    const { why, unsupported } = retry.interruption;
    if (unsupported) return [{ reason: 'Unsupported', path: ['spec', 'fluentd', 'image'], message: why }];
    const message = `A config check was inconclusive, so changes wait until it has been tried again: ${why}`;
    return [{ reason: 'CheckInconclusive', path: ['spec', 'fluentd'], message }];
  }

  /** Ends every check. Their pods are swept unless the loop has been stopped. */
  cancel(): void {
    if (this.#demand) this.want(this.#demand.aggregator, []);
    for (const { run } of this.#runs.values()) run.end();
    this.noteStored(this.serial);
  }

  async #pass(): Promise<void> {
    const demand = this.#demand;
    if (!demand) return;
    this.#adopt(demand);
    for (const run of this.#active()) {
      run.observe(this.context.caches.pods.get(this.context.namespace, run.options.name));
      const needed = [...run.outstanding].some((hash) => demand.pieces.has(hash));
      if (!needed && !isYoung(run)) run.end();
    }
    this.#launch(demand);
    if (this.#runs.size + demand.pieces.size > 0) this.loop.wakeIn(1000);
    await this.#sweep();
  }

  #active(): CheckRun[] {
    return [...this.#runs.values()].map(({ run }) => run).filter(({ ended }) => !ended);
  }

  #own<T extends LiveObject>(objects: readonly T[]): T[] {
    return objects.filter(
      (object) =>
        subjectOf(object) === this.subject && controllerOf(object)?.uid === this.context.logging.uid,
    );
  }

  /** Pods of an operator before this one are read like any other. A Secret with no pod is only swept. */
  #adopt(demand: Demand): void {
    const { caches, namespace } = this.context;
    const found = [
      ...this.#own(caches.pods.in(namespace)).map((pod) => [pod.metadata.name, orderOf(pod)] as const),
      ...this.#own(caches.children.Secret.in(namespace)).map(
        ({ metadata }) => [metadata.name, undefined] as const,
      ),
    ];
    for (const [name, order] of found) {
      if (this.#runs.has(name)) continue;
      const run = this.#begin(demand, name, order ?? { template: '', hashes: [] });
      if (order?.template !== demand.template) run.end();
    }
  }

  #begin({ aggregator, pieces }: Demand, name: string, order: CheckOrder): CheckRun {
    const { client, namespace } = this.context;
    const onVerdict = (hash: string, verdict: Verdict): void => {
      entry.serial = ++this.serial;
      this.book.record(hash, verdict);
      this.#retries.delete(hash);
      this.listener.onOutcome(verdict.outcome, 1);
      this.listener.onNews();
    };
    const deadlineSeconds = checkDeadlineSeconds(aggregator);
    const onEnd = (): void => this.#conclude(run);
    const run = new CheckRun({ client, namespace, name, order, deadlineSeconds, onVerdict, onEnd });
    const namespaces = new Set(order.hashes.map((hash) => pieces.get(hash)?.namespace));
    const entry: Tracked = { run, namespaces, serial: 0, swept: false };
    this.#runs.set(name, entry);
    return run;
  }

  #conclude({ interruption, outstanding, started, options }: CheckRun): void {
    this.loop.wake();
    const { name: pod, order } = options;
    const verdicts = order.hashes.length - outstanding.size;
    if (verdicts > 0) this.context.log.info({ pod, verdicts }, 'check ended');
    if (!interruption) return;
    // Where the checker ran, one of the pieces may be to blame: halving the batch frees the others from it.
    const companions = started === undefined ? largestBatch : Math.ceil(outstanding.size / 2);
    const failures =
      1 + Math.max(0, ...[...outstanding].map((hash) => this.#retries.get(hash)?.failures ?? 0));
    const notBefore = Date.now() + backOffMs(failures + 1, 30_000);
    for (const hash of outstanding)
      this.#retries.set(hash, { interruption, failures, notBefore, companions });
    this.context.log.warn({ pod, why: interruption.why, pieces: outstanding.size }, 'check inconclusive');
    this.listener.onOutcome('inconclusive', outstanding.size);
    this.listener.onNews();
  }

  #launch(demand: Demand): void {
    const { aggregator, template } = demand;
    for (let batch = this.#nextBatch(demand); batch.length > 0; batch = this.#nextBatch(demand)) {
      const pieces = batch.map(({ piece }) => piece);
      const files = Object.fromEntries(batch.flatMap((each) => Object.entries(each.files)));
      const content: CheckRequest = { version: 1, workers: workerCount(aggregator.fluentd), pieces, files };
      const objects = checkObjects(aggregator, randomBytes(4).toString('hex'), encode(content), this.subject);
      const run = this.#begin(demand, objects.pod.metadata.name, {
        template,
        hashes: pieces.map(({ hash }) => hash),
      });
      this.context.log.info(
        { pod: run.options.name, of: this.subject, pieces: pieces.length },
        'check started',
      );
      void run.create(objects).then(() => this.loop.wake());
    }
  }

  #nextBatch({ pieces }: Demand): Waiting[] {
    const active = this.#active();
    if (!mayStartPod(active.map(({ began }) => Date.now() - began))) return [];
    const inFlight = new Set(active.flatMap(({ outstanding }) => [...outstanding]));
    const young = [...this.#runs.values()].filter(({ run }) => !run.ended && isYoung(run));
    const now = Date.now();
    const hasItsShare = (namespace: string): boolean => {
      const own = young.filter(({ namespaces }) => namespaces.has(namespace));
      return (
        own.length >= mostYoungPodsForNamespace || own.some(({ run }) => run.outstanding.size > heavyBatch)
      );
    };
    const waiting = [...pieces].flatMap(([hash, piece]): Waiting[] => {
      if (inFlight.has(hash) || this.book.get(hash) || hasItsShare(piece.namespace)) return [];
      const retry = this.#retries.get(hash);
      if (this.#debounce.delays(hash, now) || (retry && retry.notBefore > now)) return [];
      return [{ ...piece, companions: retry?.companions }];
    });
    return nextBatch(waiting);
  }

  async #sweep(): Promise<void> {
    const { client, caches, namespace } = this.context;
    for (const [name, entry] of this.#runs) {
      if (!entry.run.finished || entry.serial > this.#storedSerial) continue;
      if (!entry.swept) {
        await client.delete({ kind: 'Pod', namespace, name });
        await client.delete({ kind: 'Secret', namespace, name });
        entry.swept = true;
      }
      if (!caches.pods.get(namespace, name) && !caches.children.Secret.get(namespace, name))
        this.#runs.delete(name);
    }
  }
}

function isYoung({ began }: CheckRun): boolean {
  return Date.now() - began < youthMs;
}
