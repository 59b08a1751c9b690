import type { V1ResourceRequirements } from '@kubernetes/client-node';
import type { FluentdSpec } from '../../api/resources.js';

const defaults = { requests: { cpu: '500m', memory: '100M' }, limits: { cpu: '1', memory: '400M' } };

/** Requests and limits default separately, each as a whole. */
export function containerResources(fluentd: FluentdSpec): V1ResourceRequirements {
  return { ...defaults, ...fluentd.resources };
}
