import { setMaxListeners } from 'node:events';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ObjectServer, type StoredObject } from '../../../test/support/fake-api-server.js';
import { endpoint, SimulatedLogging, stamped } from '../../../test/support/simulated-logging.js';
import { withWrites } from '../../../test/support/shards.js';
import { waitFor } from '../../../test/support/wait-for.js';
import { allSettings } from '../../core/model/settings.js';
import { flowsAndOutputsOf } from '../../core/model/snapshot.js';
import type { Plan } from '../../core/plan/plan.js';
import { Planner } from '../../core/plan/planner.js';
import { storeOf } from '../../core/shards/store.js';
import { passed } from '../../formats/verdict.js';
import { createCaches } from '../common/caches.js';
import { DeployedLookups } from './deployed-lookups.js';
import { Snapshots } from './snapshots.js';

const log = pino({ enabled: false });
const limit = 5000;
const verdictFor = () => passed;
const named = (kind: StoredObject['kind'], name: string) => ({ kind, metadata: { namespace: 'odd', name } });
const login = (password: string) => ({ ...named('Secret', 'login'), data: { password: btoa(password) } });

function clutter(count: number, kinds: readonly StoredObject['kind'][] = ['Flow']): StoredObject[] {
  const spec = { loggingRef: 'other' };
  return kinds.flatMap((kind) =>
    Array.from({ length: count }, (_, index) => ({ ...named(kind, `n${index}`), spec })),
  );
}

/** Two tenants are deployed. An operator starts, and its lists have `first` before anything of theirs. */
async function restartedBehind(first: readonly StoredObject[], meanwhile?: (server: ObjectServer) => void) {
  const world = new SimulatedLogging();
  const password = { valueFrom: { secretKeyRef: { name: 'login', key: 'password' } } };
  world.tenant('neighbour');
  world.secret('odd/login', { password: 'first-password' });
  world.apply('Output', 'odd/sink', endpoint('odd', { auth: { username: { value: 'a' }, password } }));
  for (const name of ['app', 'doomed']) world.apply('Flow', `odd/${name}`, stamped(name));
  world.settle();

  const server = new ObjectServer();
  server.unseen(() => {
    const { loggings, namespaces } = world.snapshot();
    for (const object of [...first, ...loggings, login('first-password')]) server.put(object);
    for (const namespace of namespaces.values()) {
      server.put({ kind: 'Namespace', metadata: { name: namespace.name, uid: namespace.uid } });
      for (const resource of flowsAndOutputsOf(namespace)) server.put(resource);
    }
    meanwhile?.(server);
  });
  const client = await server.start();
  const caches = createCaches({
    onSynced: () => {},
    onResource: () => {},
    onResourceGone: () => {},
    onChild: () => {},
    onSpec: (namespace) => snapshots.noteChange(namespace),
    onSecret: (namespace, name) => snapshots.noteSecret(namespace, name),
    onOverflow: (_, namespace) => snapshots.noteChange(namespace),
  });
  const snapshots: Snapshots = new Snapshots({ client, caches, log }, () => {});
  const lookups = new DeployedLookups({ client, caches, log }, () => {});
  const planner = new Planner();
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  onTestFinished(() => (stop.abort(), server.close()));
  for (const cache of caches.all) void cache.run(client, log, stop.signal);
  await waitFor('the first lists', () => caches.all.every(({ synced }) => synced));

  /** What Flow "app" has run after each pass. */
  const history: string[][] = [];
  const pass = (): Plan => {
    snapshots.refresh();
    const [{ store }, settings] = [world, allSettings(snapshots.current!)[0]!];
    const snapshot = lookups.complete(snapshots.current!, store, settings);
    const plan = planner.plan({ settings, snapshot, store, verdictFor, imageChanged: false });
    if (plan.writes.length > 0) world.store = storeOf(withWrites(store, plan.writes), store);
    history.push(world.running('odd/app'));
    return plan;
  };
  const until = (what: string, isDone: (plan: Plan) => unknown): Promise<Plan> =>
    waitFor(what, () => [pass()].find(isDone));
  const untilRuns = (path: string, text: string) =>
    until(text, () => world.running(path).join().includes(text));
  const expectNeverStopped = (): void =>
    expect(history.filter((stages) => stages.length < 2 || stages.includes('held'))).toEqual([]);
  const sizes = () =>
    [caches.resources.Flow, caches.resources.Output, caches.children.Secret].map(
      (cache) => cache.in('odd').length,
    );
  return { world, server, caches, snapshots, until, untilRuns, expectNeverStopped, sizes };
}

function warningsOf({ tenants }: Plan): string[] {
  const drafts = [...tenants.values()].flatMap(({ tenant }) => [...tenant.flows, ...tenant.outputs]);
  return drafts.flatMap(({ source, warnings }) =>
    warnings.map(({ message }) => `${source.name}: ${message}`),
  );
}

describe('a namespace with too many objects', () => {
  test('has 5,000 of each kind kept out of 200,000, besides what runs, and is told', async () => {
    const { until, sizes, expectNeverStopped } = await restartedBehind(
      clutter(66_667, ['Flow', 'Output', 'Secret']),
    );
    const plan = await until('a complete plan', ({ complete }) => complete);
    expect(sizes()).toEqual([limit + 2, limit + 1, limit]);
    expect(warningsOf(plan)).toEqual(
      ['app', 'doomed', 'sink'].map((name) =>
        expect.stringContaining(`${name}: This namespace is past its limit of 5000 Flows and 5000 Outputs`),
      ),
    );
    expectNeverStopped();
  });

  test.each(['Flow', 'Output'] as const)(
    'of kind %s has its edits and deletions carried out, also those that no watch saw',
    async (kind) => {
      const { world, server, until, untilRuns, expectNeverStopped } = await restartedBehind(
        clutter(limit, [kind, 'Secret']),
        (unseen) => unseen.delete(named('Flow', 'doomed')),
      );
      await until('the deleted Flow to go', ({ complete }) => complete && !world.pipeline('odd/doomed'));
      server.put({ ...named('Flow', 'app'), spec: stamped('edited') });
      await untilRuns('odd/app', 'edited');
      server.put(login('second-password'));
      await untilRuns('odd/app', 'second-password');
      server.unseen(() => server.put(login('third-password')));
      await untilRuns('odd/app', 'third-password');
      server.delete(login(''));
      await until('the Secret to be missed', ({ tenants }) =>
        [...tenants.values()].some(
          ({ tenant }) => tenant.outputs[0]?.problems[0]?.reason === 'MissingSecret',
        ),
      );
      expectNeverStopped();
      server.delete(named('Output', 'sink'));
      await untilRuns('odd/app', 'held');
    },
  );

  test('does not hold up a neighbour while what runs is looked up', async () => {
    const { server, untilRuns, until, expectNeverStopped } = await restartedBehind(clutter(limit));
    let answer = (): void => {};
    const answered = new Promise<void>((resolve) => (answer = resolve));
    server.beforeAnswer = ({ pathname }) => pathname.endsWith('/flows/app') && answered;
    server.put({ kind: 'Flow', metadata: { namespace: 'neighbour', name: 'app' }, spec: stamped('edited') });
    await untilRuns('neighbour/app', 'edited');
    answer();
    await until('a complete plan', ({ complete }) => complete);
    expectNeverStopped();
  });

  test('has a burst of edits read together, and its own end at once', async () => {
    const { caches, snapshots, until, untilRuns } = await restartedBehind(clutter(limit - 10));
    await until('a complete plan', ({ complete }) => complete);
    const edit = (namespace, text) => {
      const [flow] = caches.resources.Flow.in(namespace).filter(({ spec }) => !spec.loggingRef);
      const { generation, resourceVersion } = flow.metadata;
      const metadata = {
        ...flow.metadata,
        generation: generation + 1,
        resourceVersion: `${Number(resourceVersion) + 1}`,
      };
      caches.resources.Flow.noteWrite({ ...flow, metadata, spec: stamped(text) });
      snapshots.refresh();
      return snapshots.current.namespaces.get(namespace);
    };
    // No timer can end the rest between these lines.
    expect(edit('odd', 'first')).toBe(edit('odd', 'last'));
    expect(edit('neighbour', 'first')).not.toBe(edit('neighbour', 'last'));
    await untilRuns('odd/app', 'last');

    edit('odd', 'unread');
    vi.spyOn(caches.namespaces, 'get').mockReturnValue(undefined);
    snapshots.refresh();
    expect(snapshots.current.namespaces.has('odd')).toBe(false);
  });

  test.each(['deletes some', 'gets a higher limit'])('is read in full once it %s', async (remedy) => {
    const late = { ...named('Flow', 'late'), spec: stamped('late') };
    const { world, server, until, untilRuns, expectNeverStopped } = await restartedBehind([
      ...clutter(limit),
      late,
    ]);
    await until('the warning', (plan) => warningsOf(plan).length > 0);
    expect(world.pipeline('odd/late')).toBeUndefined();
    if (remedy === 'deletes some') for (const object of clutter(3)) server.delete(object);
    else {
      world.configure({ tenancy: { limits: { overrides: { odd: { flows: 1001 } } } } });
      server.put(world.snapshot().loggings[0]!);
    }
    await untilRuns('odd/late', 'late');
    await until('the warning to go', (plan) => warningsOf(plan).length === 0);
    expectNeverStopped();
  });
});
