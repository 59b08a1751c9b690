/** Reads what kube-logging has left in a cluster, and lets go of what it held. */
import { gunzipSync } from 'node:zlib';
import type { Secret } from '../../api/objects/live-object.js';
import type { Logging } from '../../api/resources.js';
import { type Adopter, kubeLoggingFinalizers } from '../../core/takeover/kube-logging.js';
import { readRunningConfig, type RunningConfig } from '../../core/takeover/running-config.js';
import { type KubeClient, tolerate } from '../../kube/client.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import { qualifiedName } from '../../workloads/common/names.js';
import type { ClusterAccess } from '../common/owned-objects.js';

type LoggingIdentity = Aggregator['logging'];

export function adopterOf({ name, uid }: LoggingIdentity): Adopter {
  return { owners: [uid], logging: name };
}

export function appSecretName(logging: LoggingIdentity): string {
  return qualifiedName(logging, 'fluentd-app');
}

/** Absent when the Secret is missing or damaged. */
export async function fetchRunningConfig(
  client: KubeClient,
  logging: LoggingIdentity,
  namespace: string,
): Promise<RunningConfig | undefined> {
  const address = { kind: 'Secret', namespace, name: appSecretName(logging) } as const;
  const { data = {} } = (await client.get<Secret>(address).catch(tolerate(404))) ?? {};
  const [plain, packed] = [data['fluentd.conf'], data['fluentd.conf.gz']];
  if (plain) return readRunningConfig(Buffer.from(plain, 'base64').toString());
  try {
    return readRunningConfig(gunzipSync(Buffer.from(packed ?? '', 'base64')).toString());
  } catch {
    return undefined;
  }
}

/** Nobody else removes kube-logging's finalizers, so a Logging that kept one could never be deleted. */
export async function releaseLoggings(
  { client, caches, log }: ClusterAccess,
  isInScope: (logging: Logging) => boolean,
): Promise<void> {
  for (const logging of caches.resources.Logging.in('').filter(isInScope)) {
    const { name, resourceVersion, finalizers = [] } = logging.metadata;
    const others = finalizers.filter((finalizer) => !kubeLoggingFinalizers.includes(finalizer));
    if (others.length === finalizers.length) continue;
    const patch = { metadata: { resourceVersion, finalizers: others } };
    const written = await client.mergePatch<Logging>({ kind: 'Logging', name }, patch).catch(tolerate(404));
    if (written) caches.resources.Logging.noteWrite(written);
    log.info({ kind: 'Logging', name }, "removed kube-logging's finalizers");
  }
}
