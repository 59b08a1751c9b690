import { bulkheadAlerts } from './bulkhead-alerts.js';
import type { RuleGroup } from './rule.js';
import {
  fluentbitAlerts,
  fluentbitBufferAlerts,
  fluentdAlerts,
  fluentdBufferAlerts,
} from './workload-alerts.js';

/** What the chart installs, for all Loggings at once. */
export const allAlerts: readonly RuleGroup[] = [
  ...bulkheadAlerts,
  fluentdAlerts(),
  fluentdBufferAlerts(),
  fluentbitAlerts(),
  fluentbitBufferAlerts(),
];
