import { expect } from 'vitest';
import { apiPace, conditionOf, type Resource } from './resource.js';
import type { Stack } from './stack.js';
import { intact, type Tenant } from './tenant.js';

export const poll = { interval: apiPace.intervalMs, timeout: apiPace.timeoutMs };

/** The resource says what is wrong in its status, in an event and in the metrics. */
export async function expectNamed(
  stack: Stack,
  resource: Resource,
  reason: string,
  problem: RegExp,
): Promise<void> {
  const status = await resource.untilProblem(problem);
  expect(status).toMatchObject({ active: false, problemsCount: status.problems?.length });
  expect(conditionOf(status, 'Ready')).toMatchObject({ status: 'False', reason: 'Invalid' });
  await resource.untilEvent(reason);
  const { kind, namespace = '', name } = resource.address;
  const metrics = await stack.operator.metrics();
  expect(metrics.sum('logging_resource_state', { kind, namespace, name, status: 'inactive' })).toBe(1);
  expect(metrics.sum('logging_resource_problems', { kind, namespace, name })).toBe(status.problemsCount);
}

export async function expectBlameless(...resources: readonly Resource[]): Promise<void> {
  for (const resource of resources) {
    expect(await resource.problems()).toEqual([]);
    expect(await resource.warningEvents()).toEqual([]);
  }
}

/** A deployed tenant edits its Flow while its logs flow: the edit goes live, and no record is lost or doubled. */
export async function expectEditDelivers(tenant: Tenant, version: string): Promise<void> {
  const source = tenant.source().start();
  await tenant.applyFlow(version);
  await tenant.untilVersion(version);
  expect(await tenant.settle(source)).toEqual(intact);
  expect(await tenant.flow().untilReady()).toMatchObject({ active: true });
}

/** `expectEditDelivers`, for a tenant that has had no problem and no warning event. */
export async function expectEditGoesLive(tenant: Tenant, version: string): Promise<void> {
  await expectEditDelivers(tenant, version);
  await expectBlameless(tenant.flow(), tenant.output());
}
