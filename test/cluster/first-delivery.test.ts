import { expect, test } from 'vitest';
import { folders } from '../../src/workloads/common/folders.js';
import { expectEditGoesLive } from '../support/cluster/assertions.js';
import { conditionOf } from '../support/cluster/resource.js';
import { intact } from '../support/cluster/tenant.js';
import { useStack } from '../support/cluster/use-stack.js';
import { mustRun } from '../support/command.js';

const stack = useStack('delivery');

test.concurrent('a Flow delivers its own namespace, and reports that it does', async () => {
  const [one, other] = await Promise.all([stack.tenant('one'), stack.tenant('other')]);
  await Promise.all([one.deploy(), other.deploy()]);
  const [ours, theirs] = [one.source(), other.source()];
  await Promise.all([ours.send(20), theirs.send(20)]);

  expect(await one.settle(ours)).toEqual(intact);
  expect(await other.settle(theirs)).toEqual(intact);
  expect(one.received()[0]).toMatchObject({ message: 'line 1', version: 'v1' });
  const flow = await one.flow().untilReady();
  expect(flow).toMatchObject({ active: true, observedGeneration: 1 });
  expect(conditionOf(flow, 'Ready')?.reason).toBe('Live');
  expect(conditionOf(flow, 'Serving')).toMatchObject({ status: 'True', reason: 'Current' });
  expect(await one.output().untilCondition('Ready', 'Live')).toMatchObject({ active: true });
  await one.output().untilCondition('Delivering', 'True');
});

test.concurrent('an edit goes live without a restart of Fluentd', async () => {
  const before = await stack.aggregator.incarnation();
  const tenant = await (await stack.tenant('edit')).deploy();
  await expectEditGoesLive(tenant, 'v2');
  expect(await stack.aggregator.incarnation()).toBe(before);
});

test.concurrent('each Output of a Flow delivers by itself', async () => {
  const tenant = await stack.tenant('two-outputs');
  stack.sink.answer(tenant.path('slow'), 503);
  await Promise.all([tenant.applyOutput(), tenant.applyOutput('slow')]);
  await tenant.applyFlow('v1', { localOutputRefs: ['slow', 'sink'] });
  await tenant.flow().untilReady();
  const source = tenant.source();
  await source.send(10);
  expect(await tenant.settle(source)).toEqual(intact);
  expect(tenant.received('slow')).toEqual([]);

  stack.sink.answer(tenant.path('slow'), 200);
  expect(await tenant.settle(source, 'slow')).toEqual(intact);
});

test("the supervisor's measure of the container has its files in memory, and not the cache of those on disk", async () => {
  const script = `
    memory = Bulkhead::ContainerMemory.find(Integer(ENV.fetch('BULKHEAD_MEMORY_LIMIT')))
    megabyte = 'x' * 1_000_000
    ARGV.each do |folder|
      before = memory.unreclaimable_bytes
      File.open("#{folder}/filler", 'w') { |file| 60.times { file.write(megabyte) } }
      puts memory.unreclaimable_bytes - before
      File.delete("#{folder}/filler")
    end`;
  const exec = ['kubectl', '-n', stack.name, 'exec', `${stack.aggregator.name}-0`, '-c', 'fluentd', '--'];
  const ruby = ['ruby', '-r', `${folders.runtime}/bulkhead/supervisor/container_memory.rb`, '-e', script];
  const [inMemory, onDisk] = (await mustRun([...exec, ...ruby, folders.files, folders.buffers])).split('\n');
  expect(Number(inMemory)).toBeGreaterThan(45e6);
  expect(Math.abs(Number(onDisk))).toBeLessThan(15e6);
});

test('one check pod has served every edit, and the operator ends cleanly on SIGTERM', async () => {
  expect(stack.checks.all()).toHaveLength(1);
  expect(await stack.operator.stop('SIGTERM')).toBe(0);
});
