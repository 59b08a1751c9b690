import * as status from '../definitions/status.js';
import type { Field } from '../../base/schema/field.js';
import { syslogNGOutputSpec, syslogNGSpec, uncheckedSpec } from '../definitions/syslog-ng.js';
import { specFields } from '../specs.js';

interface PrinterColumn {
  readonly name: string;
  readonly type: 'string' | 'integer' | 'boolean' | 'date';
  readonly jsonPath: string;
}

export interface ServedKind {
  readonly spec: Field;
  readonly status: Field;
  readonly columns: readonly PrinterColumn[];
  readonly clusterScoped?: true;
  readonly specRequired?: true;
  /** Also served under its old version. */
  readonly v1alpha1?: true;
  /** In the group of the tailers, whose only version is v1alpha1. */
  readonly extension?: true;
  readonly shortNames?: readonly string[];
}

const conditionColumn = (name: string, key: string): PrinterColumn => ({
  name,
  type: 'string',
  jsonPath: `.status.conditions[?(@.type=="${name}")].${key}`,
});

const active: PrinterColumn = { name: 'Active', type: 'boolean', jsonPath: '.status.active' };
const problems: PrinterColumn = { name: 'Problems', type: 'integer', jsonPath: '.status.problemsCount' };
const ready = conditionColumn('Ready', 'status');

const tenantFacing = {
  status: status.resourceStatus,
  columns: [active, problems, ready, conditionColumn('Serving', 'reason')],
  v1alpha1: true,
} as const;
const reporting = { status: status.reportStatus, columns: [problems] };
const syslogNG = { status: status.resourceStatus, columns: [active, problems] };
const aggregatorConfig = { status: status.aggregatorConfigStatus, columns: [active, problems] };

export const servedKinds: Readonly<Record<string, ServedKind>> = {
  Logging: {
    spec: specFields.Logging,
    status: status.loggingStatus,
    columns: [
      { name: 'LoggingRef', type: 'string', jsonPath: '.spec.loggingRef' },
      { name: 'ControlNamespace', type: 'string', jsonPath: '.spec.controlNamespace' },
      { name: 'WatchNamespaces', type: 'string', jsonPath: '.status.watchNamespaces' },
      problems,
      ready,
    ],
    clusterScoped: true,
    v1alpha1: true,
  },
  Flow: { ...tenantFacing, spec: specFields.Flow },
  ClusterFlow: { ...tenantFacing, spec: specFields.ClusterFlow },
  Output: { ...tenantFacing, spec: specFields.Output },
  ClusterOutput: { ...tenantFacing, spec: specFields.ClusterOutput, specRequired: true },
  FluentdConfig: { ...aggregatorConfig, spec: specFields.FluentdConfig },
  FluentbitAgent: { ...reporting, spec: specFields.FluentbitAgent, clusterScoped: true },
  LoggingRoute: {
    spec: specFields.LoggingRoute,
    status: status.loggingRouteStatus,
    columns: [problems, { name: 'Notices', type: 'integer', jsonPath: '.status.noticesCount' }],
    clusterScoped: true,
    shortNames: ['lr'],
  },
  HostTailer: { ...reporting, spec: specFields.HostTailer, extension: true },
  EventTailer: { ...reporting, spec: specFields.EventTailer, extension: true, clusterScoped: true },
  SyslogNGConfig: { ...aggregatorConfig, spec: syslogNGSpec },
  SyslogNGFlow: { ...syslogNG, spec: uncheckedSpec },
  SyslogNGClusterFlow: { ...syslogNG, spec: uncheckedSpec },
  SyslogNGOutput: { ...syslogNG, spec: syslogNGOutputSpec },
  SyslogNGClusterOutput: { ...syslogNG, spec: syslogNGOutputSpec, specRequired: true },
  AxoSyslog: { spec: uncheckedSpec, status: status.axoSyslogStatus, columns: [problems] },
};
