import type { FluentdSpec, VolumeSpec } from '../../../api/resources.js';
import { didYouMean } from '../../../base/problems/near-miss.js';
import {
  type FieldPath,
  type Findings,
  mergeFindings,
  type Problem,
  quoted,
  type Warning,
} from '../../../base/problems/problem.js';
import { folders, volumeNames } from '../../common/folders.js';
import { containerName } from '../names.js';
import { bufferField, bufferKind, extraPlace, isClaimTemplate, volumeKind, volumeKinds } from '../storage.js';
import { invalid } from './problems.js';
import { noEffect } from './warnings.js';

const replaceable: readonly string[] = [folders.temporary, folders.log];

/** `used` is the source that is mounted, with `template` for a claim template. */
export function sourceFindings(path: FieldPath, volume: VolumeSpec, used: string | undefined): Findings {
  const field = used === 'template' ? 'pvc' : used;
  const warnings: Warning[] = volumeKinds
    .filter((kind) => volume[kind] && kind !== field)
    .map((kind) => noEffect([...path, kind], `A volume has one source, and ${field} is used.`));
  if (used !== 'pvc') return { problems: [], warnings };
  const unused = (['spec', 'labels', 'annotations'] as const)
    .filter((key) => Object.keys(volume.pvc?.[key] ?? {}).length > 0)
    .map((key) => noEffect([...path, 'pvc', key], 'An existing claim is mounted as it is.'));
  const unnamed = invalid([...path, 'pvc', 'source', 'claimName'], 'Name the existing claim to mount.');
  return { problems: volume.pvc?.source?.claimName ? [] : [unnamed], warnings: [...warnings, ...unused] };
}

function bufferFindings(fluentd: FluentdSpec): Findings {
  const field = bufferField(fluentd);
  const volume = fluentd[field] ?? {};
  const kind = bufferKind(fluentd);
  const message = 'Fluentd must be able to write its buffers. Use a writable pvc, hostPath or emptyDir.';
  const problems: Problem[] = [];
  if (kind === 'secret' || kind === 'configMap') problems.push(invalid([field, kind], message));
  if (volume.pvc?.source?.readOnly) problems.push(invalid([field, 'pvc', 'source', 'readOnly'], message));
  const superseded = fluentd.fluentdPvcSpec && field !== 'fluentdPvcSpec';
  const warnings = superseded ? [noEffect(['fluentdPvcSpec'], 'bufferStorageVolume is used.')] : [];
  return mergeFindings({ problems, warnings }, sourceFindings([field], volume, kind));
}

function placeProblems(fluentd: FluentdSpec): Problem[] {
  const containers = [containerName, ...(fluentd.sidecarContainers ?? []).map(({ name }) => name)];
  const names: string[] = Object.values(volumeNames).filter(
    (name) => name !== volumeNames.tls || fluentd.tls?.enabled,
  );
  const paths = Object.values(folders)
    .filter((path) => !replaceable.includes(path) && (path !== folders.tls || fluentd.tls?.enabled))
    .map((path) => `${containerName}:${path}`);
  const problems: Problem[] = [];
  for (const [index, extra] of (fluentd.extraVolumes ?? []).entries()) {
    const { name, path, container } = extraPlace(extra, index);
    const refuse = (field: string, message: string): number =>
      problems.push(invalid(['extraVolumes', index, field], message));
    if (names.includes(name)) refuse('volumeName', `Another volume is named ${quoted(name)}.`);
    if (paths.includes(`${container}:${path}`))
      refuse('path', `Another volume is mounted at ${quoted(path)}.`);
    if (!containers.includes(container)) {
      refuse(
        'containerName',
        `The pod has no container ${quoted(container)}.${didYouMean(container, containers)}`,
      );
    }
    names.push(name);
    paths.push(`${container}:${path}`);
  }
  const repeated = containers.flatMap((name, index) =>
    containers.indexOf(name) < index
      ? invalid(['sidecarContainers', index - 1, 'name'], `Another container is named ${quoted(name)}.`)
      : [],
  );
  return [...problems, ...repeated];
}

/** Paths start at the Fluentd spec. */
export function volumeFindings(fluentd: FluentdSpec): Findings {
  const extra = (fluentd.extraVolumes ?? []).map(({ volume = {} }, index) =>
    sourceFindings(
      ['extraVolumes', index, 'volume'],
      volume,
      isClaimTemplate(volume) ? 'template' : volumeKind(volume),
    ),
  );
  return mergeFindings(bufferFindings(fluentd), { problems: placeProblems(fluentd) }, ...extra);
}
