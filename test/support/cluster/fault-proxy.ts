import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { Agent, request } from 'node:https';
import type { Socket } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { freePort } from '../free-port.js';
import type { Kube } from './kube.js';

export interface Passing {
  readonly method: string;
  readonly url: string;
  readonly token: string;
  readonly at: number;
}

/** `hang` never answers. */
type Fault = 'hang' | { readonly status: number; readonly headers?: Readonly<Record<string, string>> };

/** Stands between one operator and an API server, on loopback. */
export class FaultProxy {
  /** What was passed on. */
  readonly passed: Passing[] = [];
  fault: (request: Passing) => Fault | undefined = () => undefined;
  url = '';
  readonly #upstream: string;
  readonly #agent: Agent;
  readonly #server = createServer((incoming, response) => this.#pass(incoming, response));
  readonly #sockets = new Set<Socket>();
  readonly #silent = new WeakSet<Socket>();
  readonly #watches = new Set<ServerResponse>();

  constructor({ config }: Kube) {
    const [{ cluster }] = config.clusters;
    this.#upstream = cluster.server;
    this.#agent = new Agent({
      keepAlive: true,
      ca: Buffer.from(cluster['certificate-authority-data'], 'base64'),
    });
    this.#server.keepAliveTimeout = 0;
    this.#server.on('upgrade', (incoming, socket) => this.#tunnel(incoming, socket));
    this.#server.on('connection', (socket) =>
      this.#sockets.add(socket.on('close', () => this.#sockets.delete(socket))),
    );
  }

  async start(): Promise<void> {
    const port = await freePort();
    this.url = `http://127.0.0.1:${port}`;
    await once(this.#server.listen(port, '127.0.0.1'), 'listening');
  }

  stop(): void {
    this.#server.close().closeAllConnections();
    this.#agent.destroy();
  }

  /** The connections that exist now stay open, and carry nothing ever again. */
  silence(): void {
    for (const socket of this.#sockets) this.#silent.add(socket);
  }

  /** The open watches miss what `meanwhile` does, and then end as the server ends one that is too far behind. */
  async expireWatches(meanwhile: () => Promise<unknown>): Promise<void> {
    const watches = [...this.#watches];
    this.#watches.clear();
    await meanwhile();
    const event = {
      type: 'ERROR',
      object: { kind: 'Status', code: 410, message: 'too old resource version' },
    };
    for (const watch of watches) watch.end(`${JSON.stringify(event)}\n`);
  }

  /** For the attachment to a check pod, which no fault touches. */
  #tunnel(incoming: IncomingMessage, socket: Duplex): void {
    const { host: _, ...headers } = incoming.headers;
    const outgoing = request(this.#upstream + (incoming.url ?? ''), { headers, agent: this.#agent });
    outgoing.on('upgrade', (answer, upstream, head) => {
      const fields = Object.entries(answer.headers).map(([name, value]) => `${name}: ${String(value)}`);
      socket.write(['HTTP/1.1 101 Switching Protocols', ...fields, '', ''].join('\r\n'));
      socket.write(head);
      pipeline(socket, upstream, socket, () => upstream.destroy());
    });
    socket.on('error', () => outgoing.destroy());
    outgoing
      .on('response', () => socket.destroy())
      .on('error', () => socket.destroy())
      .end();
  }

  #pass(incoming: IncomingMessage, response: ServerResponse): void {
    const { method = '', url = '', headers, socket } = incoming;
    const passing = {
      method,
      url,
      token: headers.authorization?.replace('Bearer ', '') ?? '',
      at: Date.now(),
    };
    const fault = this.#silent.has(socket) ? 'hang' : this.fault(passing);
    if (fault === 'hang') return;
    if (fault) return void response.writeHead(fault.status, fault.headers).end('{}');
    this.passed.push(passing);

    const isWatch = url.includes('watch=true');
    if (isWatch) this.#watches.add(response);
    const isHeard = (): boolean => !this.#silent.has(socket) && (!isWatch || this.#watches.has(response));
    const { host: _, ...forwarded } = headers;
    const outgoing = request(
      this.#upstream + url,
      { method, headers: forwarded, agent: this.#agent },
      (answer) => {
        if (isHeard()) response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
        answer.on('data', (data) => isHeard() && response.write(data));
        answer.on('end', () => isHeard() && response.end());
        answer.on('error', () => isHeard() && socket.destroy());
      },
    );
    outgoing.on('error', () => isHeard() && socket.destroy());
    response.on('close', () => {
      this.#watches.delete(response);
      if (!response.writableFinished || isWatch) outgoing.destroy();
    });
    incoming.pipe(outgoing);
  }
}
