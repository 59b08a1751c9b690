import type * as k8s from '@kubernetes/client-node';
import * as sections from './fluentbit-sections.js';
import { array, boolean, integer, object, open, string } from '../../base/schema/field.js';
import { loggingRef } from './flow.js';
import { resources, stringMap } from './kubernetes.js';
import { imageFields, podFields, volumeFields } from './workload.js';

const bufferStorage = object('How Fluent Bit keeps chunks on disk.', {
  'storage.path': string('The folder for the chunks.'),
  'storage.sync': string('How carefully they are synced: normal or full.'),
  'storage.checksum': string('On guards each chunk with a checksum.'),
  'storage.max_chunks_up': integer('The number of chunks that may be in memory.'),
  'storage.backlog.mem_limit': string('The memory for chunks that an earlier run left.'),
  'storage.backlog.flush_on_shutdown': string('On tries to send those chunks before stopping.'),
  'storage.delete_irrecoverable_chunks': string('On deletes the chunks that cannot be read.'),
  'storage.metrics': string('On serves metrics about the chunks.'),
});

const network = object('The connections to the aggregator.', {
  connectTimeout: integer('The seconds that connecting may take.'),
  connectTimeoutLogError: boolean('Logs a time-out as an error.'),
  dnsMode: string('TCP or UDP.'),
  dnsPreferIpv4: boolean('Tries IPv4 addresses first.'),
  dnsResolver: string('LEGACY or ASYNC.'),
  keepalive: boolean('Uses a connection more than once.'),
  keepaliveIdleTimeout: integer('The seconds for which an idle connection stays open. 3 by default.'),
  keepaliveMaxRecycle: integer('How often a connection is used again before it is closed. 10 by default.'),
  maxWorkerConnections: integer('The most connections that each thread opens.'),
  sourceAddress: string('The local address to connect from.'),
});

const mountPath = { required: true, syntax: { pattern: '^/.+$', expected: 'an absolute path' } } as const;

export const fluentbitFields = {
  ...podFields,
  loggingRef,
  inputTail: sections.inputTail,
  filterKubernetes: sections.filterKubernetes,
  filterAws: sections.filterAws,
  filterGrep: sections.filterGrep,
  filterModify: sections.filterModify,
  forwardOptions: sections.forwardOptions,
  syslogng_output: sections.syslogNGOutput,
  disableKubernetesFilter: boolean('Adds no pod metadata. Flows then have nothing to match on.'),
  parser: string('The old place of inputTail.Parser.', { deprecated: 'Use inputTail.Parser.' }),
  customParsers: string('The text of a parsers file to load as well.'),
  customConfigSecret: string('A Secret with a whole config, to use in place of the generated one.'),
  flush: integer('The seconds between sends.'),
  grace: integer('The seconds that Fluent Bit goes on sending after it is told to stop.'),
  coroStackSize: integer('The bytes of stack for each coroutine.'),
  bufferStorage,
  network,
  targetHost: string("The host to send to, in place of the aggregator's Service."),
  targetPort: integer('The port to send to.'),
  enableUpstream: boolean('Spreads records over the Fluentd pods by their own names.'),
  healthCheck: object('When Fluent Bit reports itself as unhealthy.', {
    hcErrorsCount: integer('The errors that are allowed in a period.'),
    hcRetryFailureCount: integer('The failed retries that are allowed in a period.'),
    hcPeriod: integer('The seconds in a period.'),
  }),
  configHotReload: object('Reloads a changed config without restarting the pods.', {
    image: object('The image of the reload sidecar.', imageFields),
    resources: resources('the reload sidecar'),
  }),
  forceHotReloadAfterGrace: boolean('Reloads after the grace time even when chunks are still unsent.'),
  HostNetwork: boolean("Runs the pods in the node's network."),
  daemonsetAnnotations: stringMap('Annotations for the DaemonSet.'),
  updateStrategy: open<k8s.V1DaemonSetUpdateStrategy>('How the DaemonSet replaces its pods.'),
  positiondb: object('The volume that keeps the position in each log file.', volumeFields),
  position_db: object('The old spelling of positiondb.', volumeFields, { deprecated: 'Use positiondb.' }),
  mountPath: string("The node's folder of Docker container logs."),
  disableVarLibDockerContainers: boolean('Does not mount that folder.'),
  disableVarLog: boolean("Does not mount the node's /var/log."),
  extraVolumeMounts: array(
    'More folders of the node to mount.',
    object('', {
      source: string('The folder on the node.', mountPath),
      destination: string('Where it is mounted.', mountPath),
      readOnly: boolean('Mounts it without write access. On when unset.'),
    }),
  ),
};

export const fluentbitSpec = object('Fluent Bit collectors, one on each node.', fluentbitFields);
