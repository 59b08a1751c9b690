import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { KubeClient } from '../../src/kube/client.js';
import { type ApiKind, kinds } from '../../src/kube/kinds.js';

interface FakeApiServer {
  readonly kubeconfig: string;
  readonly close: () => void;
}

/** Answers every list with the same items, and keeps every watch open and silent. */
export async function serveLists(folder: string, items: readonly object[]): Promise<FakeApiServer> {
  const server = createServer(({ url = '' }, response) => {
    if (url.includes('watch=')) response.flushHeaders();
    else response.end(JSON.stringify({ metadata: { resourceVersion: '1' }, items }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const kubeconfig = join(folder, 'kubeconfig');
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      clusters: [
        { name: 'test', cluster: { server: `http://127.0.0.1:${port}`, 'insecure-skip-tls-verify': true } },
      ],
      users: [{ name: 'test', user: { token: 'test' } }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
      'current-context': 'test',
    }),
  );
  return { kubeconfig, close: () => server.close().closeAllConnections() };
}

export interface StoredObject {
  readonly kind: ApiKind;
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string | undefined;
    readonly uid?: string | undefined;
  };
}

/** Gets, lists in pages and watches objects that are in memory. A list is in the order in which they were made. */
export class ObjectServer {
  /** Called when the answer to a get or a list is fixed. It is sent once this has resolved. */
  beforeAnswer: (url: URL) => unknown = () => undefined;
  /** By plural, then by namespace and name. */
  readonly #objects = new Map<string, Map<string, StoredObject>>();
  readonly #lists: { readonly items: StoredObject[]; readonly resourceVersion: string }[] = [];
  readonly #watches = new Map<ServerResponse, string>();
  readonly #events: { readonly plural: string; readonly version: number; readonly line: string }[] = [];
  #version = 1;
  /** A watch cannot start before this version. */
  #compacted = 0;
  readonly #server = createServer(({ url = '' }, response) => {
    void this.#answer(new URL(url, 'http://127.0.0.1'), response);
  });

  async start(): Promise<KubeClient> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    const server = new URL(`http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`);
    return new KubeClient({ server, namespace: '', requestOptions: async () => ({}), reload: () => {} });
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  dropConnections(): void {
    this.#server.closeAllConnections();
  }

  put<T extends StoredObject>(object: T): void {
    const [objects, key] = this.#placeOf(object);
    const before = objects.get(key);
    const version = ++this.#version;
    const uid = before?.metadata.uid ?? `made-${version}`;
    const metadata = { uid, ...object.metadata, generation: version, resourceVersion: String(version) };
    objects.set(key, { ...object, metadata });
    this.#announce(before ? 'MODIFIED' : 'ADDED', { ...object, metadata });
  }

  delete(object: StoredObject): void {
    const [objects, key] = this.#placeOf(object);
    this.#version++;
    if (objects.delete(key)) this.#announce('DELETED', object);
  }

  /** No watch tells of these changes, so every cache has to list again. */
  unseen(change: () => void): void {
    for (const watch of this.#watches.keys()) watch.end();
    this.#watches.clear();
    this.#compacted = Infinity;
    change();
    this.#compacted = ++this.#version;
  }

  #placeOf({ kind, metadata }: StoredObject): [Map<string, StoredObject>, string] {
    const { plural } = kinds[kind];
    const objects = this.#objects.get(plural) ?? new Map<string, StoredObject>();
    this.#objects.set(plural, objects);
    return [objects, `${metadata.namespace ?? ''}/${metadata.name}`];
  }

  #announce(type: string, object: StoredObject): void {
    if (this.#compacted === Infinity) return;
    const [{ plural }, version] = [kinds[object.kind], this.#version];
    const metadata = { ...object.metadata, resourceVersion: String(version) };
    const line = `${JSON.stringify({ type, object: { ...object, metadata } })}\n`;
    this.#events.push({ plural, version, line });
    for (const [watch, watched] of this.#watches) if (watched === plural) watch.write(line);
  }

  async #answer(url: URL, response: ServerResponse): Promise<void> {
    const [, namespace, plural = '', name] =
      /\/v1\w*(?:\/namespaces\/([^/]+))?\/(\w+)(?:\/(.+))?$/.exec(url.pathname) ?? [];
    const query = url.searchParams;
    if (query.has('watch')) return this.#watch(plural, Number(query.get('resourceVersion')), response);
    const answer = name
      ? this.#objects.get(plural)?.get(`${namespace}/${name}`)
      : this.#page(plural, namespace, query);
    await this.beforeAnswer(url);
    response.writeHead(answer ? 200 : 404).end(JSON.stringify(answer ?? {}));
  }

  #watch(plural: string, since: number, response: ServerResponse): void {
    if (since < this.#compacted) return void response.writeHead(410).end('{}');
    response.flushHeaders();
    for (const event of this.#events)
      if (event.plural === plural && event.version > since) response.write(event.line);
    this.#watches.set(response, plural);
    response.once('close', () => this.#watches.delete(response));
  }

  #page(plural: string, namespace: string | undefined, query: URLSearchParams): object {
    if (!query.has('continue')) {
      const all = [...(this.#objects.get(plural)?.values() ?? [])];
      const items = namespace ? all.filter(({ metadata }) => metadata.namespace === namespace) : all;
      this.#lists.push({ items, resourceVersion: String(this.#version) });
    }
    const [list = this.#lists.length - 1, start = 0] = query.get('continue')?.split(':').map(Number) ?? [];
    const { items = [], resourceVersion } = this.#lists[list] ?? {};
    const end = start + Number(query.get('limit'));
    const next = end < items.length ? `${list}:${end}` : undefined;
    return { metadata: { resourceVersion, continue: next }, items: items.slice(start, end) };
  }
}
