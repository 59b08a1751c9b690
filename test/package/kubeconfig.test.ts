/** The built command and the real kubectl, in the same surroundings, must ask the same server as the same user. */
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer as createPlainServer, type RequestListener, type Server } from 'node:http';
import { createServer } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { folderWith } from '../cli/run-cli.js';
import { makeCertificates } from '../fluentd/delivery/servers/certificates.js';
import { buildOperator, removeBuild } from '../support/cluster/build.js';
import type { Sent } from '../support/collectors.js';
import { runCommand } from '../support/command.js';
import { inCache } from '../support/paths.js';

const pods = { name: 'pods', kind: 'Pod', namespaced: true, verbs: ['list'] };
const discovery: Record<string, object> = {
  '/api': { versions: ['v1'] },
  '/api/v1': { kind: 'APIResourceList', groupVersion: 'v1', resources: [pods] },
};
const scratch = mkdtempSync(join(tmpdir(), 'kubeconfig-'));
const { text } = await makeCertificates(scratch);
const servers: Server[] = [];
const asked = new Set<string>();
let tunnels = 0;
let build = '';

async function listen(server: Server): Promise<number> {
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

function answerAs(name: string): RequestListener {
  return ({ url = '', headers }, response) => {
    const namespace = /namespaces\/([^/]+)\/(pods|flows)/.exec(url)?.[1];
    const who = [headers.authorization?.slice(7), headers['impersonate-user'], headers['impersonate-group']];
    if (namespace) asked.add([name, namespace, ...who].filter(Boolean).join(' '));
    const list = { kind: 'List', apiVersion: 'v1', metadata: {}, items: [] };
    response.setHeader('content-type', 'application/json');
    response.statusCode = url.includes('/proxy') ? 404 : 200;
    response.end(JSON.stringify(discovery[url.split('?')[0]!] ?? list));
  };
}

const tls = { cert: text('server.crt'), key: text('server.key') };
const ports = {
  staging: await listen(createServer(tls, answerAs('staging'))),
  prod: await listen(createServer(tls, answerAs('prod'))),
  plain: await listen(createPlainServer(answerAs('plain'))),
  proxy: await listen(
    createPlainServer().on('connect', (_, socket) => {
      tunnels++;
      const onward = connect(ports.staging, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
      for (const end of [socket, onward]) end.on('error', () => undefined);
      socket.pipe(onward).pipe(socket);
    }),
  ),
};

beforeAll(async () => void (build = await buildOperator()));
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
  removeBuild(build);
  rmSync(scratch, { recursive: true });
});

function config(server: 'staging' | 'prod', { name = server as string, ...more }: Record<string, Sent> = {}) {
  const cluster = {
    server: `https://127.0.0.1:${ports[server]}`,
    'certificate-authority-data': btoa(text('ca.crt')),
  };
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name, cluster: { ...cluster, ...more['cluster'] } }],
    users: [{ name, user: more['user'] ?? { token: `${server}-token` } }],
    contexts: [{ name, context: { cluster: name, user: name, namespace: more['namespace'] } }],
    'current-context': name,
    ...more['file'],
  });
}

const plugin = `#!/bin/sh
echo "$KUBERNETES_EXEC_INFO" >> "$HOME/runs"
echo '{"apiVersion":"client.authentication.k8s.io/v1","kind":"ExecCredential","status":{"token":"'$WHO'"}}'`;
const exec = {
  apiVersion: 'client.authentication.k8s.io/v1',
  command: './plugin',
  env: [{ name: 'WHO', value: 'exec-token' }],
  interactiveMode: 'Never',
  provideClusterInfo: true,
};
/** No proxy is ever used for a loopback address. This one reaches the same listener. */
const remote = { server: `https://0.0.0.0:${ports.staging}`, 'tls-server-name': 'localhost' };
const proxy = `http://127.0.0.1:${ports.proxy}`;
const inPod = { KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBERNETES_SERVICE_PORT: String(ports.prod) };

const files = {
  staging: config('staging', { namespace: 'shop' }),
  prod: config('prod'),
  'same-names': config('prod', { name: 'staging', namespace: 'other' }),
  'no-current': config('staging', { file: { 'current-context': '' } }),
  'only-context': JSON.stringify({
    contexts: [{ name: 'mix', context: { cluster: 'prod', user: 'staging' } }],
    'current-context': 'mix',
  }),
  twice: config('staging', { file: { users: [0, 1].map(() => ({ name: 'staging', user: {} })) } }),
  empty: '',
  broken: 'users:\n- token: hunter2\n  x: [',
  'deep/paths': config('staging', {
    cluster: { 'certificate-authority-data': undefined, 'certificate-authority': 'ca.crt' },
    user: { tokenFile: 'token' },
  }),
  'deep/ca.crt': text('ca.crt'),
  'deep/token': 'file-token\n',
  'deep/exec': config('staging', { user: { exec } }),
  'deep/no-plugin': config('staging', { user: { exec: { ...exec, command: './absent' } } }),
  'deep/plugin': plugin,
  acting: config('staging', { user: { token: 'admin', as: 'jo', 'as-groups': ['a', 'b'] } }),
  plain: config('staging', { cluster: { server: `http://127.0.0.1:${ports.plain}` } }),
  remote: config('staging', { cluster: remote }),
  'own-proxy': config('staging', { cluster: { ...remote, 'proxy-url': proxy } }),
  'account/token': 'pod-token',
  'account/namespace': 'pod-namespace',
  'account/ca.crt': text('ca.crt'),
};

interface Setting {
  readonly env?: Record<string, string>;
  readonly flags?: string[];
  readonly home?: string;
}

/** In a mount namespace that has the test's own pod account, and not the machine's. */
async function run(command: string[], { env, flags = [], home }: Setting) {
  const folder = folderWith({ ...files, runs: '', ...(home && { '.kube/config': home }) });
  chmodSync(join(folder, 'deep/plugin'), 0o755);
  const account = '/var/run/secrets/kubernetes.io';
  const script = `cd "$HOME" && mount -t tmpfs none /var/run && mkdir -p ${account} && cp -r account ${account}/serviceaccount && exec "$@"`;
  asked.clear();
  tunnels = 0;
  const { status, output } = await runCommand(
    ['unshare', '--map-root-user', '--mount', 'sh', '-c', script, 'sh', ...command, ...flags],
    { env: { PATH: process.env['PATH'], HOME: folder, ...env } },
  );
  const seen = status === 0 ? `${[...asked].join()}${tunnels > 0 ? ' by proxy' : ''}` : 'refused';
  const runs = readFileSync(join(folder, 'runs'), 'utf8').split('\n').filter(Boolean);
  return { seen, output, runs: runs.map((line) => JSON.parse(line)) };
}

const kubectl = (setting: Setting) => run([inCache('k8s/bin/kubectl'), 'get', 'pods'], setting);
const bulkhead = (setting: Setting, command = 'status') =>
  run([process.execPath, join(build, 'dist/main.js'), command], setting);
const listed = (KUBECONFIG: string, env = {}): Setting => ({ env: { KUBECONFIG, ...env } });
const staging = 'staging shop staging-token';
const direct = 'staging default staging-token';

test.each<[string, Setting, string]>([
  ['the first file wins', listed('staging:prod'), staging],
  ['also over the same names', listed('staging:same-names'), staging],
  ['missing, empty and repeated files are fine', listed('absent::empty:staging:staging'), staging],
  ['the first current context counts', listed('no-current:prod:staging'), 'prod default prod-token'],
  ['a context draws on other files', listed('only-context:staging:prod'), 'prod default staging-token'],
  ['paths start at their own file', listed('empty:deep/paths'), 'staging default file-token'],
  ['--context', { ...listed('prod:staging'), flags: ['--context', 'staging'] }, staging],
  ['--kubeconfig', { ...listed('prod'), flags: ['--kubeconfig', 'staging'] }, staging],
  ['a missing --kubeconfig', { ...listed('prod'), flags: ['--kubeconfig', 'absent'] }, 'refused'],
  ['a missing context', { ...listed('prod', inPod), flags: ['--context', 'absent'] }, 'refused'],
  ['a name twice in one file', listed('twice'), 'refused'],
  ['a broken file in the list', listed('staging:broken'), 'refused'],
  ['a plugin that is not installed', listed('deep/no-plugin'), 'refused'],
  ['impersonation', listed('acting'), 'staging default admin jo a, b'],
  ['plain HTTP gets no token', listed('plain'), 'plain default'],
  ['the home folder comes before the pod', { env: inPod, home: files.staging }, staging],
  ['the pod comes last', listed('absent', inPod), 'prod pod-namespace pod-token'],
  ["a context with no namespace has the pod's", listed('prod', inPod), 'prod pod-namespace prod-token'],
  ['HTTPS_PROXY', listed('remote', { HTTPS_PROXY: proxy }), `${direct} by proxy`],
  ['in lower case, with no scheme', listed('remote', { https_proxy: proxy.slice(7) }), `${direct} by proxy`],
  ['a range in NO_PROXY', listed('remote', { HTTPS_PROXY: proxy, NO_PROXY: 'a.test, 0.0.0.0/8' }), direct],
  [
    'another port in it',
    listed('remote', { HTTPS_PROXY: proxy, NO_PROXY: '0.0.0.0:1' }),
    `${direct} by proxy`,
  ],
  ['no proxy for loopback', listed('staging', { HTTPS_PROXY: proxy }), staging],
  ['proxy-url wins over NO_PROXY', listed('own-proxy', { NO_PROXY: '*' }), `${direct} by proxy`],
])('%s', async (_, setting, seen) => {
  expect(await kubectl(setting)).toMatchObject({ seen });
  const ours = await bulkhead(setting);
  expect(ours.seen, ours.output).toBe(seen);
  expect(ours.output).not.toContain('hunter2');
});

test('a credential plugin is started once, and is told the same', async () => {
  const theirs = await kubectl(listed('deep/exec'));
  expect([theirs.seen, theirs.runs.length]).toEqual(['staging default exec-token', 1]);
  expect((await bulkhead(listed('deep/exec'))).seen).toBe(theirs.seen);
  const { runs } = await bulkhead(listed('deep/exec'), 'preflight');
  expect(runs).toHaveLength(1);
  expect(theirs.runs[0]).toMatchObject(runs[0]);
  expect(runs[0].spec.cluster.server).toBe(theirs.runs[0].spec.cluster.server);
});
