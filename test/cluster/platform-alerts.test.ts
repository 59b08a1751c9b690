/** The alerts on a Logging that cannot run, and on the operator itself. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, test } from 'vitest';
import { alertingOn, expectFired, firedBy } from '../support/alerts.js';
import { FaultProxy } from '../support/cluster/fault-proxy.js';
import { operatorAccount } from '../support/cluster/operator-role.js';
import { smallFluentd, Stack, uniqueName } from '../support/cluster/stack.js';
import { testEnvironment } from '../support/cluster/use-stack.js';
import { isLongRun } from '../support/long.js';
import { waitFor } from '../support/wait-for.js';

/** At SIGHUP the operator's clock jumps, so that a pass which hangs has done so for six minutes. */
const jumpingClock = `const now = Date.now; let ahead = 0; Date.now = () => now() + ahead;
process.on('SIGHUP', () => (ahead += 360000));`;

test.runIf(isLongRun)('each fires from the metrics of a real operator', { timeout: 400_000 }, async () => {
  const environment = testEnvironment();
  const name = uniqueName('alerts');
  const proxy = new FaultProxy(environment.kube);
  await proxy.start();
  const kubeconfig = join(environment.build, `${name}.json`);
  const config = {
    clusters: [{ name, cluster: { server: proxy.url, 'insecure-skip-tls-verify': true } }],
    users: [{ name, user: { token: await environment.kube.token(operatorAccount, operatorAccount) } }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    'current-context': name,
  };
  writeFileSync(kubeconfig, JSON.stringify(config));
  const fluentd = {
    ...smallFluentd,
    disablePvc: true,
    image: { repository: 'rig.test/absent', pullPolicy: 'Never' },
  };
  const nodeFlags = [`--import=data:text/javascript,${encodeURIComponent(jumpingClock)}`];
  const stack = new Stack(
    environment,
    name,
    { fluentd, skipInvalidResources: false },
    { kubeconfig, nodeFlags },
  );
  onTestFinished(() => stack.remove().finally(() => proxy.stop()));
  await stack.create();
  await stack.operator.start();
  const prometheus = await alertingOn({ bulkhead: new URL(stack.operator.url).host });
  onTestFinished(() => prometheus.stop());

  const tenant = await stack.tenant('team');
  await Promise.all([tenant.applyOutput(), tenant.applyFlow('v1')]);
  await tenant.flow('broken').apply({ localOutputRefs: ['absent'] });
  await expectFired(prometheus, firedBy.brokenLogging);

  proxy.fault = ({ url }) => (url.includes('/loggingroutes') ? { status: 500 } : undefined);
  await proxy.expireWatches(async () => undefined);
  await expectFired(prometheus, ['BulkheadWatchFailing']);

  let hanging = false;
  proxy.fault = ({ method, url }) => {
    hanging ||= method === 'PATCH' && url.includes('-shard-');
    return hanging ? 'hang' : undefined;
  };
  await tenant.flow('broken').delete();
  await waitFor('a write of a shard to hang', () => hanging);
  process.kill(stack.operator.pid!, 'SIGHUP');
  await expectFired(prometheus, ['BulkheadOperatorStuck']);
  await stack.operator.stop();
  await expectFired(prometheus, firedBy.brokenOperator);
});
