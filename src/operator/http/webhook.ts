import { hash, timingSafeEqual } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { fastify } from 'fastify';
import type { Logger } from 'pino';
import type { KubeClient } from '../../kube/client.js';
import { preview } from '../../offline/admission/preview.js';
import { RateLimiter } from '../../offline/admission/rate-limiter.js';
import {
  type AdmissionRequest,
  allow,
  notChecked,
  readRequest,
  warningsOf,
} from '../../offline/admission/review.js';
import { readPreviewContext } from './webhook-context.js';
import { readCredentials } from './webhook-credentials.js';

export interface WebhookOptions {
  readonly client: KubeClient;
  readonly log: Logger;
  /** Holds `tls.crt`, `tls.key` and `token`. They are read again while the webhook runs. */
  readonly folder: string;
  readonly host: string;
  readonly port: number;
}

export interface Webhook {
  readonly close: () => Promise<void>;
}

/** An update carries the resource twice, and etcd takes 1.5 MiB of one. */
const bodyLimit = 4 * 1024 * 1024;
const reloadMs = 2000;

function isSame(a: string, b: string): boolean {
  return timingSafeEqual(hash('sha256', a, 'buffer'), hash('sha256', b, 'buffer'));
}

/** Never throws: whatever goes wrong, the resource is let in. */
async function warningsFor(
  { subject, before, author }: AdmissionRequest,
  limiter: RateLimiter,
  { client, log }: WebhookOptions,
): Promise<string[]> {
  if (!subject) return [];
  const { namespace = '', name } = subject.metadata;
  const close = limiter.open(namespace, performance.now());
  if (!close) return [notChecked(subject, 'too much is being applied at once')];
  let started: number | undefined;
  try {
    const context = await readPreviewContext(client, subject, author);
    started = performance.now();
    return warningsOf(subject, preview(subject, before, context));
  } catch (error) {
    log.warn({ kind: subject.kind, namespace, name, error: String(error) }, 'admitted without a check');
    return [notChecked(subject, 'of an error that the operator has logged')];
  } finally {
    close(started === undefined ? 0 : performance.now() - started);
  }
}

/** Serves `POST /review/<token>`. */
export async function startWebhook(options: WebhookOptions): Promise<Webhook> {
  const { log, folder, host, port } = options;
  const limiter = new RateLimiter();
  let credentials = await readCredentials(folder);
  const https = { cert: credentials.cert, key: credentials.key };
  const app = fastify({ https, bodyLimit, requestTimeout: 10_000, forceCloseConnections: true });
  app.post<{ Params: { token: string } }>(
    '/review/:token',
    {
      // Before the body is read. A stranger could otherwise ask about any namespace, in anyone's name.
      onRequest: async ({ params }, reply) =>
        isSame(params.token, credentials.token) ? undefined : reply.code(403).send('wrong token\n'),
    },
    async ({ body }, reply) => {
      const request = readRequest(body);
      if (!request) return reply.code(400).send('expected an AdmissionReview with request.uid\n');
      return allow(request.uid, await warningsFor(request, limiter, options));
    },
  );
  await app.listen({ host, port });

  let lastError = '';
  const reload = async (): Promise<void> => {
    const now = await readCredentials(folder);
    lastError = '';
    if (isDeepStrictEqual(now, credentials)) return;
    app.server.setSecureContext({ cert: now.cert, key: now.key });
    credentials = now;
    log.info('the webhook has new credentials');
  };
  const keepLast = (error: unknown): void => {
    if (String(error) !== lastError)
      log.warn({ error: String(error) }, 'the webhook keeps its old credentials');
    lastError = String(error);
  };
  const timer = setInterval(() => void reload().catch(keepLast), reloadMs).unref();
  return {
    close: async () => {
      clearInterval(timer);
      await app.close();
    },
  };
}
