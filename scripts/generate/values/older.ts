/** What only earlier releases of kube-logging's chart had. The schema accepts it, and values.yaml leaves it out. */
import { boolean, type Field, object, open, string } from '../../../src/base/schema/field.js';
import { labels } from './common.js';
import { hostTailer } from './logging.js';

/** By path. These do what they did there. */
export const olderValues: Readonly<Record<string, Field>> = {
  crds: object('The former name of logging-operator-crds.', {
    install: boolean(''),
    annotations: labels(''),
  }),
  'logging.hostTailer': object('One more HostTailer, if it has enabled: true.', {
    ...hostTailer.fields,
    name: string(''),
  }),
  'logging-operator-crds.global': open('Helm passes this to a subchart.'),
};

/** By path, with the cause. Any value is accepted, and gets a note. */
export const idleValues: Readonly<Record<string, string>> = {
  clusterDomain: 'Use logging.clusterDomain.',
  grafana: 'Use monitoring.grafana.',
  'logging.eventTailer.create': 'Use logging.eventTailer.enabled.',
  'logging.nodeAgentNamespace': 'Use logging.fluentBitAgentNamespace.',
  'logging.nodeAgents': 'Bulkhead runs no node agents. Apply a FluentbitAgent for each.',
  'logging.scc': 'Use security.createOpenShiftSCC, in logging.fluentd and logging.fluentbit.',
  'logging.tls': 'Use tls, in logging.fluentd and logging.fluentbit.',
  'monitoring.serviceMonitor.metricsRelabelings': 'Use metricRelabelings.',
  'rbac.psp': 'Kubernetes has no PodSecurityPolicy since 1.25.',
  watchNamespace: 'Use logging.watchNamespaces.',
};
