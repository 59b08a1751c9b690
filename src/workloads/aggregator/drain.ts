/** What to do about the volumes of removed replicas. It follows from what exists, and from no event. */
import type { KubeObject } from '../../api/objects/kube-object.js';
import type { Job, LiveObject, Pod, StatefulSet } from '../../api/objects/live-object.js';
import { type Findings, mergeFindings, quoted } from '../../base/problems/problem.js';
import { shortHash } from '../../base/short-hash.js';
import { folders } from '../common/folders.js';
import { loggingLabel } from '../common/names.js';
import type { Aggregator } from './aggregator.js';
import { drainJob, drainName } from './drain-job.js';
import { isKept } from './kept-claims.js';
import { containerName } from './names.js';

const prefix = 'logging.banzaicloud.io/drain';
const keys = {
  /** Labels of a claim, as in kube-logging. */
  optOut: prefix,
  status: `${prefix}-status`,
  /** Of a Job, and of the claim that it drained. */
  epoch: `${prefix}-epoch`,
  /** Of a claim. */
  failures: `${prefix}-failures`,
  failure: `${prefix}-failure`,
  /** Of a Job. */
  attempt: `${prefix}-attempt`,
  template: `${prefix}-template`,
} as const;

/** How a drain's message starts when it has delivered all else. Any pod can bring that about, so it is no problem. */
const onlyUnknown = "only unknown senders' records are left";

const firstRetryMs = 5000;
const longestRetryMs = 300_000;

export interface DrainInput {
  readonly aggregator: Aggregator;
  readonly statefulSet: StatefulSet;
  /** Those of the control namespace. */
  readonly claims: readonly LiveObject[];
  readonly pods: readonly Pod[];
  /** The Logging's drain Jobs. */
  readonly jobs: readonly Job[];
  readonly now: number;
}

type Marks = Readonly<Record<'labels' | 'annotations', Readonly<Record<string, string | null>>>>;

/** `replica` is the name of the pod that the claim was made for. */
export type DrainStep =
  | { readonly action: 'start'; readonly job: KubeObject; readonly replica: string }
  | { readonly action: 'stop'; readonly job: LiveObject }
  | { readonly action: 'mark'; readonly claim: LiveObject; readonly marks: Marks; readonly note: string }
  | { readonly action: 'delete'; readonly claim: LiveObject; readonly replica: string };

export interface DrainPlan {
  readonly steps: readonly DrainStep[];
  /** Paths start at the Fluentd spec. */
  readonly findings: Findings;
  /** When a failed drain is due to be tried again. */
  readonly retryInMs: number | undefined;
}

interface Volume {
  readonly claim: LiveObject;
  readonly ordinal: number;
  readonly replica: string;
  readonly job: Job | undefined;
  readonly jobPods: readonly Pod[];
}

type JobOutcome =
  | { readonly state: 'running' | 'succeeded' }
  | { readonly state: 'failed'; readonly why: string; readonly at: number };

/** A replica can have come and gone only if this has changed, so a drain's result holds for just as long. */
export function epochOf({ metadata }: StatefulSet): string {
  return `${metadata.uid}/${metadata.generation}`;
}

function note({ metadata }: LiveObject, key: keyof typeof keys): string | undefined {
  return metadata.annotations?.[keys[key]];
}

function marks(given: Partial<Record<'epoch' | 'failures' | 'failure', string>>): Marks {
  return {
    labels: { [keys.status]: given.epoch ? 'drained' : null },
    annotations: {
      [keys.epoch]: given.epoch ?? null,
      [keys.failures]: given.failures ?? null,
      [keys.failure]: given.failure ?? null,
    },
  };
}

/** Not that of an extra volume. */
function bufferTemplate({ spec }: StatefulSet): LiveObject | undefined {
  const mounts = spec.template.spec.containers.find(({ name }) => name === containerName)?.volumeMounts;
  const mounted = mounts?.find(({ mountPath }) => mountPath === folders.buffers)?.name;
  return spec.volumeClaimTemplates?.find(({ metadata }) => metadata.name === mounted);
}

function volumesOf({ aggregator: { logging }, statefulSet, claims, jobs, pods }: DrainInput): Volume[] {
  const template = bufferTemplate(statefulSet);
  if (!template) return [];
  const start = `${template.metadata.name}-${statefulSet.metadata.name}-`;
  return claims.flatMap((claim) => {
    const { name, labels } = claim.metadata;
    const ordinal = Number(name.slice(start.length));
    if (!/\d$/.test(name) || name !== start + ordinal || labels?.[loggingLabel] !== logging.name) return [];
    const jobName = drainName(logging, ordinal);
    return {
      claim,
      ordinal,
      replica: `${statefulSet.metadata.name}-${ordinal}`,
      job: jobs.find(({ metadata }) => metadata.name === jobName),
      jobPods: pods.filter(({ metadata }) => metadata.labels?.['job-name'] === jobName),
    };
  });
}

/** The container's end counts before the Job's, which an injected sidecar puts off for ever. */
function outcomeOf(job: Job, pods: readonly Pod[]): JobOutcome {
  const ended = pods
    .filter(({ metadata }) => metadata.ownerReferences?.some(({ uid }) => uid === job.metadata.uid))
    .flatMap(({ status }) => status?.containerStatuses ?? [])
    .find(({ name }) => name === containerName)?.state?.terminated;
  if (ended?.exitCode === 0 || job.status?.succeeded) return { state: 'succeeded' };
  if (ended) {
    const why = ended.message || `it ended with code ${ended.exitCode} (${ended.reason})`;
    return { state: 'failed', why, at: Date.parse(String(ended.finishedAt)) || 0 };
  }
  const failed = job.status?.conditions?.find(({ type, status }) => type === 'Failed' && status === 'True');
  if (!failed) return { state: 'running' };
  return { state: 'failed', why: failed.message ?? '', at: Date.parse(failed.lastTransitionTime ?? '') || 0 };
}

type VolumeDecision = Partial<Findings> & { readonly steps?: DrainStep[]; readonly retryInMs?: number };

function stop({ job }: Volume): DrainStep[] {
  return job && !job.metadata.deletionTimestamp ? [{ action: 'stop', job }] : [];
}

function undrained(message: string): VolumeDecision {
  return { warnings: [{ reason: 'Undrained', path: ['scaling', 'drain'], message }] };
}

function decide(input: DrainInput, volume: Volume): VolumeDecision {
  const { aggregator, statefulSet, pods } = input;
  const { claim, ordinal, replica } = volume;
  const { name, labels, deletionTimestamp } = claim.metadata;
  const { enabled = true, deleteVolume } = aggregator.fluentd.scaling?.drain ?? {};
  if (ordinal < (statefulSet.spec.replicas ?? 1)) {
    const marked = labels?.[keys.status] ?? note(claim, 'epoch') ?? note(claim, 'failures');
    const clear: DrainStep = { action: 'mark', claim, marks: marks({}), note: 'in use again' };
    return { steps: [...stop(volume), ...(marked ? [clear] : [])] };
  }
  if (deletionTimestamp || labels?.[keys.optOut] === 'no') return { steps: stop(volume) };
  if (note(claim, 'epoch') === epochOf(statefulSet)) {
    const removable = enabled && deleteVolume && isOwned(input, claim);
    return {
      steps: [...stop(volume), ...(removable ? [{ action: 'delete', claim, replica } as const] : [])],
    };
  }
  if (!enabled) {
    const message = `Claim ${quoted(name)} of a removed replica may have undelivered records. Set scaling.drain.enabled, or delete the claim.`;
    return { steps: stop(volume), ...undrained(message) };
  }
  const busy = pods.some(({ metadata }) => metadata.name === replica);
  return { ...progress(claim), ...(busy ? { steps: stop(volume) } : drain(input, volume)) };
}

/** A claim that someone made ahead of its replica is not ours to delete. */
function isOwned({ aggregator, statefulSet }: DrainInput, claim: LiveObject): boolean {
  if (isKept(claim, aggregator.logging.name)) return true;
  const inherited = bufferTemplate(statefulSet)?.metadata.ownerReferences ?? [];
  const owners = [aggregator.logging, ...inherited].map(({ uid }) => uid);
  return claim.metadata.ownerReferences?.some(({ uid }) => owners.includes(uid)) ?? false;
}

function progress(claim: LiveObject): VolumeDecision {
  const title = `Claim ${quoted(claim.metadata.name)} of a removed replica`;
  const failure = note(claim, 'failure');
  if (failure === undefined) return undrained(`${title} is being drained.`);
  if (failure.startsWith(onlyUnknown)) {
    return undrained(
      `${title} is kept: ${failure}. To deliver them, add the senders to tenancy.trustedSenders. ` +
        'They are given up after 72 hours, or when you delete the claim.',
    );
  }
  const message = `${title} is not drained yet. It is kept, and tried again: ${failure}`;
  return { problems: [{ reason: 'DrainFailed', path: ['scaling', 'drain'], message }] };
}

function drain({ aggregator, statefulSet, now }: DrainInput, volume: Volume): VolumeDecision {
  const { claim, ordinal, replica, job, jobPods } = volume;
  const wanted = drainJob(aggregator, statefulSet, ordinal);
  const [epoch, template] = [epochOf(statefulSet), shortHash(wanted)];
  const failures = Number(note(claim, 'failures')) || 0;
  if (!job) {
    // Until it has seen the new count, the StatefulSet's controller may still make the replica.
    if (jobPods.length > 0 || statefulSet.status?.observedGeneration !== statefulSet.metadata.generation)
      return {};
    const annotations = { [keys.epoch]: epoch, [keys.template]: template, [keys.attempt]: `${failures + 1}` };
    const metadata = { ...wanted.metadata, annotations };
    return { steps: [{ action: 'start', job: { ...wanted, metadata }, replica }] };
  }
  const outcome = outcomeOf(job, jobPods);
  const current = note(job, 'epoch') === epoch;
  if (outcome.state === 'succeeded' && current)
    return { steps: [{ action: 'mark', claim, marks: marks({ epoch }), note: 'drained' }] };
  if (note(job, 'template') !== template || (outcome.state !== 'running' && !current))
    return { steps: stop(volume) };
  if (outcome.state !== 'failed') return {};
  if (Number(note(job, 'attempt')) > failures) {
    const failed = marks({ failures: note(job, 'attempt'), failure: outcome.why });
    return { steps: [{ action: 'mark', claim, marks: failed, note: 'drain failed' }] };
  }
  const retryInMs = outcome.at + Math.min(firstRetryMs * 2 ** (failures - 1), longestRetryMs) - now;
  return retryInMs > 0 ? { retryInMs } : { steps: stop(volume) };
}

export function planDrain(input: DrainInput): DrainPlan {
  const volumes = volumesOf(input).toSorted((a, b) => a.ordinal - b.ordinal);
  const decisions = volumes.map((volume) => decide(input, volume));
  const idle = input.jobs.filter(
    (job) => !job.metadata.deletionTimestamp && !volumes.some((volume) => volume.job === job),
  );
  const retries = decisions.flatMap(({ retryInMs }) => retryInMs ?? []);
  return {
    steps: [
      ...decisions.flatMap(({ steps }) => steps ?? []),
      ...idle.map((job) => ({ action: 'stop', job }) as const),
    ],
    findings: mergeFindings(...decisions),
    retryInMs: retries.length > 0 ? Math.min(...retries) : undefined,
  };
}
