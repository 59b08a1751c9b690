import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { checkPods } from '../../src/workloads/aggregator/check.js';
import { aggregatorObjects } from '../../src/workloads/aggregator/objects.js';
import { aggregatorWith, fluentdVariants, sentObject } from '../support/aggregators.js';
import { localKube } from '../support/cluster/environment.js';
import { uniqueName } from '../support/cluster/stack.js';
import { useStack } from '../support/cluster/use-stack.js';
import { mustRun } from '../support/command.js';

describe('the API server', () => {
  const kube = localKube();
  const scratch = mkdtempSync(join(tmpdir(), 'workloads-'));
  const namespace = uniqueName('variants');
  const restricted = uniqueName('restricted');

  beforeAll(async () => {
    const labels = { 'pod-security.kubernetes.io/warn': 'restricted' };
    await kube.apply({ kind: 'Namespace', name: namespace });
    await kube.apply({ kind: 'Namespace', name: restricted }, { metadata: { labels } });
    await kube.apply({ kind: 'ServiceAccount', namespace, name: 'main-fluentd' });
  });

  afterAll(async () => {
    rmSync(scratch, { recursive: true });
    for (const name of [namespace, restricted]) await kube.delete({ kind: 'Namespace', name });
  });

  /** Returns the names of what was accepted. An unknown field or a warning is a failure. */
  async function dryRun(manifest: string): Promise<string[]> {
    const file = join(scratch, 'manifest.yaml');
    writeFileSync(file, manifest);
    const flags = '--server-side --dry-run=server --validate=strict --warnings-as-errors --output=name';
    return (await mustRun(['kubectl', 'apply', '-f', file, ...flags.split(' ')])).trim().split('\n');
  }

  test.each(Object.entries(fluentdVariants))('accepts the %s variant', async (_, fluentd) => {
    const aggregator = { ...aggregatorWith(fluentd), namespace };
    // A StatefulSet's template is checked in full only when a pod is made from it.
    const { template, volumeClaimTemplates = [] } = sentObject(aggregator, 'StatefulSet').spec;
    for (const { metadata } of volumeClaimTemplates) template.spec.volumes.push({ name: metadata.name });
    const pod = {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { ...template.metadata, name: 'replica', namespace },
      spec: template.spec,
    };
    const [check] = checkPods(aggregator, 'c1');
    const items = [...aggregatorObjects(aggregator), ...volumeClaimTemplates, pod, check];
    expect(await dryRun(JSON.stringify({ apiVersion: 'v1', kind: 'List', items }))).toHaveLength(
      items.length,
    );
  });

  test('accepts the chart, at the restricted Pod Security level', async () => {
    const chart = await mustRun([
      'bash',
      '-c',
      `helm template ${restricted} charts/bulkhead -n ${restricted} 2>/dev/null`,
    ]);
    expect(await dryRun(chart)).toContain(`deployment.apps/${restricted}-bulkhead`);
  });
});

describe('with a read-only root, another user and two workers', () => {
  const stack = useStack('read-only', { fluentd: fluentdVariants.restricted });

  test('a Flow is checked and delivers', async () => {
    const tenant = await (await stack.tenant('team')).deploy();
    expect(await tenant.roundTrip()).toMatchObject({ version: 'v1' });
    expect(await stack.aggregator.incarnation()).toContain('with 0 restarts');
  });
});
