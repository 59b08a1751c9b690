import { createHash } from 'node:crypto';
import type { Secret, StatefulSet } from '../../api/objects/live-object.js';
import { type FieldPath, type Problem, quoted } from '../../base/problems/problem.js';
import { takeoverAnnotation } from '../../core/takeover/kube-logging.js';
import { tolerate } from '../../kube/client.js';
import { aggregatorName } from '../../workloads/aggregator/names.js';
import { type Agent, agentNamespace, type ClusterFacts } from '../../workloads/collectors/agent.js';
import { bufferEndpoint, metricsEndpoint } from '../../workloads/collectors/endpoints.js';
import { absentKindProblems } from '../../workloads/monitoring/absent-kinds.js';
import { absentMonitorKinds } from '../common/caches.js';
import type { ClusterAccess } from '../common/owned-objects.js';
import { isMadeFor } from '../common/ownership.js';

interface NodeList {
  readonly items: readonly {
    readonly status?: { readonly nodeInfo?: { readonly containerRuntimeVersion?: string } };
  }[];
}

/** The Secrets that an agent's pods mount and that Bulkhead does not make, each with its field. */
export function mountedSecrets({ spec }: Agent): [FieldPath, string][] {
  const named: [FieldPath, string | false | undefined][] = [
    [['tls', 'secretName'], spec.tls?.enabled && spec.tls.secretName],
    [['customConfigSecret'], spec.customConfigSecret],
  ];
  return named.flatMap(([path, name]) => (name ? [[path, name]] : []));
}

/** What the cluster has to say about a set of collectors. */
export class ClusterFactsReader {
  readonly #cluster: ClusterAccess;
  /** Digests by the cached Secret, which is replaced whenever it changes. */
  readonly #certificates = new WeakMap<object, string>();
  #docker: boolean | undefined;

  constructor(cluster: ClusterAccess) {
    this.#cluster = cluster;
  }

  async of(agent: Agent): Promise<ClusterFacts> {
    const replicas = this.#aggregator(agent)?.spec.replicas ?? agent.fluentd?.scaling?.replicas ?? 1;
    this.#docker ??= await this.#runsDocker();
    return { replicas, docker: this.#docker, certificates: await this.#certificatesOf(agent) };
  }

  /** kube-logging's collectors go on until its aggregator is ours, or, with none, until ours have a destination. */
  mayAdopt(agent: Agent): boolean {
    if (agent.fluentd) return this.#aggregator(agent) !== undefined;
    const { annotations } =
      this.#cluster.caches.resources.Logging.get('', agent.logging.name)?.metadata ?? {};
    const { tenants, spec } = agent;
    const sends = tenants.length > 0 || Boolean(spec.targetHost || spec.customConfigSecret);
    return sends && annotations?.[takeoverAnnotation] !== 'wait';
  }

  missingSecrets(agent: Agent, path: FieldPath): Problem[] {
    const namespace = agentNamespace(agent);
    return mountedSecrets(agent)
      .filter(([, name]) => !this.#cluster.caches.children.Secret.get(namespace, name))
      .map(([field, name]) => ({
        reason: 'MissingSecret',
        path: [...path, ...field],
        message: `Secret ${quoted(name)} does not exist in namespace ${namespace}, and no new pod can start without it.`,
      }));
  }

  missingKinds({ spec }: Agent, path: FieldPath): Problem[] {
    const enabled = { metrics: metricsEndpoint(spec), bufferVolumeMetrics: bufferEndpoint(spec) };
    return absentKindProblems(enabled, path, absentMonitorKinds(this.#cluster.caches));
  }

  #aggregator({ logging, loggingSpec }: Agent): StatefulSet | undefined {
    const live = this.#cluster.caches.children.StatefulSet.get(
      loggingSpec.controlNamespace,
      aggregatorName(logging),
    );
    return live && isMadeFor(live, { kind: 'Logging', ...logging }) ? live : undefined;
  }

  /** Judged once and from one node, as in kube-logging, so that a new node never restarts every collector. */
  async #runsDocker(): Promise<boolean> {
    const nodes = await this.#cluster.client
      .get<NodeList>({ kind: 'Node' }, { query: { limit: '1' } })
      .catch(tolerate(403));
    return nodes?.items[0]?.status?.nodeInfo?.containerRuntimeVersion?.startsWith('docker:') ?? false;
  }

  async #certificatesOf(agent: Agent): Promise<string | undefined> {
    const { client, caches } = this.#cluster;
    const { enabled, secretName: name = '' } = agent.spec.tls ?? {};
    const namespace = agentNamespace(agent);
    const cached = enabled && caches.children.Secret.get(namespace, name);
    if (!cached) return undefined;
    const known = this.#certificates.get(cached);
    if (known) return known;
    const { data = {} } = await client.get<Secret>({ kind: 'Secret', namespace, name });
    const hash = createHash('sha256').update(JSON.stringify(data)).digest('hex');
    this.#certificates.set(cached, hash);
    return hash;
  }
}
