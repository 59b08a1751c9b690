import type { Field } from '../base/schema/field.js';
import { clusterFlowSpec, flowSpec } from './definitions/flow.js';
import { fluentbitSpec } from './definitions/fluentbit.js';
import { fluentdSpec } from './definitions/fluentd.js';
import { loggingRouteSpec, loggingSpec } from './definitions/logging.js';
import { clusterOutputSpec, outputSpec } from './definitions/output.js';
import { eventTailerSpec, hostTailerSpec } from './definitions/tailers.js';
import type { Kind, SpecByKind } from './resources.js';

export const specFields: { readonly [K in Kind]: Field<SpecByKind[K]> } = {
  Logging: loggingSpec,
  Flow: flowSpec,
  ClusterFlow: clusterFlowSpec,
  Output: outputSpec,
  ClusterOutput: clusterOutputSpec,
  FluentdConfig: fluentdSpec,
  FluentbitAgent: fluentbitSpec,
  LoggingRoute: loggingRouteSpec,
  HostTailer: hostTailerSpec,
  EventTailer: eventTailerSpec,
};

export function isKind(kind: string): kind is Kind {
  return Object.hasOwn(specFields, kind);
}
