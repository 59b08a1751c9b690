import type { MetricsSpec } from '../../../api/resources.js';

type Texts = Readonly<Record<string, string>>;

/** As a PrometheusRule has it. */
export interface AlertRule {
  readonly alert: string;
  readonly expr: string;
  readonly for?: string;
  readonly keep_firing_for?: string;
  readonly labels: Texts;
  readonly annotations: Texts;
}

export interface RuleGroup {
  readonly name: string;
  readonly rules: readonly AlertRule[];
}

export type Severity = 'warning' | 'critical';

/** The page with one section for each alert. The chart puts `monitoring.alerts.runbookUrl` in its place. */
const runbookPage = 'docs/runbooks.md';

/** Not `$labels`: Grafana's provisioning would take that for an environment variable. */
export function label(name: string): string {
  return `{{ .Labels.${name} }}`;
}

export function annotations(alert: string, summary: string, description: string): Texts {
  return { summary, description, runbook_url: `${runbookPage}#${alert.toLowerCase()}` };
}

type Overrides = MetricsSpec['prometheusRulesOverride'];

/** As in kube-logging: an override replaces the fields that it sets in every rule of its name, and adds no rule. */
export function withOverrides({ name, rules }: RuleGroup, overrides: Overrides = []): RuleGroup {
  const changed = (rule: AlertRule): AlertRule =>
    overrides
      .filter(({ alert }) => alert === rule.alert)
      .reduce<AlertRule>(
        (before, override) => ({
          ...before,
          ...(override.expr !== undefined && override.expr !== '' && { expr: String(override.expr) }),
          ...(override.for && { for: override.for }),
          ...(override.keep_firing_for && { keep_firing_for: override.keep_firing_for }),
          ...(override.labels && { labels: override.labels }),
          ...(override.annotations && { annotations: override.annotations }),
        }),
        rule,
      );
  return { name, rules: rules.map(changed) };
}

/** The indexes of the overrides that name no alert of the group, and so do nothing. */
export function idleOverrides({ rules }: RuleGroup, overrides: Overrides = []): number[] {
  return overrides.flatMap(({ alert }, index) => (rules.some((rule) => rule.alert === alert) ? [] : [index]));
}
