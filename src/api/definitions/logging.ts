import { array, boolean, object, string } from '../../base/schema/field.js';
import { filter, pipelineFields } from './flow.js';
import { fluentbitFields } from './fluentbit.js';
import { configCheck, fluentdSpec } from './fluentd.js';
import { labelSelectorFields, stringMap, strings } from './kubernetes.js';
import { syslogNGSpec } from './syslog-ng.js';
import { tenancy } from './tenancy.js';

export const loggingSpec = object('One logging system: its aggregator, and the resources that it takes.', {
  loggingRef: string('This Logging takes the resources that have the same loggingRef.'),
  controlNamespace: string('Where the aggregator runs, and where ClusterFlows and ClusterOutputs are read.', {
    required: true,
    immutable: true,
  }),
  fluentBitAgentNamespace: string('Where Fluent Bit runs. The control namespace when unset.', {
    immutable: true,
  }),
  allowClusterResourcesFromAllNamespaces: boolean(
    'Reads ClusterFlows and ClusterOutputs in every namespace.',
    {
      immutable: true,
    },
  ),
  watchNamespaces: strings(
    'The namespaces whose Flows and Outputs are taken. All, with no list and no selector.',
  ),
  watchNamespaceSelector: object(
    'Adds the namespaces with these labels to watchNamespaces.',
    labelSelectorFields,
  ),
  skipInvalidResources: boolean("Lets everyone else's changes go live while a Flow is invalid."),
  tenancy,
  fluentd: fluentdSpec,
  fluentbit: object('The Fluent Bit collectors. A FluentbitAgent does the same.', fluentbitFields),
  syslogNG: syslogNGSpec,
  globalFilters: array('The filters that every record passes through before it is routed.', filter),
  defaultFlow: object('Takes the records that no Flow or ClusterFlow matched.', pipelineFields),
  errorOutputRef: string('The ClusterOutput for records that a filter or an Output rejects.'),
  configCheck,
  flowConfigCheckDisabled: boolean('Deploys changes without trying them in a check pod.'),
  flowConfigOverride: string('Fluentd config to run in place of all Flows.'),
  enableRawFluentdFilter: boolean('Allows the raw filter, which is Fluentd config as text.'),
  enableDockerParserCompatibilityForCRI: boolean(
    'Puts the lines of CRI containers under log, as Docker does.',
  ),
  enableRecreateWorkloadOnImmutableFieldChange: boolean(
    'Deletes and recreates a workload when a change cannot be made in place.',
  ),
  clusterDomain: string('The DNS suffix of the cluster. cluster.local. when unset.'),
  routeConfig: object('How logs from shared collectors reach this Logging.', {
    disableLoggingRoute: boolean('Keeps LoggingRoutes from sending here.'),
    enableTelemetryControllerRoute: boolean(
      'Routes by the Telemetry Controller, which Bulkhead does not support.',
    ),
    tenantLabels: stringMap('Labels for the Telemetry Controller tenant.'),
  }),
});

export const loggingRouteSpec = object(
  "Sends each tenant's logs from shared collectors to its own aggregator.",
  {
    source: string('The loggingRef of the Logging whose collectors send.', { required: true }),
    targets: object('Selects the Loggings that receive, by their labels.', labelSelectorFields, {
      required: true,
    }),
  },
);
