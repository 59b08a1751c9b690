import { describe, expect, test } from 'vitest';
import { aggregatorWith, asSent, fluentdVariants, sentObject } from '../../../test/support/aggregators.js';
import type { FluentdSpec } from '../../api/resources.js';
import type { Aggregator } from './aggregator.js';
import { mainConfig } from './main-config.js';
import { aggregatorObjects } from './objects.js';
import { rubyTuning } from './ruby-tuning.js';
import { aggregatorAddresses } from './services.js';

const setOf = (fluentd: FluentdSpec) => sentObject(aggregatorWith(fluentd), 'StatefulSet').spec;
const podOf = (fluentd: FluentdSpec) => setOf(fluentd).template.spec;
const containerOf = (fluentd: FluentdSpec) => podOf(fluentd).containers[0];

function mountedAt(fluentd: FluentdSpec, path: string): ReturnType<typeof asSent> {
  const mounts: { name: string; mountPath: string }[] = containerOf(fluentd).volumeMounts;
  const name = mounts.find(({ mountPath }) => mountPath === path)?.name;
  return podOf(fluentd).volumes.find((volume: { name: string }) => volume.name === name);
}

test('the StatefulSet comes after all that it needs, and nothing grants API access', () => {
  const kinds = aggregatorObjects(aggregatorWith({ pdb: { minAvailable: 1 } })).map(({ kind }) => kind);
  expect(kinds.join(' ')).toBe(
    'ServiceAccount ConfigMap Secret Service Service PodDisruptionBudget StatefulSet',
  );
  expect(podOf({})).toMatchObject({ automountServiceAccountToken: false, containers: [{ name: 'fluentd' }] });
  expect(podOf({}).initContainers).toBeUndefined();
  expect(podOf(fluentdVariants.extras).automountServiceAccountToken).toBe(true);
});

test.each(Object.entries(fluentdVariants))(
  '%s: our label is on objects and pods, and in no selector',
  (_, spec) => {
    const label = { 'logging.banzaicloud.io/operator': 'bulkhead' };
    const objects = asSent(aggregatorObjects(aggregatorWith(spec)));
    for (const object of objects) {
      expect(object.metadata.labels).toMatchObject(label);
      expect(JSON.stringify([object.spec?.selector, object.spec?.volumeClaimTemplates])).not.toContain(
        'bulkhead',
      );
    }
    expect(setOf(spec).template.metadata.labels).toMatchObject({
      ...label,
      ...setOf(spec).selector.matchLabels,
    });
  },
);

test('the replica count is left to an autoscaler unless it is set', () => {
  expect(setOf({})).not.toHaveProperty('replicas');
  expect(setOf({ scaling: { replicas: 3 } }).replicas).toBe(3);
});

test("a ServiceAccount of the user's is used and not made", () => {
  const fluentd = { security: { serviceAccount: 'mine' } };
  expect(sentObject(aggregatorWith(fluentd), 'ServiceAccount')).toBeUndefined();
  expect(podOf(fluentd).serviceAccountName).toBe('mine');
});

describe('content-named objects', () => {
  const nameOf = (aggregator: Aggregator, kind: string): string => sentObject(aggregator, kind).metadata.name;
  const base = aggregatorWith();

  test('are renamed by their own content alone', () => {
    const louder = aggregatorWith({ logLevel: 'debug' });
    const newer = { ...base, runtime: { ...base.runtime, 'check.rb': '# newer' } };
    const reordered = { ...base, runtime: Object.fromEntries(Object.entries(base.runtime).toReversed()) };
    expect(nameOf(louder, 'Secret')).not.toBe(nameOf(base, 'Secret'));
    expect(nameOf(louder, 'ConfigMap')).toBe(nameOf(base, 'ConfigMap'));
    expect(nameOf(newer, 'ConfigMap')).not.toBe(nameOf(base, 'ConfigMap'));
    expect(aggregatorObjects(reordered)).toEqual(aggregatorObjects(base));
  });

  test('are immutable, and mounted with nested paths', () => {
    const { configMap } = mountedAt({}, '/fluentd/bulkhead');
    const { data, immutable } = sentObject(base, 'ConfigMap', configMap.name);
    const files = configMap.items.map(({ key, path }: { key: string; path: string }) => [path, data[key]]);
    expect(Object.fromEntries(files)).toEqual(base.runtime);
    expect(immutable).toBe(true);
    expect(sentObject(base, 'Secret', mountedAt({}, '/fluentd/etc').secret.secretName).immutable).toBe(true);
  });
});

test('all shards are in one volume, and each may be missing', () => {
  const { sources } = mountedAt({}, '/fluentd/shards').projected;
  expect(sources).toHaveLength(34);
  expect(sources[31].secret).toEqual({
    name: 'main-fluentd-shard-31',
    optional: true,
    items: [{ key: 'shard.json.gz', path: '31.json.gz' }],
  });
});

test.each<[FluentdSpec, object]>([
  [{ disablePvc: true }, { emptyDir: {} }],
  [{ bufferStorageVolume: { emptyDir: { sizeLimit: '1Gi' } } }, { emptyDir: { sizeLimit: '1Gi' } }],
  [fluentdVariants['host-path'], { hostPath: { path: '/opt/logging-operator/main/main-fluentd-buffer' } }],
  [{ fluentdPvcSpec: { host_path: { path: '/data' } } }, { hostPath: { path: '/data' } }],
  [fluentdVariants['existing-claim'], { persistentVolumeClaim: { claimName: 'spool' } }],
])('buffers with %j are on %j', (fluentd, source) => {
  expect(mountedAt(fluentd, '/buffers')).toEqual({ name: 'main-fluentd-buffer', ...source });
  expect(setOf(fluentd).volumeClaimTemplates).toBeUndefined();
});

test("a read-only root gets a /tmp, unless there is the user's own", () => {
  const { restricted } = fluentdVariants;
  expect(mountedAt(restricted, '/tmp').emptyDir).toEqual({});
  const own = { ...restricted, extraVolumes: [{ volumeName: 'mine', path: '/tmp/' }] };
  expect(mountedAt(own, '/tmp').name).toBe('mine');
});

test("the image's user does not override the pod's", () => {
  const fluentd = { security: { podSecurityContext: { runAsUser: 0 } } };
  expect(podOf(fluentd).securityContext).toMatchObject({ runAsUser: 0, fsGroup: 101 });
  expect(containerOf(fluentd).securityContext).toBeUndefined();
  expect(containerOf({}).securityContext).toEqual({ runAsUser: 100, runAsGroup: 101, runAsNonRoot: true });
});

test("the user's variables replace ours of the same name", () => {
  expect(containerOf(fluentdVariants.extras).env).toEqual([
    ...Object.entries(rubyTuning).map(([name, value]) => ({ name, value })),
    { name: 'BULKHEAD_MEMORY_LIMIT', valueFrom: expect.anything() },
    { name: 'BUFFER_PATH', value: '/elsewhere' },
  ]);
});

test('no default probe looks at the buffers', () => {
  const { readinessProbe, livenessProbe } = containerOf({
    livenessDefaultCheck: true,
    readinessDefaultCheck: { bufferFreeSpace: true, periodSeconds: 7 },
  });
  const httpGet = { path: '/ready', port: 'report' };
  expect(readinessProbe).toEqual({ httpGet, periodSeconds: 7, timeoutSeconds: 5, failureThreshold: 10 });
  expect(livenessProbe.httpGet).toEqual(httpGet);
});

test.each<FluentdSpec>([{ port: 5170 }, { forwardInputConfig: { port: '5170' } }])(
  '%j moves the listener and the Services together',
  (fluentd) => {
    expect(mainConfig(aggregatorWith(fluentd))).toContain('  port 5170\n');
    expect(containerOf(fluentd).ports[0].containerPort).toBe(5170);
    const [port] = sentObject(aggregatorWith(fluentd), 'Service', 'main-fluentd').spec.ports;
    expect(port).toMatchObject({ port: 24240, targetPort: 5170 });
  },
);

test.each<[FluentdSpec, number]>([
  [{ port: 24251 }, 24250],
  [{ port: 24251, workers: 2 }, 24350],
  [{ port: 24250, metrics: { port: 24350 } }, 24450],
])('with %j, reports start at port %d', (fluentd, containerPort) => {
  expect(mainConfig(aggregatorWith(fluentd))).toContain(`  report_port ${containerPort}\n`);
  expect(containerOf(fluentd).ports).toContainEqual({ name: 'report', containerPort, protocol: 'TCP' });
});

test('the host plugin learns the names that lead back to it', () => {
  expect(mainConfig(aggregatorWith())).toContain(
    'own_hosts ["main-fluentd.logging.svc","main-fluentd-headless.logging.svc"]',
  );
});

test('a Service override changes a port of ours by name, and adds others', () => {
  expect(sentObject(aggregatorWith(fluentdVariants.extras), 'Service', 'main-fluentd').spec.ports).toEqual([
    { name: 'tcp-fluentd', protocol: 'TCP', port: 24224, targetPort: 24240 },
    { name: 'tunnel', protocol: 'TCP', port: 4443 },
    { name: 'udp-fluentd', protocol: 'UDP', port: 24240, targetPort: 24240 },
  ]);
});

test("the addresses cover each Service's names and each worker's ports", () => {
  const fluentd = { ...fluentdVariants.extras, workers: 2, metrics: {} };
  const { hosts, ports } = aggregatorAddresses(aggregatorWith(fluentd, { clusterDomain: 'corp.test.' }));
  expect(ports.toSorted((a, b) => a - b)).toEqual([24224, 24231, 24232, 24240, 24250, 24251]);
  expect(hosts).toEqual(
    expect.arrayContaining([
      'main-fluentd',
      'main-fluentd-headless.logging',
      'main-fluentd-metrics.logging.svc',
      'main-fluentd.logging.svc.corp.test',
    ]),
  );
});

test.each<[FluentdSpec, string | undefined]>([
  [{}, undefined],
  [{ disablePvc: true }, '28'],
  [
    { bufferStorageVolume: { hostPath: { path: '/var/buffers' } }, terminationGracePeriodSeconds: 120 },
    '118',
  ],
])('with %j a pod that stops delivers for %s seconds', (fluentd, seconds) => {
  expect(/deliver_within (\d+)/.exec(mainConfig(aggregatorWith(fluentd)))?.[1]).toBe(seconds);
});
