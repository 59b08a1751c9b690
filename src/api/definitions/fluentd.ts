import type * as k8s from '@kubernetes/client-node';
import * as kubernetes from './kubernetes.js';
import { array, boolean, integer, intOrString, object, open, string } from '../../base/schema/field.js';
import { forwardInputField } from '../../fluentd/plugins/forward-input.js';
import { stringMap, strings } from './kubernetes.js';
import { imageFields, metadataFields, podFields, volumeFields } from './workload.js';

export const configCheck = object('How a config is tried before it goes live.', {
  strategy: string(
    'DryRun configures each plugin, and StartWithTimeout also starts it. Neither contacts a destination.',
  ),
  timeoutSeconds: integer(
    'With DryRun, the deadline for a check pod to start: 120 when unset. With StartWithTimeout, how long a start is watched: 10 when unset.',
  ),
  labels: stringMap('Labels for the check pods.'),
});

const noWatcher = "Not needed: no sidecar watches a drain, which runs with Fluentd's own settings.";

const scaling = object('How many pods run, and what becomes of the buffers of one that is removed.', {
  replicas: integer('The number of pods. Leave it unset for an autoscaler.'),
  podManagementPolicy: string('OrderedReady or Parallel.'),
  drain: object('Delivery of the records that a removed pod left on its volume.', {
    ...metadataFields,
    enabled: boolean('Runs a Job for each volume that is left over. On by default.'),
    deleteVolume: boolean('Deletes a volume once it is drained.'),
    image: object('Not needed: the Job runs on the Fluentd image.', imageFields),
    pauseImage: object('Not needed: the Job runs on the Fluentd image.', imageFields),
    resources: open<k8s.V1ResourceRequirements>(noWatcher),
    securityContext: open<k8s.V1SecurityContext>(noWatcher),
  }),
});

const noBacklogProbe = "Has no effect: one tenant's backlog must not make a pod unready.";

const readinessDefaultCheck = object('The standard readiness probe.', {
  bufferFreeSpace: boolean(noBacklogProbe),
  bufferFreeSpaceThreshold: integer(noBacklogProbe),
  bufferFileNumber: boolean(noBacklogProbe),
  bufferFileNumberMax: integer(noBacklogProbe),
  initialDelaySeconds: integer('The wait before the first probe.'),
  periodSeconds: integer('The time between probes.'),
  timeoutSeconds: integer('How long a probe may take.'),
  successThreshold: integer('The passes in a row that make a pod ready.'),
  failureThreshold: integer('The failures in a row that make a pod unready.'),
});

const noReloader = 'Not needed: Fluentd picks up changes without a reload sidecar.';

const fluentdFields = {
  ...podFields,
  port: integer('The port that takes records from the collectors. 24240 when unset.'),
  forwardInputConfig: forwardInputField,
  workers: integer('The number of Fluentd worker processes in each pod.'),
  rootDir: string("Fluentd's root_dir, under which several workers keep their buffers."),
  extraArgs: strings('More command-line arguments for Fluentd.'),
  enableMsgpackTimeSupport: boolean('Lets records hold Ruby time values.'),
  logFormat: string("The format of Fluentd's own log: text or json."),
  ignoreSameLogInterval: string('Fluentd logs the same message at most once in this time.'),
  ignoreRepeatedLogInterval: string(
    'Fluentd logs a message that repeats in a row at most once in this time.',
  ),
  fluentLogDestination: string(
    "The output type that takes Fluentd's own log events, such as null or stdout.",
  ),
  fluentOutLogrotate: object("Writes Fluentd's own log to a rotated file.", {
    enabled: boolean('Turns the file on.', { required: true }),
    path: string('Where the file is.'),
    age: string('How many old files are kept.'),
    size: string('The size in bytes at which the file is rotated.'),
  }),
  scaling,
  readinessDefaultCheck,
  disablePvc: boolean('Keeps the buffers off a persistent volume. They are then lost with the pod.'),
  fluentdPvcSpec: object('The old name of bufferStorageVolume.', volumeFields, {
    deprecated: 'Use bufferStorageVolume.',
  }),
  volumeMountChmod: boolean('Makes the buffer volume writable in an init container.'),
  volumeModImage: object('The image of that init container.', imageFields),
  extraVolumes: array(
    'More volumes to mount.',
    object('', {
      volumeName: string('The name of the volume in the pod.'),
      containerName: string('The container that mounts it. Fluentd when unset.'),
      path: string('Where it is mounted.'),
      volume: object('What is mounted.', volumeFields),
    }),
  ),
  sidecarContainers: array('More containers for the pods.', kubernetes.container),
  statefulsetAnnotations: stringMap('Annotations for the StatefulSet.'),
  topologySpreadConstraints: array(
    'How the pods spread over zones and nodes.',
    open<k8s.V1TopologySpreadConstraint>(''),
  ),
  pdb: object('Creates a PodDisruptionBudget.', {
    minAvailable: intOrString('The number or percentage of pods that must stay up.'),
    maxUnavailable: intOrString('The number or percentage of pods that may be down.'),
    unhealthyPodEvictionPolicy: string('IfHealthyBudget or AlwaysAllow.'),
  }),
  service: object('Changes to the Service that takes records.', {
    metadata: object('Its labels and annotations.', metadataFields),
    spec: kubernetes.serviceSpec,
  }),
  configCheck,
  configCheckAnnotations: stringMap('Annotations for the check pods.'),
  configCheckResources: kubernetes.resources('the check pods'),
  compressConfigFile: boolean('Not needed: the config is always stored compressed.'),
  configReloaderImage: object(noReloader, imageFields),
  configReloaderResources: open<k8s.V1ResourceRequirements>(noReloader),
  configReloaderUseGracefulReloadWebhook: boolean(noReloader),
};

export const fluentdSpec = object('The Fluentd aggregator.', fluentdFields);
