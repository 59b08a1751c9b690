import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import type { Logger } from 'pino';
import type { LiveObject } from '../api/objects/live-object.js';
import { pause } from './back-off.js';
import { type KubeClient, tolerate } from './client.js';

interface LeaseSpec {
  readonly holderIdentity?: string;
  readonly leaseDurationSeconds?: number;
  readonly acquireTime?: string;
  readonly renewTime?: string;
  readonly leaseTransitions?: number;
}

interface Lease extends LiveObject {
  readonly spec?: LeaseSpec;
}

interface ElectionOptions {
  readonly client: Pick<KubeClient, 'get' | 'create' | 'mergePatch'>;
  readonly log: Logger;
  readonly lease: { readonly namespace: string; readonly name: string };
  /** Called when this process starts or stops leading. */
  readonly onChange: () => void;
}

/** These three are controller-runtime's. A leader stops five seconds before anyone else may start. */
const leaseSeconds = 15;
const termMs = 10_000;
const renewMs = 2000;
const pollMs = 500;
/** Short enough for a second try within the term. */
const timeoutMs = 3500;

/** A Lease's times must have six digits after the second. */
function microTime(): string {
  return new Date().toISOString().replace('Z', '000Z');
}

/** Leader election as in client-go. No clock is compared with another's: a Lease expires by not being seen to change. */
export class Election {
  readonly #options: ElectionOptions;
  readonly #address;
  readonly #identity = `${hostname()}_${randomUUID()}`;
  #term = new AbortController();
  #termEnds = 0;
  #expiry: NodeJS.Timeout | undefined;
  #seen: { readonly spec: LeaseSpec; readonly text: string; readonly at: number } | undefined;

  constructor(options: ElectionOptions) {
    this.#options = options;
    this.#address = { kind: 'Lease', ...options.lease } as const;
    this.#term.abort(new Error('this replica is not the leader'));
  }

  /** Aborted unless this process leads. The clock is read too, as a process that was suspended runs its timers late. */
  get term(): AbortSignal {
    if (performance.now() >= this.#termEnds) this.#endTerm('the lease was not renewed in time');
    return this.#term.signal;
  }

  get leading(): boolean {
    return !this.term.aborted;
  }

  /** Until the signal is aborted. Then it gives the lease up, so that a standby need not wait. */
  async run(signal: AbortSignal): Promise<void> {
    const { log } = this.#options;
    signal.addEventListener('abort', () => this.#endTerm('the operator is stopping'), { once: true });
    let lastError: string | undefined;
    while (!signal.aborted) {
      const error = await this.#contend(signal).then(() => undefined, String);
      if (error && error !== lastError && !signal.aborted)
        log.warn({ error }, 'lease not reached, trying again');
      lastError = error;
      await pause(this.leading && !error ? renewMs : pollMs, signal);
    }
    await this.#release().catch((error: unknown) => log.warn({ error: String(error) }, 'lease not released'));
  }

  async #contend(signal: AbortSignal): Promise<void> {
    const { client } = this.#options;
    const options = { timeoutMs, signal };
    const lease = await client.get<Lease>(this.#address, options).catch(tolerate(404));
    if (this.#isAnothers(lease)) {
      this.#endTerm('another replica has the lease');
      return;
    }
    const { holderIdentity, acquireTime, leaseTransitions = 0 } = lease?.spec ?? {};
    const isRenewal = holderIdentity === this.#identity;
    const began = performance.now();
    const spec: LeaseSpec = {
      holderIdentity: this.#identity,
      leaseDurationSeconds: leaseSeconds,
      acquireTime: isRenewal ? acquireTime : microTime(),
      renewTime: microTime(),
      leaseTransitions: leaseTransitions + (isRenewal || !lease ? 0 : 1),
    };
    const body = {
      metadata: { ...this.#options.lease, resourceVersion: lease?.metadata.resourceVersion },
      spec,
    };
    const written = await (
      lease
        ? client.mergePatch<Lease>(this.#address, body, options)
        : client.create<Lease>(this.#address, body, options)
    ).catch(tolerate(409));
    if (!written) return;
    this.#seen = { spec, text: '', at: began };
    if (!signal.aborted) this.#extendTerm(began + termMs);
  }

  /** The holder of a Lease that was deleted does not know it yet, so it has the rest of its time. */
  #isAnothers(lease: Lease | undefined): boolean {
    const text = JSON.stringify(lease?.spec ?? {});
    if (lease && text !== this.#seen?.text)
      this.#seen = { spec: lease.spec ?? {}, text, at: performance.now() };
    if (!this.#seen) return false;
    const { holderIdentity, leaseDurationSeconds = leaseSeconds } = this.#seen.spec;
    if (!holderIdentity || holderIdentity === this.#identity) return false;
    return performance.now() < this.#seen.at + leaseDurationSeconds * 1000;
  }

  #extendTerm(ends: number): void {
    const left = ends - performance.now();
    if (left <= 0) return;
    const isNew = !this.leading;
    this.#termEnds = ends;
    clearTimeout(this.#expiry);
    this.#expiry = setTimeout(() => this.#endTerm('the lease was not renewed in time'), left);
    if (!isNew) return;
    this.#term = new AbortController();
    setMaxListeners(0, this.#term.signal);
    this.#options.log.info({ ...this.#options.lease, identity: this.#identity }, 'leading');
    this.#options.onChange();
  }

  #endTerm(cause: string): void {
    if (this.#term.signal.aborted) return;
    clearTimeout(this.#expiry);
    this.#term.abort(new Error('this replica is no longer the leader'));
    this.#options.log.info({ cause }, 'no longer leading');
    this.#options.onChange();
  }

  async #release(): Promise<void> {
    const { client } = this.#options;
    const options = { signal: AbortSignal.timeout(timeoutMs) };
    const lease = await client.get<Lease>(this.#address, options).catch(tolerate(404));
    if (lease?.spec?.holderIdentity !== this.#identity) return;
    const spec = { holderIdentity: '', leaseDurationSeconds: 1, renewTime: microTime() };
    const metadata = { resourceVersion: lease.metadata.resourceVersion };
    await client.mergePatch(this.#address, { metadata, spec }, options);
  }
}
