import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { freePort } from './free-port.js';
import type { LogRecord } from './log-source.js';

/** An HTTP status, or `hang` to read the request and never answer. */
export type Answer = number | 'hang';

interface SinkRequest {
  readonly method: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
  readonly answer: Answer;
  /** On the clock of `performance.now()`. */
  readonly at: number;
}

type Responder = (headers: IncomingHttpHeaders) => Answer;

/** A destination for `http` Outputs. Each path is a destination of its own. */
export class HttpSink {
  readonly host: string;
  readonly port: number;
  onRequest: ((path: string, request: SinkRequest) => void) | undefined;
  readonly #server = createServer((request, response) => {
    this.#receive(request, response).catch(() => response.destroy());
  });
  readonly #requests = new Map<string, SinkRequest[]>();
  readonly #responders = new Map<string, Responder>();
  readonly #bodies = new Map<string, (headers: IncomingHttpHeaders) => string>();

  private constructor(host: string, port: number) {
    this.host = host;
    this.port = port;
  }

  static async start(host = '127.0.0.1', port?: number): Promise<HttpSink> {
    const sink = new HttpSink(host, port ?? (await freePort()));
    await sink.up();
    return sink;
  }

  url(path: string): string {
    return `http://${this.host}:${this.port}${path}`;
  }

  /** How `path` answers from now on. The default is 200. */
  answer(path: string, answer: Answer | Responder): void {
    this.#responders.set(path, typeof answer === 'function' ? answer : () => answer);
  }

  /** What the answers of `path` say from now on. */
  say(path: string, body: (headers: IncomingHttpHeaders) => string): void {
    this.#bodies.set(path, body);
  }

  /** Every request to `path`, whatever it was answered. */
  requests(path: string): readonly SinkRequest[] {
    return this.#requests.get(path) ?? [];
  }

  /** The records of the requests that were accepted, sent as JSON lines or as a JSON array. */
  records(path: string): LogRecord[] {
    return this.requests(path)
      .filter(({ answer }) => answer !== 'hang' && answer < 300)
      .flatMap(({ body }) => body.split('\n').filter(Boolean))
      .flatMap<LogRecord>((line) => JSON.parse(line) as LogRecord | LogRecord[]);
  }

  /** Drops every connection and refuses new ones. This is also how a test closes the sink. */
  async down(): Promise<void> {
    if (!this.#server.listening) return;
    const closed = once(this.#server.close(), 'close');
    this.#server.closeAllConnections();
    await closed;
  }

  async up(): Promise<void> {
    await once(this.#server.listen(this.port, this.host), 'listening');
  }

  async #receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { headers, method = '', url = '' } = request;
    const path = url.replace(/\?.*/, '');
    const bytes = await buffer(request);
    const body = (headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes).toString();
    const answer = this.#responders.get(path)?.(headers) ?? 200;
    const requests = this.#requests.get(path) ?? [];
    const received = { method, headers, body, answer, at: performance.now() };
    requests.push(received);
    this.#requests.set(path, requests);
    this.onRequest?.(path, received);
    if (answer !== 'hang') response.writeHead(answer).end(this.#bodies.get(path)?.(headers));
  }
}
