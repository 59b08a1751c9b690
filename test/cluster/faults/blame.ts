import { expect, vi } from 'vitest';
import { refusalReasons } from '../../../src/base/problems/reasons.js';
import { poll } from '../../support/cluster/assertions.js';
import type { Resource } from '../../support/cluster/resource.js';
import type { Stack } from '../../support/cluster/stack.js';
import type { Tenant } from '../../support/cluster/tenant.js';
import type { Fault, Finding } from './fault.js';

export async function resourcesOf({ kube }: Stack, tenant: Tenant): Promise<Resource[]> {
  const outputs = await kube.list({ kind: 'Output', namespace: tenant.namespace });
  return [tenant.flow(), ...outputs.map(({ metadata }) => tenant.output(metadata.name))];
}

function pointerTo({ on, reason }: Finding<string>): Finding<string>[] {
  if (on === 'app') return [];
  const [pointer, state] = reason in refusalReasons ? ['InvalidOutput', 'invalid'] : [reason, 'failing'];
  const says = new RegExp(`^spec\\.localOutputRefs\\[\\d\\]: Output "${on}" is ${state}`);
  return [{ on: 'app', reason: pointer, says }];
}

function matching(findings: readonly Finding<string>[]): Set<unknown> {
  return new Set(findings.map(({ says }) => expect.stringMatching(says)));
}

async function shown({ operator }: Stack, resource: Resource, crashes = 0): Promise<unknown> {
  const { kind, namespace = '', name } = resource.address;
  const [status, events, metrics] = await Promise.all([
    resource.status(),
    resource.warningEvents(),
    operator.metrics(),
  ]);
  return {
    problems: new Set(status.problems),
    warnings: new Set(status.warnings),
    events: new Set(
      // Who ends a cell runs apart for a while, and may fall behind there.
      events
        .filter(({ message }) => !(crashes > 0 && /behind.*a process of Fluentd was/.test(message)))
        .map(({ reason }) => reason),
    ),
    problemsMetric: metrics.series('logging_resource_problems', { kind, namespace, name })[0]?.value,
  };
}

/** Each resource of the tenant shows these findings in its status, events and metrics, and no others. */
export async function expectBlame(
  stack: Stack,
  tenant: Tenant,
  fault: Pick<Fault, 'problems' | 'warnings' | 'crashes'>,
): Promise<void> {
  const resources = await resourcesOf(stack, tenant);
  const names = resources.map(({ address }) => address.name);
  expect(names).toEqual(expect.arrayContaining(fault.problems.map(({ on }) => on)));

  // Outputs first: the Flow only repeats what they say.
  for (const resource of resources.toReversed()) {
    const { kind, namespace = '', name } = resource.address;
    const isOwn = ({ on }: Finding<string>): boolean => on === name;
    const problems = [...fault.problems, ...fault.problems.flatMap(pointerTo)].filter(isOwn);
    const warnings = (fault.warnings ?? []).filter(isOwn);
    // The metrics are asked for only once the status has come, which for an outage takes 20 seconds.
    for (const { says } of problems) await resource.untilProblem(says);
    const expected = {
      problems: matching(problems),
      warnings: matching(warnings),
      events: new Set([...problems, ...warnings].map(({ reason }) => reason)),
      problemsMetric: problems.length,
    };
    await vi.waitFor(
      async () =>
        expect(await shown(stack, resource, fault.crashes), `${kind} ${namespace}/${name}`).toEqual(expected),
      { ...poll, interval: 1000 },
    );
    if (!problems.some(({ reason }) => reason in refusalReasons)) continue;
    const metrics = await stack.operator.metrics();
    expect(metrics.sum('logging_resource_state', { kind, namespace, name, status: 'inactive' })).toBe(1);
  }
}
