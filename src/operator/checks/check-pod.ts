import type { KubeObject } from '../../api/objects/kube-object.js';
import type { Pod } from '../../api/objects/live-object.js';
import { messageOf } from '../../base/message-of.js';
import {
  checkingPrefix,
  type CheckRequest,
  type UnsupportedPiece,
  unsupportedPrefix,
  type Verdict,
  verdictPrefix,
  type WantedPieces,
} from '../../formats/verdict.js';
import type { Attachment } from '../../kube/attach.js';
import { ApiError, type KubeClient, tolerate } from '../../kube/client.js';
import { containerName } from '../../workloads/aggregator/names.js';
import { progressOf } from './pod-progress.js';

export interface Interruption {
  readonly why: string;
  readonly unsupported?: boolean;
  /** The API server would not have the pod, as when a quota is used up. */
  readonly refused?: boolean;
}

export interface CheckPodOptions {
  readonly client: KubeClient;
  readonly namespace: string;
  readonly name: string;
  /** A digest of how the pod is built. When the Logging asks for another, the pod is out of date. */
  readonly template: string;
  /** From the pod's creation to its first answer. */
  readonly deadlineSeconds: number;
  /** From its container's start to its first answer, and between two answers. */
  readonly silenceSeconds: number;
  readonly wanted: () => string[];
  /** With the pieces that the checker has in hand. */
  readonly onAnswer: (hashes: ReadonlySet<string>) => void;
  readonly onVerdict: (hash: string, verdict: Verdict | UnsupportedPiece) => void;
  /** With no interruption when the pod was idle, or was told to end. */
  readonly onEnd: (interruption?: Interruption) => void;
}

export const templateAnnotation = 'logging.banzaicloud.io/check-template';

/** Time for a cluster autoscaler to notice the pod, and for the watch to show a new one. */
const patienceMs = 10_000;
const askEveryMs = 2000;
/** A connection can die with no sign, and is cheaper to replace than a pod. */
const reattachAfterMs = 7000;

/** One check pod and the connection to its checker, from the pod's creation or adoption to its end. */
export class CheckPod {
  ended = false;
  /** Whether the checker has answered on this connection, and so takes pieces. */
  listening = false;
  readonly #began = Date.now();
  #created = false;
  #seen = false;
  #answered = false;
  #heardAt: number | undefined;
  #attachedAt = 0;
  #askedAt = 0;
  #attachment: Attachment | 'opening' | undefined;
  #attachError: string | undefined;

  constructor(readonly options: CheckPodOptions) {}

  /** Only the API server knows which of the choices a namespace's quotas and LimitRanges admit. */
  async create(choices: readonly KubeObject[]): Promise<void> {
    const { client, namespace, template } = this.options;
    this.#created = true;
    try {
      for (const pod of choices) {
        const annotations = { ...pod.metadata.annotations, [templateAnnotation]: template };
        const metadata = { ...pod.metadata, annotations };
        const made = client.create({ kind: 'Pod', namespace }, { ...pod, metadata });
        if (await (pod === choices.at(-1) ? made : made.catch(tolerate(403, 422)))) break;
      }
    } catch (error) {
      const refused = error instanceof ApiError && error.status === 403;
      this.end({ why: `the pod could not be made: ${messageOf(error)}`, refused });
    }
  }

  /** To be called when the pod has changed, and every second or two. */
  observe(pod: Pod | undefined): void {
    if (this.ended) return;
    const age = Date.now() - this.#began;
    if (!pod || pod.metadata.deletionTimestamp) {
      if (pod || this.#seen || age > patienceMs) this.end({ why: 'the pod was deleted' });
      return;
    }
    this.#seen = true;
    const { stage, why } = progressOf(pod);
    const { deadlineSeconds } = this.options;
    if (stage === 'done')
      this.end(this.#created && !this.#answered ? { why: 'the checker ended unasked' } : undefined);
    else if (why && (stage === 'failed' || age > patienceMs)) this.end({ why });
    else if (!this.#answered && age > deadlineSeconds * 1000)
      this.#giveUp(`the pod did not answer within its deadline of ${deadlineSeconds} s`);
    else if (stage === 'running') this.#keepInTouch();
  }

  send(request: CheckRequest | WantedPieces): void {
    if (typeof this.#attachment === 'object') this.#attachment.writeLine(JSON.stringify(request));
  }

  /** Has the checker drop what is no longer wanted, and say what it has. */
  ask(): void {
    this.#askedAt = Date.now();
    this.send({ version: 1, wanted: this.options.wanted() });
  }

  end(interruption?: Interruption): void {
    if (this.ended) return;
    this.ended = true;
    this.#detach();
    this.options.onEnd(interruption);
  }

  #giveUp(why: string): void {
    this.end({
      why: this.#attachError ? `the operator cannot attach to the pod: ${this.#attachError}` : why,
    });
  }

  #keepInTouch(): void {
    const now = Date.now();
    const { silenceSeconds } = this.options;
    const heardAt = (this.#heardAt ??= now);
    // An operator that was itself held up has not asked, and cannot expect an answer.
    if (now - heardAt > silenceSeconds * 1000 && this.#askedAt > now - 2 * askEveryMs)
      return this.#giveUp(`the checker did not answer for ${silenceSeconds} s`);
    if (this.listening && now - Math.max(heardAt, this.#attachedAt) > reattachAfterMs) this.#detach();
    if (!this.#attachment) void this.#attach();
    if (now - this.#askedAt >= askEveryMs) this.ask();
  }

  async #attach(): Promise<void> {
    const { client, namespace, name } = this.options;
    let attachment: Attachment | undefined;
    this.#attachment = 'opening';
    try {
      attachment = await client.attach({ kind: 'Pod', namespace, name }, containerName, {
        onLine: (line) => this.#hear(line),
        onClose: () => attachment && this.#attachment === attachment && this.#detach(),
      });
    } catch (error) {
      this.#attachError = messageOf(error);
    }
    this.#attachment = attachment;
    if (this.ended) return this.#detach();
    if (!attachment) return;
    [this.#attachedAt, this.#attachError] = [Date.now(), undefined];
    // Ends the half of a line that a broken connection may have left.
    attachment.writeLine('');
    this.ask();
  }

  #detach(): void {
    const attachment = this.#attachment;
    this.listening = false;
    if (typeof attachment !== 'object') return;
    this.#attachment = undefined;
    attachment.close();
  }

  #hear(line: string): void {
    const after = (prefix: string): string | undefined =>
      line.startsWith(prefix) ? line.slice(prefix.length) : undefined;
    const [why, hashes, verdict] = [unsupportedPrefix, checkingPrefix, verdictPrefix].map(after);
    if (why) this.end({ why, unsupported: true });
    if (this.ended) return;
    if (hashes ?? verdict) [this.#heardAt, this.#answered] = [Date.now(), true];
    if (hashes) {
      this.listening = true;
      this.options.onAnswer(new Set<string>(JSON.parse(hashes)));
    } else if (verdict) {
      const { hash, ...rest }: (Verdict | UnsupportedPiece) & { hash: string } = JSON.parse(verdict);
      this.options.onVerdict(hash, rest);
    }
  }
}
