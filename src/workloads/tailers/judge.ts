/** What is wrong with a tailer, and its objects if nothing is. */
import * as rule from '../aggregator/validation/constraints.js';
import type { KubeObject } from '../../api/objects/kube-object.js';
import { parseSpec, withoutFollowUps } from '../../api/parse.js';
import type { EventTailer, EventTailerSpec, HostTailer, HostTailerSpec } from '../../api/resources.js';
import { Memo } from '../../base/memo.js';
import { didYouMean } from '../../base/problems/near-miss.js';
import {
  type FieldPath,
  type Findings,
  mergeFindings,
  type Problem,
  quoted,
} from '../../base/problems/problem.js';
import { type Field, string } from '../../base/schema/field.js';
import { isClaimTemplate } from '../aggregator/storage.js';
import { below, constrain } from '../aggregator/validation/findings.js';
import { keyProblems, requestProblems } from '../aggregator/validation/problems.js';
import { noEffect } from '../aggregator/validation/warnings.js';
import { problemsIf, writableFindings } from '../collectors/validation/problems.js';
import { onOff, size, textProblems } from '../collectors/validation/value-problems.js';
import type { OwnerResource } from '../common/owner.js';
import { eventTailerObjects, eventTailerPod, hasOwnImage } from './event-tailer.js';
import { foldersOf, hostTailerObjects, hostTailerPod, readersOf } from './host-tailer.js';
import {
  type ContainerOverrides,
  type Tailer,
  type TailerPod,
  workloadName,
  type WorkloadSpec,
} from './pod-template.js';

interface JudgedTailer extends Findings {
  readonly owner: OwnerResource;
  readonly namespace: string;
  /** Absent when there is a problem. */
  readonly objects: readonly KubeObject[] | undefined;
  readonly recreate: boolean;
}

const { image, labels, listOf, objectName, required, shortName, within } = rule;

const containerFields = {
  pullPolicy: rule.oneOf('Always', 'IfNotPresent', 'Never'),
  resources: rule.resources,
  securityContext: rule.user,
  volumeMounts: listOf({ name: required(shortName), mountPath: required(string('')) }),
};
const tailerFields = { image, containerOverrides: within(containerFields) };
const workloadFields = {
  workloadMetaOverrides: within({ labels }),
  workloadOverrides: within({
    containers: listOf(containerFields),
    volumes: listOf({ name: required(shortName) }),
    nodeSelector: labels,
    priorityClassName: objectName,
    serviceAccountName: objectName,
    securityContext: rule.user,
  }),
};

const hostConstraints = within<HostTailerSpec>({
  ...workloadFields,
  fileTailers: listOf({ ...tailerFields, name: required(shortName) }),
  systemdTailers: listOf({ ...tailerFields, name: required(shortName), maxEntries: rule.count }),
});

const eventConstraints = within<EventTailerSpec>({
  ...workloadFields,
  ...tailerFields,
  controlNamespace: required(shortName),
  positionVolume: rule.volume,
});

type Placed = readonly [FieldPath, ContainerOverrides | undefined];

/** `own` are the overrides that stand beside a container's other settings. */
function overrideFindings(spec: WorkloadSpec, pod: TailerPod, own: readonly Placed[]): Findings {
  const { workloadMetaOverrides: meta, workloadOverrides: given = {} } = spec;
  const names = pod.containers.map(({ name }) => name);
  const volumes = [...pod.volumes, ...(given.volumes ?? [])].map(({ name }) => name);
  const byName = (given.containers ?? []).map((each, index): Placed => [
    ['workloadOverrides', 'containers', index],
    each,
  ]);
  const containerProblems = ([path, overrides = {}]: Placed): Problem[] => [
    ...below(path, { problems: requestProblems('resources', overrides.resources), warnings: [] }).problems,
    ...problemsIf(
      (overrides.volumeMounts ?? []).map(({ name }, index) => [
        !volumes.includes(name),
        [...path, 'volumeMounts', index, 'name'],
        `The pod has no volume ${quoted(name)}. Add it to workloadOverrides.volumes.`,
      ]),
    ),
  ];
  const problems = [
    ...[...own, ...byName].flatMap(containerProblems),
    ...keyProblems(['workloadMetaOverrides', 'labels'], meta?.labels),
    ...keyProblems(['workloadMetaOverrides', 'annotations'], meta?.annotations),
    ...keyProblems(['workloadOverrides', 'nodeSelector'], given.nodeSelector),
  ];
  const warnings = [
    ...own.flatMap(([path, each]) =>
      each?.name ? noEffect([...path, 'name'], 'A container keeps its name.') : [],
    ),
    ...byName.flatMap(([path, { name = '' } = {}]) =>
      names.includes(name)
        ? []
        : noEffect(path, `The pod has no container ${quoted(name)}.${didYouMean(name, names)}`),
    ),
    ...(given.initContainers?.length
      ? [noEffect(['workloadOverrides', 'initContainers'], 'The pod has no init container to change.')]
      : []),
  ];
  return { problems, warnings };
}

function hostFindings(tailer: Tailer<HostTailerSpec>): Findings {
  const readers = readersOf(tailer.spec);
  const readerProblems = readers.flatMap((reader, index) => {
    const { field, given, input } = reader;
    const forms = { buffer_chunk_size: size, buffer_max_size: size, skip_long_lines: onOff };
    return [
      ...problemsIf([
        [!given.name, [...field, 'name'], 'A tailer needs a name.'],
        [
          readers.slice(0, index).some((earlier) => earlier.given.name === given.name),
          [...field, 'name'],
          `Another tailer is named ${quoted(given.name)}.`,
        ],
        [
          foldersOf(reader).some((folder) => !/^\/[^:\p{Cc}]+$/u.test(folder)),
          [...field, 'path'],
          'This must be an absolute path within a folder that can be mounted, such as /var/log/audit/audit.log.',
        ],
      ]),
      ...Object.entries(forms).flatMap(([key, form]) =>
        key in given ? textProblems([...field, key], String(input[key]), form) : [],
      ),
    ];
  });
  const idle = { reason: 'NoEffect', path: [], message: 'No tailer is enabled, so nothing runs.' } as const;
  const own = readers.map(({ field, given }): Placed => [
    [...field, 'containerOverrides'],
    given.containerOverrides,
  ]);
  return mergeFindings(
    { problems: readerProblems, warnings: readers.length === 0 ? [idle] : [] },
    overrideFindings(tailer.spec, hostTailerPod(tailer), own),
  );
}

function eventFindings(tailer: Tailer<EventTailerSpec>): Findings {
  const { spec } = tailer;
  const claimed = isClaimTemplate(spec.positionVolume);
  const warnings = [
    ...(hasOwnImage(spec) && spec.containerOverrides?.image
      ? [noEffect(['containerOverrides', 'image'], 'spec.image is used.')]
      : []),
    ...(claimed && spec.positionVolume?.pvc?.source
      ? [noEffect(['positionVolume', 'pvc', 'source'], 'A claim is made from pvc.spec.')]
      : []),
  ];
  return mergeFindings(
    { problems: problemsIf([[!spec.controlNamespace, ['controlNamespace'], 'Name a namespace.']]), warnings },
    writableFindings('positionVolume', spec.positionVolume, claimed ? 'template' : undefined),
    overrideFindings(spec, eventTailerPod(tailer), [[['containerOverrides'], spec.containerOverrides]]),
  );
}

interface Rules<Spec> {
  readonly constraints: Field<Spec>;
  /** Of the workload's name, which is a label value. A StatefulSet adds its revision to it. */
  readonly longestName: number;
  readonly findings: (tailer: Tailer<Spec>) => Findings;
  readonly objects: (tailer: Tailer<Spec>) => KubeObject[];
}

const hostRules = {
  constraints: hostConstraints,
  longestName: 63,
  findings: hostFindings,
  objects: hostTailerObjects,
};
const eventRules = {
  constraints: eventConstraints,
  longestName: 52,
  findings: eventFindings,
  objects: eventTailerObjects,
};

function judge<Spec extends object>(
  written: Tailer<Spec>,
  schema: Findings,
  rules: Rules<Spec>,
): Omit<JudgedTailer, 'recreate'> {
  const { owner, namespace } = written;
  const typed = constrain(rules.constraints, written.spec);
  const tailer = { ...written, spec: typed.value };
  const related = rules.findings(tailer);
  const problems = [...typed.problems, ...withoutFollowUps(related.problems, typed.problems)];
  const later = below(['spec'], { ...related, problems });
  const longest = rules.longestName - workloadName(tailer).length + owner.name.length;
  const findings = mergeFindings(
    schema,
    {
      problems: problemsIf([
        [owner.name.length > longest, ['metadata', 'name'], `Use at most ${longest} characters.`],
      ]),
    },
    { ...later, problems: withoutFollowUps(later.problems, schema.problems) },
  );
  return {
    owner,
    namespace,
    ...findings,
    objects: findings.problems.length > 0 ? undefined : rules.objects(tailer),
  };
}

const remembered = new Memo<JudgedTailer>();

export function judgeTailer(resource: HostTailer | EventTailer): JudgedTailer {
  return remembered.get(resource, [], () => {
    const { name, uid = '', namespace = '' } = resource.metadata;
    const owner = { kind: resource.kind, name, uid };
    if (resource.kind === 'EventTailer') {
      const { spec, ...schema } = parseSpec(resource);
      return {
        ...judge({ owner, namespace: spec.controlNamespace, spec }, schema, eventRules),
        recreate: false,
      };
    }
    const { spec, ...schema } = parseSpec(resource);
    const recreate = spec.enableRecreateWorkloadOnImmutableFieldChange === true;
    return { ...judge({ owner, namespace, spec }, schema, hostRules), recreate };
  });
}
