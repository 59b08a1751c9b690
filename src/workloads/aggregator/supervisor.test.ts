import { expect, test } from 'vitest';
import { aggregatorWith, asSent, scaledDown, sentObject } from '../../../test/support/aggregators.js';
import type { FluentdSpec } from '../../api/resources.js';
import type { Aggregator } from './aggregator.js';
import { checkEnvironment, checkPods } from './check.js';
import { drainJob } from './drain-job.js';
import { mainPiece } from './main-check.js';
import { mainConfig } from './main-config.js';

const override = { flowConfigOverride: '<source>\n@type sample\n</source>' };
const mebibyte = 2 ** 20;

function containersOf(aggregator: Aggregator) {
  const job = asSent(drainJob(aggregator, scaledDown(aggregator).statefulSet, 1));
  return {
    replica: sentObject(aggregator, 'StatefulSet').spec.template.spec.containers[0],
    drain: job.spec.template.spec.containers[0],
    check: asSent(checkPods(aggregator, 'id'))[0].spec.containers[0],
  };
}

function reportPortsOf(aggregator: Aggregator): number[] {
  const ports: { name: string; containerPort: number }[] = containersOf(aggregator).replica.ports;
  return ports.filter(({ name }) => name.startsWith('report')).map(({ containerPort }) => containerPort);
}

test.each([{}, { flowConfigOverride: ' \n' }])(
  'with %j, replicas and drains load the supervisor, checks do not, and one port reports',
  (settings) => {
    const aggregator = aggregatorWith({ workers: 3 }, settings);
    const { replica, drain, check } = containersOf(aggregator);
    for (const { args } of [replica, drain])
      expect(args.join(' ')).toContain(' -r /fluentd/bulkhead/supervise.rb ');
    expect(JSON.stringify([check, mainPiece(aggregator, undefined)])).not.toContain('supervise');
    expect(reportPortsOf(aggregator)).toEqual([24250]);
    expect(mainConfig(aggregator)).toContain('  workers 3\n');
  },
);

test("with flowConfigOverride, Fluentd's own supervisor runs, and each worker reports", () => {
  const aggregator = aggregatorWith({ workers: 3, disablePvc: true }, override);
  expect(JSON.stringify(containersOf(aggregator))).not.toContain('supervise');
  expect(reportPortsOf(aggregator)).toEqual([24250, 24251, 24252]);
  expect(mainConfig(aggregator)).not.toContain('volume_reserve');
});

test.each([{}, override])("with %j, every pod learns the aggregator's memory limit", (settings) => {
  const fluentd = { configCheckResources: { limits: { memory: '1Gi' } } };
  const { replica, drain, check } = containersOf(aggregatorWith(fluentd, settings));
  const name = 'BULKHEAD_MEMORY_LIMIT';
  const valueFrom = { resourceFieldRef: { resource: 'limits.memory', divisor: '1' } };
  for (const { env } of [replica, drain]) expect(env).toContainEqual({ name, valueFrom });
  expect(check.env).toContainEqual({ name, value: '400000000' });
});

test('another memory limit keeps the verdicts, and a check is told of none where there is none', () => {
  const unlimited = aggregatorWith({ resources: { limits: {} } });
  expect(checkEnvironment(unlimited)).toBe(checkEnvironment(aggregatorWith()));
  expect(JSON.stringify(containersOf(unlimited).check)).not.toContain('BULKHEAD_MEMORY_LIMIT');
});

const emptyDir = (source: object) => ({ bufferStorageVolume: { emptyDir: source } });
const storage = (limit: string) => ({ resources: { limits: { 'ephemeral-storage': limit } } });

test.each<[FluentdSpec, number | undefined, number | undefined]>([
  [storage('1Gi'), undefined, undefined],
  [
    { disablePvc: true, bufferStorageVolume: { pvc: { source: { claimName: 'own' } } } },
    undefined,
    undefined,
  ],
  [{ bufferStorageVolume: { hostPath: { path: '/b' } }, ...storage('1Gi') }, undefined, 0.2],
  [{ disablePvc: true }, undefined, 0.2],
  [emptyDir({ sizeLimit: '0' }), undefined, 0.2],
  [emptyDir({ sizeLimit: '1Gi' }), 1024 * mebibyte, 0.2],
  [{ disablePvc: true, ...storage('1Gi') }, 960 * mebibyte, 0.2],
  [{ disablePvc: true, ...storage('1Gi'), fluentOutLogrotate: { enabled: true } }, 850 * mebibyte, 0.2],
  [{ disablePvc: true, ...storage('50Mi') }, 25 * mebibyte, 0.2],
  [{ ...emptyDir({ sizeLimit: '500M' }), ...storage('1Gi') }, 5e8, 0.2],
  [{ ...emptyDir({ sizeLimit: '2Gi' }), ...storage('1Gi') }, 960 * mebibyte, 0.2],
  [emptyDir({ medium: 'Memory', sizeLimit: '1Gi' }), 1e8, undefined],
  [emptyDir({ medium: 'Memory', sizeLimit: '10M' }), 1e7, undefined],
  [{ ...emptyDir({ medium: 'Memory' }), ...storage('1Gi') }, undefined, undefined],
])('with %j, the volume has the limit %s and the reserve %s', (fluentd, limit, reserve) => {
  const config = mainConfig(aggregatorWith(fluentd));
  const values = ['limit', 'reserve'].map(
    (key) => new RegExp(`^  volume_${key} (.+)$`, 'm').exec(config)?.[1],
  );
  expect(values).toEqual([limit?.toString(), reserve?.toString()]);
});
