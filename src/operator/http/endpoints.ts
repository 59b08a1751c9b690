import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

export interface Endpoints {
  readonly isStuck: () => boolean;
  readonly isReady: () => boolean;
  readonly metricsType: string;
  readonly metrics: () => Promise<Readable>;
  readonly onError: (error: unknown) => void;
}

async function answer(
  path: string | undefined,
  response: ServerResponse,
  endpoints: Endpoints,
): Promise<void> {
  const say = (status: number, text: string): void =>
    void response.writeHead(status, { 'content-type': 'text/plain' }).end(`${text}\n`);
  if (path === '/healthz') return endpoints.isStuck() ? say(503, 'a pass is stuck') : say(200, 'ok');
  if (path === '/readyz')
    return endpoints.isReady() ? say(200, 'ok') : say(503, 'waiting for the first full lists');
  if (path !== '/metrics') return say(404, 'there are /healthz, /readyz and /metrics');
  return pipeline(await endpoints.metrics(), response.setHeader('content-type', endpoints.metricsType));
}

/** Not on fastify, which would be a tenth of the operator's memory. */
export async function startServer(
  address: { host: string; port: number },
  endpoints: Endpoints,
): Promise<Server> {
  const server = createServer((request, response) => {
    answer(request.url?.split('?')[0], response, endpoints).catch((error: unknown) => {
      endpoints.onError(error);
      response.destroy();
    });
  });
  await once(server.listen(address), 'listening');
  return server;
}
