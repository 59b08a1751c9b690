import { pino } from 'pino';
import { afterEach, expect, test, vi } from 'vitest';
import {
  type Assessment,
  checking,
  notReady,
  ready,
  type WantedCondition,
} from '../../core/status/assessment.js';
import type { KubeClient } from '../../kube/client.js';
import type { Caches } from '../common/caches.js';
import { StatusWriter } from './status-writer.js';

interface Stored {
  readonly metadata: {
    namespace: string;
    name: string;
    uid: string;
    generation: number;
    resourceVersion: string;
  };
  readonly status?: Record<string, unknown>;
}

afterEach(() => vi.useRealTimers());

function serving(reason: string): WantedCondition {
  return { type: 'Serving', status: 'True', reason, message: '' };
}

const live = { active: true, problems: [], conditions: [ready(''), serving('Current')] };
const broken: Partial<Assessment> = {
  active: false,
  problems: [{ reason: 'MissingOutput', path: ['spec'], message: 'No such Output.' }],
  conditions: [notReady('Invalid', ''), serving('LastKnownGood')],
};

/** Flows in memory, and what their writers do. */
class World {
  readonly flows = new Map<string, Stored>();
  readonly written: string[] = [];
  readonly lines: Record<string, unknown>[] = [];
  readonly timed: string[] = [];
  pruned: readonly string[] = [];
  refusing = false;
  answer = Promise.resolve();

  flow(namespace: string, name: string, fields: Partial<Assessment> = {}): Assessment {
    const uid = `${namespace}/${name}`;
    const { generation = 1 } = fields;
    const metadata = { namespace, name, uid, generation, resourceVersion: '1' };
    this.flows.set(uid, { ...this.flows.get(uid), metadata });
    return { source: { kind: 'Flow', namespace, name, uid }, generation, warnings: [], ...live, ...fields };
  }

  writer(): StatusWriter {
    const mergePatch = async (
      { namespace, name }: Stored['metadata'],
      patch: Required<Stored>,
    ): Promise<Stored> => {
      if (this.refusing) throw new Error('refused');
      const { metadata } = this.flows.get(`${namespace}/${name}`)!;
      const kept = Object.entries(patch.status).filter(
        ([key, value]) => value !== null && !this.pruned.includes(key),
      );
      const resourceVersion = String(this.written.push(metadata.uid) + 1);
      await this.answer;
      return { metadata: { ...metadata, resourceVersion }, status: Object.fromEntries(kept) };
    };
    const Flow = {
      get: (namespace: string, name: string) => this.flows.get(`${namespace}/${name}`),
      noteWrite: (flow: Stored) => this.flows.set(flow.metadata.uid, flow),
    };
    return new StatusWriter(
      { mergePatch, create: async () => ({}) } as unknown as KubeClient,
      { resources: { Flow } } as unknown as Caches,
      pino({}, { write: (line) => this.lines.push(JSON.parse(line)) }),
      (kind) => this.timed.push(kind),
    );
  }
}

/** The stand-in for the API server answers at once, so the writer is done when the microtasks are. */
function idle(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

function many(count: number, make: (name: string) => Assessment): Assessment[] {
  return Array.from({ length: count }, (_, index) => make(`n${index}`));
}

test.each([
  [
    "one namespace's problems",
    (world: World) => many(500, (name) => world.flow('noisy', name, broken)),
    broken,
  ],
  ["every namespace's routine", (world: World) => many(500, (name) => world.flow(name, 'app')), broken],
  [
    "one namespace's problems, even for routine",
    (world: World) => many(500, (name) => world.flow('noisy', name, broken)),
    {},
  ],
])('a single write does not wait for %s', async (_, flood, fields) => {
  const world = new World();
  const writer = world.writer();
  writer.publish('main', [flood(world), [world.flow('quiet', 'app', fields)]]);
  expect(writer.pending).toBe(501);
  await idle();
  expect(world.written.indexOf('quiet/app')).toBeLessThan(12);
  expect([world.written.length, new Set(world.written).size, writer.pending]).toEqual([501, 501, 0]);
});

test('a namespace has one write under way at a time, and the others have theirs beside it', async () => {
  const world = new World();
  const writer = world.writer();
  world.answer = new Promise(() => {});
  const flood = many(500, (name) => world.flow('noisy', name));
  writer.publish('main', [flood]);
  await idle();
  writer.publish('main', [flood, [world.flow('quiet', 'app')]]);
  await idle();
  expect(world.written).toEqual(['noisy/n0', 'quiet/app']);
});

test('each change is one line that names the resource, and no change is none', async () => {
  const world = new World();
  const writer = world.writer();
  for (const fields of [{}, {}, broken, broken, {}]) {
    writer.publish('main', [[world.flow('team', 'app', fields)]]);
    await idle();
  }
  world.flows.clear();
  writer.publish('main', [[]]);
  const flow = { kind: 'Flow', namespace: 'team', name: 'app' };
  expect(world.lines).toMatchObject([
    { ...flow, msg: 'status changed', active: true, ready: 'Live', serving: 'Current' },
    {
      ...flow,
      msg: 'status changed',
      active: false,
      serving: 'LastKnownGood',
      problems: ['spec: No such Output.'],
    },
    { ...flow, msg: 'status changed', active: true },
    { ...flow, msg: 'deleted' },
  ]);
});

test('a write that keeps failing is logged once, and made in the end', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const world = new World();
  world.refusing = true;
  world.writer().publish('main', [[world.flow('team', 'app')]]);
  await vi.advanceTimersByTimeAsync(120_000);
  world.refusing = false;
  await vi.advanceTimersByTimeAsync(60_000);
  expect(world.lines.map(({ msg }) => msg)).toEqual(['status not written, trying again', 'status changed']);
});

test.each([
  ['outlives the operator and further bad edits', [], 1000_000],
  [
    'starts over with the operator where the CRD cannot keep it',
    ['staleSince', 'conditions', 'observedGeneration'],
    5000_000,
  ],
])('how long a Flow has been stale %s', async (_, pruned, since) => {
  vi.useFakeTimers({ toFake: ['Date'], now: 1000_000 });
  const world = Object.assign(new World(), { pruned });
  world.writer().publish('main', [[world.flow('team', 'app', broken)]]);
  await idle();

  vi.setSystemTime(5000_000);
  const next = world.writer();
  for (const generation of [1, 2]) {
    next.publish('main', [[world.flow('team', 'app', { ...broken, generation })]]);
    await idle();
    vi.setSystemTime(9000_000);
  }
  expect(next.states(() => true)).toMatchObject([{ staleSince: since }]);

  next.publish('main', [[world.flow('team', 'app', { generation: 3 })]]);
  await idle();
  expect(next.states(() => true)).toMatchObject([{ staleSince: undefined }]);
  expect(world.flows.get('team/app')?.status).not.toHaveProperty('staleSince');
});

test('an edit is timed once when it goes live, and not after it has had to wait for a fix', () => {
  const world = new World();
  const writer = world.writer();
  const edit = (generation: number, ...steps: Partial<Assessment>[]): void => {
    writer.noteEdit('team/app');
    for (const step of steps) writer.publish('main', [[world.flow('team', 'app', { ...step, generation })]]);
  };
  edit(1, broken, live);
  expect(world.timed).toEqual([]);
  const outdated = world.flow('team', 'app');
  edit(2, { conditions: [checking] });
  writer.publish('main', [[outdated]]);
  expect(world.timed).toEqual([]);
  for (const _ of [1, 2]) writer.publish('main', [[world.flow('team', 'app', { generation: 2 })]]);
  expect(world.timed).toEqual(['Flow']);
});

test('a resource that passes between Loggings is counted once, and falls back to the claim that is left', () => {
  const world = new World();
  const writer = world.writer();
  const states = (): unknown[] => writer.states(() => true).map(({ serving }) => serving);
  writer.publish('old', [[world.flow('team', 'app')]]);
  writer.publish('new', [[world.flow('team', 'app', broken)]]);
  expect(states()).toEqual(['LastKnownGood']);
  writer.publish('new', []);
  expect(states()).toEqual(['Current']);
  writer.publish('old', []);
  expect([states(), writer.pending]).toEqual([[], 0]);
});

const waiting: Partial<Assessment> = { active: 'unchanged', conditions: [checking] };

test('of a crowd of Flows that await their check, most are written only once they are live', async () => {
  vi.useFakeTimers();
  const world = new World();
  const writer = world.writer();
  writer.publish('main', [many(500, (name) => world.flow(name, 'app', waiting))]);
  await vi.advanceTimersByTimeAsync(2000);
  writer.publish('main', [many(500, (name) => world.flow(name, 'app'))]);
  await vi.advanceTimersByTimeAsync(0);
  expect([...world.flows.values()].filter(({ status }) => status?.['active'])).toHaveLength(500);
  expect(world.written.length).toBeLessThan(520);

  writer.publish('main', [[world.flow('quiet', 'app', waiting)]]);
  await vi.advanceTimersByTimeAsync(1000);
  expect(world.written.at(-1)).toBe('quiet/app');
});

test.each([
  ['that moves on stays slow for as long as it lasts', 10, 2000 + 4 * 200 + 20],
  ['that is stuck is written in full after a minute', 0, 2000],
])('a crowd %s', async (_, perSecond, mostWrites) => {
  vi.useFakeTimers();
  const world = new World();
  const writer = world.writer();
  const lists = many(2000, (name) => world.flow(name, 'app', waiting)).map((each) => [each]);
  for (let second = 0; second < (perSecond ? 200 : 62); second++) {
    writer.publish('main', lists);
    await vi.advanceTimersByTimeAsync(1000);
    for (let index = second * perSecond; index < (second + 1) * perSecond; index++)
      lists[index] = [world.flow(`n${index}`, 'app')];
  }
  expect(new Set(world.written).size).toBeGreaterThanOrEqual(2000 - perSecond);
  expect(world.written.length).toBeLessThanOrEqual(mostWrites);
});

test.each([
  ['a step on the way', waiting],
  [
    'the first word that nothing uses it',
    { active: false, conditions: [{ ...ready(''), reason: 'Unused' }] },
  ],
])('%s is written only if it lasts a second, however often it is said', async (_, fields) => {
  vi.useFakeTimers();
  const world = new World();
  const writer = world.writer();
  for (const quick of [fields, fields, {}, {}]) {
    writer.publish('main', [[world.flow('quick', 'app', quick), world.flow('slow', 'app', fields)]]);
    await vi.advanceTimersByTimeAsync(300);
  }
  expect(world.written).toEqual(['quick/app', 'slow/app']);
});

test('a Ready that would pass for the present generation is taken back at once', async () => {
  const world = new World();
  const writer = world.writer();
  for (const fields of [{}, waiting]) {
    writer.publish('main', [[world.flow('team', 'app', fields)]]);
    await idle();
  }
  expect(world.lines).toMatchObject([{ ready: 'Live' }, { ready: 'Checking' }]);
});
