import { expect, test } from 'vitest';
import { aggregatorWith, scaledDown } from '../../../test/support/aggregators.js';
import { fluentdSpec } from '../../api/definitions/fluentd.js';
import { parseSpec } from '../../api/parse.js';
import { isRecord } from '../../base/is-record.js';
import type { Field } from '../../base/schema/field.js';
import { checkDeadlineSeconds, checkPods } from './check.js';
import { planDrain } from './drain.js';
import { monitorObjects } from './monitoring.js';
import { aggregatorObjects } from './objects.js';
import { fluentdFindings } from './validation/findings.js';

/** A valid value that is not the default, by the end of a field's path. The first that fits is used. */
const samples: readonly (readonly [RegExp, unknown])[] = [
  [
    /(roleBasedAccessControlCreate|^(bufferVolumeM|m)etrics\.enabled|^scaling\.drain\.enabled|^tls\.enabled|Logrotate\.enabled)$/,
    false,
  ],
  [/^(forwardInputConfig.port|fluentOutLogrotate.(age|size))$|Interval$|chunk_size/, '4242'],
  [/(path|rootDir)$/, '/sample'],
  [/pullPolicy$/, 'Never'],
  [/protocol$/, 'tls'],
  [/version$/, 'TLSv1_3'],
  [/^logLevel$/, 'debug'],
  [/^logFormat$/, 'json'],
  [/^dnsPolicy$/, 'Default'],
  [/strategy$/, 'StartWithTimeout'],
  [/\.(interval|timeout|for|keep_firing_for)$/, '42s'],
  [/\.scheme$/, 'https'],
  [/\.alert$/, 'FluentdSample'],
  [/podManagementPolicy$/, 'Parallel'],
  [/EvictionPolicy$/, 'AlwaysAllow'],
  [/containerName$/, 'side'],
  [/\.secret$/, { secretName: 'sample' }],
  [/[rR]esources$/, { limits: { cpu: '3' } }],
  [/^envVars/, { name: 'SAMPLE' }],
  [/^sidecarContainers/, { name: 'sample', image: 'sample' }],
];

/** What must be set for the fields below a path to be valid and in use. */
function surroundings(path: string): object {
  if (path.startsWith('tls.')) return { tls: { enabled: true, secretName: 'base' } };
  if (path.startsWith('fluentOutLogrotate.')) return { fluentOutLogrotate: { enabled: true } };
  if (path.startsWith('scaling.drain.')) return { scaling: { drain: { enabled: true } } };
  const [, block, setting = ''] = /^(metrics|bufferVolumeMetrics)\.(.*)/.exec(path) ?? [];
  if (block) {
    const alert = block === 'metrics' ? 'FluentdRetry' : 'FluentdBufferSize';
    const monitored = { serviceMonitor: true, prometheusRules: true, prometheusRulesOverride: [{ alert }] };
    return { [block]: { enabled: true, ...(setting in monitored ? {} : monitored) } };
  }
  if (path.startsWith('volumeModImage.')) return { volumeMountChmod: true };
  if (path.startsWith('forwardInputConfig.security.')) {
    return { forwardInputConfig: { security: { self_hostname: 'base', shared_key: 'base' } } };
  }
  const extra = { sidecarContainers: [{ name: 'side', image: 'side' }], extraVolumes: [{}] };
  const base = path.startsWith('extraVolumes.') ? extra : {};
  const [, volume, source] = /^(.*)\.(pvc|hostPath|host_path)\./.exec(path) ?? [];
  if (volume === undefined) return base;
  const parts = source === 'pvc' ? { source: { claimName: 'base' } } : { path: '/base' };
  return withValue(base, `${volume}.${source}`.split('.'), parts);
}

function withValue(holder: unknown, [key = '', ...rest]: readonly string[], value: unknown): object {
  const present = Array.isArray(holder) ? holder[0] : isRecord(holder) ? holder[key] : undefined;
  const inner = rest.length > 0 ? withValue(present, rest, value) : value;
  return key === '0' ? [inner] : { ...(isRecord(holder) ? holder : {}), [key]: inner };
}

function leaves(field: Field, path: readonly string[]): [string, unknown][] {
  if (field.type === 'object') {
    return Object.entries(field.fields ?? {}).flatMap(([key, inner]) => leaves(inner, [...path, key]));
  }
  if (field.type === 'array' && field.items) return leaves(field.items, [...path, '0']);
  const byType: Record<string, unknown> = { string: 'sample', boolean: true, integer: 42, intOrString: 1 };
  const [, sample] = samples.find(([pattern]) => pattern.test(path.join('.'))) ?? [];
  return [[path.join('.'), sample ?? byType[field.type] ?? { sample: 'sample' }]];
}

function outcome(spec: object): { problems: string[]; visible: string } {
  const parsed = parseSpec({ kind: 'FluentdConfig', metadata: { name: 'sample' }, spec });
  const { problems, warnings } = fluentdFindings(parsed.spec, []);
  const aggregator = aggregatorWith(parsed.spec);
  const check = [checkPods(aggregator, 'id'), checkDeadlineSeconds(aggregator)];
  const drains = [undefined, 'drained' as const].map((state) => planDrain(scaledDown(aggregator, state)));
  const objects = [aggregatorObjects(aggregator), monitorObjects(aggregator), check, drains];
  return {
    problems: [...parsed.problems, ...problems].map(({ message }) => message),
    visible: JSON.stringify([objects, warnings]),
  };
}

const unwritableBuffers = /^(bufferStorageVolume|fluentdPvcSpec)\.(secret|configMap|pvc\.source\.readOnly)$/;

test.each(leaves(fluentdSpec, []))('%s changes an object or gives a finding', (path, value) => {
  const base = surroundings(path);
  const { problems, visible } = outcome(withValue(base, path.split('.'), value));
  if (unwritableBuffers.test(path)) {
    expect(problems).toEqual([expect.stringContaining('write its buffers')]);
  } else {
    expect(problems).toEqual([]);
    expect(visible).not.toBe(outcome(base).visible);
  }
});
