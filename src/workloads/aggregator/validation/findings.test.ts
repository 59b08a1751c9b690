import { expect, test } from 'vitest';
import { fluentdVariants } from '../../../../test/support/aggregators.js';
import { parseSpec } from '../../../api/parse.js';
import { formatPath, mergeFindings, noFindings } from '../../../base/problems/problem.js';
import { fluentdFindings, loggingFindings, loggingNameProblems } from './findings.js';

/** The spec passes through the parser, as in the operator, so it can be anything that the CRD admits. */
function findingsOf(spec: object): string[] {
  const parsed = parseSpec({
    kind: 'Logging',
    metadata: { name: 'main' },
    spec: { controlNamespace: 'logging', ...spec },
  });
  expect(parsed.problems).toEqual([]);
  const { problems, warnings } = mergeFindings(
    loggingFindings(parsed.spec),
    fluentdFindings(parsed.spec.fluentd ?? {}, ['spec', 'fluentd']),
  );
  return [...problems, ...warnings].map(({ reason, path }) => `${reason} ${formatPath(path)}`);
}

test.each(Object.entries(fluentdVariants))('%s has no findings', (_, fluentd) => {
  expect(fluentdFindings(fluentd, [])).toEqual(noFindings);
});

test.each<[string, object]>([
  ['workers', { workers: -1 }],
  ['workers', { workers: 2e9, metrics: {} }],
  ['port', { port: 70000 }],
  ['forwardInputConfig.transport.version', { forwardInputConfig: { transport: { version: '1.3' } } }],
  ['forwardInputConfig.port', { forwardInputConfig: { port: 'http' } }],
  ['forwardInputConfig.port', { port: 5170, forwardInputConfig: { port: '5171' } }],
  ['bufferVolumeMetrics.port', { metrics: {}, bufferVolumeMetrics: { port: 24231 } }],
  ['metrics.interval', { metrics: { serviceMonitor: true, interval: '15' } }],
  ['scaling.drain.labels.team', { scaling: { drain: { enabled: true, labels: { team: 'two words' } } } }],
  ['envVars[0].value', { envVars: [{ name: 'BULKHEAD_DRAIN_SECONDS', value: '10m' }] }],
  ['metrics.port', { workers: 10, metrics: {} }],
  ['resources.limits.memory', { resources: { limits: { memory: '1GB' } } }],
  ['resources.limits', { resources: { limits: 'none' } }],
  ['resources', { resources: { requests: { memory: '1Gi' } } }],
  ['labels.team', { labels: { team: 'two words' } }],
  ['annotations["a b"]', { annotations: { 'a b': 'c' } }],
  ['image.pullPolicy', { image: { pullPolicy: 'always' } }],
  ['logLevel', { logLevel: 'info\n  rpc_endpoint 0.0.0.0:1' }],
  ['tls.secretName', { tls: { enabled: true } }],
  ['tls.secretName', { tls: { enabled: true, secretName: 'Not_A_Name' } }],
  ['pdb', { pdb: { minAvailable: 1, maxUnavailable: 0 } }],
  ['pdb.minAvailable', { pdb: { minAvailable: 'half' } }],
  ['dnsConfig', { dnsPolicy: 'None' }],
  ['envVars[0].value', { envVars: [{ name: 'A', value: 1 }] }],
  ['bufferStorageVolume.secret', { bufferStorageVolume: { secret: { secretName: 'a' } } }],
  ['bufferStorageVolume.pvc.source.claimName', { disablePvc: true, bufferStorageVolume: { pvc: {} } }],
  ['extraVolumes[0].path', { extraVolumes: [{ path: '/buffers/' }] }],
  ['extraVolumes[0].volumeName', { extraVolumes: [{ volumeName: 'config' }] }],
  ['extraVolumes[1].path', { extraVolumes: [{}, {}] }],
  ['extraVolumes[0].containerName', { extraVolumes: [{ containerName: 'config-reloader' }] }],
  ['sidecarContainers[0].name', { sidecarContainers: [{ name: 'fluentd', image: 'a' }] }],
  ['sidecarContainers[0].name', { sidecarContainers: [{ image: 'a' }] }],
  ['sidecarContainers[0].volumeMounts', { sidecarContainers: [{ name: 'a', image: 'a', volumeMounts: 5 }] }],
  ['service.spec.ports[0].port', { service: { spec: { ports: [{ name: 'a' }] } } }],
  ['affinity.podAntiAffinity', { affinity: { podAntiAffinity: 'yes' } }],
])('the one problem is at %s in %j', (path, fluentd) => {
  expect(findingsOf({ fluentd })).toEqual([`InvalidField spec.fluentd.${path}`]);
});

test.each<[string, object]>([
  ['Unsupported spec.syslogNG', { syslogNG: {} }],
  ['NeverMatches spec.flowConfigOverride', { flowConfigOverride: '<match **>' }],
  [
    'Unsupported spec.routeConfig.enableTelemetryControllerRoute',
    { routeConfig: { enableTelemetryControllerRoute: true } },
  ],
  ['InvalidField spec.configCheck.timeoutSeconds', { configCheck: { timeoutSeconds: -1 } }],
  ['NoEffect spec.fluentd.configReloaderImage', { fluentd: { configReloaderImage: { tag: 'v1' } } }],
  [
    'NoEffect spec.fluentd.bufferStorageVolume.emptyDir',
    { fluentd: { bufferStorageVolume: { pvc: {}, emptyDir: {} } } },
  ],
  [
    'NoEffect spec.fluentd.scaling.drain.enabled',
    { fluentd: { disablePvc: true, scaling: { drain: { enabled: true } } } },
  ],
  [
    'NoEffect spec.fluentd.bufferVolumeMetrics.serviceMonitor',
    { fluentd: { bufferVolumeMetrics: { serviceMonitor: true } } },
  ],
  [
    'NoEffect spec.fluentd.metrics.prometheusRulesOverride[0]',
    { fluentd: { metrics: { prometheusRules: true, prometheusRulesOverride: [{ alert: 'Mine' }] } } },
  ],
  [
    'Adjusted spec.configCheck.timeoutSeconds',
    { configCheck: { strategy: 'StartWithTimeout', timeoutSeconds: 60 } },
  ],
  ['Adjusted spec.configCheck.timeoutSeconds', { configCheck: { timeoutSeconds: 5 } }],
  ['Adjusted spec.fluentd.extraArgs[0]', { fluentd: { workers: 2, extraArgs: ['--no-supervisor'] } }],
])('%s', (finding, spec) => {
  expect(findingsOf(spec)).toEqual([finding]);
});

test('the empty values that charts write count as unset', () => {
  const fluentd = {
    workers: 0,
    port: 0,
    logLevel: '',
    image: { tag: '' },
    configReloaderImage: {},
    compressConfigFile: false,
  };
  expect(findingsOf({ fluentd, flowConfigOverride: '', configCheck: {}, clusterDomain: '' })).toEqual([]);
});

test('a Logging name must suit a Service and a label', () => {
  const counts = ['eu.prod', '1st', 'a'.repeat(63), 'a'.repeat(64)].map(
    (name) => loggingNameProblems(name).length,
  );
  expect(counts).toEqual([0, 1, 0, 1]);
});
