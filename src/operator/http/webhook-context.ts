/**
 * Reads from the API server and not from the operator's caches. Those lag, and `kubectl apply` sends a Flow
 * just after its Output.
 */
import type { LiveObject, Secret } from '../../api/objects/live-object.js';
import type { Logging, Resource } from '../../api/resources.js';
import { OmittedSpec, sizeOf } from '../../api/spec-size.js';
import { isRecord } from '../../base/is-record.js';
import { namedSecrets, secretDataOf, smallestFirst } from '../../core/model/read-limits.js';
import type { SecretData } from '../../fluentd/plugins/writing/compiled.js';
import { isAllowed } from '../../kube/access-review.js';
import { type KubeClient, tolerate, tolerateTooLong } from '../../kube/client.js';
import type { ApiKind } from '../../kube/kinds.js';
import {
  homeOf,
  isFlowOrOutput,
  loggingFor,
  outputsNamedBy,
  type PreviewContext,
} from '../../offline/admission/preview.js';
import type { AdmissionRequest } from '../../offline/admission/review.js';

const longestList = 1000;
const maxBytes = 8 * 1024 * 1024;
/** Of a tenant's Flows, and of its Outputs. Past that the subject is judged without the rest. */
const tenantList = { maxBytes: 2 * 2 ** 20, specBytes: 2 ** 20 };
const mostSecrets = 32;
const mostSecretBytes = 2 * 2 ** 20;
const timeoutMs = 3000;

interface List<T> {
  readonly metadata: { readonly continue?: string };
  readonly items: readonly T[];
}

type ListRequest = readonly [kind: ApiKind, namespace: string | undefined];

/** These kinds have no namespace, and bear on each other and on every namespace's labels. */
function isTopology({ kind }: Resource): boolean {
  return kind === 'Logging' || kind === 'FluentbitAgent' || kind === 'LoggingRoute';
}

/** `onRead` gets the size of what a tenant has had parsed. */
export async function readPreviewContext(
  client: KubeClient,
  subject: Resource,
  author: AdmissionRequest['author'],
  onRead: (bytes: number) => void,
): Promise<PreviewContext> {
  const home = homeOf(subject);
  let partial = false;
  const list = async <T extends LiveObject>(
    [kind, namespace]: ListRequest,
    fieldSelector?: string,
  ): Promise<T[]> => {
    const options = { query: { limit: String(longestList), fieldSelector }, timeoutMs, maxBytes };
    const page = await client.get<List<T>>({ kind, namespace }, options).catch(tolerate(404));
    if (page?.metadata.continue) partial = true;
    return (page?.items ?? []).map((item) => ({ ...item, kind }));
  };
  const [every, namespaces] = await Promise.all([
    list<Logging>(['Logging', undefined]),
    list(['Namespace', undefined], isTopology(subject) ? undefined : `metadata.name=${home}`),
  ]);
  const labels = new Map(namespaces.map(({ metadata }) => [metadata.name, metadata.labels ?? {}]));
  const living = every.filter(({ metadata }) => !metadata.deletionTimestamp);
  const loggings = isFlowOrOutput(subject) ? [loggingFor(subject, living, labels) ?? []].flat() : living;
  const listOfTenant = async (
    kind: 'Flow' | 'Output',
    namespace: string | undefined,
  ): Promise<Resource[]> => {
    const options = { query: { limit: String(longestList) }, timeoutMs, maxBytes: tenantList.maxBytes };
    const page = await client.get<List<Resource>>({ kind, namespace }, options).catch(tolerateTooLong);
    const all = (page?.items ?? []).map((item) => ({ ...item, kind }));
    const kept = withinSize(all);
    onRead(page ? all.reduce((sum, item) => sum + sizeOf(item).bytes, 0) : tenantList.maxBytes);
    partial ||= !page || Boolean(page.metadata.continue) || kept.length < all.length;
    return kept;
  };
  const lists = listsFor(subject, loggings).map(([kind, namespace]) =>
    kind === 'Flow' || kind === 'Output' ? listOfTenant(kind, namespace) : list<Resource>([kind, namespace]),
  );
  const resources = (await Promise.all(lists)).flat();

  const used = resources.filter(
    ({ kind, metadata }) =>
      kind.endsWith('Output') &&
      metadata.namespace === home &&
      outputsNamedBy(subject).includes(metadata.name),
  );
  const named = namedSecrets([subject, ...used]);
  const isReadable =
    labels.has(home) &&
    named.size > 0 &&
    named.size <= mostSecrets &&
    (await mayReadSecrets(client, author, home));
  const secrets = isReadable ? await readSecrets(client, home, named, onRead) : undefined;
  return { loggings, labels, resources, secrets, partial };
}

/** The smallest that fit. One that is past its own limit is kept without its spec. */
function withinSize(resources: readonly Resource[]): Resource[] {
  const weigh = (resource: Resource): number => (sizeOf(resource).problem ? 0 : sizeOf(resource).bytes);
  let left = tenantList.specBytes;
  return smallestFirst(resources, weigh)
    .filter((resource) => (left -= weigh(resource)) >= 0)
    .map((resource) =>
      sizeOf(resource).problem
        ? { ...resource, spec: new OmittedSpec(resource.spec, sizeOf(resource)) }
        : resource,
    );
}

function listsFor(subject: Resource, [logging]: readonly Logging[]): ListRequest[] {
  const home = homeOf(subject);
  if (isTopology(subject)) {
    const everywhere = (['FluentdConfig', 'FluentbitAgent', 'LoggingRoute'] as const).map(
      (kind): ListRequest => [kind, undefined],
    );
    return home ? [...everywhere, ...flowAndOutputLists(subject, home)] : everywhere;
  }
  if (subject.kind === 'FluentdConfig') return [['FluentdConfig', home]];
  const control = logging && isFlowOrOutput(subject) && homeOf(logging);
  return control ? [['FluentdConfig', control], ...flowAndOutputLists(logging, home)] : [];
}

/** Those of one namespace, and those of the Logging's administrators. */
function flowAndOutputLists(logging: Resource, home: string): ListRequest[] {
  const control = homeOf(logging);
  const anywhere = isRecord(logging.spec) && logging.spec['allowClusterResourcesFromAllNamespaces'] === true;
  return [
    ['Output', home],
    ...[...new Set([home, control])].map((namespace): ListRequest => ['Flow', namespace]),
    ['ClusterFlow', anywhere ? undefined : control],
    ['ClusterOutput', anywhere ? undefined : control],
  ];
}

/** A dry run leaves no trace, so it must not tell which Secrets exist, or their keys, to one who cannot look. */
function mayReadSecrets(
  client: KubeClient,
  author: AdmissionRequest['author'],
  namespace: string,
): Promise<boolean> {
  return isAllowed(client, {
    ...author,
    resourceAttributes: { verb: 'get', resource: 'secrets', namespace },
  });
}

/** Absent when they are too large to be worth a preview. */
async function readSecrets(
  client: KubeClient,
  namespace: string,
  named: ReadonlyMap<string, ReadonlySet<string>>,
  onRead: (bytes: number) => void,
): Promise<ReadonlyMap<string, SecretData> | undefined> {
  const secrets = new Map<string, SecretData>();
  let left = mostSecretBytes;
  for (const [name, keys] of named) {
    // Any other text names no Secret, and one such as ".." would change the path of the request.
    if (!/^[a-z0-9][a-z0-9.-]{0,252}$/.test(name)) continue;
    const secret = await client
      .get<Secret>({ kind: 'Secret', namespace, name }, { timeoutMs })
      .catch(tolerate(404));
    const bytes = Object.entries(secret?.data ?? {}).reduce(
      (sum, [key, value]) => sum + key.length + value.length,
      0,
    );
    onRead(bytes);
    if ((left -= bytes) < 0) return undefined;
    if (secret) secrets.set(name, secretDataOf(secret, keys));
  }
  return secrets;
}
