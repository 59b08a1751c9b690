import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { PreflightItem } from '../../src/offline/preflight.js';
import { bulkhead, flow, folderWith, login, manifest, output, type Run } from '../cli/run-cli.js';
import { asStored, type Recorded, recordedCases, recording } from '../support/recordings.js';

// The command loads these on first use, which no test's time limit should have to cover.
await Promise.all([import('../../src/cli/preflight/preflight.js'), import('@kubernetes/client-node')]);

function withData({ stringData = {}, ...object }: Recorded): Recorded {
  const data = Object.entries<string>(stringData).map(([key, text]) => [
    key,
    (key.endsWith('.gz') ? gzipSync(text) : Buffer.from(text)).toString('base64'),
  ]);
  return object.kind === 'Secret'
    ? { ...object, data: { ...object.data, ...Object.fromEntries(data) } }
    : object;
}

function clusterOf(name: string): Recorded[] {
  const inputs = recording(name, 'input');
  for (const { kind, metadata } of inputs)
    metadata.uid = `${kind}/${metadata.namespace ?? ''}/${metadata.name}`;
  const uidOf = (kind: string, owner: string): string =>
    inputs.find((each) => each.kind === kind && each.metadata.name === owner)?.metadata.uid;
  return [...inputs, ...recording(name, 'objects').map((object) => asStored(object, uidOf))];
}

/** Against a stand-in API server, which refuses every write. */
async function preflight(objects: readonly Recorded[], ...flags: string[]): Promise<Run> {
  const server = createServer(({ method, url = '' }, response) => {
    const [, namespace, plural, name] =
      /\/v1\w*(?:\/namespaces\/([^/]+)(?=\/))?\/(\w+)(?:\/([^?]+))?/.exec(url) ?? [];
    const items = objects
      .filter(
        ({ kind, metadata }) =>
          `${kind.toLowerCase()}s` === plural && (!namespace || metadata.namespace === namespace),
      )
      .map(withData);
    const body = name ? items.find(({ metadata }) => metadata.name === name) : { metadata: {}, items };
    response.writeHead(method === 'GET' ? (body ? 200 : 404) : 405).end(JSON.stringify(body));
  });
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cluster = {
    server: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    'insecure-skip-tls-verify': true,
  };
  const config = {
    clusters: [{ name: 'c', cluster }],
    users: [{ name: 'c', user: {} }],
    contexts: [{ name: 'c', context: { cluster: 'c', user: 'c' } }],
    'current-context': 'c',
  };
  return bulkhead([
    'preflight',
    ...flags,
    '--kubeconfig',
    join(folderWith({ config: JSON.stringify(config) }), 'config'),
  ]);
}

async function findings(objects: readonly Recorded[]): Promise<string[]> {
  const { out, err } = await preflight(objects, '-o', 'json');
  expect(err).toBe('');
  const all = (JSON.parse(out) as { findings: PreflightItem[] }).findings;
  return all.map(({ severity, reason, kind, message }) => `${severity} ${reason} ${kind}: ${message}`);
}

function having(...starts: string[]): unknown {
  return expect.arrayContaining(starts.map((start) => expect.stringMatching(new RegExp(`^${start}`))));
}

function specOf(objects: readonly Recorded[]): Recorded {
  return objects.find(({ kind }) => kind === 'Logging').spec;
}

test('a cluster with no resources is exit status 2', async () => {
  expect(await preflight([])).toMatchObject({
    status: 2,
    err: expect.stringContaining('nothing to take over'),
  });
});

describe.skipIf(recordedCases.length === 0)("kube-logging's recorded clusters", () => {
  test.each(recordedCases.filter((name) => name !== 'refused'))(
    'nothing holds up the takeover of %s',
    async (name) => {
      const all = await findings(clusterOf(name));
      expect(
        all.filter((line) => /^error (Refused|Buffers|Image|Immutable)|cannot be read/.test(line)),
      ).toEqual([]);
    },
  );

  test('warnings count only with --strict', async () => {
    const objects = clusterOf('buffer-no-pvc');
    expect(await findings(objects)).toEqual(
      having(
        'warning BuffersLost StatefulSet',
        'warning Frozen Logging',
        'warning Roll DaemonSet',
        'note Roll StatefulSet',
      ),
    );
    expect(await preflight(objects)).toMatchObject({
      status: 0,
      out: expect.stringContaining('\n0 errors, '),
    });
    expect((await preflight(objects, '--strict')).status).toBe(1);
  });

  test("a collector's new strictness and its own bad fields are named", async () => {
    expect(await findings(clusterOf('tls'))).toEqual(having('warning Verification DaemonSet'));
    const objects = clusterOf('minimal-standalone');
    objects.find(({ kind }) => kind === 'FluentbitAgent').spec = { logLevel: 'info\n[INPUT]' };
    expect(await findings(objects)).toEqual(having('error \\w+ FluentbitAgent: spec.logLevel'));
  });

  test('an input that will close is named, with the step for other senders', async () => {
    const objects = clusterOf('minimal-standalone');
    const closes = having('warning ClosedInput Logging: .*tenancy.trustedSenders.*Secret demo-fluentd-input');
    expect(await findings(objects)).toEqual(closes);
    expect(await findings(objects.filter(({ kind }) => kind !== 'FluentbitAgent'))).not.toEqual(closes);
    specOf(objects).tenancy = { input: 'open' };
    expect(await findings(objects)).not.toEqual(closes);
  });

  test('a volume that kube-logging ignored is named, and loses nothing', async () => {
    const objects = clusterOf('minimal');
    specOf(objects).fluentd = { bufferStorageVolume: { emptyDir: {} } };
    const all = await findings(objects);
    expect(all).toEqual(having('warning Immutable StatefulSet: The claim template'));
    expect(all).not.toEqual(having('warning BuffersLost'));
  });

  test('an old image, a Flow that runs and is refused, and syslog-ng are errors; Secrets stay unseen', async () => {
    const objects = clusterOf('minimal');
    specOf(objects).fluentd = { image: { tag: 'v1.14.6-alpine-5' } };
    const filters = [{ record_transformer: { enable_ruby: true, records: [{ a: '${`id`}' }] } }];
    const added: Recorded[] = [
      flow('a/runs', { filters }),
      flow('a/skipped', { localOutputRefs: ['absent'] }),
      output('a/sink', { ...login, buffer: { path: '/tmp/mine' } }),
      manifest('SyslogNGFlow', 'a/other', {}),
      { kind: 'Secret', metadata: { name: 'login', namespace: 'a' }, stringData: { password: 'hunter2' } },
    ];
    for (const { kind, metadata } of added) metadata.uid = kind + metadata.name;
    objects.find(({ metadata }) => metadata.name === 'demo-fluentd-app').stringData['fluentd.conf'] +=
      '@id flow:a:runs:output:a:sink\n<buffer>\n@type file\npath /tmp/mine\n</buffer>\n';
    const all = await findings([...objects, ...added]);
    expect(all).toEqual(
      having(
        'error Image Logging',
        'error Refused Flow: spec.filters',
        'error Frozen Logging',
        'error Unsupported SyslogNGFlow',
        'warning MissingOutput Flow',
        'warning Adjusted Output',
        'warning BuffersLost Output',
      ),
    );
    expect(all.join()).not.toMatch(/hunter2|MissingSecret/);
    expect((await preflight([...objects, ...added])).status).toBe(1);
  });
});
