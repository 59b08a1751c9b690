import { X509Certificate } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { makeCertificates } from '../fluentd/delivery/servers/certificates.js';
import { expectBlameless, expectEditGoesLive } from '../support/cluster/assertions.js';
import { buildOperator, removeBuild } from '../support/cluster/build.js';
import { Operator } from '../support/cluster/operator.js';
import { apiPace, Resource } from '../support/cluster/resource.js';
import { smallFluentd, Stack, uniqueName } from '../support/cluster/stack.js';
import type { Tenant } from '../support/cluster/tenant.js';
import { explainFailures, testEnvironment } from '../support/cluster/use-stack.js';
import { isLongRun } from '../support/long.js';
import { inRepository } from '../support/paths.js';
import { servedCertificate } from '../support/tls.js';
import { waitFor } from '../support/wait-for.js';

const onImage = (tag: string) => ({
  fluentd: { ...smallFluentd, image: { repository: 'rig.test/fluentd', tag, pullPolicy: 'Never' } },
});

const stack = new Stack(testEnvironment(), uniqueName('settings'), onImage('absent'));
let tenant: Tenant;

beforeAll(async () => {
  await stack.create();
  await stack.operator.start();
  tenant = await stack.tenant('team');
});
explainFailures(() => [stack]);
afterAll(() => stack.remove());

async function restartOperator(): Promise<void> {
  await stack.operator.stop();
  await stack.operator.start();
}

test('a missing image shows on the Logging alone, and correcting it is all that it takes', async () => {
  await tenant.applyOutput();
  await tenant.output().untilSeen();
  await tenant.applyFlow('v1');
  await stack.logging.untilProblem(/inconclusive.*ErrImage/);
  await expectBlameless(tenant.flow(), tenant.output());

  await stack.logging.apply(onImage('1'));
  await stack.connect();
  expect(await tenant.roundTrip()).toMatchObject({ version: 'v1' });
});

test('an image that cannot be checked leaves the running pod alone', async () => {
  const before = await stack.aggregator.incarnation();
  await stack.logging.apply(onImage('absent'));
  await stack.logging.untilProblem(/inconclusive.*ErrImage/);
  expect(await tenant.roundTrip()).toMatchObject({ version: 'v1' });
  expect(await tenant.flow().status()).toMatchObject({ active: true });

  await stack.logging.apply(onImage('1'));
  await stack.logging.untilReady();
  expect(await stack.aggregator.incarnation()).toBe(before);
});

test('a Fluentd that lacks what a patch relies on is a problem, and the pod does not roll', async () => {
  const before = await stack.aggregator.incarnation();
  const alteration = readFileSync(inRepository('test/runtime/alteration.rb'), 'utf8');
  await stack.admin.applySecret('altered', { 'alteration.rb': alteration });
  const altered = {
    extraVolumes: [
      { volumeName: 'altered', path: '/altered', volume: { secret: { secretName: 'altered' } } },
    ],
    envVars: [
      { name: 'RUBYOPT', value: '-r/altered/alteration.rb' },
      { name: 'ALTERATION', value: 'rename_method Fluent::Plugin::Output backup_chunk' },
    ],
  };
  await stack.logging.apply({ fluentd: { ...onImage('1').fluentd, ...altered } });
  await stack.logging.untilProblem(
    /^spec.fluentd.image: .*Fluent::Plugin::Output has no method backup_chunk/,
  );
  await expectEditGoesLive(tenant, 'beside-miss');
  await expectBlameless(tenant.flow(), tenant.output());

  await stack.logging.apply(onImage('1'));
  await stack.logging.untilReady();
  expect(await stack.aggregator.incarnation()).toBe(before);
});

test.runIf(isLongRun)(
  'a release whose patches the image does not suit is a problem, and the pod does not roll',
  async () => {
    const before = await stack.aggregator.incarnation();
    const environment = testEnvironment();
    const build = await buildOperator();
    const patch = join(build, 'runtime/bulkhead/patches/fluent_output.rb');
    writeFileSync(patch, readFileSync(patch, 'utf8').replaceAll('backup_chunk', 'set_chunk_aside'));
    const next = new Operator({ ...environment, build }, { logging: stack.name });
    onTestFinished(async () => {
      await next.stop();
      removeBuild(build);
    });
    await stack.operator.stop();
    await next.start();
    await stack.logging.untilProblem(/Fluent::Plugin::Output has no method set_chunk_aside/);
    await tenant.roundTrip();

    await next.stop();
    await stack.operator.start();
    await stack.logging.untilReady();
    expect(await stack.aggregator.incarnation()).toBe(before);
  },
);

test('after a bad setting, the Logging names it and goes on as it was', async () => {
  const before = await stack.aggregator.incarnation();
  const watchNamespaceSelector = { matchExpressions: [{ key: 'team', operator: 'Like' }] };
  await stack.logging.apply({ ...onImage('1'), watchNamespaceSelector });
  await stack.logging.untilProblem(/^spec.watchNamespaceSelector.matchExpressions\[0\].operator/);
  await restartOperator();
  await expectEditGoesLive(tenant, 'v2');
  expect(await stack.aggregator.incarnation()).toBe(before);
  expect(stack.operator.log).not.toContain('NotWatched');
});

test('a new image has what runs checked again, and then the pod rolls with nothing lost', async () => {
  const { uid } = (await stack.aggregator.pod()).metadata;
  const checksBefore = stack.operator.checksOf(tenant.namespace).length;
  const source = tenant.source().start();
  await stack.logging.apply({ fluentd: smallFluentd });
  await stack.aggregator.untilReady(uid);
  expect(stack.operator.checksOf(tenant.namespace).slice(checksBefore)).toEqual(['passed', 'passed']);
  expect(await tenant.settle(source)).toMatchObject({ lost: 0, foreign: 0 });
  await expectBlameless(tenant.flow(), tenant.output());
});

test('a main config that Fluentd refuses is named, and all goes on as it was, also after a restart', async () => {
  const before = await stack.aggregator.incarnation();
  const config = new Resource(stack.kube, { kind: 'FluentdConfig', namespace: stack.name, name: 'own' });
  await config.apply({ ...smallFluentd, forwardInputConfig: { bind: '192.0.2.9' } });
  const { problems } = await config.untilProblem(/^spec.forwardInputConfig.bind: .*EADDRNOTAVAIL/);
  await stack.logging.untilProblem(/^FluentdConfig "own" has a problem/);

  await restartOperator();
  await expectEditGoesLive(tenant, 'v3');
  expect(await config.problems()).toEqual(problems);
  expect(stack.operator.checksOf(stack.name, 'main').filter((each) => each === 'failed')).toHaveLength(1);

  await config.delete();
  await stack.logging.untilReady();
  expect(await stack.aggregator.incarnation()).toBe(before);
});

test('TLS waits for its Secret, and a renewed certificate is served with no restart', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'certificates-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { uid } = (await stack.aggregator.pod()).metadata;
  const tls = { enabled: true, secretName: 'input', sharedKey: 'sesame' };
  await stack.logging.apply({ fluentd: { ...smallFluentd, tls, bufferVolumeMetrics: { enabled: true } } });
  await stack.logging.untilProblem(/^spec.fluentd.tls.secretName: Secret "input" does not exist/);
  expect((await stack.aggregator.pod()).metadata).toMatchObject({ uid });

  const host = await stack.aggregator.clusterIP();
  const issue = async (): Promise<string> => {
    const { secret, text } = await makeCertificates(folder);
    const { fingerprint } = new X509Certificate(text('client.crt'));
    await stack.admin.applySecret('input', secret);
    await stack.aggregator.untilReady(uid);
    await waitFor(
      'the certificate',
      async () => (await servedCertificate(host, 24240, secret)) === fingerprint,
      apiPace,
    );
    return stack.aggregator.incarnation();
  };
  const incarnation = await issue();
  expect(await issue()).toBe(incarnation);
  await stack.logging.untilReady();
});

test('the buffer volume is measured with no sidecar', async () => {
  const { podIP } = (await stack.aggregator.pod()).status as { podIP?: string };
  const page = await (await fetch(`http://${podIP}:9200/metrics`)).text();
  expect(page).toMatch(/^node_filesystem_size_bytes{.*mountpoint="\/buffers"} [1-9]/m);
});
