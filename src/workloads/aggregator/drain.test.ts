import { expect, test } from 'vitest';
import { aggregatorWith, asSent, fluentdVariants, scaledDown } from '../../../test/support/aggregators.js';
import type { Pod } from '../../api/objects/live-object.js';
import type { FluentdSpec } from '../../api/resources.js';
import { formatFinding } from '../../base/problems/problem.js';
import { type DrainPlan, planDrain } from './drain.js';
import { drainJob } from './drain-job.js';
import { releaseOf } from './kept-claims.js';

const draining = { scaling: { drain: { enabled: true, deleteVolume: true } } };
const claimName = 'main-fluentd-buffer-main-fluentd-1';

/** What a cluster has, changed by the plan's steps as the API server would. */
class World {
  readonly input: ReturnType<typeof asSent>;

  constructor(fluentd: FluentdSpec = draining) {
    this.input = asSent(scaledDown(aggregatorWith(fluentd)));
  }

  /** Until there is nothing more to do. Returns the actions. */
  settle(): string[] {
    const { steps } = this.plan();
    for (const step of steps) {
      if (step.action === 'start')
        this.input.jobs = [asSent({ ...step.job, metadata: { ...step.job.metadata, uid: 'job' } })];
      if (step.action === 'stop') this.#removeJob();
      if (step.action === 'delete') this.input.claims.shift();
      if (step.action !== 'mark') continue;
      for (const [map, marks] of Object.entries(step.marks)) {
        const { metadata } = this.input.claims[0];
        metadata[map] = JSON.parse(
          JSON.stringify({ ...metadata[map], ...marks }),
          (_, value) => value ?? undefined,
        );
      }
    }
    return steps.length > 0 ? [...steps.map(({ action }) => action), ...this.settle()] : [];
  }

  #removeJob(): void {
    this.input.jobs = [];
    this.input.pods = this.input.pods.filter(({ metadata }: Pod) => !metadata.ownerReferences);
  }

  plan(): DrainPlan {
    return planDrain(this.input);
  }

  findings(): string[] {
    const { problems, warnings } = this.plan().findings;
    return [...problems, ...warnings].map((finding) => `${finding.reason} ${formatFinding(finding)}`);
  }

  scale(replicas: number): void {
    const { metadata, spec, status } = this.input.statefulSet;
    spec.replicas = replicas;
    status.observedGeneration = ++metadata.generation;
  }

  endDrain(exitCode: number, message?: string): void {
    const metadata = {
      name: 'pod',
      labels: { 'job-name': 'main-fluentd-1-drainer' },
      ownerReferences: [{ uid: 'job' }],
    };
    const terminated = { exitCode, message, finishedAt: new Date(this.input.now).toISOString() };
    this.input.pods = [
      { metadata, status: { containerStatuses: [{ name: 'fluentd', state: { terminated } }] } },
    ];
  }
}

function started(fluentd?: FluentdSpec): World {
  const world = new World(fluentd);
  expect(world.settle()).toEqual(['start']);
  return world;
}

test('a claim beyond the count is drained, and only then deleted', () => {
  const world = started();
  expect(world.findings()).toEqual([
    `Undrained scaling.drain: Claim "${claimName}" of a removed replica is being drained.`,
  ]);
  world.endDrain(0);
  expect(world.settle()).toEqual(['mark', 'stop', 'delete']);
  expect(world.findings()).toEqual([]);
});

test('without deleteVolume it is labelled, until its replica is back', () => {
  const world = started({ scaling: { drain: { enabled: true } } });
  const label = (): unknown => world.input.claims[0].metadata.labels['logging.banzaicloud.io/drain-status'];
  world.input.jobs[0].status = { succeeded: 1 };
  expect([world.settle(), label(), world.findings()]).toEqual([['mark', 'stop'], 'drained', []]);
  world.scale(2);
  expect([world.settle(), label()]).toEqual([['mark'], undefined]);
});

test.each(['unread', 'noted'])(
  'a success that is %s counts for nothing once the replica has been back',
  (when) => {
    const world = started({ scaling: { drain: { enabled: true } } });
    world.endDrain(0);
    if (when === 'noted') world.settle();
    world.input.aggregator.fluentd = draining;
    world.scale(2);
    world.scale(1);
    expect(world.settle()).toEqual(when === 'noted' ? ['start'] : ['stop', 'start']);
  },
);

test('a failure shows until a later try succeeds, and each try waits longer', () => {
  const world = started();
  for (const wait of [5000, 10_000]) {
    world.endDrain(1, '9 bytes are left');
    expect([world.settle(), world.plan().retryInMs]).toEqual([['mark'], wait]);
    world.input.now += wait;
    expect(world.settle()).toEqual(['stop', 'start']);
    expect(world.findings()).toEqual([expect.stringMatching(/^DrainFailed .*: 9 bytes are left$/)]);
  }
  world.endDrain(0);
  expect(world.settle()).toEqual(['mark', 'stop', 'delete']);
});

test('a Job whose pod never ran fails at its deadline', () => {
  const world = started();
  world.input.jobs[0].status = { conditions: [{ type: 'Failed', status: 'True', message: 'too long' }] };
  expect(world.settle()).toEqual(['mark']);
  expect(world.findings()).toEqual([expect.stringMatching(/too long$/)]);
});

test.each<[string, (input: World['input']) => unknown]>([
  ['its replica is wanted', ({ statefulSet }) => (statefulSet.spec.replicas = 2)],
  ['its replica is still there', ({ pods }) => pods.push({ metadata: { name: 'main-fluentd-1' } })],
  ['it is opted out', ({ claims }) => (claims[0].metadata.labels['logging.banzaicloud.io/drain'] = 'no')],
  ['it is being deleted', ({ claims }) => (claims[0].metadata.deletionTimestamp = 'now')],
  ['drain is off', ({ aggregator }) => (aggregator.fluentd = { scaling: { drain: { enabled: false } } })],
  [
    'it is of another Logging',
    ({ claims }) => (claims[0].metadata.labels['app.kubernetes.io/managed-by'] = 'other'),
  ],
  ['it has no ordinal', ({ claims }) => (claims[0].metadata.name += '-copy')],
])('no Job runs on a claim when %s', (_, change) => {
  const [fresh, running] = [new World(), started()];
  for (const { input } of [fresh, running]) change(input);
  expect([fresh.settle(), running.settle()]).toEqual([[], ['stop']]);
});

test('none starts before the new count has been seen', () => {
  const world = new World();
  world.input.statefulSet.metadata.generation += 1;
  expect(world.settle()).toEqual([]);
});

test('a drain goes on through a change of the count, and starts over with a new pod template', () => {
  const world = started();
  world.scale(0);
  expect(world.settle()).toEqual([]);
  world.input.statefulSet.spec.template.spec.containers[0].image = 'newer';
  expect(world.settle()).toEqual(['stop', 'start']);
});

test('a claim that is not ours is drained and kept', () => {
  const world = started();
  world.input.claims[0].metadata.ownerReferences = [{ uid: 'another' }];
  world.endDrain(0);
  expect(world.settle()).toEqual(['mark', 'stop']);
});

test('a claim that was freed of its Logging is still ours to delete', () => {
  const world = started();
  const [claim] = world.input.claims;
  const { ownerReferences, annotations } = asSent(releaseOf(claim, 'main')).metadata;
  Object.assign(claim.metadata, { ownerReferences, annotations });
  world.endDrain(0);
  expect(world.settle()).toEqual(['mark', 'stop', 'delete']);
});

test('by default a claim is drained, and kept', () => {
  const world = started({});
  world.endDrain(0);
  expect([world.settle(), world.findings()]).toEqual([['mark', 'stop'], []]);
});

test('with drain off, the claim is a warning', () => {
  const world = new World({ scaling: { drain: { enabled: false } } });
  expect(world.settle()).toEqual([]);
  expect(world.findings()).toEqual([expect.stringMatching(/^Undrained .*Set scaling.drain.enabled/)]);
});

test("the Job has the replica's claims, sidecars and settings, and is in no Service", () => {
  const { scaling: _, ...scheduling } = fluentdVariants.scheduling;
  const fluentd = {
    ...fluentdVariants.extras,
    ...scheduling,
    ...draining,
    terminationGracePeriodSeconds: 99,
  };
  const { aggregator, statefulSet } = started(fluentd).input;
  const { metadata, spec } = asSent(drainJob(aggregator, statefulSet, 1)).spec.template;
  expect(metadata.labels).toMatchObject({ 'app.kubernetes.io/component': 'fluentd-drainer' });
  expect(
    spec.volumes.flatMap((volume: typeof spec) => volume.persistentVolumeClaim?.claimName ?? []),
  ).toEqual(['old', claimName, 'main-out-main-fluentd-1']);
  expect(spec).toMatchObject({
    containers: [{ name: 'fluentd' }],
    initContainers: [{ name: 'tunnel', restartPolicy: 'Always' }],
    dnsConfig: scheduling.dnsConfig,
    terminationGracePeriodSeconds: 99,
  });
  expect(spec.affinity).toEqual({});
});
