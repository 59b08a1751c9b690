import type { FluentbitSpec } from '../../api/resources.js';
import type { InputGate } from '../../formats/input-gate.js';
import { aggregatorName, headlessName } from '../aggregator/names.js';
import { podPort, servicePort } from '../aggregator/ports.js';
import { type Agent, type ClusterFacts, folders, otherHost } from './agent.js';
import { tagEntries } from './input-keys.js';
import { tenantTag } from './inputs.js';
import { chunksLimit, keepsChunksByDefault } from './node-state.js';
import { type FluentBitSection, section, type SectionEntries, withDefaults } from './sections.js';

export const upstreamFile = 'upstream.conf';

/**
 * Only a new connection reaches a new replica. Fluent Bit has no limit on a connection's age, but one on its uses and
 * one on the pause between two, which it checks every 1.5 s: together 10 × 4.5 s. It closes between two chunks,
 * whereas Fluentd could cut one off. These hold with one replica too, so that scaling changes nothing here.
 */
const renewal = { keepalive: true, keepaliveIdleTimeout: 3, keepaliveMaxRecycle: 10 };

function hostOf(service: string, namespace: string, clusterDomain = 'cluster.local.'): string {
  return [service, namespace, 'svc', clusterDomain.replace(/^\./, '')].filter(Boolean).join('.');
}

function networkEntries(agent: Agent): SectionEntries {
  // An upstream takes the replicas in turn, chunk by chunk.
  const network = { ...(!usesUpstream(agent) && renewal), ...agent.spec.network };
  return {
    // Or a chunk would wait for ever for the acknowledgement of a node that is gone.
    'net.io_timeout': 120,
    'net.connect_timeout': network.connectTimeout,
    'net.connect_timeout_log_error': network.connectTimeoutLogError,
    'net.dns.mode': network.dnsMode,
    'net.dns.prefer_ipv4': network.dnsPreferIpv4,
    'net.dns.resolver': network.dnsResolver,
    'net.keepalive': network.keepalive === undefined ? undefined : network.keepalive ? 'on' : 'off',
    'net.keepalive_idle_timeout': network.keepaliveIdleTimeout,
    'net.keepalive_max_recycle': network.keepaliveMaxRecycle,
    'net.source_address': network.sourceAddress,
    'net.max_worker_connections': network.maxWorkerConnections || undefined,
  };
}

/** The server's certificate must come from `ca.crt`. Fluent Bit does not compare its names with the host. */
function tlsEntries({ tls }: FluentbitSpec): SectionEntries {
  if (!tls?.enabled) return {};
  return {
    tls: 'On',
    'tls.verify': 'On',
    'tls.ca_file': `${folders.tls}ca.crt`,
    'tls.crt_file': `${folders.tls}tls.crt`,
    'tls.key_file': `${folders.tls}tls.key`,
    ...(tls.sharedKey ? { Shared_Key: tls.sharedKey } : { Empty_Shared_Key: true }),
  };
}

/** What Fluent Bit reads from each node when there is an upstream, and otherwise from the output. */
function protocolEntries(agent: Agent, gate: InputGate | undefined): SectionEntries {
  const { forwardOptions = {} } = agent.spec;
  const { Time_as_Integer, Send_options, Require_ack_response = true } = forwardOptions;
  // Fluentd cannot read records that come with their metadata.
  const { Retain_Metadata_In_Forward_Mode = false } = forwardOptions;
  return {
    ...tagEntries(agent, gate),
    Time_as_Integer,
    Send_options,
    Require_ack_response,
    Retain_Metadata_In_Forward_Mode,
  };
}

export function usesUpstream({ spec, tenants }: Agent): boolean {
  return spec.enableUpstream === true && tenants.length === 0;
}

export function outputs(agent: Agent, { gates }: ClusterFacts): FluentBitSection[] {
  const { spec, logging, loggingSpec, tenants } = agent;
  const { Retry_Limit, Workers, 'storage.total_limit_size': limit } = spec.forwardOptions ?? {};
  const forward = (gate: InputGate | undefined, ...destination: SectionEntries[]): FluentBitSection =>
    section(
      'OUTPUT',
      { Name: 'forward' },
      ...destination,
      networkEntries(agent),
      protocolEntries(agent, gate),
      withDefaults({ Retry_Limit: 'False' }, { Retry_Limit }),
      {
        Workers,
        'storage.total_limit_size': limit || (keepsChunksByDefault(agent) ? chunksLimit : undefined),
      },
    );
  if (usesUpstream(agent))
    return [forward(undefined, { Match: '*', Upstream: `${folders.config}/${upstreamFile}` })];
  if (tenants.length === 0) {
    const own = hostOf(aggregatorName(logging), loggingSpec.controlNamespace, loggingSpec.clusterDomain);
    const other = otherHost(spec);
    const target = { Host: other || own, Port: spec.targetPort || servicePort };
    return [
      forward(other ? undefined : gates?.get(logging.name), { Match: '*', ...target }, tlsEntries(spec)),
    ];
  }
  return tenants.map((tenant) => {
    const domain = tenant.clusterDomain ?? loggingSpec.clusterDomain;
    const Host = hostOf(aggregatorName(tenant), tenant.controlNamespace, domain);
    return forward(
      gates?.get(tenant.name),
      { Match: tenantTag(tenant), Host, Port: servicePort },
      tlsEntries(spec),
    );
  });
}

/** There is always one node, because Fluent Bit does not start with none. */
export function upstream(agent: Agent, { replicas, gates }: ClusterFacts): FluentBitSection[] {
  const { spec, logging, loggingSpec, fluentd } = agent;
  const nodes = Array.from({ length: Math.max(replicas, 1) }, (_, ordinal) => {
    const pod = `${aggregatorName(logging)}-${ordinal}`;
    const Host = hostOf(
      `${pod}.${headlessName(logging)}`,
      loggingSpec.controlNamespace,
      loggingSpec.clusterDomain,
    );
    const address = { Name: pod, Host, Port: podPort(fluentd ?? {}) };
    return section('NODE', address, tlsEntries(spec), protocolEntries(agent, gates?.get(logging.name)));
  });
  return [section('UPSTREAM', { Name: 'fluentd-upstream' }), ...nodes];
}
