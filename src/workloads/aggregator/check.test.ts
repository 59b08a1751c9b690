import { expect, test } from 'vitest';
import { aggregatorWith, asSent, fluentdVariants, sentObject } from '../../../test/support/aggregators.js';
import type { FluentdSpec } from '../../api/resources.js';
import { checkDeadlineSeconds, checkEnvironment, checkPods } from './check.js';
import { checkPrerequisites } from './objects.js';

const checkOf = (fluentd: FluentdSpec) => asSent(checkPods(aggregatorWith(fluentd), 'c1'))[0];

test('the pod runs the checker on its standard input, with nothing beside it', () => {
  const pod = checkOf(fluentdVariants.extras);
  expect(pod.metadata.name).toBe('main-fluentd-configcheck-c1');
  expect(pod.spec).toMatchObject({
    containers: [
      { name: 'fluentd', command: ['ruby', '/fluentd/bulkhead/check.rb', '--serve'], stdin: true },
    ],
    restartPolicy: 'Never',
    terminationGracePeriodSeconds: 0,
    automountServiceAccountToken: false,
    enableServiceLinks: false,
  });
  expect(pod.spec.initContainers).toBeUndefined();
  expect(pod.metadata.labels['sidecar.istio.io/inject']).toBe('false');
  expect(pod.metadata.annotations['linkerd.io/inject']).toBe('disabled');
});

test('the prerequisites are the objects that the pod names', () => {
  const { spec } = checkOf({});
  const names = checkPrerequisites(aggregatorWith()).map(({ metadata }) => metadata.name);
  expect(names).toEqual([spec.serviceAccountName, spec.volumes[0].configMap.name]);
});

test("claims and buffers become empty folders, and a sidecar's volumes stay out", () => {
  const { volumes } = checkOf(fluentdVariants.extras).spec;
  expect(volumes).toEqual(
    expect.arrayContaining([
      { name: 'main-fluentd-buffer', emptyDir: {} },
      { name: 'old', emptyDir: {} },
      { name: 'main-out', emptyDir: {} },
      { name: 'geo', configMap: { name: 'geo' } },
    ]),
  );
  expect(JSON.stringify(volumes)).not.toContain('keys');
  expect(JSON.stringify(checkOf(fluentdVariants['host-path']))).not.toContain('hostPath');
});

test("no label of the user's makes the aggregator's Services select the pod", () => {
  const { selector } = sentObject(aggregatorWith(), 'Service').spec;
  expect(checkOf({ configCheck: { labels: selector } }).metadata.labels).not.toMatchObject(selector);
});

test('it is scheduled like the aggregator, whose anti-affinity does not keep it off that node', () => {
  const { metadata, spec } = checkOf(fluentdVariants.scheduling);
  const { nodeSelector, tolerations } = fluentdVariants.scheduling;
  expect(spec).toMatchObject({ nodeSelector, tolerations });
  expect([spec.affinity.podAntiAffinity, spec.topologySpreadConstraints]).toEqual([undefined, undefined]);
  expect(metadata.labels['app.kubernetes.io/name']).toBeUndefined();
  expect(metadata.labels.team).toBe('platform');
});

test.each([
  [undefined, undefined, 120],
  [30, undefined, 30],
  [30, 200, 200],
  [undefined, 3, 10],
])("with the Logging's timeout %s and Fluentd's %s, the deadline is %d", (outer, inner, seconds) => {
  const aggregator = aggregatorWith(
    { configCheck: { timeoutSeconds: inner } },
    { configCheck: { timeoutSeconds: outer } },
  );
  expect(checkDeadlineSeconds(aggregator)).toBe(seconds);
});

test.each<[FluentdSpec, boolean]>([
  [{ image: { tag: 'next' } }, true],
  [{ envVars: [{ name: 'A', value: 'b' }] }, true],
  [{ workers: 2 }, true],
  [{ extraVolumes: [{ path: '/geo' }] }, true],
  [{ security: { podSecurityContext: { runAsUser: 7 } } }, true],
  [{ configCheckResources: { limits: { memory: '1Gi' } } }, true],
  [{ image: { pullPolicy: 'Always' } }, false],
  [fluentdVariants.scheduling, false],
  [{ logLevel: 'debug', resources: { limits: { cpu: '2' } } }, false],
])('%j changes the environment of verdicts: %s', (fluentd, changes) => {
  const other = { ...aggregatorWith(fluentd), runtime: {} };
  expect(checkEnvironment(other) !== checkEnvironment(aggregatorWith())).toBe(changes);
});
