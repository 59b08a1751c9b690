import { afterEach, expect, test, vi } from 'vitest';
import { endpoint, SimulatedLogging, stamped } from '../../../test/support/simulated-logging.js';
import type { KubeObject } from '../../api/objects/kube-object.js';
import { allSettings } from '../../core/model/settings.js';
import type { Plan } from '../../core/plan/plan.js';
import { Planner } from '../../core/plan/planner.js';
import type { Verdict } from '../../formats/verdict.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import type { LoggingContext } from '../common/children.js';
import { LoggingState } from './logging-state.js';

afterEach(() => vi.useRealTimers());

const refusal: Verdict = { outcome: 'failed', message: 'no such thing' };

/** A Logging whose tenants have just come, on an API server that has nothing and takes every write. */
async function loggingWith(tenants: number) {
  const world = new SimulatedLogging();
  for (let index = 0; index < tenants; index++) {
    world.apply('Output', `t${index}/sink`, endpoint(`t${index}`));
    world.apply('Flow', `t${index}/app`, stamped(`t${index}`));
  }
  const counts = { verdictWrites: 0, serial: 0 };
  const write = async (_: unknown, secret: KubeObject): Promise<KubeObject> => {
    if (secret.metadata.name.endsWith('-verdicts')) counts.verdictWrites++;
    return secret;
  };
  const home = { logging: { name: 'main', uid: 'main' }, namespace: 'logging' };
  const state = new LoggingState({
    ...home,
    client: { get: async () => undefined, create: write, mergePatch: write },
    caches: { children: { Secret: { get: () => undefined } } },
  } as unknown as LoggingContext);
  await state.load('image');
  const [planner, snapshot] = [new Planner(), world.snapshot()];
  const settings = allSettings(snapshot)[0]!;
  const aggregator = { ...home, loggingSpec: settings.spec, fluentd: {} } as Aggregator;
  const pass = async (): Promise<Plan> => {
    const { verdictFor, arrivals, imageChanged } = state.book;
    const plan = planner.plan({
      settings,
      snapshot,
      store: state.shards.store,
      verdictFor,
      arrivals,
      imageChanged,
    });
    await state.save(aggregator, plan, counts.serial++);
    return plan;
  };
  return { state, counts, pass };
}

test('verdicts that come one by one are stored every few seconds, and the last at once', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { state, counts, pass } = await loggingWith(50);
  const { checks } = await pass();
  expect([checks.length, counts.verdictWrites]).toEqual([100, 1]);
  for (const { piece } of checks) {
    state.book.record(piece.hash, refusal);
    vi.advanceTimersByTime(100);
    await pass();
  }
  expect([counts.verdictWrites, state.saveInMs]).toEqual([1 + 4, undefined]);
});

test('a verdict is stored in time though another never comes', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { state, counts, pass } = await loggingWith(2);
  state.book.record((await pass()).checks[0]!.piece.hash, refusal);
  await pass();
  expect([counts.verdictWrites, state.saveInMs]).toEqual([1, 3000]);
  vi.advanceTimersByTime(3000);
  await pass();
  expect([counts.verdictWrites, state.saveInMs]).toEqual([2, undefined]);
});

test('a new environment is stored at once', async () => {
  const { state, counts, pass } = await loggingWith(2);
  await pass();
  await state.load('another image');
  expect((await pass()).checks).toHaveLength(4);
  expect([counts.verdictWrites, state.saveInMs]).toEqual([2, undefined]);
});
