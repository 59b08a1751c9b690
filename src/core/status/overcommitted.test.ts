import { expect, test } from 'vitest';
import { findingsOn, manifest, snapshotFrom } from '../../../test/support/collectors.js';

function warningsWith(tenants: number, spec: object = {}): string[] {
  const teams = Array.from({ length: tenants }, (_, index) => ({ namespace: `team-${index}` })).flatMap(
    (metadata) => [
      manifest('Output', 'null', { nullout: {} }, metadata),
      manifest('Flow', 'app', { localOutputRefs: ['null'] }, metadata),
    ],
  );
  const logging = manifest('Logging', 'main', { controlNamespace: 'logging', fluentd: {}, ...spec });
  return findingsOn(snapshotFrom([logging, ...teams]), 'Logging', 'main').warnings;
}

const limits = (given: object): object => ({ tenancy: { limits: given } });
const buffers = (bufferStorageVolume: object): object => ({ fluentd: { bufferStorageVolume } });

test('the defaults carry 40 namespaces, and the warning is the same for any more', () => {
  expect(warningsWith(40)).toEqual([]);
  expect(warningsWith(41)).toEqual([
    expect.stringMatching(/^spec.tenancy.limits.disk: .* over 4 times the buffer volume \(20480 MiB\)/),
  ]);
  expect(warningsWith(60)).toEqual(warningsWith(41));
});

test.each([
  [1, limits({ overrides: { 'team-0': { disk: '80Gi' } } }), false],
  [2, limits({ overrides: { 'team-0': { disk: '80Gi' } } }), true],
  [0, limits({ overrides: { 'no-flow': { disk: '81Gi' } } }), true],
  [41, limits({ disk: '1Gi' }), false],
  [41, buffers({ pvc: { spec: { resources: { requests: { storage: '21Gi' } } } } }), false],
  [3, buffers({ emptyDir: { sizeLimit: '1Gi' } }), true],
  [41, buffers({ hostPath: { path: '/spool' } }), false],
])('%d namespaces with %j are too many: %s', (tenants, spec, warned) => {
  expect(warningsWith(tenants, spec).join().includes('times the buffer volume')).toBe(warned);
});

test.each([
  [{ 'team-*': { disk: '1Gi' } }, {}, '["team-*"]: This has no effect. No namespace can have this name.'],
  [{ 'Team-A': { disk: '1Gi' } }, {}, '.Team-A: This has no effect. No namespace can have this name.'],
  [{ logging: { disk: '1Ti' } }, {}, '.logging: This has no effect. The control namespace has no limits.'],
  [
    { b: { flows: 5, disk: '1Gi' } },
    { watchNamespaces: ['a'] },
    '.b.flows: This has no effect. watchNamespaces',
  ],
  [{ 'not-yet': { flows: 5 } }, {}, undefined],
])('the overrides %j', (overrides, spec, text) => {
  expect(warningsWith(0, { ...spec, ...limits({ overrides }) })).toEqual(
    text ? [expect.stringContaining(`spec.tenancy.limits.overrides${text}`)] : [],
  );
});
