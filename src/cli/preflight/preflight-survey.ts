/** What `preflight` needs to know of a cluster. Every request is a GET. */
import pLimit from 'p-limit';
import type { LiveObject, Secret, StatefulSet } from '../../api/objects/live-object.js';
import { apiGroup, extensionsGroup, type Logging, type Resource } from '../../api/resources.js';
import { isKind } from '../../api/specs.js';
import { controlNamespaceOf } from '../../core/model/settings.js';
import { isInherited } from '../../core/takeover/kube-logging.js';
import type { StoredSet } from '../../core/takeover/stored-fields.js';
import type { SecretData } from '../../fluentd/plugins/writing/compiled.js';
import { referencedSecrets } from '../../fluentd/plugins/writing/secrets.js';
import { type KubeClient, tolerate } from '../../kube/client.js';
import { type ApiKind, kinds } from '../../kube/kinds.js';
import { isPlanned, snapshotOf } from '../../offline/manifests/snapshot.js';
import type { Collector, PreflightInput } from '../../offline/preflight.js';
import { adopterOf, fetchRunningConfig } from '../../operator/takeover/kube-logging-objects.js';
import { aggregatorName } from '../../workloads/aggregator/names.js';
import { nameLabel } from '../../workloads/common/names.js';
import { CommandError } from '../arguments.js';

type Listed = LiveObject & { readonly kind: ApiKind };

function isOfTheApi(kind: string): kind is ApiKind {
  const { apiVersion = '' } = new Map(Object.entries(kinds)).get(kind) ?? {};
  return [apiGroup, extensionsGroup].some((group) => apiVersion.startsWith(`${group}/`));
}

function isResource(object: Listed): object is Listed & Resource {
  return isKind(object.kind);
}

function homeOf(resource: Resource): string {
  const { kind, metadata, spec } = resource;
  return kind === 'Logging' ? controlNamespaceOf({ kind, metadata, spec }) : (metadata.namespace ?? '');
}

async function readSecrets(
  client: KubeClient,
  resources: readonly Resource[],
): Promise<Map<string, Map<string, SecretData>>> {
  const secrets = new Map<string, Map<string, SecretData>>();
  const references = new Map(
    resources.flatMap((resource) =>
      referencedSecrets(resource.spec).map((name) => [
        `${homeOf(resource)}/${name}`,
        { namespace: homeOf(resource), name },
      ]),
    ),
  );
  const read = async ({ namespace, name }: { namespace: string; name: string }): Promise<void> => {
    if (!namespace || !name) return;
    const secret = await client.get<Secret>({ kind: 'Secret', namespace, name }).catch(tolerate(400, 404));
    if (!secret) return;
    const values = Object.entries(secret.data ?? {}).map(
      ([key, text]) => [key, Buffer.from(text, 'base64')] as const,
    );
    secrets.set(
      namespace,
      (secrets.get(namespace) ?? new Map<string, SecretData>()).set(name, new Map(values)),
    );
  };
  const limit = pLimit(8);
  await Promise.all([...references.values()].map((reference) => limit(read, reference)));
  return secrets;
}

async function readPredecessors(
  client: KubeClient,
  loggings: readonly Resource[],
): Promise<PreflightInput['predecessors']> {
  const found = await Promise.all(
    loggings.map(async (resource) => {
      const logging = { name: resource.metadata.name, uid: resource.metadata.uid ?? '' };
      const address = {
        kind: 'StatefulSet',
        namespace: homeOf(resource),
        name: aggregatorName(logging),
      } as const;
      const statefulSet = await client.get<StatefulSet & StoredSet>(address).catch(tolerate(404));
      if (!statefulSet || !isInherited(statefulSet, adopterOf(logging))) return [];
      const config = await fetchRunningConfig(client, logging, address.namespace);
      return [[logging.name, { statefulSet, config }] as const];
    }),
  );
  return new Map(found.flat());
}

export async function survey(client: KubeClient): Promise<PreflightInput> {
  // Every other CRD may be absent.
  const list = (kind: ApiKind): Promise<Listed[] | undefined> =>
    client.list<Listed>(kind).catch(tolerate(...(kind === 'Logging' ? [] : [404])));
  const [namespaces, daemonSets, ...lists] = await Promise.all([
    client.list<LiveObject>('Namespace'),
    client.list<Collector>('DaemonSet', undefined, `${nameLabel} in (fluentbit,host-tailer)`),
    ...Object.keys(kinds).filter(isOfTheApi).map(list),
  ]);
  const objects = lists.flatMap((items) => items ?? []).filter(({ metadata }) => !metadata.deletionTimestamp);
  const resources: Resource[] = objects.filter(isResource);
  const loggings = resources.filter((resource): resource is Logging => resource.kind === 'Logging');
  if (objects.length === 0)
    throw new CommandError('The cluster has no logging resources, so there is nothing to take over.');

  const owners = resources.map(({ metadata }) => metadata.uid ?? '');
  const snapshot = snapshotOf({
    resources: resources.filter(isPlanned),
    labels: new Map(namespaces.map(({ metadata }) => [metadata.name, metadata.labels ?? {}])),
    secrets: await readSecrets(client, resources),
    partial: false,
  });
  return {
    // Files with no Logging get a default one, and a cluster does not.
    snapshot: { ...snapshot, loggings },
    predecessors: await readPredecessors(client, loggings),
    collectors: daemonSets.filter((set) => isInherited(set, { owners })),
    unsupported: objects
      .filter((object) => !isKind(object.kind))
      .map(({ kind, metadata: { namespace = '', name } }) => ({ kind, namespace, name })),
  };
}
