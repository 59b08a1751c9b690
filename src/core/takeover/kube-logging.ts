/** How to know the work of kube-logging's operator. */
import { controllerOf, type LiveObject } from '../../api/objects/live-object.js';
import { apiGroup, extensionsGroup } from '../../api/resources.js';
import { loggingLabel, operatorLabel } from '../../workloads/common/names.js';

/** On a Logging. `accept` takes over in spite of every difference, and `wait` does not take over yet. */
export const takeoverAnnotation = `${apiGroup}/takeover`;

/** kube-logging sets this with every write. It keeps others' labels, so ours survives a way back to it. */
export const kubeLoggingAnnotation = 'banzaicloud.com/last-applied';

export const kubeLoggingFinalizers: readonly string[] = [
  `fluentdconfig.${apiGroup}/finalizer`,
  `syslogngconfig.${apiGroup}/finalizer`,
];

export const leaseName = `logging-operator.${apiGroup}`;

export interface Adopter {
  /** The uids of the resources that kube-logging may have made the object for. */
  readonly owners: readonly string[];
  /** With it, a FluentdConfig's or FluentbitAgent's object counts too when it is labelled for this Logging. */
  readonly logging?: string;
}

/** Whether kube-logging made an object for one of the adopter's resources, and Bulkhead has not taken it since. */
export function isInherited(live: LiveObject, { owners, logging }: Adopter): boolean {
  const { labels = {}, annotations = {} } = live.metadata;
  const owner = controllerOf(live);
  if (!owner || ![apiGroup, extensionsGroup].includes(owner.apiVersion.split('/', 1).join())) return false;
  if (labels[operatorLabel.key] === operatorLabel.value && !(kubeLoggingAnnotation in annotations))
    return false;
  const standalone = owner.kind === 'FluentdConfig' || owner.kind === 'FluentbitAgent';
  return (
    owners.includes(owner.uid) || (standalone && logging !== undefined && labels[loggingLabel] === logging)
  );
}
