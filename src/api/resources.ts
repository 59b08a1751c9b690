/** The resources as types. This module loads no definition, so it is free to import. */
import type * as status from './definitions/status.js';
import type { ValueOf, ValuesOf } from '../base/schema/field.js';
import type { clusterFlowSpec, flowSpec } from './definitions/flow.js';
import type { fluentbitSpec } from './definitions/fluentbit.js';
import type { fluentdSpec } from './definitions/fluentd.js';
import type { labelSelectorFields } from './definitions/kubernetes.js';
import type { loggingRouteSpec, loggingSpec } from './definitions/logging.js';
import type { clusterOutputSpec, outputSpec } from './definitions/output.js';
import type { eventTailerSpec, hostTailerSpec } from './definitions/tailers.js';
import type { tenancy } from './definitions/tenancy.js';
import type { imageFields, metricsFields, volumeFields } from './definitions/workload.js';

export const apiGroup = 'logging.banzaicloud.io';
export const apiVersion = `${apiGroup}/v1beta1`;
export const extensionsGroup = 'logging-extensions.banzaicloud.io';

export interface Metadata {
  readonly name: string;
  readonly namespace?: string;
  readonly uid?: string;
  readonly generation?: number;
  readonly resourceVersion?: string;
  readonly creationTimestamp?: string;
  readonly deletionTimestamp?: string;
  readonly finalizers?: readonly string[];
  readonly labels?: Readonly<Record<string, string>>;
  readonly annotations?: Readonly<Record<string, string>>;
}

export type LoggingSpec = ValueOf<typeof loggingSpec>;
export type FluentdSpec = ValueOf<typeof fluentdSpec>;
export type FluentbitSpec = ValueOf<typeof fluentbitSpec>;
type FlowSpec = ValueOf<typeof flowSpec>;
export type ClusterFlowSpec = ValueOf<typeof clusterFlowSpec>;
type OutputSpec = ValueOf<typeof outputSpec>;
type ClusterOutputSpec = ValueOf<typeof clusterOutputSpec>;
type LoggingRouteSpec = ValueOf<typeof loggingRouteSpec>;
export type HostTailerSpec = ValueOf<typeof hostTailerSpec>;
export type EventTailerSpec = ValueOf<typeof eventTailerSpec>;

export type Tenancy = ValueOf<typeof tenancy>;
export type LabelSelector = ValuesOf<typeof labelSelectorFields>;
export type ImageSpec = ValuesOf<typeof imageFields>;
export type MetricsSpec = ValuesOf<typeof metricsFields>;
export type VolumeSpec = ValuesOf<typeof volumeFields>;

export type Condition = ValueOf<typeof status.condition>;
export type ResourceStatus = ValueOf<typeof status.resourceStatus>;
export type LoggingStatus = ValueOf<typeof status.loggingStatus>;
type FluentdConfigStatus = ValueOf<typeof status.aggregatorConfigStatus>;
type LoggingRouteStatus = ValueOf<typeof status.loggingRouteStatus>;
type ReportStatus = ValueOf<typeof status.reportStatus>;

export interface SpecByKind {
  readonly Logging: LoggingSpec;
  readonly Flow: FlowSpec;
  readonly ClusterFlow: ClusterFlowSpec;
  readonly Output: OutputSpec;
  readonly ClusterOutput: ClusterOutputSpec;
  readonly FluentdConfig: FluentdSpec;
  readonly FluentbitAgent: FluentbitSpec;
  readonly LoggingRoute: LoggingRouteSpec;
  readonly HostTailer: HostTailerSpec;
  readonly EventTailer: EventTailerSpec;
}

export type Kind = keyof SpecByKind;

export interface Resource<K extends Kind = Kind, Status = unknown> {
  readonly apiVersion?: string;
  readonly kind: K;
  readonly metadata: Metadata;
  /** As the user wrote it. `parseSpec` gives it a type. */
  readonly spec?: unknown;
  readonly status?: Status;
}

export type Logging = Resource<'Logging', LoggingStatus>;
export type Flow = Resource<'Flow', ResourceStatus>;
export type ClusterFlow = Resource<'ClusterFlow', ResourceStatus>;
export type Output = Resource<'Output', ResourceStatus>;
export type ClusterOutput = Resource<'ClusterOutput', ResourceStatus>;
export type FlowOrOutput = Flow | ClusterFlow | Output | ClusterOutput;
export type FluentdConfig = Resource<'FluentdConfig', FluentdConfigStatus>;
export type FluentbitAgent = Resource<'FluentbitAgent', ReportStatus>;
export type LoggingRoute = Resource<'LoggingRoute', LoggingRouteStatus>;
export type HostTailer = Resource<'HostTailer', ReportStatus>;
export type EventTailer = Resource<'EventTailer', ReportStatus>;

/** The resources that say how logs are gathered on the nodes. */
export type CollectorResource = FluentbitAgent | LoggingRoute | HostTailer | EventTailer;

export const collectorKinds = ['FluentbitAgent', 'LoggingRoute', 'HostTailer', 'EventTailer'] as const;

/** Their CRDs are served, and each such resource is told that it does nothing. */
export const unsupportedKinds = [
  'SyslogNGConfig',
  'SyslogNGFlow',
  'SyslogNGClusterFlow',
  'SyslogNGOutput',
  'SyslogNGClusterOutput',
  'AxoSyslog',
] as const;

export type UnsupportedKind = (typeof unsupportedKinds)[number];

/** The fields in which a Flow or ClusterFlow names its Outputs. */
export const outputRefFields = ['localOutputRefs', 'globalOutputRefs', 'outputRefs'] as const;
