import type { StatefulSet } from '../../api/objects/live-object.js';
import { type Findings, mergeFindings, noFindings } from '../../base/problems/problem.js';
import { backOffMs } from '../../kube/back-off.js';
import { ApiError, tolerate } from '../../kube/client.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import {
  type Claim,
  growthFindings,
  resizeRefusal,
  type SizedClaim,
  sizedClaims,
} from '../../workloads/aggregator/claim-sizes.js';
import type { LoggingContext } from '../common/children.js';

interface RefusedResize {
  readonly answer: string;
  readonly failures: number;
  readonly dueAt: number;
}

/** Gives one Logging's claims the size of its settings. */
export class ClaimResizer {
  /** Paths start at the Fluentd spec. */
  findings: Findings = noFindings;
  readonly #context: LoggingContext;
  /** By the claim's uid and the size. Nothing tells of a storage class or a quota that has been put right. */
  #refused = new Map<string, RefusedResize>();

  constructor(context: LoggingContext) {
    this.#context = context;
  }

  /** Returns in how many milliseconds to call again, unless a change will say when. */
  async advance(aggregator: Aggregator, live: StatefulSet | undefined): Promise<number | undefined> {
    const { caches, namespace } = this.#context;
    const refused = new Map<string, RefusedResize>();
    const findings: Partial<Findings>[] = [];
    for (const sized of live ? sizedClaims(aggregator, live, caches.claims.in(namespace)) : []) {
      const key = `${sized.claim.metadata.uid} ${sized.size}`;
      const refusal = await this.#resize(sized, this.#refused.get(key));
      if (refusal) refused.set(key, refusal);
      findings.push(refusal ? { problems: [resizeRefusal(sized, refusal.answer)] } : growthFindings(sized));
    }
    [this.#refused, this.findings] = [refused, mergeFindings(...findings)];
    const waits = [...refused.values()].map(({ dueAt }) => Math.max(0, dueAt - Date.now()));
    return waits.length > 0 ? Math.min(...waits) : undefined;
  }

  async #resize(
    { claim, patch, size }: SizedClaim,
    before: RefusedResize | undefined,
  ): Promise<RefusedResize | undefined> {
    const { client, caches, log, namespace } = this.#context;
    if (!patch) return undefined;
    if (before && before.dueAt > Date.now()) return before;
    const address = { kind: 'PersistentVolumeClaim', namespace, name: claim.metadata.name } as const;
    try {
      const written = await client.mergePatch<Claim>(address, patch).catch(tolerate(404, 409));
      if (written) caches.claims.noteWrite(written);
      if (written) log.info({ ...address, size }, 'resized');
      return undefined;
    } catch (error) {
      if (!(error instanceof ApiError) || error.status >= 500) throw error;
      const failures = (before?.failures ?? 0) + 1;
      return { answer: error.message, failures, dueAt: Date.now() + backOffMs(failures + 2, 60_000) };
    }
  }
}
