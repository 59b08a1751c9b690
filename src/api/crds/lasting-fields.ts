/**
 * A server-side apply that takes the last field out of a block leaves null there, and the API server then refuses
 * the object (kubernetes/kubernetes#135841). Allowing null would make `fluentd: {}` read as no Fluentd. So each block
 * that the chart fills and empties has one field with a default, which belongs to no applier and therefore stays.
 */
import type { Field } from '../../base/schema/field.js';
import { fluentbitSpec } from '../definitions/fluentbit.js';
import { fluentdSpec } from '../definitions/fluentd.js';
import { metricsFields } from '../definitions/workload.js';

/** Fields that hardly anybody sets, with values that mean the same as none, to kube-logging too. */
export const lastingDefaults: ReadonlyMap<Field | undefined, unknown> = new Map<Field | undefined, unknown>([
  [fluentdSpec.fields?.['configReloaderUseGracefulReloadWebhook'], false],
  [fluentbitSpec.fields?.['forceHotReloadAfterGrace'], false],
  [metricsFields.prometheusRulesOverride, []],
]);
