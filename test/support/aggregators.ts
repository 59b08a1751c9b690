import type { FluentdSpec, LoggingSpec } from '../../src/api/resources.js';
import type { Aggregator } from '../../src/workloads/aggregator/aggregator.js';
import { type DrainInput, epochOf } from '../../src/workloads/aggregator/drain.js';
import { aggregatorObjects } from '../../src/workloads/aggregator/objects.js';

export function aggregatorWith(fluentd: FluentdSpec = {}, settings: Partial<LoggingSpec> = {}): Aggregator {
  return {
    logging: { name: 'main', uid: '7d0c1b52-5d0e-4f0a-9a51-0f6c3a1e9b77' },
    namespace: 'logging',
    loggingSpec: { controlNamespace: 'logging', ...settings },
    fluentd,
    runtime: { 'check.rb': '# checker', 'plugin/out_bulkhead.rb': '# host' },
  };
}

/** An object as the API server receives it, for a test to look into freely. */
export function asSent(object: unknown): ReturnType<typeof JSON.parse> {
  return JSON.parse(JSON.stringify(object));
}

export function sentObject(aggregator: Aggregator, kind: string, name?: string): ReturnType<typeof asSent> {
  const found = aggregatorObjects(aggregator).find(
    (object) => object.kind === kind && (name === undefined || object.metadata.name === name),
  );
  return found && asSent(found);
}

/** A StatefulSet of one replica, and the claim of a second. */
export function scaledDown(aggregator: Aggregator, state?: 'drained'): DrainInput {
  const { metadata, spec } = sentObject(aggregator, 'StatefulSet');
  const statefulSet = {
    metadata: { ...metadata, uid: 'set', generation: 2 },
    spec: { ...spec, replicas: 1 },
    status: { observedGeneration: 2 },
  };
  const claims = (statefulSet.spec.volumeClaimTemplates ?? []).map(
    (template: DrainInput['claims'][number]) => ({
      metadata: {
        ...template.metadata,
        name: `${template.metadata.name}-${metadata.name}-1`,
        annotations: state && { 'logging.banzaicloud.io/drain-epoch': epochOf(statefulSet) },
      },
    }),
  );
  return { aggregator, statefulSet, claims, pods: [], jobs: [], now: 0 };
}

const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const ownPods = { matchLabels: { 'app.kubernetes.io/name': 'fluentd' } };

/** Valid specs that between them reach every branch of the objects and the main config. */
export const fluentdVariants = {
  minimal: {},
  process: {
    workers: 3,
    port: 5170,
    rootDir: '/buffers/root',
    logLevel: 'warn',
    logFormat: 'json',
    ignoreSameLogInterval: '1m',
    ignoreRepeatedLogInterval: '5s',
    enableMsgpackTimeSupport: true,
    fluentLogDestination: 'stdout',
    fluentOutLogrotate: { enabled: true, age: 'daily' },
    extraArgs: ['--suppress-repeated-stacktrace'],
    forwardInputConfig: {
      chunk_size_limit: '8m',
      security: { self_hostname: 'hub', shared_key: 'a #b "c"' },
    },
    metrics: { path: '/metrics', prometheusAnnotations: true },
    bufferVolumeMetrics: { enabled: true },
    livenessDefaultCheck: true,
  },
  'dual-stack': { enabledIPv6: true, metrics: { port: 9100, path: '/stats' } },
  tls: { tls: { enabled: true, secretName: 'input-tls', sharedKey: 'sesame' } },
  restricted: {
    disablePvc: true,
    resources: { requests: { cpu: '10m' } },
    configCheck: { strategy: 'StartWithTimeout' },
    security: {
      createOpenShiftSCC: true,
      podSecurityContext: { runAsUser: 31000, runAsGroup: 31000, runAsNonRoot: true, fsGroup: 31000 },
      securityContext: {
        readOnlyRootFilesystem: true,
        allowPrivilegeEscalation: false,
        capabilities: { drop: ['ALL'] },
      },
    },
    workers: 2,
    fluentOutLogrotate: { enabled: true },
  },
  'host-path': { bufferStorageVolume: { hostPath: { path: '' } }, volumeMountChmod: true },
  'existing-claim': { disablePvc: true, bufferStorageVolume: { pvc: { source: { claimName: 'spool' } } } },
  scheduling: {
    labels: { team: 'platform' },
    scaling: { replicas: 2, podManagementPolicy: 'Parallel' },
    pdb: { maxUnavailable: '50%' },
    nodeSelector: { pool: 'system' },
    tolerations: [{ key: 'system', operator: 'Exists' }],
    affinity: {
      podAntiAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: 'zone', labelSelector: ownPods }],
      },
    },
    topologySpreadConstraints: [
      { maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'DoNotSchedule', labelSelector: ownPods },
    ],
    dnsPolicy: 'None',
    dnsConfig: { nameservers: ['10.96.0.10'] },
  },
  extras: {
    envVars: [{ name: 'BUFFER_PATH', value: '/elsewhere' }],
    sidecarContainers: [{ name: 'tunnel', image: 'tunnel:2' }],
    extraVolumes: [
      {},
      { volumeName: 'geo', path: '/geo', volume: { configMap: { name: 'geo' } } },
      {
        volumeName: 'keys',
        path: '/keys',
        containerName: 'tunnel',
        volume: { secret: { secretName: 'keys' } },
      },
      { volumeName: 'old', path: '/old', volume: { pvc: { source: { claimName: 'old' } } } },
      { volumeName: 'out', path: '/out', volume: { pvc: { spec: claim } } },
    ],
    service: {
      metadata: { annotations: { 'example.org/internal': 'true' } },
      spec: {
        type: 'NodePort',
        ports: [
          { name: 'tcp-fluentd', port: 24224 },
          { name: 'tunnel', port: 4443 },
        ],
      },
    },
    serviceAccount: { automountServiceAccountToken: true, imagePullSecrets: [{ name: 'registry' }] },
  },
} satisfies Record<string, FluentdSpec>;
