import { hash, timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { fastify, type FastifyReply, type FastifyRequest } from 'fastify';
import pLimit from 'p-limit';
import type { Logger } from 'pino';
import { sizeOf } from '../../api/spec-size.js';
import { pause } from '../../kube/back-off.js';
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
import { timer } from '../common/timer.js';
import { readPreviewContext } from './webhook-context.js';
import { readCredentials, type WebhookCredentials } from './webhook-credentials.js';
import { type Issuing, keepCredentials } from './webhook-issuer.js';

export interface WebhookOptions {
  readonly client: KubeClient;
  readonly log: Logger;
  /** The folder with `tls.crt`, `tls.key` and `token`, or where to issue them. They are read again while the webhook runs. */
  readonly credentials: string | Issuing;
  readonly host: string;
  readonly port: number;
}

export interface Webhook {
  readonly close: () => Promise<void>;
}

/** An update carries the resource twice, and etcd takes 1.5 MiB of one. */
const bodyLimit = 4 * 1024 * 1024;
const largeBody = 256 * 1024;
/** For JSON of the slowest kind, on a slow machine. */
const bytesParsedInMs = 20_000;
const longestPreviewMs = 600;
const reloadMs = 3000;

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
  const { problem } = sizeOf(subject);
  if (problem) return warningsOf(subject, { problems: [problem], warnings: [] });
  const close = limiter.open(namespace, timer.now());
  if (!close) return [notChecked(subject, 'too much is being applied at once')];
  let workMs = 0;
  try {
    const context = await readPreviewContext(
      client,
      subject,
      author,
      (bytes) => (workMs += bytes / bytesParsedInMs),
    );
    const started = timer.now();
    let warnings = [notChecked(subject, 'that took too long')];
    timer.runWithin(
      longestPreviewMs,
      () => (warnings = warningsOf(subject, preview(subject, before, context))),
    );
    workMs += timer.now() - started;
    return warnings;
  } catch (error) {
    log.warn({ kind: subject.kind, namespace, name, error: String(error) }, 'admitted without a check');
    return [notChecked(subject, 'of an error that the operator has logged')];
  } finally {
    close(workMs);
  }
}

/** Large bodies are read one at a time, with a rest after each. Until it is parsed, nobody knows whose a body is. */
function turnsForLargeBodies(): (request: FastifyRequest, reply: FastifyReply) => Promise<void> {
  const inTurn = pLimit(1);
  return async ({ headers }, { raw: response }) => {
    const bytes = Number(headers['content-length'] ?? bodyLimit);
    if (bytes <= largeBody) return;
    await new Promise<void>((proceed) => {
      void inTurn(async () => {
        proceed();
        if (response.closed) return;
        await new Promise((ended) => response.once('close', ended));
        await sleep(Math.min(bytes, bodyLimit) / bytesParsedInMs);
      });
    });
  };
}

/** Serves `POST /review/<token>`. */
export async function startWebhook(options: WebhookOptions): Promise<Webhook> {
  const { client, log, credentials: source, host, port } = options;
  const limiter = new RateLimiter();
  const read = (): Promise<WebhookCredentials> =>
    typeof source === 'string' ? readCredentials(source) : keepCredentials(client, source);
  // A folder is there from the start. Helm makes the webhook's configuration after the operator.
  let credentials = typeof source === 'string' ? await read() : undefined;
  const https = { cert: credentials?.cert, key: credentials?.key };
  const app = fastify({ https, bodyLimit, requestTimeout: 10_000, forceCloseConnections: true });
  app.post<{ Params: { token: string } }>(
    '/review/:token',
    {
      // Before the body is read. A stranger could otherwise ask about any namespace, in anyone's name.
      onRequest: async ({ params }, reply) =>
        credentials && isSame(params.token, credentials.token)
          ? undefined
          : reply.code(403).send('wrong token\n'),
      preParsing: turnsForLargeBodies(),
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
    const now = await read();
    lastError = '';
    if (isDeepStrictEqual(now, credentials)) return;
    app.server.setSecureContext({ cert: now.cert, key: now.key });
    credentials = now;
    log.info('the webhook has new credentials');
  };
  const keepLast = (error: unknown): void => {
    const message = credentials
      ? 'the webhook keeps its old credentials'
      : 'the webhook has no credentials yet';
    if (String(error) !== lastError) log.warn({ error: String(error) }, message);
    lastError = String(error);
  };
  const closed = new AbortController();
  const follow = async (): Promise<void> => {
    while (!closed.signal.aborted) {
      await reload().catch(keepLast);
      await pause(reloadMs, closed.signal);
    }
  };
  void follow();
  return {
    close: async () => {
      closed.abort();
      await app.close();
    },
  };
}
