import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { createServer, type Server, type Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { decodeMulti, decodeMultiStream, encode } from '@msgpack/msgpack';
import { nodeAddress } from '../../support/cluster/environment.js';
import { freePort } from '../../support/free-port.js';
import type { LogRecord } from '../../support/log-source.js';

/** Makes a server that adds what it receives to `records`. */
type Protocol = (records: LogRecord[]) => Server;

/** A destination other than the HTTP sink. Its port refuses connections until `up`. */
export class TestServer {
  readonly host = nodeAddress;
  readonly port: number;
  readonly records: LogRecord[] = [];
  readonly #sockets: Socket[] = [];
  #server: Server | undefined;

  private constructor(port: number) {
    this.port = port;
  }

  static async reserve(): Promise<TestServer> {
    return new TestServer(await freePort());
  }

  async up(protocol: Protocol): Promise<void> {
    this.#server = protocol(this.records).on('connection', (socket) => this.#sockets.push(socket));
    await once(this.#server.listen(this.port, this.host), 'listening');
  }

  close(): void {
    this.#server?.close();
    for (const socket of this.#sockets) socket.destroy();
  }
}

/** A connection that breaks shows as lost records. */
function tcpServer(read: (socket: Socket) => Promise<void>): Server {
  return createServer((socket) => void read(socket).catch(() => socket.destroy()));
}

export const forward: Protocol = (records) =>
  tcpServer(async (socket) => {
    // Fluentd sends the packed entries as a string.
    for await (const message of decodeMultiStream(socket, { rawStrings: true })) {
      const [, entries, { chunk }] = message as [unknown, Uint8Array, { chunk: Uint8Array }];
      for (const entry of decodeMulti(entries)) records.push((entry as [unknown, LogRecord])[1]);
      socket.write(encode({ ack: Buffer.from(chunk).toString() }));
    }
  });

export const gelf: Protocol = (records) =>
  tcpServer(async (socket) => {
    let rest = '';
    for await (const chunk of socket.setEncoding('utf8')) {
      const frames = `${rest}${chunk}`.split('\0');
      rest = frames.pop() ?? '';
      for (const frame of frames) {
        const fields = Object.entries(JSON.parse(frame) as LogRecord);
        records.push(Object.fromEntries(fields.map(([key, value]) => [key.replace(/^_/, ''), value])));
      }
    }
  });

export const elasticsearch: Protocol = (records) =>
  createHttpServer((request, response) => {
    const accept = (body: string): void => {
      // A bulk request has an action line before each document.
      const lines = body.split('\n').filter((line, index) => line && index % 2 === 1);
      records.push(...lines.map((line) => JSON.parse(line) as LogRecord));
      response.writeHead(200, { 'content-type': 'application/json', 'x-elastic-product': 'Elasticsearch' });
      response.end(JSON.stringify({ version: { number: '8.15.0' }, errors: false, items: [] }));
    };
    text(request).then(accept, () => response.destroy());
  });
