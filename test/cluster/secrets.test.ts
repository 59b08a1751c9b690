import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { expectNamed, poll } from '../support/cluster/assertions.js';
import { idleReconciles } from '../support/cluster/quiet.js';
import { secretRef } from '../support/cluster/specs.js';
import { intact, type Tenant } from '../support/cluster/tenant.js';
import { useStack } from '../support/cluster/use-stack.js';
import { echoOf, leaksIn, rawCharactersIn } from '../support/echo.js';

const stack = useStack('secrets');
const auth = { username: { value: 'shipper' }, password: secretRef('login', 'password') };

function base64(text: string): string {
  return Buffer.from(text).toString('base64');
}

async function lastPassword(tenant: Tenant): Promise<string> {
  await tenant.roundTrip();
  const header = stack.sink.requests(tenant.path()).at(-1)?.headers.authorization ?? '';
  return Buffer.from(header.replace('Basic ', ''), 'base64').toString().replace('shipper:', '');
}

async function withPassword(label: string, password: string): Promise<Tenant> {
  const tenant = await stack.tenant(label);
  await tenant.applySecret('login', { password });
  await tenant.output().apply(tenant.outputTo('sink', { auth }));
  await tenant.applyFlow('v1');
  await tenant.flow().untilReady();
  return tenant;
}

test.concurrent('creating a missing Secret is all that it takes', async () => {
  const tenant = await stack.tenant('late');
  await tenant.output().apply(tenant.outputTo('sink', { auth }));
  await tenant.applyFlow('v1');
  await expectNamed(stack, tenant.output(), 'MissingSecret', /^spec\.http\.auth\.password.*"login"/);
  await tenant.flow().untilCondition('Serving', 'Holding');
  const source = tenant.source();
  await source.send(5);

  await tenant.applySecret('login', { password: 'at-last' });
  expect(await tenant.settle(source)).toEqual(intact);
  expect(await lastPassword(tenant)).toBe('at-last');
});

test.concurrent(
  'a changed password reaches the destination, even while the Flow is broken',
  async ({ expect }) => {
    const tenant = await withPassword('rotate', 'first');
    expect(await lastPassword(tenant)).toBe('first');
    await tenant.applyFlow('v2', { filters: [{}] });
    await tenant.flow().untilCondition('Serving', 'LastKnownGood');

    const awkward = 'second #{exit} "quoted" \\ </match>';
    await tenant.applySecret('login', { password: awkward });
    await expect.poll(() => lastPassword(tenant), poll).toBe(awkward);
  },
);

test.concurrent('a deleted Secret is named, and the Output goes on with the value that it had', async () => {
  const tenant = await withPassword('deleted', 'remembered');
  await stack.kube.delete({ kind: 'Secret', namespace: tenant.namespace, name: 'login' });
  await expectNamed(stack, tenant.output(), 'MissingSecret', /"login"/);
  expect(await lastPassword(tenant)).toBe('remembered');
});

test.concurrent(
  'a value that Fluentd quotes in its refusal reaches no status, event or operator log',
  async () => {
    const tenant = await stack.tenant('scrubbed');
    const value = `/absent/${randomUUID()}`;
    await stack.admin.applySecret('tls', { path: value });
    const output = stack.admin.clusterOutput('scrubbed');
    const endpoint = stack.sink.url(tenant.path()).replace('http:', 'https:');
    await output.apply(tenant.outputTo('sink', { endpoint, tls_ca_cert_path: secretRef('tls', 'path') }));
    await tenant.flow().apply({ globalOutputRefs: ['scrubbed'] });
    await output.untilEvent('CheckFailed');

    const shown = [
      await output.untilProblem(/tls_ca_cert_path is wrong/),
      await output.warningEvents(),
      await tenant.flow().untilProblem(/./),
    ];
    expect(JSON.stringify(shown) + stack.operator.log).not.toContain(value);
  },
);

test.concurrent(
  'what a destination repeats in its 401 reaches status, events and both logs harmless',
  async ({ expect }) => {
    const password = `${randomUUID()}/ä "?>`;
    const [tenant, neighbour] = await Promise.all([
      withPassword('echo', password),
      withPassword('quiet', 'other'),
    ]);
    stack.sink.say(tenant.path(), ({ authorization = '' }) => echoOf(authorization));
    stack.sink.answer(tenant.path(), 401);
    await tenant.source().send(3);
    await tenant.output().untilProblem(/401.*Basic \[secret\]/);
    await tenant.flow().untilProblem(/Basic \[secret\]/);
    await tenant.output().untilEvent('OutputFailing');
    await expect.poll(() => stack.operator.log, poll).toContain('Basic [secret]');

    const shown = [
      JSON.stringify([await tenant.output().get(), await tenant.flow().get()]),
      JSON.stringify(await tenant.output().warningEvents()),
      stack.operator.log,
      await stack.aggregator.log(),
    ];
    for (const text of shown) {
      expect(text).toContain('Basic [secret]');
      expect([...leaksIn(text, 'shipper', password), ...rawCharactersIn(text)]).toEqual([]);
    }
    expect(await lastPassword(neighbour)).toBe('other');
  },
);

test("only referenced Secrets' data is kept in memory", async () => {
  const [referenced, unrelated, annotated] = [randomUUID(), randomUUID(), randomUUID()];
  const tenant = await withPassword('memory', referenced);
  await stack.kube.apply(
    { kind: 'Secret', namespace: tenant.namespace, name: 'annotated' },
    { metadata: { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': annotated } } },
  );
  await tenant.applySecret('unrelated', { password: unrelated });
  await stack.admin.applySecret('unrelated', { password: unrelated });
  await idleReconciles(stack);

  const heap = await stack.operator.heap();
  const holds = (value: string): boolean => heap.includes(value) || heap.includes(base64(value));
  expect([referenced, unrelated, annotated].map(holds)).toEqual([true, false, false]);
});
