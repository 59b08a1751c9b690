import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { folders } from '../../../src/workloads/collectors/agent.js';
import { asSent } from '../../support/aggregators.js';
import { collectorObjects, filesOf, manifest, snapshotFrom } from '../../support/collectors.js';
import { freePort } from '../../support/free-port.js';

export const fluentBit = process.env['BULKHEAD_TEST_FLUENT_BIT'] ?? '';

/** A container runtime writes a longer line in parts. */
const partLength = 16 * 1024;
/** What the configs need of the file that is in Fluent Bit's image. */
const parsers = String.raw`[PARSER]
    Name cri
    Format regex
    Regex ^(?<time>\S+) (?<stream>stdout|stderr) (?<logtag>\S*) (?<message>.*)$
    Time_Key time
    Time_Format %Y-%m-%dT%H:%M:%S.%L%z
`;

interface NodeOptions {
  /** More of the FluentbitAgent's. */
  readonly spec?: object;
  /** The folder with the files of the TLS Secret. */
  readonly certificates?: string;
}

/** A node's logs and its real Fluent Bit, with the default agent's config. Only paths and addresses differ. */
export class CollectorNode {
  readonly #root = mkdtempSync(join(tmpdir(), 'bulkheadnode'));
  readonly #api = createServer(({ url = '' }, response) => {
    response.end(
      JSON.stringify({ metadata: { name: url.split('/').at(-1), labels: { app: 'shop' } }, spec: {} }),
    );
  });
  log = '';
  #apiPort = 0;
  #command: string[] = [];
  #child: ChildProcess | undefined;

  /** With several ports, they are the replicas of an upstream. */
  static async create(ports: number | readonly number[], options: NodeOptions = {}): Promise<CollectorNode> {
    const node = new CollectorNode();
    node.#apiPort = await freePort();
    await once(node.#api.listen(node.#apiPort, '127.0.0.1'), 'listening');
    for (const name of ['positions', 'buffers', 'containers']) mkdirSync(join(node.#root, name));
    node.configure([ports].flat(), options);
    onTestFinished(async () => {
      await node.stop('SIGKILL');
      node.#api.close().closeAllConnections();
      rmSync(node.#root, { recursive: true });
    });
    return node;
  }

  /** Appends to the log of the namespace's one pod. */
  print(namespace: string, lines: readonly string[], time = new Date()): void {
    const text = lines.flatMap((line) => {
      const parts = line.match(new RegExp(`.{1,${partLength}}`, 'g')) ?? [''];
      return parts.map(
        (part, at) => `${time.toISOString()} stdout ${at < parts.length - 1 ? 'P' : 'F'} ${part}\n`,
      );
    });
    appendFileSync(
      join(this.#root, 'containers', `shop_${namespace}_app-${'a'.repeat(64)}.log`),
      text.join(''),
    );
  }

  start(): void {
    this.#child = spawn(fluentBit, this.#command);
    for (const stream of [this.#child.stdout, this.#child.stderr])
      stream?.setEncoding('utf8').on('data', (text: string) => (this.log += text));
  }

  async stop(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    if (this.#child?.kill(signal)) await once(this.#child, 'close');
  }

  /** Has Fluent Bit read its files again, as the reloader does. */
  reload(): void {
    this.#child?.kill('SIGHUP');
  }

  configure(ports: readonly number[], { spec, certificates = '' }: NodeOptions): void {
    const [root, apiPort] = [this.#root, this.#apiPort];
    const tag = /v(\d+\.\d+\.\d+)/.exec(execFileSync(fluentBit, ['--version']).toString())?.[1];
    const filterKubernetes = { Kube_URL: `http://127.0.0.1:${apiPort}`, Kube_Token_File: `${root}/token` };
    const objects = collectorObjects(
      snapshotFrom([
        manifest('Logging', 'main', { controlNamespace: 'logging', fluentd: {} }),
        manifest('FluentbitAgent', 'nodes', {
          image: { tag },
          targetHost: '127.0.0.1',
          targetPort: ports[0],
          filterKubernetes,
          ...spec,
        }),
      ]),
      { replicas: ports.length },
    );
    const moves = {
      [folders.config]: root,
      [folders.tls]: `${certificates}/`,
      '/fluent-bit/etc/': `${root}/`,
      [folders.positions]: `${root}/positions`,
      '/buffers': `${root}/buffers`,
      '/var/log/containers': `${root}/containers`,
      '.var.log.containers': `${root}/containers`.replaceAll('/', '.'),
    };
    const { template } = asSent(objects.find(({ kind }) => kind === 'DaemonSet')).spec;
    const command: string[] = template.spec.containers[0].command;
    this.#command = command.slice(1).map((argument) => argument.replace(folders.config, root));
    const files = {
      ...filesOf(objects.find(({ kind }) => kind === 'Secret')),
      'parsers.conf': parsers,
      token: 'made-up',
    };
    for (const [name, text] of Object.entries(files)) {
      const moved = Object.entries(moves).reduce((all, [from, to]) => all.replaceAll(from, to), text);
      const local = moved.replaceAll(
        /Host +main-fluentd-(\d+)\..*\n +Port .*/g,
        (_, ordinal) => `Host 127.0.0.1\n    Port ${ports[Number(ordinal)]}`,
      );
      writeFileSync(join(root, name), local);
    }
  }
}
