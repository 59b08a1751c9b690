/** Embedded Kubernetes types. They stay open, and name only the fields that the API server gives a default. */
import type * as k8s from '@kubernetes/client-node';
import {
  array,
  boolean,
  type Field,
  map,
  object,
  open,
  type Shape,
  string,
} from '../../base/schema/field.js';

export function embedded<Value extends object>(description: string, fields: Shape): Field<Readonly<Value>> {
  return open<Value>(description, { fields });
}

export const within = (fields: Shape): Field => embedded('', fields);
export const listOf = (fields: Shape): Field => array('', within(fields));
const defaulting = (text: string): Field => string('', { default: text });
export const named = { name: defaulting('') };
const offByDefault = boolean('', { default: false });

export const strings = (description: string): Field<readonly string[]> => array(description, string(''));

export const stringMap = (description: string): Field<Readonly<Record<string, string>>> =>
  map(description, string(''));

export const resources = (container: string): Field<Readonly<k8s.V1ResourceRequirements>> =>
  open(`The CPU and memory requests and limits of ${container}.`);

const probeDefaults = { grpc: within({ service: defaulting('') }) };

export const probe = (description: string): Field<Readonly<k8s.V1Probe>> =>
  embedded(description, probeDefaults);

export const securityContext = (container: string): Field<Readonly<k8s.V1SecurityContext>> =>
  open(`The security context of ${container}.`);

export const podSecurityContext = open<k8s.V1PodSecurityContext>('The security context of the pods.');
export const affinity = open<k8s.V1Affinity>('Which nodes and neighbours the pods prefer or require.');
export const tolerations = array('The node taints that the pods put up with.', open<k8s.V1Toleration>(''));
export const nodeSelector = stringMap('The labels that a node needs in order to run the pods.');
export const dnsConfig = open<k8s.V1PodDNSConfig>('The resolver settings of the pods.');

export const imagePullSecrets = array(
  'The Secrets with the credentials for pulling images.',
  object('', { name: string('The name of the Secret.', { default: '' }) }),
);

const envVar = embedded<k8s.V1EnvVar>('', {
  valueFrom: within({
    configMapKeyRef: within(named),
    secretKeyRef: within(named),
    fileKeyRef: within({ optional: offByDefault }),
  }),
});

export const envVars = array('More environment variables for the main container.', envVar);

const ports = listOf({ protocol: defaulting('TCP') });

export const container = embedded<k8s.V1Container>('', {
  env: array('', envVar),
  envFrom: listOf({ configMapRef: within(named), secretRef: within(named) }),
  ports,
  livenessProbe: probe(''),
  readinessProbe: probe(''),
  startupProbe: probe(''),
});

export const serviceSpec = embedded<k8s.V1ServiceSpec>('Fields to lay over the spec of the Service.', {
  ports,
});

export const configMapVolume = embedded<k8s.V1ConfigMapVolumeSource>('A ConfigMap to mount.', named);

const withSecretRef = { secretRef: within(named) };

export const podVolume = embedded<k8s.V1Volume>('', {
  azureDisk: within({ fsType: defaulting('ext4'), readOnly: offByDefault }),
  cephfs: within(withSecretRef),
  cinder: within(withSecretRef),
  configMap: within(named),
  csi: within({ nodePublishSecretRef: within(named) }),
  flexVolume: within(withSecretRef),
  iscsi: within({ ...withSecretRef, iscsiInterface: defaulting('default') }),
  projected: within({ sources: listOf({ configMap: within(named), secret: within(named) }) }),
  rbd: within({
    ...withSecretRef,
    keyring: defaulting('/etc/ceph/keyring'),
    pool: defaulting('rbd'),
    user: defaulting('admin'),
  }),
  scaleIO: within({
    ...withSecretRef,
    fsType: defaulting('xfs'),
    storageMode: defaulting('ThinProvisioned'),
  }),
  storageos: within(withSecretRef),
});

export const relabelings = (description: string): Field<readonly Readonly<Record<string, unknown>>[]> =>
  array(description, embedded<Readonly<Record<string, unknown>>>('', { action: defaulting('replace') }));

const keySource = within({ configMap: within(named), secret: within(named) });

export const scrapeTls = embedded<Readonly<Record<string, unknown>>>(
  'The TLS settings that Prometheus scrapes with.',
  { ca: keySource, cert: keySource, keySecret: within(named) },
);

export const labelSelectorFields = {
  matchLabels: stringMap('Labels that must all have these values.'),
  matchExpressions: array(
    'Conditions on labels that must all hold.',
    object('', {
      key: string('The label to test.', { required: true }),
      operator: string('In, NotIn, Exists or DoesNotExist.', { required: true }),
      values: strings('The values for In and NotIn.'),
    }),
  ),
};
