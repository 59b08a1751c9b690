import { expect, test } from 'vitest';
import {
  collectorObjects,
  findingsOn,
  manifest,
  type Sent,
  snapshotFrom,
} from '../../../test/support/collectors.js';

const file = (path: string, name = 'file', more: object = {}): object => ({ name, path, ...more });

function podOf(kind: string, spec: object): Sent {
  return collectorObjects(snapshotFrom([manifest(kind, 'tail', spec)])).at(-1).spec.template.spec;
}

test('a HostTailer mounts each folder once, above any wildcard, under a name that Kubernetes takes', () => {
  const paths = [
    '/srv/My_App/*/out.log',
    '/srv/a-b/x.log,/srv/a/b/x.log',
    '/srv/a/b/c/y.log',
    '/var/pos/z.log',
  ];
  const { volumes, containers } = podOf('HostTailer', {
    fileTailers: paths.map((path, index) => file(path, `f${index}`)),
  });
  const names = volumes.map(({ name }: Sent) => name);
  expect(volumes.map(({ hostPath }: Sent) => hostPath.path)).toEqual([
    '/var/pos',
    '/srv/My_App',
    '/srv/a-b',
    '/srv/a/b',
  ]);
  expect(new Set(names).size).toBe(4);
  for (const name of names) expect(name).toMatch(/^[a-z\d][-a-z\d]{0,62}$/);
  expect(containers[2].volumeMounts[1]).toEqual({ name: 'srv-a-b', mountPath: '/srv/a/b' });
});

test("an EventTailer has its image's pull policy, and an old image its config file", () => {
  const spec = { controlNamespace: 'logging', image: { tag: 'v0.4.0', pullPolicy: 'Always' } };
  const { containers, volumes } = podOf('EventTailer', spec);
  expect(containers[0].imagePullPolicy).toBe('Always');
  expect(volumes[0].configMap).toEqual({ name: 'tail-event-tailer' });
});

const events = { controlNamespace: 'logging' };
const mountsAbsent = { containerOverrides: { volumeMounts: [{ name: 'absent', mountPath: '/a' }] } };

test.each([
  ['HostTailer', { fileTailers: [{ name: 'file' }] }, 'spec.fileTailers[0].path'],
  ['HostTailer', { fileTailers: [file('relative/x.log')] }, 'spec.fileTailers[0].path'],
  ['HostTailer', { fileTailers: [file('/*/x.log')] }, 'spec.fileTailers[0].path'],
  ['HostTailer', { fileTailers: [file('/a/x.log', 'Not_A_Name')] }, 'spec.fileTailers[0].name'],
  [
    'HostTailer',
    { fileTailers: [file('/a/x.log')], systemdTailers: [{ name: 'file' }] },
    'spec.systemdTailers[0].name',
  ],
  [
    'HostTailer',
    { fileTailers: [file('/a/x.log', 'a', { buffer_max_size: 'big' })] },
    'spec.fileTailers[0].buffer_max_size',
  ],
  [
    'HostTailer',
    { fileTailers: [file('/a/x.log', 'a', mountsAbsent)] },
    'spec.fileTailers[0].containerOverrides.volumeMounts[0].name',
  ],
  ['EventTailer', { controlNamespace: '' }, 'spec.controlNamespace'],
  [
    'EventTailer',
    { ...events, positionVolume: { secret: { secretName: 'a' } } },
    'spec.positionVolume.secret',
  ],
  ['EventTailer', { ...events, image: { pullPolicy: 'Sometimes' } }, 'spec.image.pullPolicy'],
])('%s %j has a problem at %s, and no objects', (kind, spec, field) => {
  const snapshot = snapshotFrom([manifest(kind, 'tail', spec)]);
  expect(findingsOn(snapshot, kind, 'tail').problems.map((problem) => problem.split(': ')[0])).toEqual([
    field,
  ]);
  expect(collectorObjects(snapshot)).toEqual([]);
});

test('overrides that change nothing get a warning', () => {
  const workloadOverrides = { containers: [{ name: 'event-tailor' }], initContainers: [{ name: 'prepare' }] };
  const spec = { ...events, workloadOverrides, containerOverrides: { name: 'renamed' } };
  expect(
    findingsOn(snapshotFrom([manifest('EventTailer', 'tail', spec)]), 'EventTailer', 'tail').warnings,
  ).toEqual([
    expect.stringMatching(/^spec.containerOverrides.name:/),
    expect.stringMatching(/^spec.workloadOverrides.containers\[0\]:.*Did you mean "event-tailer"/),
    expect.stringMatching(/^spec.workloadOverrides.initContainers:/),
  ]);
});
