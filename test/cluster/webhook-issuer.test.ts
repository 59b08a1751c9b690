/** The webhook's certificate and token on a real API server, beside a tool that keeps applying the chart. */
import { X509Certificate } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { KubeClient } from '../../src/kube/client.js';
import type { WebhookCredentials } from '../../src/operator/http/webhook-credentials.js';
import { keepCredentials } from '../../src/operator/http/webhook-issuer.js';
import { renderChart } from '../support/chart.js';
import { uniqueName } from '../support/cluster/stack.js';
import { testEnvironment } from '../support/cluster/use-stack.js';
import { mustRun } from '../support/command.js';
import type { Recorded } from '../support/recordings.js';

const { kube, build } = testEnvironment();
const namespace = uniqueName('issuer');
const name = `${namespace}-bulkhead-admission`;
const file = join(build, `${namespace}.json`);
const client = await KubeClient.connect({ kubeconfig: process.env['KUBECONFIG'], context: undefined });
const secret = { kind: 'Secret', namespace, name } as const;

const keep = (days = 30): Promise<WebhookCredentials> => keepCredentials(client, { name, days });
const stored = (): Promise<Recorded[]> =>
  Promise.all([client.get({ kind: 'ValidatingWebhookConfiguration', name }), kube.get(secret)]);

async function expectInUse({ cert, token }: WebhookCredentials): Promise<void> {
  const [{ webhooks }, { data }] = await stored();
  expect(webhooks[0].clientConfig).toMatchObject({
    caBundle: btoa(cert),
    service: { path: `/review/${token}` },
  });
  expect(data).toMatchObject({ 'tls.crt': btoa(cert), token: btoa(token) });
}

afterAll(async () => {
  await mustRun(['kubectl', 'delete', '-f', file]);
  await kube.delete({ kind: 'Namespace', name: namespace });
});

test('replicas that start at once agree, and then neither they nor an apply of the chart change anything', async () => {
  const values = {
    rbac: { enabled: false },
    webhook: { enabled: true, objectSelector: { matchLabels: { of: namespace } } },
  };
  const items = (await renderChart(values, { release: namespace, namespace })).filter(
    ({ metadata }) => metadata.name === name,
  );
  writeFileSync(file, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  await kube.apply({ kind: 'Namespace', name: namespace });
  await mustRun(['kubectl', 'apply', '-f', file]);

  await Promise.allSettled(Array.from({ length: 5 }, () => keep()));
  const credentials = await keep();
  await expectInUse(credentials);
  expect(new X509Certificate(credentials.cert).subjectAltName).toBe(
    `DNS:${namespace}-bulkhead-webhook.${namespace}.svc`,
  );

  const before = await stored();
  expect(await keep()).toEqual(credentials);
  expect(await stored()).toEqual(before);
  // Argo CD compares as the first does, and Flux as the second. A difference or a conflict fails the command.
  for (const flags of [[], ['--server-side']]) {
    await mustRun(['kubectl', 'apply', ...flags, '-f', file]);
    await expectInUse(credentials);
    await mustRun(['kubectl', 'diff', ...flags, '-f', file]);
  }
});

test('a configuration that was replaced is filled in again, and a spoilt or old certificate is renewed', async () => {
  const first = await keep();
  await client.delete({ kind: 'ValidatingWebhookConfiguration', name });
  await mustRun(['kubectl', 'apply', '-f', file]);
  expect(await keep()).toEqual(first);
  await expectInUse(first);

  await kube.patch(secret, { stringData: { 'tls.key': 'half a key' } });
  const mended = await keep();
  expect(await keep(89)).toEqual(mended);
  const renewed = await keep(91);
  await expectInUse(renewed);
  for (const part of ['cert', 'token'] as const)
    expect(new Set([first, mended, renewed].map((each) => each[part])).size).toBe(3);
});
