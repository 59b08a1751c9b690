import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { mustRun } from '../../../test/support/command.js';
import { serveLists } from '../../../test/support/fake-api-server.js';
import { freePort } from '../../../test/support/free-port.js';
import { waitFor } from '../../../test/support/wait-for.js';
import { KubeClient } from '../../kube/client.js';
import { startWebhook, type Webhook, type WebhookOptions } from './webhook.js';

const folder = mkdtempSync(join(tmpdir(), 'bulkhead-webhook-'));
const logged: string[] = [];
const bulky = await serveLists(folder, [{ metadata: { name: 'x'.repeat(9 * 2 ** 20) } }]);
const options: WebhookOptions = {
  client: await KubeClient.connect({ kubeconfig: bulky.kubeconfig, context: undefined }),
  log: pino({}, { write: (line) => void logged.push(line) }),
  credentials: folder,
  host: '127.0.0.1',
  port: await freePort(),
};
const flow = { kind: 'Flow', metadata: { namespace: 'team', name: 'app' }, spec: {} };
let webhook: Webhook;
let caller: { readonly ca: string; readonly token: string };

async function issue(token: string): Promise<typeof caller> {
  const command = 'openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=webhook';
  const files = ['-keyout', join(folder, 'tls.key'), '-out', join(folder, 'tls.crt')];
  await mustRun([...command.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1', ...files]);
  writeFileSync(join(folder, 'token'), `${token}\n`);
  return { ca: readFileSync(join(folder, 'tls.crt'), 'utf8'), token };
}

async function post(body: unknown, { ca, token } = caller, length?: number): Promise<[number?, string?]> {
  const url = `https://127.0.0.1:${options.port}/review/${token}`;
  const headers = { 'content-type': 'application/json', ...(length && { 'content-length': length }) };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method: 'POST', ca, headers, agent: false }, resolve)
      .on('error', reject)
      .end(JSON.stringify(body));
  });
  return [response.statusCode, await text(response)];
}

async function answerTo(object: unknown): Promise<unknown> {
  return JSON.parse((await post({ request: { uid: '1', object } }))[1]!).response;
}

beforeAll(async () => {
  caller = await issue('the-first-token-of-two');
  webhook = await startWebhook(options);
});

afterAll(async () => {
  await webhook.close();
  bulky.close();
  rmSync(folder, { recursive: true });
});

test('when there is too much to read, the resource is let in, and the cause goes to the log alone', async () => {
  const warnings = [
    expect.stringMatching(
      /^Flow team\/app was not checked, because of an error that the operator has logged/,
    ),
  ];
  expect(await answerTo(flow)).toEqual({ uid: '1', allowed: true, warnings });
  expect(logged.join()).toContain('longer than');
});

test.each([
  null,
  'text',
  { kind: 'Pod', metadata: { name: 'a' } },
  { kind: 'constructor', metadata: { name: 'a' } },
  { kind: 'Flow' },
])('%j is let in with no word', async (object) =>
  expect(await answerTo(object)).toEqual({ uid: '1', allowed: true, warnings: [] }),
);

test('a wrong token, a body that is no review and one that is too large get no answer', async () => {
  expect(await post({ request: { uid: '1', object: flow } }, { ...caller, token: 'guess' })).toEqual([
    403,
    'wrong token\n',
  ]);
  expect(await post({})).toEqual([400, expect.stringContaining('AdmissionReview')]);
  expect((await post({}, caller, 5 * 2 ** 20))[0]).toBe(413);
});

test('it does not start without credentials, and names their folder', async () => {
  const empty = join(folder, 'empty');
  await expect(startWebhook({ ...options, credentials: empty })).rejects.toThrow(`token in ${empty}`);
});

test('broken credentials leave the old ones in use, and renewed ones take over', async () => {
  writeFileSync(join(folder, 'tls.key'), 'half a key');
  await waitFor('a warning', () => logged.join().includes('keeps its old credentials'));
  expect((await post({}))[0]).toBe(400);

  const renewed = await issue('the-second-token-of-two');
  await waitFor('the new certificate', async () => (await post({}, renewed))[0] === 400);
  expect((await post({}, { ...renewed, token: caller.token }))[0]).toBe(403);
});
