import { ApiError } from '../../kube/client.js';
import { titleOf } from './ownership.js';

export class ImmutableChange extends Error {
  constructor(
    readonly kind: string,
    readonly what: string,
  ) {
    super(
      `${what} Undo the change, delete the object, or set enableRecreateWorkloadOnImmutableFieldChange on the Logging.`,
    );
  }
}

/** By kind, the fields that the API server names when it refuses an update that a new object would get past. */
const immutableFields: Readonly<Record<string, readonly string[]>> = {
  StatefulSet: [
    'spec',
    'spec.selector',
    'spec.serviceName',
    'spec.podManagementPolicy',
    'spec.volumeClaimTemplates',
  ],
  DaemonSet: ['spec.selector'],
  Service: [
    'spec.clusterIP',
    'spec.clusterIPs',
    'spec.ipFamilies',
    'spec.loadBalancerClass',
    'spec.healthCheckNodePort',
  ],
  RoleBinding: ['roleRef'],
  ClusterRoleBinding: ['roleRef'],
  Secret: ['type', 'data'],
  ConfigMap: ['data', 'binaryData'],
};

/** Absent when an update of the object has failed for another reason. */
export function immutableChangeOf(
  error: unknown,
  address: { readonly kind: string; readonly namespace?: string; readonly name: string },
): ImmutableChange | undefined {
  const field = (error instanceof ApiError ? error.causes : [])
    .filter(({ reason }) => reason === 'FieldValueInvalid' || reason === 'FieldValueForbidden')
    .map(({ field = '' }) => field.replace(/\[\d+\]$/, ''))
    .find((each) => immutableFields[address.kind]?.includes(each));
  if (field === undefined) return undefined;
  return new ImmutableChange(
    address.kind,
    `${titleOf(address.kind, address)} stays as it was, because the change is to an immutable part of its ${field}.`,
  );
}
