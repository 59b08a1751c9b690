import { readFileSync } from 'node:fs';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { expectEditGoesLive, poll } from '../support/cluster/assertions.js';
import { startControlPlane, watchedKinds } from '../support/cluster/control-plane.js';
import type { Json } from '../support/cluster/kube.js';
import { Operator } from '../support/cluster/operator.js';
import { Stack } from '../support/cluster/stack.js';
import { Tenant } from '../support/cluster/tenant.js';
import { useStack } from '../support/cluster/use-stack.js';
import { inRepository } from '../support/paths.js';

describe('two Loggings that watch one namespace', () => {
  const strict = useStack('strict', { skipInvalidResources: false, flowConfigCheckDisabled: true });
  const lenient = useStack('lenient', { flowConfigCheckDisabled: true });

  test('each runs its own Flows, and a frozen one does not hold up the other', async () => {
    const ofLenient = await (await lenient.tenant('team')).deploy();
    const ofStrict = new Tenant(strict, ofLenient.namespace);
    await strict.logging.apply({ watchNamespaces: [ofStrict.namespace] });
    await ofStrict.applyOutput('audit');
    await ofStrict.flow('audit').apply({ localOutputRefs: ['audit'] });
    await ofStrict.flow('audit').untilReady();
    await ofStrict.flow('broken').apply({ localOutputRefs: ['absent'] });
    await strict.logging.untilProblem(/skipInvalidResources/);

    await expectEditGoesLive(ofLenient, 'v2');
    await ofStrict.roundTrip('audit');
    expect(ofStrict.received('audit')).toHaveLength(1);
    expect(strict.sink.requests(ofLenient.path())).toEqual([]);
    expect(await lenient.logging.problems()).toEqual([]);
  });
});

test('one operator serves several Loggings, and its metrics show the resources of all', async () => {
  const crds = watchedKinds.map(
    (kind) => parse(readFileSync(inRepository('crds', `${kind}.yaml`), 'utf8')) as Json,
  );
  const cluster = await startControlPlane(inject('build'), crds);
  const operator = new Operator(cluster, { writeNamespaces: ['east', 'west'] });
  const spec = { flowConfigCheckDisabled: true };
  const [east, west] = [new Stack(cluster, 'east', spec), new Stack(cluster, 'west', spec)];
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') console.error(operator.log);
    await Promise.all([operator.stop(), east.close(), west.close()]);
    await cluster.stop();
  });
  for (const stack of [east, west]) {
    await stack.create();
    const tenant = await stack.tenant('team');
    await tenant.applyOutput();
    await tenant.applyFlow('v1');
    await tenant.flow('broken').apply();
  }
  await operator.start();

  const flows = async (status: string): Promise<string[]> => {
    const series = (await operator.metrics()).series('logging_resource_state', { kind: 'Flow', status });
    return series
      .flatMap(({ labels, value }) => (value ? [`${labels['namespace']}/${labels['name']}`] : []))
      .toSorted();
  };
  await expect.poll(() => flows('active'), poll).toEqual(['east-team/app', 'west-team/app']);
  await expect.poll(() => flows('inactive'), poll).toEqual(['east-team/broken', 'west-team/broken']);
  for (const { aggregator, name } of [east, west]) {
    expect(new Set((await aggregator.pipelines()).map(({ source }) => source.namespace))).toEqual(
      new Set([`${name}-team`]),
    );
  }

  await east.logging.delete();
  await expect.poll(() => flows('active'), poll).toEqual(['west-team/app']);
  await expect.poll(() => east.aggregator.shards(), poll).toEqual([]);
  expect(await west.aggregator.shards()).toHaveLength(32);
});
