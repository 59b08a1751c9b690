import { expect, test } from 'vitest';
import { bulkhead, folderWith } from '../cli/run-cli.js';
import {
  at,
  cluster,
  operator,
  resource,
  setting,
  unchecked,
  useCollectorCluster,
} from '../support/cluster/collector-cluster.js';
import { conditionOf } from '../support/cluster/resource.js';

useCollectorCluster();

test('a Flow whose loggingRef no Logging has is told so, in its status, an event, a metric and explain', async () => {
  const { logging } = await setting('shop');
  await logging.apply(unchecked);
  await logging.untilSeen();
  const flow = resource(at('Flow', 'app', 'shop'));
  const made = await flow.apply({ loggingRef: 'shpo', localOutputRefs: ['sink'] });
  // Flux and Helm wait while this is not the generation.
  expect(made.status).toEqual({ observedGeneration: -1 });

  const status = await flow.untilProblem(
    /^spec\.loggingRef: No Logging has the loggingRef "shpo".* Did you mean "shop"\?$/,
  );
  expect([status.active, conditionOf(status, 'Ready')?.reason]).toEqual([false, 'NotWatched']);
  await flow.untilEvent('MissingLogging');
  expect((await operator.metrics()).sum('bulkhead_problems', { name: 'app', reason: 'MissingLogging' })).toBe(
    1,
  );

  const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'tenant' };
  const rules = [{ apiGroups: ['logging.banzaicloud.io'], resources: ['flows'], verbs: ['list'] }];
  const account = at('ServiceAccount', 'tenant', 'shop');
  await cluster.kube.apply(account);
  await cluster.kube.apply(at('Role', 'tenant', 'shop'), { rules });
  await cluster.kube.apply(at('RoleBinding', 'tenant', 'shop'), { roleRef, subjects: [account] });
  const users = [{ name: 'test', user: { token: await cluster.kube.token('shop', 'tenant') } }];
  const folder = folderWith({ config: JSON.stringify({ ...cluster.kube.config, users }) });
  const { out } = await bulkhead(['explain', '-n', 'shop', '--kubeconfig', `${folder}/config`]);
  expect(out).toMatch(
    /No Flow takes these logs\.\nNot taken by:\n {2}Flow shop\/app: .*No Logging has the loggingRef "shpo"/,
  );
});
