/** What Kubernetes would refuse in a Fluent Bit spec, and the settings that contradict each other. */
import { posix } from 'node:path';
import * as rule from '../../aggregator/validation/constraints.js';
import { withoutFollowUps } from '../../../api/parse.js';
import type { FluentbitSpec, VolumeSpec } from '../../../api/resources.js';
import {
  type FieldPath,
  type Findings,
  mergeFindings,
  type Problem,
  quoted,
} from '../../../base/problems/problem.js';
import { string } from '../../../base/schema/field.js';
import { volumeKind } from '../../aggregator/storage.js';
import { constrain } from '../../aggregator/validation/findings.js';
import { invalid, keyProblems, requestProblems } from '../../aggregator/validation/problems.js';
import { sourceFindings } from '../../aggregator/validation/volume-findings.js';
import type { Agent } from '../agent.js';
import { exporterResources, mainResources } from '../daemon-set.js';
import { bufferEndpoint, reloaderPort, serverPort } from '../endpoints.js';
import { chosenParser } from '../inputs.js';
import { mountsOf } from '../mounts.js';
import { positionsField } from '../node-state.js';
import { valueFindings } from './value-problems.js';

const { count, image, labels, objectName, resources, volume, within } = rule;

const metrics = within({ ...rule.metrics.fields, port: count });

const constraints = within<FluentbitSpec>({
  image,
  bufferVolumeImage: image,
  configHotReload: within({ image, resources }),
  labels,
  nodeSelector: labels,
  podPriorityClassName: objectName,
  customConfigSecret: objectName,
  dnsPolicy: rule.oneOf('ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'),
  resources,
  bufferVolumeResources: resources,
  envVars: rule.listOf({ name: rule.required(string('')), value: string('') }),
  security: within({ serviceAccount: objectName, securityContext: rule.user, podSecurityContext: rule.user }),
  serviceAccount: within({ metadata: within({ labels }) }),
  updateStrategy: within({ type: rule.oneOf('RollingUpdate', 'OnDelete') }),
  tls: within({ secretName: objectName }),
  metrics,
  bufferVolumeMetrics: metrics,
  bufferStorageVolume: volume,
  positiondb: volume,
  position_db: volume,
  mountPath: rule.absolutePath,
  flush: count,
  grace: count,
  coroStackSize: count,
  targetPort: count,
  healthCheck: within({ hcErrorsCount: count, hcRetryFailureCount: count, hcPeriod: count }),
  forwardOptions: within({ Workers: count }),
  bufferStorage: within({ 'storage.max_chunks_up': count }),
});

const highestPort = 65535;

/** Each row is what is wrong, where, and what to say. */
export function problemsIf(rows: readonly (readonly [unknown, FieldPath, string])[]): Problem[] {
  return rows.filter(([wrong]) => wrong).map(([, path, message]) => invalid(path, message));
}

function portProblems(spec: FluentbitSpec): Problem[] {
  const server = serverPort(spec);
  const exporter = bufferEndpoint(spec)?.port;
  const reloader = spec.configHotReload && reloaderPort;
  const range = `This must be a whole number from 1 to ${highestPort}.`;
  const taken = 'Another container of the pod has this port. Choose another.';
  return problemsIf([
    [(spec.targetPort ?? 0) > highestPort, ['targetPort'], range],
    [(server ?? 0) > highestPort, ['metrics', 'port'], range],
    [(exporter ?? 0) > highestPort, ['bufferVolumeMetrics', 'port'], range],
    [server && server === reloader, ['metrics', 'port'], taken],
    [exporter && [server, reloader].includes(exporter), ['bufferVolumeMetrics', 'port'], taken],
  ]);
}

function contradictions({ spec, loggingSpec }: Agent): Problem[] {
  const { tls, filterGrep: grep = {}, inputTail = {} } = spec;
  return problemsIf([
    [
      tls?.enabled && !tls.secretName,
      ['tls', 'secretName'],
      'TLS needs a Secret with ca.crt, tls.crt and tls.key. Name one.',
    ],
    [
      tls?.sharedKey !== tls?.sharedKey?.trim(),
      ['tls', 'sharedKey'],
      'Fluent Bit would drop the white space around this key. Remove it.',
    ],
    [
      spec.dnsPolicy === 'None' && !spec.dnsConfig?.nameservers?.length,
      ['dnsConfig'],
      'With dnsPolicy None, this must list at least one name server.',
    ],
    [
      ['AND', 'OR'].includes(grep.LogicalOp ?? '') && grep.Regex?.length && grep.Exclude?.length,
      ['filterGrep', 'LogicalOp'],
      'With AND or OR, set Regex or Exclude, not both.',
    ],
    [
      loggingSpec.enableDockerParserCompatibilityForCRI && (chosenParser(spec) ?? 'cri') !== 'cri',
      inputTail.Parser ? ['inputTail', 'Parser'] : ['parser'],
      "The Logging's enableDockerParserCompatibilityForCRI sets the parser. Remove one of the two.",
    ],
  ]);
}

/** For a volume that a container writes to. */
export function writableFindings(
  field: string,
  given: VolumeSpec = {},
  used = String(volumeKind(given)),
): Findings {
  const message = 'This volume is written to. Use a writable pvc, hostPath or emptyDir.';
  const problems = problemsIf([
    [used === 'secret' || used === 'configMap', [field, used], message],
    [given.pvc?.source?.readOnly, [field, 'pvc', 'source', 'readOnly'], message],
  ]);
  return mergeFindings({ problems }, sourceFindings([field], given, used));
}

function mountProblems(agent: Agent): Problem[] {
  const mounts = mountsOf(agent).map(({ name, mountPath }) => ({
    name,
    path: posix.resolve('/', mountPath),
  }));
  return mounts.flatMap(({ name, path }) => {
    const extra = /^extravolumemount(\d+)$/.exec(name);
    const shared = mounts.some((other) => other.name !== name && other.path === path);
    const field = extra
      ? ['extraVolumeMounts', Number(extra[1]), 'destination']
      : ['bufferStorage', 'storage.path'];
    const chosen = extra || (name === 'buffers' && agent.spec.bufferStorage?.['storage.path']);
    return problemsIf([[shared && chosen, field, `Another volume is mounted at ${quoted(path)}.`]]);
  });
}

function metadataProblems(spec: FluentbitSpec): Problem[] {
  return [
    ...(['labels', 'annotations', 'daemonsetAnnotations', 'nodeSelector'] as const).flatMap((field) =>
      keyProblems([field], spec[field]),
    ),
    ...(['labels', 'annotations'] as const).flatMap((field) =>
      keyProblems(['serviceAccount', 'metadata', field], spec.serviceAccount?.metadata?.[field]),
    ),
  ];
}

/** Paths start at the Fluent Bit spec. With any problem, the objects must not be built. */
export function settingFindings(written: Agent): Findings {
  const { value: spec, problems: refused } = constrain(constraints, written.spec);
  const agent = { ...written, spec };
  const related = mergeFindings(
    valueFindings(spec),
    writableFindings('bufferStorageVolume', spec.bufferStorageVolume),
    writableFindings(positionsField(spec), spec[positionsField(spec)]),
    {
      problems: [
        ...portProblems(spec),
        ...contradictions(agent),
        ...mountProblems(agent),
        ...metadataProblems(spec),
        ...requestProblems('resources', mainResources(spec)),
        ...requestProblems('bufferVolumeResources', exporterResources(spec)),
      ],
    },
  );
  return {
    problems: [...refused, ...withoutFollowUps(related.problems, refused)],
    warnings: related.warnings,
  };
}
