import fc from 'fast-check';
import { expect, test } from 'vitest';
import { caseCount } from '../../../test/support/long.js';
import {
  countingTimer,
  endpoint,
  type Kind,
  refusedText,
  SimulatedLogging,
  stamped,
} from '../../../test/support/simulated-logging.js';
import { stagesOf } from '../shards/store.js';
import { type Assessed, AssessmentMemo } from '../status/assess.js';
import type { Plan } from './plan.js';
import { Planner } from './planner.js';

type Step = (world: SimulatedLogging) => void;

const named = (name: string, step: Step): Step => Object.assign(step, { toString: () => name });
const namespace = fc.constantFrom('a', 'b');
const outputName = fc.constantFrom('sink', 'other');
const version = fc.constantFrom('v1', 'v2', 'v3', refusedText);
const mounted = { tls_ca_cert_path: { mountFrom: { secretKeyRef: { name: 'tls', key: 'ca' } } } };
const counting = (type: string) => ({
  filters: [{ prometheus: { metrics: [{ name: 'lines', type, desc: 'Lines', key: 'size' }] } }],
});

const flowSpec = fc
  .tuple(
    version,
    fc.subarray(['sink', 'other']),
    fc.subarray(['central']),
    fc.constantFrom(undefined, '@x'),
    fc.constantFrom<object>({}, {}, counting('counter'), counting('gauge')),
  )
  .map(([text, outputs, globalOutputRefs, flowLabel, metric]) => ({
    ...stamped(text, outputs),
    globalOutputRefs,
    flowLabel,
    ...metric,
  }));
const byLabel = {
  match: [{ select: { namespace_labels: { tier: 'gold' } } }],
  globalOutputRefs: ['central'],
};
const outputSpec = fc.oneof(
  version.map((text) => endpoint(text)),
  fc.constantFrom<object>(endpoint('tls', mounted), { relabel: { label: '@x' } }, {}),
);
const orDeleted = <T>(spec: fc.Arbitrary<T>) => fc.option(spec, { nil: undefined });

const applying = (kind: Kind, path: string, spec: object | undefined) =>
  named(`${kind} ${path} ${JSON.stringify(spec)}`, (world) => world.apply(kind, path, spec));

const step: fc.Arbitrary<Step> = fc.oneof(
  fc
    .tuple(namespace, fc.constantFrom('app', 'web'), orDeleted(flowSpec))
    .map(([ns, name, spec]) => applying('Flow', `${ns}/${name}`, spec)),
  fc
    .tuple(namespace, outputName, orDeleted(outputSpec))
    .map(([ns, name, spec]) => applying('Output', `${ns}/${name}`, spec)),
  orDeleted(fc.tuple(version, fc.boolean())).map((given) =>
    applying('ClusterOutput', 'logging/central', given && { ...endpoint(given[0]), protected: given[1] }),
  ),
  fc
    .tuple(namespace, orDeleted(version))
    .map(([ns, ca]) =>
      named(`Secret ${ns} ${ca}`, (world) => world.secret(`${ns}/tls`, ca ? { ca } : undefined)),
    ),
  fc.nat().map((index) =>
    named(`verdict ${index}`, (world) => {
      const { checks } = world.plan();
      if (checks.length > 0) world.check(checks[index % checks.length]!.piece);
    }),
  ),
  fc.oneof(
    orDeleted(fc.constant(byLabel)).map((spec) => applying('ClusterFlow', 'logging/gold', spec)),
    fc
      .tuple(namespace, fc.constantFrom('gold', 'tin'))
      .map(([ns, tier]) =>
        named(`label ${ns} ${tier}`, (world) => void world.namespace(ns, { labels: { tier } })),
      ),
    fc
      .constantFrom('first', 'second')
      .map((image) => named(`image ${image}`, (world) => void (world.image = image))),
  ),
  fc
    .constantFrom('a', 'b', 'none')
    .map((ns) =>
      named(`report with ${ns} paused`, (world) =>
        world.report((report, { owner }) =>
          owner.namespace === ns ? { ...report, state: 'paused' } : report,
        ),
      ),
    ),
  fc.constant(named('settle', (world) => void world.settle())),
  fc.oneof(
    namespace.map((ns) => named(`delete ${ns}`, (world) => world.deleteNamespace(ns))),
    fc.constant(named('restart', (world) => world.restart())),
  ),
);

const outcome = ({ writes, checks, blockers, imageAccepted }: Plan) =>
  JSON.stringify([writes, checks, blockers.map(({ flow }) => flow.id), imageAccepted]);
const said = ({ lists, lagging }: Assessed) => [
  lagging,
  ...[...lists.values()]
    .flat()
    .map((each) => JSON.stringify(each))
    .toSorted(),
];

function expectSound(world: SimulatedLogging) {
  for (const { pipeline, shard } of world.store.entries.values()) {
    for (const { piece } of stagesOf(pipeline)) {
      expect(piece.config).not.toContain(refusedText);
      expect(['', ...world.checked]).toContain(piece.config);
      for (const name of piece.files) expect(world.store.shards[shard]?.files[name]).toBeTruthy();
    }
  }
}

function expectTruthful(world: SimulatedLogging, { tenants, blockers }: Plan) {
  for (const { flow } of [...tenants.values()].flatMap(({ flows }) => flows)) {
    const path = `${flow.source.namespace}/${flow.source.name}`;
    const kind = flow.source.kind === 'Flow' ? 'Flow' : 'ClusterFlow';
    const { active, problems } = world.status(kind, path);
    const written = [flow, ...flow.uses.map(({ output }) => output)].map(
      ({ compiled }) => compiled.piece?.config,
    );
    if (active) expect(world.running(path, kind.toLowerCase())).toEqual(written);
    if (blockers.length === 0) expect(active).toBe(problems === undefined);
  }
}

test.each([true, false])(
  'with skipInvalidResources %s, any history keeps the invariants',
  (skipInvalidResources) => {
    const history = fc.array(fc.tuple(step, fc.boolean()), { minLength: 10, maxLength: 40 });
    const property = fc.property(history, (steps) => {
      const world = new SimulatedLogging({ skipInvalidResources });
      for (const tenant of ['a', 'healthy']) world.tenant(tenant);
      const healthy = world.pipeline('healthy/app')?.hash;
      // A step that no pass follows is an event that the operator never saw by itself.
      for (const [act, seen] of steps) {
        act(world);
        if (!seen) continue;
        expect(outcome(world.plan())).toBe(outcome(world.plan(new Planner())));
        world.pass();
        expect(said(world.assess(world.plan()))).toEqual(
          said(world.assess(world.plan(new Planner()), new AssessmentMemo())),
        );
        expectSound(world);
        expect(world.pipeline('healthy/app')?.hash).toBe(healthy);
        expect(world.status('Flow', 'healthy/app')).toMatchObject({ active: true, problems: undefined });
      }
      world.settle();
      world.report();
      expectTruthful(world, world.settle());

      const statuses = structuredClone(world.statuses);
      world.restart();
      expect(world.pass()).toMatchObject({ writes: [], checks: [] });
      expect(world.statuses).toEqual(statuses);
    });
    fc.assert(property, { seed: 20_261, numRuns: caseCount(20, 400) });
  },
);

test.each([true, false])(
  'with skipInvalidResources %s, planning in short rounds keeps the invariants, and ends where planning at once does',
  (skipInvalidResources) => {
    const history = fc.array(fc.tuple(step, fc.nat(2)), { minLength: 10, maxLength: 40 });
    const property = fc.property(history, (steps) => {
      const clock = countingTimer();
      const timer = { ...clock, now: () => clock.skip(9) };
      const world = new SimulatedLogging({ skipInvalidResources }, { timer, inRounds: true });
      for (const tenant of ['a', 'healthy']) world.tenant(tenant);
      const healthy = world.pipeline('healthy/app')?.hash;
      for (const [act, passes] of steps) {
        act(world);
        for (let pass = 0; pass < passes; pass++) world.pass();
        expectSound(world);
        expect(world.pipeline('healthy/app')?.hash).toBe(healthy);
      }
      world.settle();
      world.report();
      expectTruthful(world, world.settle());
      expect(world.plan(new Planner())).toMatchObject({ writes: [], checks: [] });
      expect(said(world.assess(world.plan()))).toEqual(
        said(world.assess(world.plan(new Planner()), new AssessmentMemo())),
      );
    });
    fc.assert(property, { seed: 20_262, numRuns: caseCount(15, 400) });
  },
);
