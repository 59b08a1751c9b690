import {
  controllerOf,
  type Job,
  type LiveObject,
  type Pod,
  type StatefulSet,
} from '../../api/objects/live-object.js';
import { type Findings, noFindings } from '../../base/problems/problem.js';
import { tolerate } from '../../kube/client.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import { type DrainStep, epochOf, planDrain } from '../../workloads/aggregator/drain.js';
import { drainComponent } from '../../workloads/aggregator/drain-job.js';
import { componentLabel } from '../../workloads/common/names.js';
import type { LoggingContext } from '../common/children.js';

/** Nothing tells of the end of a pod that another operator made. */
const lookAgainMs = 2000;

/** Carries out `planDrain` for one Logging. */
export class Drains {
  /** Paths start at the Fluentd spec. */
  findings: Findings = noFindings;
  readonly #context: LoggingContext;

  constructor(context: LoggingContext) {
    this.#context = context;
  }

  /** They run the shards, as replicas do. */
  get pods(): Pod[] {
    const { caches, namespace } = this.#context;
    const uids = this.#jobs.map(({ metadata }) => metadata.uid);
    return caches.pods.in(namespace).filter((pod) => uids.includes(controllerOf(pod)?.uid ?? ''));
  }

  get #jobs(): Job[] {
    const { caches, namespace, logging } = this.#context;
    return caches.children.Job.in(namespace).filter(
      (job) =>
        job.metadata.labels?.[componentLabel] === drainComponent && controllerOf(job)?.uid === logging.uid,
    );
  }

  /** Returns in how many milliseconds to call again, unless a change will say when. */
  async advance(aggregator: Aggregator, statefulSet: StatefulSet): Promise<number | undefined> {
    const { caches, namespace } = this.#context;
    const found = { claims: caches.claims.in(namespace), pods: caches.pods.in(namespace), jobs: this.#jobs };
    const { steps, findings, retryInMs } = planDrain({ aggregator, statefulSet, ...found, now: Date.now() });
    this.findings = findings;
    for (const step of steps) {
      if (!('replica' in step) || (await this.#isAway(step.replica, statefulSet))) await this.#take(step);
    }
    return steps.length > 0 ? lookAgainMs : retryInMs;
  }

  /** For a Logging with no aggregator. Its volumes stay. */
  async cancel(): Promise<void> {
    this.findings = noFindings;
    for (const job of this.#jobs) await this.#take({ action: 'stop', job });
  }

  /** Asks the API server itself, since the caches may not show yet that the count has gone up again. */
  async #isAway(replica: string, statefulSet: StatefulSet): Promise<boolean> {
    const { client, namespace } = this.#context;
    if (await client.get({ kind: 'Pod', namespace, name: replica }).catch(tolerate(404))) return false;
    const address = { kind: 'StatefulSet', namespace, name: statefulSet.metadata.name } as const;
    const live = await client.get<StatefulSet>(address).catch(tolerate(404));
    return live !== undefined && epochOf(live) === epochOf(statefulSet);
  }

  async #take(step: DrainStep): Promise<void> {
    const { client, caches, log, namespace } = this.#context;
    const [kind, { metadata }] =
      'job' in step ? (['Job', step.job] as const) : (['PersistentVolumeClaim', step.claim] as const);
    const address = { kind, namespace, name: metadata.name };
    if (step.action === 'start') {
      if (caches.namespaces.get('', namespace)?.metadata.deletionTimestamp) return;
      if (await client.create(address, step.job).catch(tolerate(409))) log.info(address, 'drain started');
    } else if (step.action === 'mark') {
      const patch = { metadata: { uid: step.claim.metadata.uid, ...step.marks } };
      const claim = await client.mergePatch<LiveObject>(address, patch).catch(tolerate(404, 409));
      if (claim) caches.claims.noteWrite(claim);
      log.info(address, step.note);
    } else {
      await client.delete(address, (step.action === 'stop' ? step.job : step.claim).metadata.uid);
      log.info(address, 'removed');
    }
  }
}
