import { expect, test } from 'vitest';
import { formatFinding, type Problem } from '../../base/problems/problem.js';
import type { SettingsRefusal } from '../../workloads/aggregator/main-check.js';
import { annotated, withAcceptedFluentd } from './kept-settings.js';
import type { Settings } from './settings.js';

const none = { problems: [], warnings: [] };
const inline: Settings = {
  source: { kind: 'Logging', namespace: '', name: 'main', uid: 'main' },
  generation: 2,
  spec: { controlNamespace: 'logging', watchNamespaces: ['new'], flowConfigOverride: 'new' },
  fluentd: { workers: 2 },
  fluentdConfigs: [],
  schema: none,
  findings: none,
};
const resource = { kind: 'FluentdConfig', metadata: { name: 'own' }, spec: {} } as const;
const attached: Settings = { ...inline, fluentdConfigs: [{ resource, ...none }] };

const problem = (field: string): Problem => ({ reason: 'CheckFailed', path: [field], message: 'No.' });
const refusal: SettingsRefusal = { of: 'fluentd', problem: problem('rootDir') };

function shown(settings: Settings): string[][] {
  const { findings, fluentdConfigs } = annotated(settings, refusal, {
    ...none,
    problems: [problem('scaling')],
  });
  return [findings, ...fluentdConfigs].map(({ problems }) => problems.map(formatFinding));
}

test('a refusal is on the resource with the field, and what runs is always on the Logging', () => {
  expect(shown(inline)).toEqual([['spec.fluentd.rootDir: No.', 'spec.fluentd.scaling: No.']]);
  expect(shown(attached)).toEqual([
    ['FluentdConfig "own" has a problem. Its status says which.', 'FluentdConfig "own", spec.scaling: No.'],
    ['spec.rootDir: No.'],
  ]);
});

test('only what shapes the main config waits for its check', () => {
  const spec = { controlNamespace: 'logging', watchNamespaces: ['old'] };
  const { spec: used, fluentd } = withAcceptedFluentd(inline, { spec, fluentd: {}, schema: none, main: '' });
  expect([used.watchNamespaces, used.flowConfigOverride, fluentd]).toEqual([['new'], undefined, {}]);
});
