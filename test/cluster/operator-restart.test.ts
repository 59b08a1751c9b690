import { beforeAll, expect, onTestFinished, test } from 'vitest';
import type { Pod } from '../support/cluster/aggregator.js';
import { expectBlameless } from '../support/cluster/assertions.js';
import { Operator } from '../support/cluster/operator.js';
import { operatorAccount, workloadsRole } from '../support/cluster/operator-role.js';
import { idleReconciles, untilQuiet } from '../support/cluster/quiet.js';
import { apiPace } from '../support/cluster/resource.js';
import { refusedByFluentd } from '../support/cluster/specs.js';
import { intact, type Tenant } from '../support/cluster/tenant.js';
import { testEnvironment, useStack } from '../support/cluster/use-stack.js';
import { waitFor } from '../support/wait-for.js';

const stack = useStack('restart');
const { kube, operator, aggregator, checks } = stack;
let editor: Tenant;
let bystander: Tenant;
let broken: Tenant;

beforeAll(async () => {
  [editor, bystander, broken] = await Promise.all([
    stack.tenant('editor'),
    stack.tenant('bystander'),
    stack.tenant('broken'),
  ]);
  await broken.applyOutput();
  await broken.applyFlow('v1', { filters: [refusedByFluentd] });
  await Promise.all([editor.deploy(), bystander.deploy(), broken.flow().untilProblem(/look-behind/)]);
  await broken.flow().untilCondition('Serving', 'Holding');
  // An Output's first delivery is one more status to write.
  await Promise.all([editor.roundTrip(), bystander.roundTrip(), broken.flow().untilEvent('CheckFailed')]);
  await Promise.all([editor, bystander].map((each) => each.output().untilCondition('Delivering', 'Healthy')));
});

async function shardVersions(): Promise<unknown[]> {
  return (await aggregator.shards()).map(({ metadata }) => metadata.resourceVersion);
}

test('started again with nothing changed, the operator writes nothing and checks nothing', async () => {
  await untilQuiet(stack);
  const before = operator.checksOf('[\\w-]+');
  await operator.stop();
  await operator.start();
  await idleReconciles(stack);

  expect(await operator.writes()).toEqual({});
  expect(operator.checksOf('[\\w-]+')).toEqual(before);
  await broken.flow().untilProblem(/look-behind/);
});

/** What an edit has led to so far: new check pods, and verdicts. */
type Moment = (pods: Pod[], verdicts: number) => unknown;

const moments: Readonly<Record<string, Moment>> = {
  'as the edit arrives': () => true,
  'as its check pod appears': (pods) => pods.length,
  'as the checker starts': ([pod]) => pod?.status.containerStatuses?.some(({ state }) => state.running),
  'as the verdict comes': (_, verdicts) => verdicts,
};

test.each(Object.entries(moments))(
  'killed %s, it loses nothing and adopts the check pod',
  async (moment, isNow) => {
    const version = moment.replaceAll(' ', '-');
    const others = async (): Promise<unknown[]> => [
      await aggregator.incarnation(),
      (await aggregator.pipelines()).filter(({ source }) => source.namespace !== editor.namespace),
    ];
    await aggregator.deleteCheckPods();
    const verdicts = (): number => operator.checksOf(editor.namespace).length;
    const [untouched, podsBefore, verdictsBefore] = [await others(), checks.all().length, verdicts()];
    const newPods = (): Pod[] => checks.all().slice(podsBefore);
    const [edited, steady] = [editor.source().start(), bystander.source().start()];

    await editor.applyFlow(version);
    await waitFor(moment, () => isNow(newPods(), verdicts() - verdictsBefore), { ...apiPace, intervalMs: 5 });
    await operator.stop();
    await operator.start();
    await editor.untilVersion(version);
    await editor.flow().untilReady();

    expect(await editor.settle(edited)).toEqual(intact);
    expect(await bystander.settle(steady)).toEqual(intact);
    expect(newPods()).toHaveLength(1);
    expect(await others()).toEqual(untouched);
    await expectBlameless(editor.flow(), bystander.flow());
  },
);

test('until every kind is listed it is not ready and touches nothing; then it catches up', async () => {
  await operator.stop();
  await bystander.flow().delete();
  const before = await shardVersions();

  const name = stack.name;
  const { rules } = await kube.get<{ rules: { resources: string[] }[] }>({
    kind: 'ClusterRole',
    name: operatorAccount,
  });
  const blind = rules.map((rule) => ({
    ...rule,
    resources: rule.resources.filter((each) => each !== 'outputs'),
  }));
  const account = { kind: 'ServiceAccount', namespace: operatorAccount, name } as const;
  await kube.apply(account);
  await kube.apply({ kind: 'ClusterRole', name }, { rules: blind });
  await kube.apply(
    { kind: 'ClusterRoleBinding', name },
    { roleRef: { kind: 'ClusterRole', name }, subjects: [account] },
  );
  await kube.apply(
    { kind: 'RoleBinding', namespace: name, name },
    { roleRef: { kind: 'Role', name: workloadsRole }, subjects: [account] },
  );
  const starting = new Operator(testEnvironment(), { logging: name, account: name });
  onTestFinished(async () => {
    await starting.stop();
    await Promise.all(
      [account, { kind: 'ClusterRole', name } as const, { kind: 'ClusterRoleBinding', name } as const].map(
        (each) => kube.delete(each),
      ),
    );
  });

  await starting.start('/healthz');
  await waitFor('Flows to be listed, and Outputs refused three times', async () => {
    const metrics = await starting.metrics();
    return (
      metrics.sum('bulkhead_watch_healthy', { kind: 'Flow' }) === 1 &&
      metrics.sum('bulkhead_api_requests_total', { code: '403' }) >= 3
    );
  });
  expect((await starting.metrics()).series('bulkhead_watch_healthy', { kind: 'Output' })).toMatchObject([
    { value: 0 },
  ]);
  expect(await starting.probe('/readyz')).toBe(503);
  expect(await starting.writes()).toEqual({});
  expect(await shardVersions()).toEqual(before);

  await kube.apply({ kind: 'ClusterRole', name }, { rules });
  await waitFor('/readyz', async () => (await starting.probe('/readyz')) === 200);
  const isGone = async (): Promise<boolean> =>
    (await aggregator.pipelines()).every(({ source }) => source.namespace !== bystander.namespace);
  await waitFor('the Flow that was deleted meanwhile to go', isGone, apiPace);
});
