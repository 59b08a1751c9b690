/** The last good version of a Logging's own settings, which runs on while a newer one is refused or being checked. */
import {
  type Findings,
  formatPath,
  mergeFindings,
  noFindings,
  type Problem,
  quoted,
  type Warning,
} from '../../base/problems/problem.js';
import type { Verdict } from '../../formats/verdict.js';
import type { SettingsRefusal } from '../../workloads/aggregator/main-check.js';
import { below } from '../../workloads/aggregator/validation/findings.js';
import { pointerTo, type Settings } from './settings.js';

export type Accepted = Pick<Settings, 'spec' | 'fluentd' | 'schema'> & {
  /** Of the main piece that goes with them. */
  readonly main: string | undefined;
  /** The hash of the host plugin that they were accepted with. */
  readonly runtime?: string | undefined;
};

/** As it is stored: format version 1. */
export interface KeptSettings {
  readonly version: 1;
  readonly accepted?: Accepted;
  /** The latest main piece, if a check pod has refused it. */
  readonly refused?: { readonly hash: string; readonly verdict: Extract<Verdict, { outcome: 'failed' }> };
}

/** After a bad edit, a Logging goes on as it was, with the edit's problems in its status. */
export function withAccepted(written: Settings, { spec, fluentd, schema }: Accepted): Settings {
  return { ...written, spec, fluentd, schema };
}

/** What is watched, trusted or tolerated does not wait for a check of Fluentd's settings. */
export function withAcceptedFluentd(written: Settings, { spec, fluentd }: Accepted): Settings {
  return { ...written, spec: { ...written.spec, flowConfigOverride: spec.flowConfigOverride }, fluentd };
}

/** Puts findings about the Fluentd spec on the resource that has it. */
function withFluentdFindings(settings: Settings, findings: Findings): Settings {
  const [attached, ...spare] = settings.fluentdConfigs;
  if (!attached) return withFindings(settings, below(['spec', 'fluentd'], findings));
  const config = { ...attached, ...mergeFindings(attached, below(['spec'], findings)) };
  const problems = attached.problems.length > 0 ? [] : pointerTo(config);
  return withFindings({ ...settings, fluentdConfigs: [config, ...spare] }, { problems });
}

function withFindings(settings: Settings, findings: Partial<Findings>): Settings {
  return { ...settings, findings: mergeFindings(settings.findings, findings) };
}

/**
 * For status alone. `running` is about the aggregator rather than its spec, so it is on the Logging even
 * where the field that it names is a FluentdConfig's.
 */
export function annotated(
  settings: Settings,
  refusal: SettingsRefusal | undefined,
  running = noFindings,
): Settings {
  const problems = refusal ? [refusal.problem] : [];
  const refused =
    refusal?.of === 'fluentd'
      ? withFluentdFindings(settings, { problems, warnings: [] })
      : withFindings(settings, { problems });
  const config = settings.fluentdConfigs[0]?.resource.metadata.name;
  if (config === undefined) return withFindings(refused, below(['spec', 'fluentd'], running));
  const elsewhere = <Finding extends Problem | Warning>(finding: Finding): Finding => ({
    ...finding,
    path: [],
    message: `FluentdConfig ${quoted(config)}, ${formatPath(['spec', ...finding.path])}: ${finding.message}`,
  });
  return withFindings(refused, {
    problems: running.problems.map(elsewhere),
    warnings: running.warnings.map(elsewhere),
  });
}
