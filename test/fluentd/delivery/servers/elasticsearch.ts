import assert from 'node:assert';
import type { LogRecord } from '../../../support/log-source.js';
import type { Reply, Request, StandIn } from './stand-in.js';

interface Document {
  readonly index: string;
  readonly source: LogRecord;
}

interface Template {
  readonly index_patterns: readonly string[];
  readonly data_stream?: object;
}

/** The client gem is of version 9, and a server takes no request from a newer client. */
const version = '9.1.0';
const mediaType =
  /^application\/(?:json|x-ndjson|vnd\.elasticsearch\+(?:json|x-ndjson); ?compatible-with=[89])$/;
const storedPath = /^\/(?:_index_template|_template|_ilm\/policy|_data_stream)\/[^/]+$/;
const indexName = /^[^-_+A-Z\\/*?"<>| ,#:][^A-Z\\/*?"<>| ,#:]*$/;

function failure(status: number, type: string): Reply {
  return { status, body: { error: { type, reason: type }, status } };
}

/** The version probe, the bulk API, templates, lifecycle policies and data streams. */
export class Elasticsearch implements StandIn {
  readonly documents: Document[] = [];
  /** Templates, policies and data streams, by path. */
  readonly stored = new Map<string, unknown>();

  constructor(private readonly authorization: string) {}

  answer(request: Request): Reply {
    if (request.headers.authorization !== this.authorization) return failure(401, 'security_exception');
    return { ...this.#route(request), headers: { 'x-elastic-product': 'Elasticsearch' } };
  }

  #route({ method, path, headers, body }: Request): Reply {
    if (body && !mediaType.test(headers['content-type'] ?? ''))
      return failure(406, 'media_type_header_exception');
    if (method === 'GET' && path === '/') {
      return { status: 200, body: { version: { number: version, build_flavor: 'default' } } };
    }
    const bulk = /^(?:\/([^/]+))?\/_bulk$/.exec(path);
    if (bulk && ['POST', 'PUT'].includes(method)) return this.#bulk(body, bulk[1]);
    if (storedPath.test(path) && method === 'PUT') return this.#store(path, body);
    assert(storedPath.test(path) && method === 'GET', `no handler for ${method} ${path}`);
    return this.stored.has(path) ? { status: 200, body: {} } : failure(404, 'resource_not_found_exception');
  }

  #store(path: string, body: string): Reply {
    const [, kind, name = ''] = path.split('/');
    const given = JSON.parse(body || '{}') as object;
    if (kind === '_data_stream') assert(this.#hasStreamTemplate(name), 'no template for this data stream');
    else assert((kind === '_ilm' ? 'policy' : 'index_patterns') in given, 'a required field is missing');
    this.stored.set(path, given);
    return { status: 200, body: { acknowledged: true } };
  }

  #hasStreamTemplate(name: string): boolean {
    const fits = (pattern: string): boolean =>
      pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
    return [...this.stored]
      .filter(([path]) => path.startsWith('/_index_template/'))
      .map(([, template]) => template as Template)
      .some((template) => template.data_stream && template.index_patterns.some(fits));
  }

  #bulk(body: string, defaultIndex: string | undefined): Reply {
    const lines = body.split('\n');
    assert(lines.pop() === '' && lines.length % 2 === 0, 'a bulk request is pairs of finished lines');
    const parsed = lines.map((line) => JSON.parse(line) as LogRecord);
    const items = [];
    for (let at = 0; at < parsed.length; at += 2) {
      const [action, target] = Object.entries(parsed[at] ?? {})[0] ?? ['', {}];
      const { _index: index = defaultIndex, ...rest } = target as { _index?: string };
      assert(['index', 'create'].includes(action) && index, 'an action is unknown or names no index');
      assert(!('_type' in rest), 'an action has the unknown parameter _type');
      items.push({ [action]: this.#write(action, { index, source: parsed[at + 1] ?? {} }) });
    }
    const errors = items.flatMap((item) => Object.values(item)).some(({ status }) => status !== 201);
    return { status: 200, body: { took: 1, errors, items } };
  }

  #write(action: string, document: Document): { status: number; error?: object } {
    const { index, source } = document;
    if (!indexName.test(index)) return { status: 400, error: { type: 'invalid_index_name_exception' } };
    if (this.stored.has(`/_data_stream/${index}`) && !(action === 'create' && '@timestamp' in source)) {
      return { status: 400, error: { type: 'illegal_argument_exception' } };
    }
    this.documents.push(document);
    return { status: 201 };
  }
}
