import { hash } from 'node:crypto';
import type { Labels } from '../../api/objects/kube-object.js';

/** On every object that Bulkhead makes. Never in a selector or claim template, which must stay adoptable. */
export const operatorLabel = { key: 'logging.banzaicloud.io/operator', value: 'bulkhead' } as const;

export const componentLabel = 'app.kubernetes.io/component';

export const loggingLabel = 'app.kubernetes.io/managed-by';

export const nameLabel = 'app.kubernetes.io/name';

const longestName = 50;

/** kube-logging's rule, which StatefulSets, Services and claims must follow to be adopted. */
export function qualifiedName(logging: { readonly name: string }, suffix: string): string {
  const name = `${logging.name}-${suffix}`.replaceAll('.', '-');
  return name.length > longestName
    ? `${name.slice(0, longestName - 9)}-${hash('sha256', name).slice(0, 8)}`
    : name;
}

export function withOperatorLabel(labels: Labels): Labels {
  return { ...labels, [operatorLabel.key]: operatorLabel.value };
}
