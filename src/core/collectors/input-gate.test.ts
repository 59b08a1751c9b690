import { describe, expect, test } from 'vitest';
import {
  collectorObjects,
  filesOf,
  findingsOn,
  manifest,
  type Sent,
  snapshotFrom,
} from '../../../test/support/collectors.js';
import type { Labels } from '../../api/objects/kube-object.js';
import type { InputGate } from '../../formats/input-gate.js';
import { loggingsServedBy } from '../../workloads/collectors/input-keys.js';
import { allSettings } from '../model/settings.js';
import type { Snapshot } from '../model/snapshot.js';
import { collectorsOf } from './collectors.js';
import { type InputSituation, nextGate } from './input-gate.js';

let serial = 0;
const random = (): string => String(++serial).padEnd(32, 'f');
const logging = (name: string, spec: object = {}, labels: object = {}): object =>
  manifest('Logging', name, { controlNamespace: name, loggingRef: name, fluentd: {}, ...spec }, { labels });
const agent = (spec: object = {}): object =>
  manifest('FluentbitAgent', 'nodes', { loggingRef: 'main', ...spec });
const route = manifest('LoggingRoute', 'all', {
  source: 'main',
  targets: { matchLabels: { tenant: 'yes' } },
});
const tenant = (name: string, spec: object = {}): object =>
  logging(name, { watchNamespaces: [name], ...spec }, { tenant: 'yes' });
const usual = snapshotFrom([logging('main'), agent()]);

function rendered(
  snapshot: Snapshot,
  gates: Readonly<Record<string, InputGate>>,
): { config: string; pod: Sent } {
  const objects = collectorObjects(snapshot, { gates: new Map(Object.entries(gates)) });
  const config = Object.values(filesOf(objects.find(({ kind }) => kind === 'Secret') ?? {})).join('\n');
  return { config, pod: objects.find(({ kind }) => kind === 'DaemonSet').spec.template };
}

const podWith = (snapshot: Snapshot, gates: Readonly<Record<string, InputGate>>): Labels =>
  rendered(snapshot, gates).pod.metadata.annotations;

function step(
  snapshot: Snapshot,
  before: InputGate | undefined,
  annotations: readonly (Labels | undefined)[],
  { name = 'main', aggregator = 'current' }: Partial<InputSituation> = {},
): InputGate & { readonly until?: string } {
  const { spec } = allSettings(snapshot).find(({ source }) => source.name === name)!;
  const { agents, routes } = collectorsOf(snapshot);
  const collectors = agents
    .filter((each) => loggingsServedBy(each.agent).includes(name))
    .map((each) => ({ agent: each.agent, annotations }));
  const brokenRoute = routes.find(({ broken }) => broken)?.resource.metadata.name;
  const { gate, delay } = nextGate(before, { name, spec, aggregator, collectors, brokenRoute }, random);
  return { ...gate!, ...(delay && { until: delay.until }) };
}

function closedGate(snapshot = usual, name = 'main'): InputGate {
  const marked = step(snapshot, undefined, [undefined], { name });
  return step(snapshot, marked, [podWith(snapshot, { [name]: marked })], { name });
}

describe('closing an input', () => {
  test('in an upgrade, collectors get the key after Fluentd has rolled, and it closes after their last pod has', () => {
    const old = podWith(usual, {});
    const waiting = step(usual, undefined, [old], { aggregator: 'older' });
    expect(waiting).toMatchObject({ state: 'pending', until: "Fluentd's pods have been replaced" });
    expect(rendered(usual, { main: waiting })).toEqual(rendered(usual, {}));

    const marked = step(usual, waiting, [old]);
    const { config, pod } = rendered(usual, { main: marked });
    expect(config).toMatch(new RegExp(`Tag +\\$TAG\\.${marked.key}\n`));
    expect(JSON.stringify(pod)).not.toContain(marked.key.slice(-32));
    const next = pod.metadata.annotations;
    expect(step(usual, marked, [next, next, old]).state).toBe('pending');
    expect(step(usual, marked, [next, next, next])).toMatchObject({ state: 'closed', key: waiting.key });
  });

  test('after a way back it starts over, with another key', () => {
    const before = closedGate();
    const stale = podWith(usual, { main: before });
    const again = step(usual, before, [stale], { aggregator: 'older' });
    expect(again.state).toBe('pending');
    expect(again.key).not.toBe(before.key);
    expect(step(usual, step(usual, again, [stale]), [stale]).state).toBe('pending');
  });

  test.for([{ tenancy: { input: 'open' } }, { flowConfigOverride: '<match **>\n@type null\n</match>' }])(
    'with %j collectors are as they were, and closing again waits for them anew',
    (spec) => {
      const snapshot = snapshotFrom([logging('main', spec), agent()]);
      const before = closedGate();
      const open = step(snapshot, before, []);
      expect(open).toMatchObject({ state: 'open', key: before.key });
      expect(rendered(snapshot, { main: open })).toEqual(rendered(snapshot, {}));
      expect(step(usual, open, [podWith(usual, { main: before })]).state).toBe('pending');
    },
  );

  test.for([{ targetHost: 'elsewhere.example' }, { customConfigSecret: 'mine' }])(
    'collectors with %j get no key, and keep it open until it is closed by hand',
    (spec) => {
      const snapshot = snapshotFrom([logging('main'), agent(spec)]);
      const gate = step(snapshot, undefined, [{}]);
      expect(gate).toMatchObject({ state: 'pending', until: expect.stringContaining(Object.keys(spec)[0]!) });
      expect(rendered(snapshot, { main: gate })).toEqual(rendered(snapshot, {}));
      const byHand = snapshotFrom([logging('main', { tenancy: { input: 'closed' } }), agent(spec)]);
      expect(step(byHand, gate, [{}]).state).toBe('closed');
    },
  );

  test('with no collectors it is open, unless it is closed by hand', () => {
    const alone = snapshotFrom([logging('main')]);
    expect(step(alone, undefined, [])).toEqual({});
    expect(step(alone, closedGate(), []).state).toBe('pending');
    const byHand = snapshotFrom([logging('main', { tenancy: { input: 'closed' } })]);
    expect(step(byHand, undefined, []).state).toBe('closed');
  });
});

describe('with a route', () => {
  const reloading = agent({ configHotReload: {} });
  const withTenants = (...tenants: object[]): Snapshot =>
    snapshotFrom([logging('main'), reloading, route, ...tenants]);
  const [one, two] = [withTenants(tenant('a')), withTenants(tenant('a'), tenant('b'))];

  test('each output has the key of its own Logging', () => {
    const gates = { main: closedGate(two), a: closedGate(two, 'a'), b: closedGate(two, 'b') };
    const outputs = rendered(two, gates).config.matchAll(/Host +(\w+)-fluentd.*?Tag +\$TAG\.(\S+)/gs);
    expect([...outputs].map(([, name, key]) => [name, key])).toEqual([
      ['a', gates.a.key],
      ['b', gates.b.key],
    ]);
  });

  test('a new tenant is closed at once and replaces no pod that reloads, unless that has sent to it without a key', () => {
    const a = closedGate(one, 'a');
    const running = podWith(one, { a });
    const b = step(two, undefined, [running], { name: 'b', aggregator: 'absent' });
    expect(b.state).toBe('closed');
    expect(podWith(two, { a, b })).toEqual(running);
    expect(step(two, undefined, [podWith(two, { a })], { name: 'b', aggregator: 'absent' }).state).toBe(
      'pending',
    );
    expect(step(two, undefined, [running], { name: 'b' }).state).toBe('pending');
  });

  test('neither a tenant that loses its namespaces, nor new pods, nor a broken route opens it again', () => {
    const a = closedGate(one, 'a');
    const nothing = { watchNamespaces: [], watchNamespaceSelector: { matchLabels: { none: 'such' } } };
    const broken = manifest('LoggingRoute', 'all', { source: 'main', targets: { matchLabels: 7 } });
    for (const snapshot of [
      withTenants(tenant('a', nothing)),
      snapshotFrom([logging('main'), reloading, broken, tenant('a')]),
    ]) {
      expect(collectorsOf(snapshot).routes[0]?.tenants).toEqual([]);
      expect(step(snapshot, a, [undefined], { name: 'a' })).toEqual(a);
    }
  });
});

test('a trusted sender is an address or a range', () => {
  const good = ['10.0.4.7', '10.0.4.0/24', '0.0.0.0/0', '::/0', 'fd00::1/128', '::ffff:10.0.0.1'];
  const bad = [
    '',
    'host',
    '10.0.4',
    '10.0.4.256',
    '010.0.4.7',
    '10.0.4.0/33',
    'fd00:::1',
    'fd00::/129',
    '10.0.4.0/',
  ];
  const snapshot = snapshotFrom([logging('main', { tenancy: { trustedSenders: [...good, ...bad] } })]);
  expect(findingsOn(snapshot, 'Logging', 'main').problems).toEqual(
    bad.map((_, index) =>
      expect.stringContaining(`trustedSenders[${good.length + index}]: This must be an IP address`),
    ),
  );
});
