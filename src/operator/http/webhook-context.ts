/**
 * Reads from the API server and not from the operator's caches. Those lag, and `kubectl apply` sends a Flow
 * just after its Output.
 */
import type { LiveObject, Secret } from '../../api/objects/live-object.js';
import type { Logging, Resource } from '../../api/resources.js';
import { isRecord } from '../../base/is-record.js';
import type { SecretData } from '../../fluentd/plugins/writing/compiled.js';
import { referencedSecrets } from '../../fluentd/plugins/writing/secrets.js';
import { type KubeClient, tolerate } from '../../kube/client.js';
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
const mostSecrets = 32;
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

export async function readPreviewContext(
  client: KubeClient,
  subject: Resource,
  author: AdmissionRequest['author'],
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
  const lists = listsFor(subject, loggings).map((collection) => list<Resource>(collection));
  const resources = (await Promise.all(lists)).flat();

  const used = resources.filter(
    ({ kind, metadata }) =>
      kind.endsWith('Output') &&
      metadata.namespace === home &&
      outputsNamedBy(subject).includes(metadata.name),
  );
  const names = referencedSecrets([subject, ...used].map(({ spec }) => spec));
  const isReadable =
    labels.has(home) &&
    names.length > 0 &&
    names.length <= mostSecrets &&
    (await mayReadSecrets(client, author, home));
  const secrets = isReadable ? await readSecrets(client, home, names) : undefined;
  return { loggings, labels, resources, secrets, partial };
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
async function mayReadSecrets(
  client: KubeClient,
  author: AdmissionRequest['author'],
  namespace: string,
): Promise<boolean> {
  const spec = { ...author, resourceAttributes: { verb: 'get', resource: 'secrets', namespace } };
  const review = await client.create<{ readonly status?: { readonly allowed?: boolean } }>(
    { kind: 'SubjectAccessReview' },
    { apiVersion: 'authorization.k8s.io/v1', kind: 'SubjectAccessReview', spec },
  );
  return review.status?.allowed === true;
}

async function readSecrets(
  client: KubeClient,
  namespace: string,
  names: readonly string[],
): Promise<ReadonlyMap<string, SecretData>> {
  const secrets = new Map<string, SecretData>();
  const read = async (name: string): Promise<void> => {
    const secret = await client
      .get<Secret>({ kind: 'Secret', namespace, name }, { timeoutMs })
      .catch(tolerate(404));
    const values = Object.entries(secret?.data ?? {});
    if (secret) secrets.set(name, new Map(values.map(([key, value]) => [key, Buffer.from(value, 'base64')])));
  };
  // Any other text names no Secret, and one such as ".." would change the path of the request.
  await Promise.all(names.filter((name) => /^[a-z0-9][a-z0-9.-]{0,252}$/.test(name)).map(read));
  return secrets;
}
