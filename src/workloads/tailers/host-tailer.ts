import { posix } from 'node:path';
import type { KubeObject } from '../../api/objects/kube-object.js';
import type { HostTailerSpec } from '../../api/resources.js';
import { shortHash } from '../../base/short-hash.js';
import { containerImage, fluentBitImage, fluentBitProgram, pullSecrets } from '../common/owner.js';
import {
  overridden,
  type Tailer,
  tailerMetadata,
  type TailerPod,
  workloadName,
  workloadSpec,
} from './pod-template.js';

type FileTailer = NonNullable<HostTailerSpec['fileTailers']>[number];
type SystemdTailer = NonNullable<HostTailerSpec['systemdTailers']>[number];
type Properties = Readonly<Record<string, string | number | boolean | undefined>>;

/** One container: a Fluent Bit that prints what it reads. */
interface Reader {
  readonly field: readonly ['fileTailers' | 'systemdTailers', number];
  readonly given: FileTailer | SystemdTailer;
  readonly plugin: 'tail' | 'systemd';
  readonly path: string;
  readonly input: Properties;
  readonly output: Properties;
}

const positions = '/var/pos';
/** A quota wants all four. The processor limit is that of the collector, which has to read what this prints. */
const resources = { requests: { cpu: '50m', memory: '50M' }, limits: { cpu: '200m', memory: '200M' } };

function fileReader(given: FileTailer, index: number): Reader {
  const chunk = given.buffer_chunk_size || '32k';
  const input = {
    buffer_chunk_size: chunk,
    // Fluent Bit does not start when this is below the chunk size.
    buffer_max_size: given.buffer_max_size || chunk,
    skip_long_lines: given.skip_long_lines || 'On',
    read_from_head: given.read_from_head ?? false,
  };
  const output = { format: 'template', template: '{log}' };
  return { field: ['fileTailers', index], given, plugin: 'tail', path: given.path ?? '', input, output };
}

function journalReader(given: SystemdTailer, index: number): Reader {
  const { systemdFilter: filter } = given;
  const input = {
    max_entries: given.maxEntries || 1000,
    systemd_filter: !filter || filter.includes('=') ? filter : `_SYSTEMD_UNIT=${filter}`,
  };
  const path = given.path || '/var/log/journal';
  return {
    field: ['systemdTailers', index],
    given,
    plugin: 'systemd',
    path,
    input,
    output: { format: 'plain' },
  };
}

export function readersOf({ fileTailers = [], systemdTailers = [] }: HostTailerSpec): Reader[] {
  return [...fileTailers.map(fileReader), ...systemdTailers.map(journalReader)].filter(
    ({ given }) => !given.disabled,
  );
}

/** For each of a reader's paths, the deepest folder that has no wildcard in it. */
export function foldersOf({ path }: Reader): string[] {
  return path.split(',').map((each) => posix.dirname(posix.normalize(each.trim().replace(/[*?[].*/s, '*'))));
}

function volumeName(folder: string): string {
  const plain = folder.slice(1).replaceAll('/', '-');
  const isFaithful = /^(\/[a-z\d]+)+$/.test(folder) && plain.length <= 63 && plain !== 'positions';
  return isFaithful ? plain : `host-${shortHash(folder)}`;
}

function flags(properties: Properties): string[] {
  return Object.entries(properties).flatMap(([key, value]) =>
    value === undefined || value === '' ? [] : ['-p', `${key}=${value}`],
  );
}

export function hostTailerPod(tailer: Tailer<HostTailerSpec>): TailerPod {
  const readers = readersOf(tailer.spec);
  const needed = readers.flatMap(foldersOf);
  // A folder inside another that is mounted needs no volume of its own.
  const outermost = (folder: string): string =>
    needed.filter((outer) => `${folder}/`.startsWith(`${outer}/`)).toSorted()[0] ?? folder;
  const mountsFor = (folders: readonly string[]): { name: string; mountPath: string }[] =>
    [...new Set([positions, ...folders.map(outermost)])].map((mountPath) => ({
      name: mountPath === positions ? 'positions' : volumeName(mountPath),
      mountPath,
    }));
  const containers = readers.map((reader) => {
    const { given, plugin, path, input, output } = reader;
    const db = `${positions}/${workloadName(tailer)}-${given.name}.db`;
    const command = [
      [fluentBitProgram, '-i', plugin, ...flags({ path, db, ...input })],
      [
        '-o',
        'file',
        ...flags(output),
        ...(given.verbose ? [] : ['-qq']),
        ...flags({ path: '/dev/', file: 'stdout' }),
      ],
    ].flat();
    const image = containerImage(given.image, fluentBitImage);
    const volumeMounts = mountsFor(foldersOf(reader));
    return overridden(
      { name: given.name, ...image, command, resources, volumeMounts },
      given.containerOverrides,
    );
  });
  return {
    containers,
    volumes: mountsFor(needed).map(({ name, mountPath }) => ({ name, hostPath: { path: mountPath } })),
    imagePullSecrets: pullSecrets(...readers.map(({ given }) => given.image)),
  };
}

export function hostTailerObjects(tailer: Tailer<HostTailerSpec>): KubeObject[] {
  const pod = hostTailerPod(tailer);
  if (pod.containers.length === 0) return [];
  return [
    {
      apiVersion: 'apps/v1',
      kind: 'DaemonSet',
      metadata: tailerMetadata(tailer),
      spec: workloadSpec(tailer, pod),
    },
  ];
}
