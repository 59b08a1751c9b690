import type { AlertRule, RuleGroup } from '../../../src/workloads/monitoring/alerts/rule.js';

function grafanaRule(rule: AlertRule, siblings: readonly AlertRule[]): object {
  const { alert, expr, labels, annotations } = rule;
  // A title must be unique in its folder.
  const isSecond = siblings.find((other) => other.alert === alert) !== rule;
  return {
    uid: `bulkhead-${alert.replace(/^Bulkhead/, '').toLowerCase()}${isSecond ? '-2' : ''}`,
    title: isSecond ? `${alert} (${labels['severity']})` : alert,
    condition: 'B',
    data: [
      {
        refId: 'A',
        datasourceUid: 'prometheus',
        relativeTimeRange: { from: 600, to: 0 },
        model: { refId: 'A', expr, instant: true, range: false },
      },
      {
        refId: 'B',
        datasourceUid: '__expr__',
        relativeTimeRange: { from: 0, to: 0 },
        // As in Prometheus, every series of the answer fires, also one whose value is 0.
        model: { refId: 'B', type: 'math', expression: 'is_number($A) || is_nan($A) || is_inf($A)' },
      },
    ],
    noDataState: 'OK',
    execErrState: 'Error',
    for: rule.for ?? '0s',
    keepFiringFor: rule.keep_firing_for,
    labels,
    annotations,
  };
}

/** A file for Grafana's `provisioning/alerting` folder. */
export function grafanaAlerts(groups: readonly RuleGroup[]): object {
  return {
    apiVersion: 1,
    groups: groups.map(({ name, rules }) => ({
      orgId: 1,
      name,
      folder: 'Bulkhead',
      interval: '1m',
      rules: rules.map((rule) => grafanaRule(rule, rules)),
    })),
  };
}
