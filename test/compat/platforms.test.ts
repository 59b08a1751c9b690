/** Our objects against the rules of platforms that the test cluster cannot run, restated from their sources. */
import { describe, expect, test } from 'vitest';
import type { FluentdSpec } from '../../src/api/resources.js';
import { collectorsOf } from '../../src/core/collectors/collectors.js';
import { readyWorkers } from '../../src/operator/reports/worker-request.js';
import { checkPods } from '../../src/workloads/aggregator/check.js';
import { drainJob } from '../../src/workloads/aggregator/drain-job.js';
import { aggregatorObjects, checkPrerequisites } from '../../src/workloads/aggregator/objects.js';
import { withSccAccess } from '../../src/workloads/tailers/scc-access.js';
import { aggregatorWith, asSent, fluentdVariants, scaledDown, sentObject } from '../support/aggregators.js';
import { collectorObjects, manifest, type Sent, snapshotFrom } from '../support/collectors.js';

const podOf = (object: Sent): Sent => (object.kind === 'Pod' ? object.spec : object.spec?.template?.spec);
const containersOf = (pod: Sent): Sent[] => [...(pod.initContainers ?? []), ...pod.containers];
const namespaceIds = (id: number | undefined): boolean => id === undefined || id >= 1_000_000_000;

/** From the manifests of openshift/cluster-kube-apiserver-operator. `privileged` allows everything. */
const constraints: Record<string, Sent> = {
  anyuid: { user: () => true, group: () => true, seccomp: [], escalation: true, capabilities: [] },
  'nonroot-v2': {
    user: (id: number, nonRoot: boolean) => id !== 0 && nonRoot !== false,
    group: () => true,
    seccomp: ['RuntimeDefault'],
    capabilities: ['NET_BIND_SERVICE'],
  },
  'restricted-v2': {
    user: namespaceIds,
    group: namespaceIds,
    seccomp: ['RuntimeDefault'],
    capabilities: ['NET_BIND_SERVICE'],
  },
};

/** As `sccmatching/provider.go` of openshift/apiserver-library-go validates, after it has filled in what is unset. */
function admits(name: string, pod: Sent): boolean {
  if (name === 'privileged') return true;
  const scc = constraints[name];
  const shared = pod.securityContext ?? {};
  const profileFits = ({ seccompProfile }: Sent): boolean =>
    !seccompProfile || scc.seccomp.includes(seccompProfile.type);
  const fits = ({ securityContext, ports = [] }: Sent): boolean => {
    const own = { ...shared, ...securityContext };
    return (
      scc.user(own.runAsUser, own.runAsNonRoot) &&
      profileFits(own) &&
      !(own.privileged || own.seLinuxOptions || (own.allowPrivilegeEscalation && !scc.escalation)) &&
      (own.capabilities?.add ?? []).every((added: string) => scc.capabilities.includes(added)) &&
      ports.every(({ hostPort }: Sent) => !hostPort)
    );
  };
  return (
    scc.group(shared.fsGroup) &&
    profileFits(shared) &&
    !pod.hostNetwork &&
    pod.volumes.every(({ hostPath }: Sent) => !hostPath) &&
    containersOf(pod).every(fits)
  );
}

function grantedTo(pod: Sent, objects: readonly Sent[]): string[] {
  const bound = objects
    .filter(({ kind, subjects }) => kind === 'RoleBinding' && subjects[0].name === pod.serviceAccountName)
    .map(({ roleRef }) => roleRef.name);
  return objects
    .filter(({ kind, metadata }) => kind === 'Role' && bound.includes(metadata.name))
    .flatMap(({ rules }) => rules[0].resourceNames);
}

const isAdmitted = (pod: Sent, objects: readonly Sent[]): boolean =>
  ['restricted-v2', ...grantedTo(pod, objects)].some((name) => admits(name, pod));

/** A replica, a check pod and a drain. */
function fluentdPods(fluentd: FluentdSpec): Sent[] {
  const aggregator = aggregatorWith(fluentd);
  const { statefulSet } = scaledDown(aggregator);
  return asSent([statefulSet, ...checkPods(aggregator, 'c1'), drainJob(aggregator, statefulSet, 1)]).map(
    podOf,
  );
}

function nodeObjects(fluentbit: object, tailerNamespace = 'logging'): Sent[] {
  const snapshot = snapshotFrom([
    manifest('Logging', 'main', { controlNamespace: 'logging', fluentd: {}, fluentbit }),
    manifest('EventTailer', 'events', { controlNamespace: tailerNamespace }),
    manifest('HostTailer', 'node', { systemdTailers: [{ name: 'all' }] }, { namespace: tailerNamespace }),
  ]);
  const agents = collectorsOf(snapshot).agents.map(({ agent }) => agent);
  const all = collectorObjects(snapshot);
  const isTailer = ({ metadata }: Sent): boolean => metadata.name.endsWith('-tailer');
  return [...all.filter((each) => !isTailer(each)), ...asSent(withSccAccess(all.filter(isTailer), agents))];
}

describe('OpenShift', () => {
  const needy: Record<string, FluentdSpec> = {
    'host-path': fluentdVariants['host-path'],
    chmod: { volumeMountChmod: true },
    root: { security: { podSecurityContext: { runAsUser: 0 } } },
    unconfined: { security: { podSecurityContext: { seccompProfile: { type: 'Unconfined' } } } },
    'host-port': {
      sidecarContainers: [{ name: 'a', image: 'a', ports: [{ containerPort: 1, hostPort: 1 }] }],
    },
    capability: { security: { securityContext: { capabilities: { add: ['NET_RAW'] } } } },
  };

  test.each(Object.entries<FluentdSpec>({ ...fluentdVariants, ...needy }))(
    'admits the pods of the %s Fluentd, with no more than they need',
    (name, given) => {
      const fluentd = { ...given, security: { ...given.security, createOpenShiftSCC: true } };
      const objects = asSent(checkPrerequisites(aggregatorWith(fluentd)));
      const pods = fluentdPods(fluentd);
      expect(pods.filter((pod) => !isAdmitted(pod, objects))).toEqual([]);
      expect(grantedTo(pods[0], objects)).toEqual(['anyuid', name in needy ? 'privileged' : 'nonroot-v2']);
      expect(admits('anyuid', pods[0]) || admits('restricted-v2', pods[0])).toBe(false);
    },
  );

  const asking = { security: { createOpenShiftSCC: true }, bufferVolumeMetrics: { enabled: true } };

  test('admits collectors, and the tailers beside them', () => {
    const objects = nodeObjects(asking);
    const pods = objects.map(podOf).filter(Boolean);
    expect(
      pods.map((pod) => [pod.serviceAccountName, isAdmitted(pod, objects), grantedTo(pod, objects)]),
    ).toEqual([
      ['main-fluentbit', true, ['privileged']],
      ['events-event-tailer', true, ['nonroot-v2']],
      ['node-host-tailer', true, ['privileged']],
    ]);
    const accounts = objects.filter(({ kind }) => kind === 'ServiceAccount');
    expect(accounts.map(({ metadata }) => metadata.name)).toEqual(pods.map((pod) => pod.serviceAccountName));
  });

  test.each([
    ['in another namespace', nodeObjects(asking, 'team')],
    ['beside collectors that do not ask', nodeObjects({})],
  ])('a tailer %s is granted nothing', (_, objects) => {
    expect(objects.filter(({ metadata }) => metadata.name.endsWith('-tailer-scc'))).toEqual([]);
  });
});

test('a ResourceQuota finds requests and limits on every container', () => {
  const pods = [
    ...fluentdPods({ volumeMountChmod: true }),
    ...nodeObjects({ bufferVolumeMetrics: { enabled: true }, configHotReload: {} }).map(podOf),
  ];
  const amounts = { cpu: expect.any(String), memory: expect.any(String) };
  for (const container of pods.filter(Boolean).flatMap(containersOf))
    expect(container).toMatchObject({ resources: { requests: amounts, limits: amounts } });
});

// Istio gives a sidecar a listener, and with it mutual TLS, for each pod of a headless Service's ports that are not HTTP.
test.each([
  [{}, {}, [24250]],
  [{ port: 24250 }, {}, [24350]],
  [{ workers: 2 }, { flowConfigOverride: '<source>' }, [24250, 24251]],
])('Istio knows every port on which the operator asks a pod of %j', (fluentd, settings, ports) => {
  const aggregator = aggregatorWith(fluentd, settings);
  const { metadata, spec } = sentObject(aggregator, 'StatefulSet').spec.template;
  const status = { podIP: '10.0.0.1', conditions: [{ type: 'Ready', status: 'True' }] };
  expect(readyWorkers({ metadata, spec, status }).map(({ port }) => port)).toEqual(ports);
  const known = asSent(aggregatorObjects(aggregator))
    .filter((object: Sent) => object.spec?.clusterIP === 'None')
    .flatMap((service: Sent) => service.spec.ports)
    .filter(({ name, port, targetPort }: Sent) => name.startsWith('tcp-') && port === targetPort);
  expect(known.map(({ port }: Sent) => port)).toEqual(expect.arrayContaining(ports));
});
