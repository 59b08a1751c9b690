import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, inject, test } from 'vitest';
import { leaseName } from '../../src/core/takeover/kube-logging.js';
import {
  type ControlPlane,
  ourCrd,
  startControlPlane,
  watchedKinds,
} from '../support/cluster/control-plane.js';
import { FaultProxy, type Passing } from '../support/cluster/fault-proxy.js';
import { Operator } from '../support/cluster/operator.js';
import { operatorAccount } from '../support/cluster/operator-role.js';
import { Stack } from '../support/cluster/stack.js';
import type { Tenant } from '../support/cluster/tenant.js';
import { waitFor } from '../support/wait-for.js';

interface Replica {
  readonly operator: Operator;
  readonly proxy: FaultProxy;
  readonly tokenFile: string;
}

interface LeaseSpec {
  readonly holderIdentity: string;
  readonly acquireTime: string;
  readonly renewTime: string;
  readonly leaseTransitions: number;
}

const leaseAddress = { kind: 'Lease', namespace: operatorAccount, name: leaseName } as const;
let cluster: ControlPlane;
let stack: Stack;
let team: Tenant;
let replicas: Replica[] = [];
let edits = 0;

async function newReplica(name: string): Promise<Replica> {
  const proxy = new FaultProxy(cluster.kube);
  await proxy.start();
  const [kubeconfig = '', tokenFile = ''] = ['config', 'token'].map((end) =>
    join(cluster.build, `replica-${name}.${end}`),
  );
  writeFileSync(tokenFile, await cluster.kube.token(operatorAccount, operatorAccount));
  const config = {
    clusters: [{ name, cluster: { server: proxy.url, 'insecure-skip-tls-verify': true } }],
    users: [{ name, user: { tokenFile } }],
    contexts: [{ name, context: { cluster: name, user: name, namespace: operatorAccount } }],
    'current-context': name,
  };
  writeFileSync(kubeconfig, JSON.stringify(config));
  return {
    proxy,
    tokenFile,
    operator: new Operator(cluster, {
      kubeconfig,
      writeNamespaces: [stack.name],
      flags: ['-enable-leader-election=true'],
    }),
  };
}

async function lease(): Promise<LeaseSpec> {
  return (await cluster.kube.get<{ spec: LeaseSpec }>(leaseAddress)).spec;
}

async function leads({ operator }: Replica): Promise<boolean> {
  return operator.isRunning && (await operator.metrics()).sum('bulkhead_leader') === 1;
}

/** The leader and the standby, once there is just one of each. */
function roles(): Promise<[Replica, Replica]> {
  return waitFor(
    'one leader',
    async (): Promise<[Replica, Replica] | undefined> => {
      const [a, b] = replicas as [Replica, Replica];
      const [first, second] = await Promise.all([leads(a), leads(b)]);
      return first === second ? undefined : first ? [a, b] : [b, a];
    },
    { intervalMs: 200 },
  );
}

function isWrite({ method, url }: Passing): boolean {
  return method !== 'GET' && !url.includes('/leases');
}

function edit(): Promise<void> {
  return team.applyFlow(`v${++edits}`);
}

async function untilDeployed(): Promise<void> {
  await team.flow().until('the edit', ({ active, observedGeneration }) => active && observedGeneration);
  expect(JSON.stringify(await stack.aggregator.pipelines())).toContain(`version v${edits}\\n`);
}

beforeAll(async () => {
  cluster = await startControlPlane(inject('build'), watchedKinds.map(ourCrd));
  stack = new Stack(cluster, 'shared', { flowConfigCheckDisabled: true });
  await stack.create();
  stack.checks.stop();
  team = await stack.tenant('team');
  await Promise.all([team.applyOutput(), edit()]);
  replicas = await Promise.all(['a', 'b'].map(newReplica));
});

afterEach(({ task }) => {
  for (const { operator, proxy } of replicas) {
    proxy.fault = () => undefined;
    if (task.result?.state === 'fail') console.error(operator.log.slice(-5000));
  }
});

afterAll(async () => {
  await Promise.all([stack.close(), ...replicas.map(({ operator }) => operator.stop())]);
  for (const { proxy } of replicas) proxy.stop();
  await cluster.stop();
});

test('while kube-logging renews its Lease, both replicas are ready and write nothing; then one leads', async () => {
  const renew = (leaseDurationSeconds = 15): Promise<unknown> => {
    // Its clock is a year behind, which must not make the Lease look expired.
    const renewTime = new Date(Date.now() - 365 * 86_400_000).toISOString().replace('Z', '000Z');
    const spec = {
      holderIdentity: 'logging-operator_1',
      leaseDurationSeconds,
      leaseTransitions: 4,
      renewTime,
    };
    return cluster.kube.apply(leaseAddress, { spec });
  };
  await renew();
  const started = Promise.all(replicas.map(({ operator }) => operator.start()));
  const looks = ({ proxy }: Replica): number =>
    proxy.passed.filter(({ url }) => url.includes('/leases')).length;
  await waitFor(
    'both to have looked at the Lease several times',
    async () => (await renew()) && replicas.every((each) => looks(each) > 3),
    { intervalMs: 200 },
  );
  await started;
  expect(replicas.flatMap(({ proxy }) => proxy.passed).filter(({ method }) => method !== 'GET')).toEqual([]);

  await renew(1);
  const [leader, standby] = await roles();
  await untilDeployed();
  expect(await lease()).toMatchObject({ leaseDurationSeconds: 15, leaseTransitions: 5 });
  expect((await leader.operator.metrics()).series('logging_resource_state')).toHaveLength(4);
  expect((await standby.operator.metrics()).series('logging_resource_state')).toEqual([]);
  expect(await standby.operator.probe('/readyz')).toBe(200);
  expect(standby.proxy.passed.filter(isWrite)).toEqual([]);
});

test('a leader that cannot renew stops writing before the standby starts, within 20 s of its last renewal', async () => {
  const [leader, standby] = await roles();
  leader.proxy.fault = ({ url }) => (url.includes('/leases') ? 'hang' : undefined);
  let last = await lease();
  const { holderIdentity } = last;
  const next = await waitFor(
    'the Lease to change hands',
    async () => {
      await edit();
      const now = await lease();
      if (now.holderIdentity !== holderIdentity) return now;
      last = now;
      return undefined;
    },
    { intervalMs: 500 },
  );
  await untilDeployed();

  const [renewed, acquired] = [Date.parse(last.renewTime), Date.parse(next.acquireTime)];
  const lastWrite = leader.proxy.passed.findLast(isWrite)?.at ?? 0;
  expect(lastWrite).toBeGreaterThan(renewed);
  expect(lastWrite).toBeLessThan(acquired - 2000);
  expect(acquired - renewed).toBeGreaterThanOrEqual(15_000);
  expect(acquired - renewed).toBeLessThan(20_000);
  expect(await roles()).toEqual([standby, leader]);
  expect((await leader.operator.metrics()).series('logging_resource_state')).toEqual([]);
});

test('on SIGTERM the Lease is given up, and the replica that lost it before leads again', async () => {
  const [leader, standby] = await roles();
  const { renewTime } = await lease();
  expect(await leader.operator.stop('SIGTERM')).toBe(0);
  await edit();
  await untilDeployed();
  expect(await leads(standby)).toBe(true);
  // Sooner than the Lease could have expired.
  expect(Date.parse((await lease()).acquireTime) - Date.parse(renewTime)).toBeLessThan(15_000);
});

test('a watch that ends in 410 is listed again, so a deletion that it missed is noticed', async () => {
  const [{ proxy }] = await roles();
  await team.flow('doomed').apply({ localOutputRefs: ['sink'] });
  await team.flow('doomed').until('active', ({ active }) => active);
  const since = proxy.passed.length;
  await proxy.expireWatches(() => Promise.all([team.flow('doomed').delete(), edit()]));
  await untilDeployed();
  await waitFor('the deleted Flow to go', async () => (await stack.aggregator.pipelines()).length === 1);
  expect(proxy.passed.slice(since).map(({ url }) => url)).toContainEqual(
    expect.stringMatching(/\/flows\?limit/),
  );
});

test('a write that gets 429 is repeated no sooner than Retry-After says', async () => {
  const [{ proxy }] = await roles();
  const tries: number[] = [];
  proxy.fault = (request) =>
    isWrite(request) && request.url.includes('-shard-') && tries.push(request.at) === 1
      ? { status: 429, headers: { 'retry-after': '2' } }
      : undefined;
  await edit();
  await untilDeployed();
  expect(tries[1]! - tries[0]!).toBeGreaterThan(1950);
});

test('when its token is refused, it reads the new one', async () => {
  const [{ proxy, tokenFile }] = await roles();
  const expired = readFileSync(tokenFile, 'utf8');
  writeFileSync(tokenFile, `${await cluster.kube.token(operatorAccount, operatorAccount)}\n`);
  proxy.fault = ({ token }) => (token === expired ? { status: 401 } : undefined);
  await edit();
  await untilDeployed();
  expect(proxy.passed.findLast(isWrite)?.token).not.toBe(expired);
});

test('connections that fall silent are all replaced, without waiting for each watch to time out', async () => {
  const [{ proxy, operator }] = await roles();
  const since = operator.log.length;
  proxy.silence();
  await edit();
  await untilDeployed();
  expect(operator.log.slice(since)).toMatch(/"kind":"Flow".*watch failed/);
  expect(operator.log.slice(since)).not.toMatch(/\/flows took more than/);
});

test('the same process goes on after the API server is killed and started again', async () => {
  const [leader] = await roles();
  await cluster.restart();
  await waitFor('the API server to take an edit', () => edit().then(() => true));
  await untilDeployed();
  expect(await leads(leader)).toBe(true);
});
