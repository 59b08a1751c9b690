import type * as k8s from '@kubernetes/client-node';
import * as kubernetes from './kubernetes.js';
import { array, boolean, integer, object, open, string } from '../../base/schema/field.js';
import { imageFields, metadataFields, volumeFields } from './workload.js';

const containerFields = {
  name: string('The name of the container.'),
  image: string('The image, with its tag.'),
  pullPolicy: string('Always, IfNotPresent or Never.'),
  command: kubernetes.strings('The command to run.'),
  resources: kubernetes.resources('the container'),
  securityContext: kubernetes.securityContext('the container'),
  livenessProbe: kubernetes.probe('The liveness probe of the container.'),
  readinessProbe: kubernetes.probe('The readiness probe of the container.'),
  volumeMounts: array('More volumes for the container to mount.', open<k8s.V1VolumeMount>('')),
};

const tailerContainer = {
  image: object('The image of the tailer.', imageFields),
  containerOverrides: object("Changes to the tailer's container.", containerFields),
};

const workloadFields = {
  workloadMetaOverrides: object('Labels and annotations for the pods.', metadataFields),
  workloadOverrides: object('Changes to the pods.', {
    containers: array('Changes to containers, by name.', object('', containerFields)),
    initContainers: array('Changes to init containers, by name.', object('', containerFields)),
    volumes: array('More volumes.', kubernetes.podVolume),
    affinity: kubernetes.affinity,
    nodeSelector: kubernetes.nodeSelector,
    tolerations: kubernetes.tolerations,
    priorityClassName: string('The PriorityClass of the pods.'),
    serviceAccountName: string('The ServiceAccount of the pods.'),
    securityContext: kubernetes.podSecurityContext,
    imagePullSecrets: kubernetes.imagePullSecrets,
  }),
};

const hostTailerFields = {
  ...tailerContainer,
  name: string('The name of the tailer, and of its container.', { required: true }),
  disabled: boolean('Leaves this tailer out.'),
  verbose: boolean("Prints Fluent Bit's own log too."),
};

export const hostTailerSpec = object('Turns files and journals of the nodes into container logs.', {
  ...workloadFields,
  enableRecreateWorkloadOnImmutableFieldChange: boolean(
    'Deletes and recreates the DaemonSet when a change cannot be made in place.',
  ),
  fileTailers: array(
    'The files to follow.',
    object('', {
      ...hostTailerFields,
      path: string('The file on the node, or a glob.'),
      read_from_head: boolean('Reads a file that has no saved position from its start.'),
      buffer_chunk_size: string('The first size of the buffer for each file.'),
      buffer_max_size: string('The largest size of that buffer, and so the longest line.'),
      skip_long_lines: string('On skips a line that is too long. Off stops reading its file.'),
    }),
  ),
  systemdTailers: array(
    'The journals to follow.',
    object('', {
      ...hostTailerFields,
      path: string("The journal's folder on the node."),
      systemdFilter: string('The only unit to read, such as kubelet.service.'),
      maxEntries: integer('The most entries to read in one go.'),
    }),
  ),
});

export const eventTailerSpec = object('Turns Kubernetes events into container logs.', {
  ...workloadFields,
  ...tailerContainer,
  controlNamespace: string('Where the tailer runs.', { required: true, immutable: true }),
  positionVolume: object('The volume that remembers the last event that was printed.', volumeFields),
});
