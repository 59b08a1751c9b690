import { expect, test } from 'vitest';
import { aggregatorWith } from '../../../test/support/aggregators.js';
import { mainPiece } from '../../workloads/aggregator/main-check.js';
import type { KeptSettings } from '../model/kept-settings.js';
import type { Settings } from '../model/settings.js';
import { type GateInput, gateSettings } from './settings-gate.js';

const none = { problems: [], warnings: [] };

function version(workers: number, spec = {}): Pick<GateInput, 'written' | 'proposed'> & { hash: string } {
  const aggregator = aggregatorWith({ workers }, spec);
  const main = mainPiece(aggregator, undefined);
  const written: Settings = {
    source: { kind: 'Logging', namespace: '', name: 'main', uid: 'main' },
    generation: workers,
    spec: aggregator.loggingSpec,
    fluentd: aggregator.fluentd,
    fluentdConfigs: [],
    schema: none,
    findings: none,
  };
  return {
    written,
    proposed: { aggregator, main, lacksCertificate: false, prerequisites: [] },
    hash: main.hash,
  };
}

const [first, second] = [version(1), version(2)];
const empty = {
  kept: { version: 1 },
  runtime: 'first',
  passed: undefined,
  replicas: { exist: false, ailing: false },
} as const;
const running = {
  ...empty,
  kept: gateSettings({ ...empty, ...first }).kept,
  replicas: { exist: true, ailing: false },
};
const refused: KeptSettings = {
  ...running.kept,
  refused: { hash: second.hash, verdict: { outcome: 'failed', message: 'no' } },
};
const broken = { problems: [{ reason: 'InvalidField', path: [], message: '' }], warnings: [] } as const;

test.each<[string, GateInput, object]>([
  ['a first StatefulSet is made unchecked', { ...empty, ...second }, { workers: 2 }],
  ['a change waits for its check', { ...running, ...second }, { workers: 1, checks: true, checking: true }],
  ['a change that has passed runs', { ...running, ...second, passed: second.hash }, { workers: 2 }],
  [
    'a refused change is named',
    { ...running, ...second, kept: refused },
    { workers: 1, checks: true, reason: 'CheckFailed' },
  ],
  ['undoing a refused change clears the refusal', { ...running, ...first, kept: refused }, { workers: 1 }],
  [
    'with checks off a change runs at once',
    { ...running, ...version(2, { flowConfigCheckDisabled: true }) },
    { workers: 2 },
  ],
  [
    'accepted settings are checked when Fluentd does not start',
    { ...running, ...first, replicas: { exist: true, ailing: true } },
    { workers: 1, checks: true },
  ],
  [
    'a change without its certificate waits, unchecked',
    { ...running, ...second, proposed: { ...second.proposed!, lacksCertificate: true } },
    { workers: 1, reason: 'MissingSecret' },
  ],
  [
    'pods of unknown settings do not roll before a check',
    { ...running, ...second, kept: empty.kept },
    { workers: 2, checks: true, checking: true, mayRoll: false },
  ],
  [
    'invalid settings leave the accepted ones running',
    { ...running, ...second, written: { ...second.written, findings: broken } },
    { workers: 1 },
  ],
  [
    'a new host plugin does not roll before a check',
    { ...running, ...second, runtime: 'second' },
    { workers: 1, checks: true, checking: true, mayRoll: false },
  ],
  [
    'a new host plugin rolls once it has passed',
    { ...running, ...second, runtime: 'second', passed: second.hash },
    { workers: 2 },
  ],
  [
    'a new host plugin does not roll while the settings are invalid',
    { ...running, ...second, runtime: 'second', written: { ...second.written, findings: broken } },
    { workers: 1, mayRoll: false },
  ],
])('%s', (_, input, expected) => {
  const { settings, toCheck, checking, refusal, mayRoll } = gateSettings(input);
  expect({
    workers: settings.fluentd?.workers,
    checks: toCheck !== undefined,
    checking,
    mayRoll,
    reason: refusal?.problem.reason,
  }).toEqual({ checks: false, checking: false, mayRoll: true, ...expected });
});
