import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { createServer } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { freePort } from '../../../support/free-port.js';
import type { Certificates } from './certificates.js';
import type { Servers } from './servers.js';

export interface Request {
  readonly method: string;
  readonly path: string;
  readonly query: URLSearchParams;
  readonly headers: IncomingHttpHeaders;
  readonly bytes: Buffer;
  readonly body: string;
}

export interface Reply {
  readonly status: number;
  readonly body?: object | string;
  readonly headers?: OutgoingHttpHeaders;
  /** In the place of an answer. */
  readonly breakage?: 'reset' | 'silence';
}

/** The documented HTTP of a product that is not packaged. Whatever it throws is answered with 400. */
export interface StandIn {
  answer(request: Request): Reply;
}

export function basicAuth(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

async function replyTo(request: IncomingMessage, standIn: StandIn): Promise<Reply> {
  const { method = '', url = '', headers } = request;
  try {
    const sent = await buffer(request);
    const bytes = headers['content-encoding'] === 'gzip' ? gunzipSync(sent) : sent;
    const [path = '', query] = url.split('?');
    return standIn.answer({
      method,
      path: decodeURIComponent(path),
      query: new URLSearchParams(query),
      headers,
      bytes,
      body: bytes.toString(),
    });
  } catch (error) {
    return { status: 400, body: String(error) };
  }
}

/** Serves over TLS, and returns the port. */
export async function serve(
  standIn: StandIn,
  servers: Servers,
  { text }: Certificates,
  options: { readonly port?: number; readonly mutual?: boolean } = {},
): Promise<number> {
  const tls = { key: text('server.key'), cert: text('server.crt'), ca: text('ca.crt') };
  const server = createServer({ ...tls, requestCert: options.mutual }, (request, response) => {
    void replyTo(request, standIn).then(({ status, body = '', headers, breakage }) => {
      if (breakage) return breakage === 'reset' ? request.socket.destroy() : undefined;
      const isText = typeof body === 'string' || Buffer.isBuffer(body);
      response.writeHead(status, { 'content-type': isText ? 'text/plain' : 'application/json', ...headers });
      return response.end(isText ? body : JSON.stringify(body));
    });
  });
  const port = options.port ?? (await freePort());
  await servers.listen(server, port);
  return port;
}
