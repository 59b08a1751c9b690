import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { parseSpec } from '../../src/api/parse.js';
import type { Aggregator } from '../../src/workloads/aggregator/aggregator.js';
import { monitorObjects } from '../../src/workloads/aggregator/monitoring.js';
import { aggregatorObjects } from '../../src/workloads/aggregator/objects.js';
import { rubyTuning } from '../../src/workloads/aggregator/ruby-tuning.js';
import { fluentdFindings } from '../../src/workloads/aggregator/validation/findings.js';
import { asSent } from '../support/aggregators.js';
import { inRepository } from '../support/paths.js';

type Recorded = ReturnType<typeof asSent>;

const folder = inRepository('../shared/compat/workloads');
const comparedKinds = [
  'StatefulSet',
  'Service',
  'PodDisruptionBudget',
  'ServiceAccount',
  'ServiceMonitor',
  'PrometheusRule',
];

/** In these kube-logging stopped before it had made the aggregator. */
const unfinished = ['refused', 'config-check-dry-run'];

function documents(name: string, file: string): Recorded[] {
  return parseAllDocuments(readFileSync(join(folder, name, file), 'utf8')).map((document) => document.toJS());
}

function aggregatorsOf(inputs: readonly Recorded[]): Aggregator[] {
  return inputs
    .filter(({ kind }) => kind === 'Logging')
    .flatMap((logging) => {
      const settings = parseSpec<'Logging'>(logging).spec;
      const namespace = settings.controlNamespace;
      const configs = inputs.filter(
        ({ kind, metadata }) => kind === 'FluentdConfig' && metadata.namespace === namespace,
      );
      const fluentd = configs.length === 1 ? parseSpec<'FluentdConfig'>(configs[0]).spec : settings.fluentd;
      return fluentd
        ? {
            logging: { name: logging.metadata.name, uid: '' },
            namespace,
            loggingSpec: settings,
            fluentd,
            runtime: {},
          }
        : [];
    });
}

/** Of the roles, the aggregator has only that for OpenShift. */
function isCompared({ kind, metadata }: Recorded): boolean {
  const compared = comparedKinds.includes(kind) || metadata.name.endsWith('-scc-anyuid');
  return compared && metadata.labels?.['app.kubernetes.io/name'] === 'fluentd';
}

/** Less the reload sidecar's, the server's defaults, and our rules for tenants' namespaces. */
function scrapes(endpoints: Recorded[] = []): object[] {
  const rules = (given: Recorded[] = []): object[] =>
    given
      .filter(({ regex }) => !regex?.startsWith('bulkhead_'))
      .map((rule) => ({ action: 'replace', ...rule }));
  return endpoints
    .filter(({ port }) => port !== 'cr-monitor')
    .map(({ relabelings, metricRelabelings, tlsConfig, ...endpoint }) => ({
      ...endpoint,
      relabelings: rules(relabelings),
      metricRelabelings: rules(metricRelabelings),
      tlsConfig: tlsConfig && { ca: {}, cert: {}, ...tlsConfig },
    }));
}

function alerts(groups: Recorded[] = []): object[] {
  return groups.flatMap(({ name, rules }) =>
    rules.map((rule: Recorded) => ({
      ...rule,
      group: name,
      labels: { ...rule.labels, tenant: undefined },
      annotations: undefined,
    })),
  );
}

function pick(object: Recorded, keys: string): object {
  return Object.fromEntries(keys.split(' ').map((key) => [key, object[key]]));
}

function podEssence({ metadata, spec }: Recorded): object {
  const [fluentd] = spec.containers;
  const ownedByReference = ['/fluentd/etc', '/fluentd/app-config', '/fluentd/secret', '/tmp'];
  const ownedByUs = ['/fluentd/bulkhead', '/fluentd/shards', '/fluentd/report', '/fluentd/log'];
  const mounts = fluentd.volumeMounts
    .map(({ name, mountPath }: Recorded) => [mountPath.replace(/\/$/, ''), name])
    .filter(([path]: Recorded) => ![...ownedByReference, ...ownedByUs].includes(path));
  return {
    labels: { ...metadata.labels, 'logging.banzaicloud.io/operator': undefined },
    annotations: metadata.annotations,
    ...pick(spec, 'affinity nodeSelector tolerations topologySpreadConstraints priorityClassName dnsConfig'),
    ...pick(spec, 'securityContext serviceAccountName'),
    // kube-logging forgets those of the init container's image.
    pullSecrets: spec.initContainers?.[0].name === 'volume-mount-hack' ? undefined : spec.imagePullSecrets,
    container: {
      ...pick(fluentd, 'name imagePullPolicy resources securityContext'),
      // The recording is of an unversioned build.
      image: fluentd.image.replace(':latest-full', ':6.7.0-full'),
      env: Object.fromEntries(
        fluentd.env
          .filter(({ name }: Recorded) => !(name in rubyTuning) && name !== 'BULKHEAD_MEMORY_LIMIT')
          .map(({ name, value, valueFrom }: Recorded) => [name, value ?? valueFrom.fieldRef.fieldPath]),
      ),
      mounts: Object.fromEntries(mounts),
    },
  };
}

/** What adoption depends on, and what the settings decide. */
function essence({ kind, metadata, spec = {}, ...fields }: Recorded): [string, object] {
  const claims = spec.volumeClaimTemplates?.map((claim: Recorded) => ({
    ...claim,
    // Ours always name the Logging, where kube-logging may name a FluentdConfig.
    metadata: { ...claim.metadata, ownerReferences: claim.metadata.ownerReferences.length },
  }));
  return [
    `${kind} ${metadata.namespace}/${metadata.name}`,
    {
      labels: { ...metadata.labels, 'logging.banzaicloud.io/operator': undefined },
      annotations: metadata.annotations,
      ...pick(spec, 'selector serviceName podManagementPolicy type clusterIP minAvailable maxUnavailable'),
      ports: spec.ports?.filter(({ name }: Recorded) => !/^(cr-monitor|tcp-report)/.test(name)),
      ...pick(fields, 'rules roleRef subjects'),
      namespaceSelector: spec.namespaceSelector,
      scrapes: scrapes(spec.endpoints),
      alerts: alerts(spec.groups),
      claims,
      pod: spec.template && podEssence(spec.template),
    },
  ];
}

const cases = existsSync(folder)
  ? readdirSync(folder).filter(
      (name) => existsSync(join(folder, name, 'input.yaml')) && !unfinished.includes(name),
    )
  : [];

describe.skipIf(cases.length === 0)("kube-logging's recorded aggregators", () => {
  test.each(cases)('%s', (name) => {
    const aggregators = aggregatorsOf(documents(name, 'input.yaml'));
    expect(aggregators.flatMap(({ fluentd }) => fluentdFindings(fluentd, []).problems)).toEqual([]);
    const recorded = documents(name, 'objects.yaml').filter(isCompared);
    const objects = aggregators.flatMap((each) => [...aggregatorObjects(each), ...monitorObjects(each)]);
    const ours = asSent(objects).filter(isCompared);
    expect(Object.fromEntries(ours.map(essence))).toEqual(Object.fromEntries(recorded.map(essence)));
  });
});
