import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { parseSpec } from '../../src/api/parse.js';
import type { Resource } from '../../src/api/resources.js';
import { isKind } from '../../src/api/specs.js';
import { metricsPorts, podPort } from '../../src/workloads/aggregator/ports.js';
import {
  dryInstall,
  dryRun,
  type Manifest,
  manifestsIn,
  type Release,
  renderChart,
} from '../support/chart.js';
import type { Json } from '../support/cluster/kube.js';
import { inRepository } from '../support/paths.js';

const recorded = inRepository('../shared/compat/workloads/chart-values.json');

function titleOf({ kind, metadata }: Manifest): string {
  return `${kind} ${metadata.namespace ?? ''}/${metadata.name}`;
}

function find(objects: readonly Manifest[], title: string): Manifest | undefined {
  return objects.find((object) => titleOf(object) === title);
}

function podOf(pod: Json, container: Json = {}): Json {
  return { spec: { template: { spec: { ...pod, containers: [container] } } } };
}

test.skipIf(!existsSync(recorded))(
  "kube-logging's default values give a Bulkhead, and say what was ignored",
  async () => {
    const values = {};
    for (const [path, value] of Object.entries(JSON.parse(readFileSync(recorded, 'utf8')) as Json)) {
      const keys = path.split('.');
      const parent = keys
        .slice(0, -1)
        .reduce((at: object, key) => ((at as Record<string, object>)[key] ??= {}), values);
      Reflect.set(parent, keys.at(-1)!, path === 'image.tag' ? '6.7.0' : value);
    }
    const { notes, objects } = await dryInstall(values);
    expect(notes).toEqual(['image']);
    expect(find(objects, 'Deployment ops/logs-bulkhead')).toMatchObject(
      podOf(
        { securityContext: { runAsNonRoot: true } },
        {
          image: expect.stringMatching(/^bulkhead:(?!6\.7\.0)/),
          args: ['run', '--metrics-addr=:8080', '--tenant-addr=:8471', '-enable-leader-election=true'],
          resources: { requests: { memory: '384Mi' }, limits: { memory: '768Mi' } },
          securityContext: { readOnlyRootFilesystem: true },
        },
      ),
    );
  },
);

const isForTenants = (title: string): boolean => title.endsWith('-tenants');

test('by default there is an operator, its roles and the Service for tenants, and nothing else', async () => {
  const titles = (await renderChart()).map(titleOf).toSorted();
  expect(titles.filter(isForTenants).map((title) => title.split(' ')[0])).toEqual(
    'ClusterRole ClusterRoleBinding Role RoleBinding Service'.split(' '),
  );
  expect(titles.filter((title) => !isForTenants(title))).toEqual([
    'ClusterRole /bulkhead',
    'ClusterRole /bulkhead-admin',
    'ClusterRole /bulkhead-edit',
    'ClusterRoleBinding /bulkhead',
    'Deployment logging/bulkhead',
    'Role logging/bulkhead',
    'RoleBinding logging/bulkhead',
    'Service logging/bulkhead',
    'ServiceAccount logging/bulkhead',
  ]);
});

describe('with every value set', () => {
  const pod = {
    imagePullSecrets: [{ name: 'pull' }],
    nodeSelector: { zone: 'a' },
    tolerations: [{ operator: 'Exists' }],
    affinity: { nodeAffinity: {} },
    topologySpreadConstraints: [{ maxSkew: 1 }],
    priorityClassName: 'high',
    volumes: [{ name: 'extra', emptyDir: {} }],
  };
  const container = {
    env: [{ name: 'ENABLE_WEBHOOKS', value: 'true' }],
    volumeMounts: [{ name: 'extra', mountPath: '/extra' }],
    resources: { limits: { memory: '128Mi' } },
  };
  const fluentd = { workers: 2, port: 5140, metrics: {}, bufferVolumeMetrics: { port: 9300 } };
  const passedOn = {
    loggingRef: '007',
    controlNamespace: 'control',
    fluentBitAgentNamespace: 'agents',
    allowClusterResourcesFromAllNamespaces: true,
    clusterDomain: 'example.',
    configCheck: { timeoutSeconds: 5 },
    defaultFlow: { globalOutputRefs: ['all'] },
    enableDockerParserCompatibilityForCRI: true,
    enableRawFluentdFilter: true,
    enableRecreateWorkloadOnImmutableFieldChange: true,
    errorOutputRef: 'all',
    flowConfigCheckDisabled: true,
    flowConfigOverride: '<match **>\n  @type null # {{ no template }}\n</match>\n',
    globalFilters: [{ stdout: {} }],
    tenancy: { limits: { flows: 2_000_000 } },
    watchNamespaces: ['team'],
    watchNamespaceSelector: { matchLabels: { logs: 'on' } },
  };
  const fileTailers = [{ name: 'audit', path: '/var/log/audit.log' }];
  let objects: Manifest[];
  let notes: string[];

  beforeAll(async () => {
    ({ objects, notes } = await dryInstall({
      ...pod,
      ...container,
      nameOverride: 'main',
      fullnameOverride: 'operator',
      namespaceOverride: 'system',
      replicaCount: 2,
      strategy: { type: 'Recreate' },
      image: { repository: 'registry.test/bulkhead', digest: 'sha256:abc' },
      annotations: { note: 'true' },
      podLabels: { team: 'ops', 'app.kubernetes.io/name': 'displaced' },
      podSecurityContext: { runAsUser: null, fsGroup: 5 },
      http: { port: 9090, service: { type: 'NodePort', labels: { a: 'b' }, annotations: { c: 'd' } } },
      rbac: {
        retainOnDelete: true,
        createAggregatedViewClusterRole: true,
        createAggregatedAdminClusterRole: false,
      },
      serviceAccount: { annotations: { role: 'x' } },
      monitoring: {
        serviceMonitor: {
          enabled: true,
          additionalLabels: { release: 'p' },
          relabelings: [{ action: 'keep' }],
        },
      },
      networkPolicy: { enabled: true, extraCollectors: [{ ipBlock: { cidr: '10.0.0.0/24' } }] },
      testReceiver: { enabled: true },
      'telemetry-controller': { install: true },
      extraManifests: [
        { kind: 'ConfigMap', apiVersion: 'v1', metadata: { name: '{{ .Release.Name }}-object' } },
        'kind: ConfigMap\napiVersion: v1\nmetadata:\n  name: {{ .Release.Name }}-text',
      ],
      logging: {
        ...passedOn,
        enabled: true,
        fluentd,
        fluentdConfig: { create: true },
        fluentbit: { logLevel: 'debug' },
        clusterFlows: [{ name: 'all', spec: { globalOutputRefs: ['all'] } }],
        clusterOutputs: [{ name: 'all', spec: { nullout: {} } }],
        eventTailer: { enabled: true, image: { tag: 2 }, pvc: { storageClassName: 'fast' } },
        hostTailers: {
          enabled: true,
          instances: [{ name: 'on', enabled: true, fileTailers }, { name: 'off' }],
        },
      },
    }));
  });

  test('each object has the name that kube-logging gives it', () => {
    const titles = objects.map(titleOf).filter((title) => !isForTenants(title));
    expect(titles.toSorted()).toEqual([
      'ClusterFlow control/all',
      'ClusterOutput control/all',
      'ClusterRole /operator',
      'ClusterRole /operator-edit',
      'ClusterRole /operator-view',
      'ClusterRoleBinding /operator',
      'ConfigMap /logs-object',
      'ConfigMap /logs-text',
      'Deployment system/main-test-receiver',
      'Deployment system/operator',
      'EventTailer /event-tailer',
      'FluentbitAgent /main',
      'FluentdConfig control/main',
      'HostTailer ops/on',
      'Logging /main',
      'NetworkPolicy control/main-fluentd',
      'Role system/operator',
      'RoleBinding system/operator',
      'Service system/main-test-receiver',
      'Service system/operator',
      'ServiceAccount system/operator',
      'ServiceMonitor system/operator',
    ]);
    expect(notes).toEqual(['telemetry-controller.install', 'resources.limits.memory', 'env']);
  });

  test('the operator has them', () => {
    const deployment = find(objects, 'Deployment system/operator');
    expect(deployment).toMatchObject(
      podOf(pod, { ...container, image: 'registry.test/bulkhead@sha256:abc' }),
    );
    const metadata = {
      annotations: { note: 'true' },
      labels: { team: 'ops', 'app.kubernetes.io/name': 'main' },
    };
    expect(deployment).toMatchObject({
      spec: { replicas: 2, strategy: { type: 'Recreate' }, template: { metadata } },
    });
    expect(deployment).toHaveProperty('spec.template.spec.securityContext.fsGroup', 5);
    expect(deployment).not.toHaveProperty('spec.template.spec.securityContext.runAsUser');
    expect(deployment).toHaveProperty('spec.template.spec.containers.0.resources', container.resources);
    expect(find(objects, 'Service system/operator')).toMatchObject({
      metadata: { labels: { a: 'b' }, annotations: { c: 'd' } },
      spec: { type: 'NodePort', ports: [{ port: 9090 }] },
    });
    expect(find(objects, 'ServiceMonitor system/operator')).toMatchObject({
      metadata: { labels: { release: 'p' } },
      spec: { endpoints: [{ honorLabels: true, relabelings: [{ action: 'keep' }] }] },
    });
    const kept = objects.filter(
      ({ metadata: { annotations = {} } }) => 'helm.sh/resource-policy' in Object(annotations),
    );
    expect(kept.map(({ kind }) => kind).toSorted()).toEqual([
      'ClusterRole',
      'ClusterRoleBinding',
      'Role',
      'RoleBinding',
      'ServiceAccount',
    ]);
  });

  test('the logging resources have them, and are valid', () => {
    const spec = (title: string): unknown => find(objects, title)?.['spec'];
    expect(spec('Logging /main')).toEqual({ ...passedOn, skipInvalidResources: true });
    expect(spec('FluentdConfig control/main')).toEqual(fluentd);
    expect(spec('FluentbitAgent /main')).toEqual({ logLevel: 'debug', loggingRef: '007' });
    expect(spec('HostTailer ops/on')).toEqual({
      fileTailers,
      enableRecreateWorkloadOnImmutableFieldChange: true,
    });
    expect(spec('EventTailer /event-tailer')).toMatchObject({
      controlNamespace: 'control',
      image: { tag: '2' },
      positionVolume: {
        pvc: { spec: { storageClassName: 'fast', resources: { requests: { storage: '1Gi' } } } },
      },
    });
    const resources = objects.filter(({ kind }) => isKind(kind)) as unknown as Resource[];
    expect(resources.flatMap((resource) => parseSpec(resource).problems)).toEqual([]);
  });

  test("the NetworkPolicy opens the aggregator's input to collectors alone", () => {
    const peer = (namespace: string, name: string): Json => ({
      namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
      podSelector: { matchLabels: expect.objectContaining({ 'app.kubernetes.io/name': name }) },
    });
    const tcp = (port: number | string): Json => ({ protocol: 'TCP', port });
    expect(find(objects, 'NetworkPolicy control/main-fluentd')).toHaveProperty('spec.ingress', [
      {
        from: [peer('agents', 'fluentbit'), { ipBlock: { cidr: '10.0.0.0/24' } }],
        ports: [tcp(podPort(fluentd)), { protocol: 'UDP', port: podPort(fluentd) }],
      },
      { from: [peer('system', 'main')], ports: ['report', 'report-1'].map(tcp) },
      { ports: [...metricsPorts(fluentd), 9300].map(tcp) },
    ]);
  });
});

test('what is switched off is left out', async () => {
  const { objects, notes } = await dryInstall({
    rbac: { enabled: false, serviceAccountName: 'own' },
    tenantApi: { enabled: false },
    extraArgs: ['-enable-leader-election=false'],
    logging: {
      enabled: true,
      fluentdDisabled: true,
      fluentbitDisabled: true,
      skipInvalidResources: false,
      syslogNG: { logLevel: 'x' },
    },
  });
  expect(objects.map(titleOf).toSorted()).toEqual([
    'Deployment ops/logs-bulkhead',
    'Logging /logs',
    'Service ops/logs-bulkhead',
  ]);
  expect(find(objects, 'Deployment ops/logs-bulkhead')).toMatchObject({
    spec: { strategy: { type: 'Recreate' }, template: { spec: { serviceAccountName: 'own' } } },
  });
  expect(find(objects, 'Logging /logs')).not.toHaveProperty('spec.fluentd');
  expect(notes).toEqual(['logging.syslogNG', 'logging.skipInvalidResources']);
});

test.each([
  [
    { loging: {}, http: { port: 70_000 }, logging: { clusterFlows: [{ spec: {} }] } },
    [/'loging' not allowed/, /http\/port/, /clusterFlows\/0.*'name'/],
  ],
  [
    { replicaCount: 2, extraArgs: ['--enable-leader-election=false'] },
    [/replicaCount: Without leader election/],
  ],
  [{ webhook: { enabled: true, port: 8080 } }, [/webhook\.port: This is also http\.port/]],
])('%j is refused, by name', async (values, messages) => {
  const error = String(await renderChart(values).catch((thrown: unknown) => thrown));
  for (const message of messages) expect(error).toMatch(message);
});

test("a release that owns the CRDs keeps them at an uninstall, and fits Helm's Secret", async () => {
  const text = await dryRun({ 'logging-operator-crds': { install: true, annotations: { a: 'b' } } });
  const crds = manifestsIn((JSON.parse(text) as Release).manifest).filter(
    ({ kind }) => kind === 'CustomResourceDefinition',
  );
  const files = readdirSync(inRepository('crds')).map((file) =>
    readFileSync(inRepository('crds', file), 'utf8'),
  );
  expect(crds).toHaveLength(files.length);
  // Helm 3's `show crds`, which the documented upgrade uses, puts nothing between the files.
  expect(manifestsIn(files.join('\n'))).toHaveLength(files.length);
  for (const { metadata, spec } of files.flatMap(manifestsIn)) {
    const crd = find(crds, `CustomResourceDefinition /${metadata.name}`);
    expect(crd?.['spec']).toEqual(spec);
    expect(crd?.metadata['annotations']).toMatchObject({ a: 'b', 'helm.sh/resource-policy': 'keep' });
  }
  const stored = gzipSync(text, { level: 9 }).toString('base64');
  expect(stored.length).toBeLessThan(900 * 1024);
});
