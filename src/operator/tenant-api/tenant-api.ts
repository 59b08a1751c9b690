import type { Server } from 'node:http';
import { fastify, type FastifyRequest } from 'fastify';
import type { Flow } from '../../api/resources.js';
import { usableClusterOutputs } from '../../core/inspection/cluster-outputs.js';
import { digestOf, isMarkedWith } from '../../core/inspection/marks.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import { tokenHeader } from '../../formats/report.js';
import { RateLimiter } from '../../offline/admission/rate-limiter.js';
import type { ClusterAccess } from '../common/owned-objects.js';
import { timer } from '../common/timer.js';
import { FlowInspector } from './flow-inspector.js';
import { refuse, Refused } from './refused.js';

interface TenantApiOptions extends ClusterAccess {
  readonly snapshot: () => Snapshot | undefined;
  readonly inCluster: boolean;
  readonly host: string;
  readonly port: number;
}

interface FlowRoute {
  readonly Params: { readonly namespace: string; readonly name: string };
  readonly Querystring: { readonly rejected?: string };
}

/** What a request is taken to cost. A namespace can then ask for counts twice a second. */
const costMs = { counts: 100, records: 10 };
const limits = { namespace: { open: 8, workMs: 2500 }, all: { open: 64, workMs: 25_000 } };

/**
 * Serves what `status`, `tail` and `explain` ask for, and nothing else. Anyone may reach it, so a request
 * causes no I/O and uses up no limit until it has shown a Flow's token.
 */
export async function startTenantApi(options: TenantApiOptions): Promise<Server> {
  const { caches, log, host, port } = options;
  const inspector = new FlowInspector(options, options.inCluster);
  const limiter = new RateLimiter(limits);
  const snapshot = (): Snapshot => options.snapshot() ?? refuse(503, 'The operator is starting.');

  const withFlow = async <T>(
    { params: { namespace, name }, headers }: FastifyRequest<FlowRoute>,
    cost: number,
    work: (flow: Flow, watcher: string) => Promise<T>,
  ): Promise<T> => {
    const token = String(headers[tokenHeader] ?? '');
    const flow = caches.resources.Flow.get(namespace, name);
    if (!flow?.marks || !isMarkedWith(flow.marks, token, Date.now()))
      refuse(401, 'No such Flow is marked with this token.');
    const close = limiter.open(namespace, timer.now()) ?? refuse(429, 'Too much is being asked at once.');
    return work(flow, digestOf(token)).finally(() => close(cost));
  };

  const app = fastify({ bodyLimit: 1, requestTimeout: 10_000, routerOptions: { maxParamLength: 253 } });
  const flowPath = '/v1/namespaces/:namespace/flows/:name';
  app.get<FlowRoute>(`${flowPath}/counts`, (request) =>
    withFlow(request, costMs.counts, (flow) => inspector.counts(snapshot(), flow)),
  );
  app.get<FlowRoute>(`${flowPath}/records`, (request) =>
    withFlow(request, costMs.records, (flow, watcher) =>
      inspector.records(snapshot(), flow, watcher, request.query.rejected === 'true'),
    ),
  );
  app.get<FlowRoute>('/v1/namespaces/:namespace/clusteroutputs', ({ params }) => ({
    items: usableClusterOutputs(snapshot(), params.namespace, caches.resources.ClusterOutput.everywhere()),
  }));
  app.setErrorHandler((error, _, reply) => {
    if (error instanceof Refused) return reply.code(error.status).send({ message: error.message });
    log.warn({ error: String(error) }, "a tenant's request failed");
    return reply.code(500).send({ message: 'The operator has met an error, and has logged it.' });
  });
  await app.listen({ host, port });
  return app.server;
}
