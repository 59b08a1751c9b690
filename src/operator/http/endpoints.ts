import type { Server } from 'node:http';
import type { Readable } from 'node:stream';
import { fastify } from 'fastify';

export interface Endpoints {
  readonly isStuck: () => boolean;
  readonly isReady: () => boolean;
  readonly metricsType: string;
  readonly metrics: () => Promise<Readable>;
  readonly onError: (error: unknown) => void;
}

/** Serves the probes and the metrics. */
export async function startServer(
  address: { host: string; port: number },
  endpoints: Endpoints,
): Promise<Server> {
  const app = fastify();
  app.get('/healthz', (_, reply) =>
    endpoints.isStuck() ? reply.code(503).send('a pass is stuck\n') : 'ok\n',
  );
  app.get('/readyz', (_, reply) =>
    endpoints.isReady() ? 'ok\n' : reply.code(503).send('waiting for the first full lists\n'),
  );
  app.get('/metrics', async (_, reply) => reply.type(endpoints.metricsType).send(await endpoints.metrics()));
  app.setNotFoundHandler((_, reply) => reply.code(404).send('there are /healthz, /readyz and /metrics\n'));
  app.setErrorHandler((error, _, reply) => {
    endpoints.onError(error);
    reply.hijack().raw.destroy();
  });
  await app.listen(address);
  return app.server;
}
