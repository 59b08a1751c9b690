import { expect, test } from 'vitest';
import { idleOverrides, withOverrides } from './rule.js';
import { fluentdAlerts } from './workload-alerts.js';

const group = fluentdAlerts({ job: 'main-fluentd-metrics', namespace: 'logging' });

test('an override replaces the fields that it sets in every rule of its name, and the last one wins', () => {
  const { rules } = withOverrides(group, [
    { alert: 'FluentdQueueLength', expr: 0, for: '2m', labels: { team: 'ops' } },
    { alert: 'FluentdQueueLength', expr: '', for: '7m', keep_firing_for: '3m' },
  ]);
  const changes = { expr: '0', for: '7m', keep_firing_for: '3m', labels: { team: 'ops' } };
  expect(rules).toEqual(
    group.rules.map((rule) => (rule.alert === 'FluentdQueueLength' ? { ...rule, ...changes } : rule)),
  );
});

test('an override that names no alert adds no rule, and is pointed out', () => {
  const overrides = [{ alert: 'FluentdRetry' }, { record: 'a:b', expr: '1' }, { alert: 'Other', expr: '1' }];
  expect(withOverrides(group, overrides)).toEqual(group);
  expect(idleOverrides(group, overrides)).toEqual([1, 2]);
});
