import http, { type ClientRequest, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { createInterface } from 'node:readline';
import { json, text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Attachment, attach, type AttachListener } from './attach.js';
import { type ClusterChoice, type ClusterCredentials, loadCredentials } from './credentials.js';
import { type ApiKind, type ObjectAddress, pathOf } from './kinds.js';

/** One field that the API server has refused. */
interface StatusCause {
  readonly reason?: string;
  readonly field?: string;
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly causes: readonly StatusCause[] = [],
  ) {
    super(message);
  }
}

class AnswerTooLong extends Error {}

/** For `catch`: lets the given HTTP statuses pass as `undefined`. */
export function tolerate(...statuses: readonly number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof ApiError && statuses.includes(error.status)) return undefined;
    throw error;
  };
}

/** For `catch`. */
export function tolerateTooLong(error: unknown): undefined {
  if (error instanceof AnswerTooLong) return undefined;
  throw error;
}

/** The headers that ask for an answer with nothing but metadata. */
export function asMetadata(as: string): Record<string, string> {
  return { accept: `application/json;as=${as};g=meta.k8s.io;v=v1` };
}

interface CallOptions {
  readonly query?: Readonly<Record<string, string | undefined>>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: unknown;
  /** For the whole call, including its body. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
  /** A longer answer is an error. */
  readonly maxBytes?: number;
}

interface WriteOptions extends Pick<CallOptions, 'timeoutMs' | 'signal' | 'headers'> {
  readonly dryRun?: boolean;
}

interface ListAnswer<T> {
  readonly metadata: { readonly resourceVersion: string; readonly continue?: string };
  /** An empty list of metadata comes as `null`. */
  readonly items: readonly T[] | null;
}

interface Page<T> {
  readonly resourceVersion: string;
  readonly items: readonly T[];
}

type RequestObserver = (method: string, address: ObjectAddress, status: number) => void;

const fieldManager = 'bulkhead';
const defaultTimeoutMs = 30_000;
const throttledTries = 4;
const largestPage = { items: 200, bytes: 2 * 2 ** 20 };

/** Raw JSON over kept-alive connections. The library's typed calls rename fields and drop them silently. */
export class KubeClient {
  readonly #credentials: ClusterCredentials;
  readonly #observe: RequestObserver | undefined;
  readonly #transport: typeof http | typeof https;
  #agent: http.Agent;
  #watches = new Set<ClientRequest>();
  #fence: (() => AbortSignal) | undefined;

  static async connect(choice: ClusterChoice, observe?: RequestObserver): Promise<KubeClient> {
    return new KubeClient(await loadCredentials(choice), observe);
  }

  constructor(credentials: ClusterCredentials, observe?: RequestObserver) {
    this.#credentials = credentials;
    this.#observe = observe;
    this.#transport = credentials.server.protocol === 'http:' ? http : https;
    this.#agent = new this.#transport.Agent({ keepAlive: true });
  }

  /** A client on the same connections, whose writes start and go on only while the signal is not aborted. */
  fenced(fence: () => AbortSignal): KubeClient {
    const client = new KubeClient(this.#credentials, this.#observe);
    client.#agent = this.#agent;
    client.#watches = this.#watches;
    client.#fence = fence;
    return client;
  }

  get defaultNamespace(): string {
    return this.#credentials.namespace;
  }

  /** Whether it runs in a pod, and speaks to that pod's cluster. */
  get inCluster(): boolean {
    return this.#credentials.inCluster ?? false;
  }

  get<T>(address: ObjectAddress, options: CallOptions = {}): Promise<T> {
    return this.#call('GET', address, options);
  }

  /** A page that is too long is asked for again with fewer items, since parsing can take twenty times its size. */
  async *pages<T>(address: ObjectAddress, options: CallOptions = {}): AsyncGenerator<Page<T>> {
    let limit = largestPage.items;
    let next: string | undefined;
    for (;;) {
      const query = { ...options.query, limit: String(limit), continue: next };
      const maxBytes = limit > 1 ? largestPage.bytes : undefined;
      const page = await this.get<ListAnswer<T>>(address, { ...options, query, maxBytes }).catch(
        tolerateTooLong,
      );
      limit = page ? Math.min(largestPage.items, limit + Math.ceil(limit / 4)) : Math.ceil(limit / 4);
      if (!page) continue;
      yield { resourceVersion: page.metadata.resourceVersion, items: page.items ?? [] };
      next = page.metadata.continue;
      if (!next) return;
    }
  }

  /** Every object of a kind, in one namespace or in all. */
  async list<T extends object>(kind: ApiKind, namespace?: string, labelSelector?: string): Promise<T[]> {
    const items: T[] = [];
    for await (const page of this.pages<T>({ kind, namespace }, { query: { labelSelector } })) {
      items.push(...page.items.map((item) => ({ ...item, kind })));
    }
    return items;
  }

  create<T>(
    { kind, namespace }: ObjectAddress,
    body: object,
    { dryRun, ...options }: WriteOptions = {},
  ): Promise<T> {
    const query = { fieldManager, dryRun: dryRun ? 'All' : undefined };
    return this.#call('POST', { kind, namespace }, { ...options, body, query });
  }

  mergePatch<T>(address: ObjectAddress, body: object, { dryRun, ...options }: WriteOptions = {}): Promise<T> {
    const headers = { 'content-type': 'application/merge-patch+json', ...options.headers };
    const query = { fieldManager, fieldValidation: 'Ignore', dryRun: dryRun ? 'All' : undefined };
    return this.#call('PATCH', address, { ...options, body, headers, query });
  }

  apply<T>(address: ObjectAddress, body: object, { dryRun, ...options }: WriteOptions = {}): Promise<T> {
    const headers = { 'content-type': 'application/apply-patch+yaml', ...options.headers };
    const query = { fieldManager, force: 'true', dryRun: dryRun ? 'All' : undefined };
    return this.#call('PATCH', address, { ...options, body, headers, query });
  }

  /** Done also when the object is gone already, or when its name now belongs to another uid. */
  async delete(address: ObjectAddress, uid?: string): Promise<void> {
    const body = { propagationPolicy: 'Background', preconditions: { uid } };
    await this.#call('DELETE', address, { body }).catch(tolerate(404, 409));
  }

  /** Opens a watch or a log. Its lines end with the stream, and throw if it breaks. */
  async lines(address: ObjectAddress, options: CallOptions): Promise<AsyncIterable<string>> {
    const response = await this.#open('GET', address, options);
    return (async function* (): AsyncGenerator<string> {
      try {
        yield* createInterface({ input: response });
      } finally {
        response.destroy();
      }
    })();
  }

  /** To the standard input and output of a container. */
  async attach(pod: ObjectAddress, container: string, listener: AttachListener): Promise<Attachment> {
    const query = { container, stdin: 'true', stdout: 'true' };
    const url = this.#urlOf({ ...pod, subresource: 'attach' }, query);
    return attach(url, await this.#credentials.requestOptions(), listener);
  }

  #urlOf(address: ObjectAddress, query: CallOptions['query'] = {}): URL {
    const { server } = this.#credentials;
    const url = new URL(server.pathname.replace(/\/$/, '') + pathOf(address), server);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, value);
    }
    return url;
  }

  async #call<T>(method: string, address: ObjectAddress, options: CallOptions): Promise<T> {
    const response = await this.#open(method, address, options);
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the API server's schemas vouch for the shape
    return (await json(options.maxBytes ? upTo(options.maxBytes, response) : response)) as T;
  }

  async #open(method: string, address: ObjectAddress, options: CallOptions): Promise<IncomingMessage> {
    for (let attempt = 1; ; attempt++) {
      const response = await this.#send(method, address, options);
      const status = response.statusCode ?? 0;
      this.#observe?.(method, address, status);
      if (status < 300) return response;
      const error = apiErrorOf(status, await text(response));
      if (status === 401 && attempt === 1 && !address.subresource?.startsWith('proxy')) {
        this.#credentials.reload();
        continue;
      }
      if (status !== 429 || attempt === throttledTries) throw error;
      const seconds = Math.min(Number(response.headers['retry-after']) || 1, 10);
      await sleep(seconds * 1000, undefined, { signal: options.signal });
    }
  }

  async #send(method: string, address: ObjectAddress, options: CallOptions): Promise<IncomingMessage> {
    const url = this.#urlOf(address, options.query);
    const base = await this.#credentials.requestOptions();
    const body = options.body === undefined ? '' : JSON.stringify(options.body);
    const fence = method === 'GET' ? undefined : this.#fence?.();
    fence?.throwIfAborted();
    const request = this.#transport.request(url, {
      ...base,
      method,
      agent: base.agent ?? this.#agent,
      signal: fence ?? options.signal,
    });
    const headers = {
      'user-agent': fieldManager,
      'content-type': 'application/json',
      'content-length': Buffer.byteLength(body),
      ...options.headers,
    };
    for (const [name, value] of Object.entries(headers)) request.setHeader(name, value);

    const timeoutMs = options.timeoutMs ?? defaultTimeoutMs;
    const deadline = setTimeout(() => {
      request.destroy(new Error(`${method} ${url.pathname} took more than ${timeoutMs / 1000} s`));
      // A log or a pod's own answer may well take for ever.
      if (!address.subresource || address.subresource === 'status') this.#reconnect();
    }, timeoutMs);
    if (options.query?.['watch']) this.#watches.add(request);
    request.once('close', () => {
      clearTimeout(deadline);
      this.#watches.delete(request);
    });
    return new Promise((resolve, reject) => request.on('error', reject).on('response', resolve).end(body));
  }

  /** What has silenced one connection has most likely silenced all, and each would take its own time to tell. */
  #reconnect(): void {
    for (const socket of Object.values(this.#agent.freeSockets).flat()) socket?.destroy();
    for (const watch of this.#watches)
      watch.destroy(new Error('another connection to the server fell silent'));
  }
}

async function* upTo(maxBytes: number, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let room = maxBytes;
  for await (const chunk of chunks) {
    room -= chunk.length;
    if (room < 0) throw new AnswerTooLong(`The API server's answer is longer than ${maxBytes} bytes.`);
    yield chunk;
  }
}

function apiErrorOf(status: number, body: string): ApiError {
  try {
    const { message, details }: { message?: string; details?: { causes?: StatusCause[] } } = JSON.parse(body);
    return new ApiError(status, message ?? `HTTP ${status}`, details?.causes);
  } catch {
    // A proxy in between answers with a page of its own.
    return new ApiError(status, `HTTP ${status}`);
  }
}
