/** Argo CD's health checks, run by Lua on the statuses that the operator's code writes. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { LuaFactory } from 'wasmoon';
import { crdManifests } from '../../src/api/crds/manifests.js';
import { loggingReasons, refusalReasons } from '../../src/base/problems/reasons.js';
import { assessResource, assessStray, assessUnsupported } from '../../src/core/status/assess-collectors.js';
import { type Assessment, awaitsAnother } from '../../src/core/status/assessment.js';
import { type LiveStatus, statusOf } from '../../src/core/status/status-patch.js';
import { chart } from '../support/chart.js';
import { endpoint, type Kind, refusedText, SimulatedLogging, stamped } from '../support/simulated-logging.js';

interface Health {
  readonly status: string;
  readonly message: string;
}

const { data: scripts } = load(readFileSync(join(chart, 'argocd/health-checks.yaml'), 'utf8')) as {
  data: Record<string, string>;
};
const lua = await new LuaFactory().createEngine({ enableProxy: false });
afterAll(() => lua.global.close());

function healthOf(
  kind: string,
  status: LiveStatus | undefined,
  generation = status?.observedGeneration,
): Health {
  lua.global.set('script', scripts[`resource.customizations.health.logging.banzaicloud.io_${kind}`]);
  lua.global.set('obj', JSON.parse(JSON.stringify({ kind, metadata: { generation }, status })));
  // Argo CD gives a script no string library, nor most others.
  return lua.doStringSync(
    'return assert(load(script, "health", "t", { obj = obj, ipairs = ipairs }))()',
  ) as Health;
}

function healthOfAssessed(assessment: Assessment): string {
  return healthOf(assessment.source.kind, statusOf(assessment, undefined, new Date(0))).status;
}

let world: SimulatedLogging;
const health = (kind: Kind | 'Logging', path?: string): Health => healthOf(kind, world.status(kind, path));

beforeEach(() => {
  world = new SimulatedLogging();
  world.tenant('a');
  world.report();
});

test('every kind has one', () => {
  expect(Object.keys(scripts).map((key) => key.split('.health.')[1])).toEqual(
    crdManifests().map(({ spec }) => `${spec.group}_${spec.names.kind}`),
  );
});

test('an edit is progressing until it runs', () => {
  const live = world.status('Flow', 'a/app');
  expect(healthOf('Flow', live, live.observedGeneration! + 1).status).toBe('Progressing');
  for (const unseen of [undefined, { observedGeneration: -1 }])
    expect(healthOf('Flow', unseen, 1).status).toBe('Progressing');

  world.apply('Flow', 'a/app', stamped('v2'));
  const steps = [() => world.pass(), () => world.settle(), () => world.report()].map((step) => {
    step();
    return health('Flow', 'a/app');
  });
  expect(steps).toEqual([
    { status: 'Progressing', message: expect.stringContaining('config check') },
    { status: 'Progressing', message: expect.stringContaining('does not run on every') },
    { status: 'Healthy', message: expect.any(String) },
  ]);
  expect([health('Output', 'a/sink').status, health('Logging').status]).toEqual(['Healthy', 'Healthy']);
});

test('a refused edit is degraded though the last good version runs, and a missing Output is waited for', () => {
  world.apply('Flow', 'a/app', stamped(refusedText));
  world.apply('Flow', 'a/early', stamped('v1', ['late']));
  world.apply('Output', 'a/unused', endpoint('unused'));
  world.settle();
  expect(health('Flow', 'a/app')).toEqual({
    status: 'Degraded',
    message: expect.stringContaining('no such thing'),
  });
  expect(health('Flow', 'a/early')).toEqual({
    status: 'Progressing',
    message: expect.stringContaining('"late"'),
  });
  expect([health('Output', 'a/unused').status, health('Logging').status]).toEqual(['Healthy', 'Healthy']);
});

test('a failing destination degrades its Output and its Flow', () => {
  world.report((report) => ({
    ...report,
    outputs: Object.fromEntries(
      Object.entries(report.outputs).map(([id, slot]) => [id, { ...slot, state: 'failing', message: '401' }]),
    ),
  }));
  const degraded = { status: 'Degraded', message: expect.stringContaining('401') };
  expect([health('Output', 'a/sink'), health('Flow', 'a/app')]).toEqual([degraded, degraded]);
});

test('a frozen Logging is degraded, and one without Fluentd is not', () => {
  world.configure({ skipInvalidResources: false });
  world.apply('Flow', 'a/app', stamped(refusedText));
  world.settle();
  expect(health('Logging').status).toBe('Degraded');
  world = new SimulatedLogging({ fluentd: undefined });
  world.settle();
  expect(health('Logging').status).toBe('Healthy');
});

test("a collector's problem is degraded, unless another object may mend it", () => {
  const agent = { kind: 'FluentbitAgent', metadata: { name: 'nodes', generation: 1 }, spec: {} } as const;
  for (const reason of Object.keys({ ...loggingReasons, ...refusalReasons })) {
    const problem = { reason: reason as keyof typeof loggingReasons, path: [], message: 'Why.' };
    const assessed = assessResource(agent, { problems: [problem], warnings: [] });
    expect(healthOfAssessed(assessed), reason).toBe(awaitsAnother(problem) ? 'Progressing' : 'Degraded');
  }
  expect(healthOfAssessed(assessStray(agent))).toBe('Progressing');
  expect(healthOfAssessed(assessUnsupported({ ...agent, kind: 'SyslogNGFlow' }))).toBe('Degraded');
});
