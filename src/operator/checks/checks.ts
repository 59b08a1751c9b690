import { randomBytes } from 'node:crypto';
import { controllerOf, type LiveObject } from '../../api/objects/live-object.js';
import type { Problem } from '../../base/problems/problem.js';
import { shortHash } from '../../base/short-hash.js';
import type { PieceToCheck } from '../../core/plan/judge.js';
import type { VerdictBook } from '../../core/plan/verdict-book.js';
import type { UnsupportedPiece, Verdict } from '../../formats/verdict.js';
import { backOffMs } from '../../kube/back-off.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import {
  checkComponent,
  checkDeadlineSeconds,
  checkPods,
  type CheckSubject,
  mainCheckLabel,
} from '../../workloads/aggregator/check.js';
import { checkName } from '../../workloads/aggregator/names.js';
import { workerCount } from '../../workloads/aggregator/ports.js';
import { componentLabel } from '../../workloads/common/names.js';
import type { LoggingContext } from '../common/children.js';
import { Loop } from '../common/loop.js';
import { CheckPod, type Interruption, templateAnnotation } from './check-pod.js';
import { CheckQueue } from './check-queue.js';

export interface ChecksListener {
  /** There is a new verdict, or `problems` has changed. */
  readonly onNews: () => void;
  readonly onOutcome: (outcome: Verdict['outcome'] | 'inconclusive', pieces: number) => void;
  /** For a pod that is refused. Says whether another pod has been ended in its favour. */
  readonly makeRoom?: () => boolean;
}

interface Demand {
  readonly aggregator: Aggregator;
  readonly template: string;
}

interface Setback {
  readonly interruption: Interruption;
  readonly failures: number;
  readonly notBefore: number;
}

const longestBackOffMs = 30_000;
/** It doubles with each pod that fails in a row, since a node may just be slow. */
const shortestSilenceSeconds = 20;

function setbackAfter(before: Setback | undefined, interruption: Interruption): Setback {
  const failures = (before?.failures ?? 0) + 1;
  return { interruption, failures, notBefore: Date.now() + backOffMs(failures + 1, longestBackOffMs) };
}

/** What a check pod is for. Absent for any other object. */
export function subjectOf({ metadata: { labels } }: LiveObject): CheckSubject | undefined {
  if (labels?.[componentLabel] !== checkComponent) return undefined;
  return labels[mainCheckLabel] ? 'main' : 'pieces';
}

/** Keeps a check pod while a Logging has pieces to ask about, beside its reconcile and never in its way. */
export class Checks {
  readonly loop: Loop;
  /** Counts verdicts. */
  serial = 0;
  #demand: Demand | undefined;
  #pod: CheckPod | undefined;
  #podSetback: Setback | undefined;
  /** By hash. A piece that may have brought a pod down rests, and the others go on in the next. */
  readonly #setbacks = new Map<string, Setback>();
  /** The names of pods that are over, and whether each has been deleted. */
  readonly #over = new Map<string, boolean>();
  readonly #queue = new CheckQueue(
    (hash) => this.book.get(hash) !== undefined || (this.#setbacks.get(hash)?.notBefore ?? 0) > Date.now(),
  );

  constructor(
    readonly context: LoggingContext,
    readonly book: Pick<VerdictBook, 'environment' | 'get' | 'record'>,
    readonly listener: ChecksListener,
    readonly subject: CheckSubject = 'pieces',
  ) {
    this.loop = new Loop({ name: 'checks', log: context.log, quietMs: 0, pass: () => this.#pass() });
  }

  want(aggregator: Aggregator, pieces: readonly PieceToCheck[]): void {
    const before = this.#demand;
    this.#demand = { aggregator, template: this.#templateFor(aggregator, pieces) };
    if (this.#demand.template !== before?.template) {
      this.#pod?.end();
      this.#podSetback = undefined;
      this.#setbacks.clear();
      this.#queue.refill();
    }
    if (this.#setbacks.size > 0) {
      const hashes = new Set(pieces.map(({ piece }) => piece.hash));
      for (const hash of this.#setbacks.keys()) if (!hashes.has(hash)) this.#setbacks.delete(hash);
    }
    if (this.#queue.want(pieces)) this.#pod?.ask();
    if (pieces.length === 0) this.#podSetback = undefined;
    this.#sendNext();
    if (!this.#pod) this.loop.wake();
  }

  problems(): Problem[] {
    const [setback = this.#podSetback] = this.#setbacks.values();
    if (!setback) return [];
    const { why, unsupported } = (this.#podSetback ?? setback).interruption;
    if (unsupported) return [{ reason: 'Unsupported', path: ['spec', 'fluentd', 'image'], message: why }];
    const message = `A config check was inconclusive, so changes wait until it has been tried again: ${why}`;
    return [{ reason: 'CheckInconclusive', path: ['spec', 'fluentd'], message }];
  }

  /** Ends a pod that has nothing to do, and says whether there was one. */
  giveWay(): boolean {
    const idle = this.#queue.isEmpty ? this.#pod : undefined;
    idle?.end();
    return idle !== undefined;
  }

  /** Ends every check. The pod is deleted unless the loop has been stopped. */
  cancel(): void {
    this.#queue.want([]);
    this.#pod?.end();
  }

  /** A main config gets a pod of its own each time, whose mounted files are fresh. */
  #templateFor(aggregator: Aggregator, pieces: readonly PieceToCheck[]): string {
    if (this.subject === 'pieces' && this.#demand?.aggregator === aggregator) return this.#demand.template;
    if (this.subject === 'main') return pieces[0]?.piece.hash ?? 'none';
    return shortHash([this.book.environment, checkPods(aggregator, '')]);
  }

  async #pass(): Promise<void> {
    const demand = this.#demand;
    if (!demand) return;
    const { caches, namespace } = this.context;
    this.#adopt(demand);
    this.#pod?.observe(caches.pods.get(namespace, this.#pod.options.name));
    if (this.#setbacks.size > 0) this.#queue.refill();
    this.#sendNext();
    // Before the next pod is made, which may need this one's share of a quota.
    await this.#sweep();
    const rest = (this.#podSetback?.notBefore ?? 0) - Date.now();
    if (!this.#pod && !this.#queue.isEmpty && demand === this.#demand && rest <= 0)
      await this.#launch(demand);
    if (this.#pod || !this.#queue.isEmpty || this.#setbacks.size + this.#over.size > 0)
      this.loop.wakeIn(rest > 0 ? Math.min(rest, 1000) : 1000);
  }

  #own<T extends LiveObject>(objects: readonly T[]): T[] {
    return objects.filter(
      (object) =>
        subjectOf(object) === this.subject && controllerOf(object)?.uid === this.context.logging.uid,
    );
  }

  /** Takes over the pod of an operator before this one, if it is still what is asked for. */
  #adopt(demand: Demand): void {
    for (const { metadata } of this.#own(this.context.caches.pods.in(this.context.namespace))) {
      const { name, annotations, deletionTimestamp } = metadata;
      if (name === this.#pod?.options.name || this.#over.has(name)) continue;
      if (!this.#pod && !deletionTimestamp && annotations?.[templateAnnotation] === demand.template)
        this.#begin(demand, name, 'check pod adopted');
      else this.#over.set(name, false);
    }
  }

  async #launch(demand: Demand): Promise<void> {
    const id = randomBytes(4).toString('hex');
    const pod = this.#begin(demand, checkName(demand.aggregator.logging, id), 'check started');
    await pod.create(checkPods(demand.aggregator, id, this.subject));
  }

  #begin({ aggregator, template }: Demand, name: string, event: string): CheckPod {
    const { client, namespace, log } = this.context;
    log.info({ pod: name, of: this.subject }, event);
    return (this.#pod = new CheckPod({
      client,
      namespace,
      name,
      template,
      deadlineSeconds: checkDeadlineSeconds(aggregator),
      silenceSeconds: shortestSilenceSeconds * 2 ** Math.min(this.#podSetback?.failures ?? 0, 3),
      wanted: () => [...this.#queue.underWay.keys()],
      onAnswer: (hashes) => {
        for (const [hash, lost] of this.#queue.underWay) if (!hashes.has(hash)) this.#send(lost);
        this.#sendNext();
      },
      onVerdict: (hash, verdict) => this.#record(hash, verdict),
      onEnd: (interruption) => this.#conclude(name, interruption),
    }));
  }

  #sendNext(): void {
    if (this.#pod?.listening) for (const next of this.#queue.take()) this.#send(next);
  }

  #send({ piece, files }: PieceToCheck): void {
    const workers = this.#demand ? workerCount(this.#demand.aggregator.fluentd) : 1;
    this.#pod?.send({ version: 1, workers, pieces: [piece], files });
  }

  #record(hash: string, verdict: Verdict | UnsupportedPiece): void {
    const checked = this.#queue.underWay.get(hash);
    if (!checked) return;
    this.#queue.underWay.delete(hash);
    this.#podSetback = undefined;
    if (verdict.outcome === 'unsupported') {
      const interruption = { why: verdict.message, unsupported: true };
      this.#setbacks.set(hash, setbackAfter(this.#setbacks.get(hash), interruption));
    } else {
      this.serial++;
      this.#setbacks.delete(hash);
      this.book.record(hash, verdict);
    }
    const outcome = verdict.outcome === 'unsupported' ? 'inconclusive' : verdict.outcome;
    this.context.log.info({ tenant: checked.namespace, of: this.subject, outcome }, 'piece checked');
    this.listener.onOutcome(outcome, 1);
    this.listener.onNews();
    if (this.subject === 'main') this.#pod?.end();
    else this.#sendNext();
  }

  #conclude(pod: string, interruption: Interruption | undefined): void {
    const { log } = this.context;
    const [underWay, wasIdle] = [[...this.#queue.underWay.keys()], this.#queue.isEmpty];
    this.#pod = undefined;
    this.#over.set(pod, false);
    this.#queue.underWay.clear();
    if (!interruption || wasIdle || (interruption.refused && this.listener.makeRoom?.())) {
      log.info({ pod }, 'check ended');
    } else {
      this.#podSetback = setbackAfter(this.#podSetback, interruption);
      for (const hash of underWay)
        this.#setbacks.set(hash, setbackAfter(this.#setbacks.get(hash), interruption));
      log.warn({ pod, why: interruption.why, pieces: underWay.length }, 'check inconclusive');
      this.listener.onOutcome('inconclusive', Math.max(1, underWay.length));
      this.listener.onNews();
    }
    this.#queue.refill();
    this.loop.wakeIn(interruption?.refused ? 1000 : 0);
  }

  /** An earlier release may have left a check's Secret, which has tenants' Secret values. */
  async #sweep(): Promise<void> {
    const { client, caches, namespace } = this.context;
    for (const { metadata } of this.#own(caches.children.Secret.in(namespace)))
      await client.delete({ kind: 'Secret', namespace, name: metadata.name });
    for (const [name, deleted] of this.#over) {
      if (!deleted) await client.delete({ kind: 'Pod', namespace, name });
      if (deleted && !caches.pods.get(namespace, name)) this.#over.delete(name);
      else this.#over.set(name, true);
    }
  }
}
