import { describe, expect, test } from 'vitest';
import { expectNamed, poll } from '../support/cluster/assertions.js';
import { idleReconciles } from '../support/cluster/quiet.js';
import { type Stack, stackLabel } from '../support/cluster/stack.js';
import { intact, type Tenant } from '../support/cluster/tenant.js';
import { useStack } from '../support/cluster/use-stack.js';

async function deployedIds(stack: Stack, { namespace }: Tenant): Promise<string[]> {
  const ids = (await stack.aggregator.pipelines()).map(({ id }) => id);
  return ids.filter((id) => id.includes(`:${namespace}:`));
}

describe('a Logging with the default reach', () => {
  const stack = useStack('scope', { flowConfigCheckDisabled: true });
  const unwatched = { [stackLabel]: 'none' };

  test.concurrent('takes only the resources with its loggingRef', async () => {
    const tenant = await (await stack.tenant('ref')).deploy();
    await tenant.flow('foreign').apply({ loggingRef: `${stack.name}-other`, localOutputRefs: ['sink'] });
    await tenant.output('foreign').apply({ loggingRef: `${stack.name}-other`, nullout: {} });
    await tenant.flow('crossing').apply({ localOutputRefs: ['foreign'] });

    await tenant.flow('crossing').untilProblem(/"foreign" does not exist.*loggingRef/);
    expect(await deployedIds(stack, tenant)).not.toContain(`flow:${tenant.namespace}:foreign`);
    expect((await tenant.flow('foreign').status()).active).not.toBe(true);
  });

  test.concurrent('follows the labels that watchNamespaceSelector selects', async ({ expect }) => {
    const tenant = await stack.tenant('selected', unwatched);
    await tenant.applyOutput();
    await tenant.applyFlow('v1');
    expect(await tenant.flow().untilCondition('Ready', 'NotWatched')).toMatchObject({ active: false });
    expect(await deployedIds(stack, tenant)).toEqual([]);

    await stack.tenant('selected');
    await tenant.flow().untilReady();
    expect(await tenant.roundTrip()).toMatchObject({ version: 'v1' });

    await stack.tenant('selected', unwatched);
    expect(await tenant.flow().untilCondition('Ready', 'NotWatched')).toMatchObject({ active: false });
    await expect.poll(() => deployedIds(stack, tenant), poll).toEqual([]);
  });

  test.concurrent('adds the namespaces in watchNamespaces', async () => {
    const tenant = await stack.tenant('listed', unwatched);
    await stack.logging.apply({ watchNamespaces: [tenant.namespace] });
    await tenant.deploy();
    expect(await tenant.roundTrip()).toMatchObject({ version: 'v1' });
    expect((await stack.logging.status()).watchNamespaces).toContain(tenant.namespace);
  });

  test.concurrent('reads ClusterFlows and ClusterOutputs only in its control namespace', async () => {
    const tenant = await stack.tenant('cluster-kinds');
    await tenant.clusterOutput('stray').apply(tenant.outputTo());
    await tenant.clusterFlow('stray').apply({ globalOutputRefs: ['stray'] });
    await tenant.flow().apply({ globalOutputRefs: ['stray'] });
    await tenant.flow().untilProblem(/ClusterOutput "stray" does not exist/);
    await idleReconciles(stack);
    expect(await deployedIds(stack, tenant)).not.toContain(`clusterflow:${tenant.namespace}:stray`);
  });

  test.concurrent(
    'lets only ClusterFlows use a protected ClusterOutput, from the moment it is protected',
    async () => {
      const [tenant, watched] = await Promise.all([stack.tenant('protected'), stack.tenant('audited')]);
      const vault = stack.admin.clusterOutput('vault');
      const audit = stack.admin.clusterFlow('audit');
      await vault.apply(watched.outputTo());
      await audit.apply({
        match: [{ select: { namespaces: [watched.namespace] } }],
        globalOutputRefs: ['vault'],
      });
      await tenant.flow().apply({ globalOutputRefs: ['vault'] });
      await tenant.flow().untilReady();

      await vault.apply({ ...watched.outputTo(), protected: true });
      await expectNamed(stack, tenant.flow(), 'ProtectedOutput', /^spec\.globalOutputRefs\[0\]: /);
      await tenant.flow().untilCondition('Serving', 'Holding');
      await audit.untilReady();
      await tenant.source().send(5);
      const source = watched.source();
      await source.send(5);
      expect(await watched.settle(source)).toEqual(intact);
    },
  );
});

describe('a Logging with allowClusterResourcesFromAllNamespaces', () => {
  const stack = useStack('everywhere', {
    flowConfigCheckDisabled: true,
    allowClusterResourcesFromAllNamespaces: true,
  });

  test('reads ClusterFlows and ClusterOutputs in any namespace', async () => {
    const [platform, tenant] = await Promise.all([stack.tenant('platform'), stack.tenant('team')]);
    await platform.clusterOutput('archive').apply(tenant.outputTo());
    await platform.clusterFlow('all').apply({ globalOutputRefs: ['archive'] });
    await platform.clusterFlow('all').untilReady();
    expect(await tenant.roundTrip()).toMatchObject({ message: 'line 1' });
  });
});
