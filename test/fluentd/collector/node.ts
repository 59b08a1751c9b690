import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { folders, mainFile } from '../../../src/workloads/collectors/agent.js';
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

/** A node's logs and its real Fluent Bit, with the default agent's config. Only paths and addresses differ. */
export class CollectorNode {
  readonly #root = mkdtempSync(join(tmpdir(), 'bulkheadnode'));
  readonly #api = createServer(({ url = '' }, response) => {
    response.end(
      JSON.stringify({ metadata: { name: url.split('/').at(-1), labels: { app: 'shop' } }, spec: {} }),
    );
  });
  log = '';
  #child: ChildProcess | undefined;

  static async create(aggregatorPort: number): Promise<CollectorNode> {
    const [node, apiPort] = [new CollectorNode(), await freePort()];
    await once(node.#api.listen(apiPort, '127.0.0.1'), 'listening');
    node.#configure(aggregatorPort, apiPort);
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
    this.#child = spawn(fluentBit, ['-c', join(this.#root, mainFile)]);
    for (const stream of [this.#child.stdout, this.#child.stderr])
      stream?.setEncoding('utf8').on('data', (text: string) => (this.log += text));
  }

  async stop(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    if (this.#child?.kill(signal)) await once(this.#child, 'close');
  }

  #configure(targetPort: number, apiPort: number): void {
    const root = this.#root;
    const tag = /v(\d+\.\d+\.\d+)/.exec(execFileSync(fluentBit, ['--version']).toString())?.[1];
    const filterKubernetes = { Kube_URL: `http://127.0.0.1:${apiPort}`, Kube_Token_File: `${root}/token` };
    const objects = collectorObjects(
      snapshotFrom([
        manifest('Logging', 'main', { controlNamespace: 'logging', fluentd: {} }),
        manifest('FluentbitAgent', 'nodes', {
          image: { tag },
          targetHost: '127.0.0.1',
          targetPort,
          filterKubernetes,
        }),
      ]),
    );
    const moves = {
      [folders.config]: root,
      '/fluent-bit/etc/': `${root}/`,
      [folders.positions]: `${root}/positions`,
      '/buffers': `${root}/buffers`,
      '/var/log/containers': `${root}/containers`,
      '.var.log.containers': `${root}/containers`.replaceAll('/', '.'),
    };
    for (const name of ['positions', 'buffers', 'containers']) mkdirSync(join(root, name));
    const files = {
      ...filesOf(objects.find(({ kind }) => kind === 'Secret')),
      'parsers.conf': parsers,
      token: 'made-up',
    };
    for (const [name, text] of Object.entries(files)) {
      const moved = Object.entries(moves).reduce((all, [from, to]) => all.replaceAll(from, to), text);
      writeFileSync(join(root, name), moved);
    }
  }
}
