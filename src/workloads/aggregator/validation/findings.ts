import { withoutFollowUps } from '../../../api/parse.js';
import type { FluentdSpec, LoggingSpec } from '../../../api/resources.js';
import {
  type FieldPath,
  type Findings,
  mergeFindings,
  type Problem,
} from '../../../base/problems/problem.js';
import { conform, type Conformed } from '../../../base/schema/conform.js';
import type { Field } from '../../../base/schema/field.js';
import { forwardSource } from '../../../fluentd/compile/forward-source.js';
import { fluentdConstraints, loggingConstraints } from './constraints.js';
import { invalid, keyProblems, settingProblems } from './problems.js';
import { volumeFindings } from './volume-findings.js';
import { fluentdWarnings, loggingWarnings } from './warnings.js';

const longestLabelValue = 63;

export function below(root: FieldPath, { problems, warnings }: Findings): Findings {
  return {
    problems: problems.map((problem) => ({ ...problem, path: [...root, ...problem.path] })),
    warnings: warnings.map((warning) => ({ ...warning, path: [...root, ...warning.path] })),
  };
}

export function constrain<Spec extends object>(constraints: Field<Spec>, spec: Spec): Conformed<Spec> {
  // Constraints are open, so no field is unknown to them.
  return conform(constraints, spec, [], () => '');
}

function unsupported(loggingSpec: LoggingSpec): Problem[] {
  const features: [unknown, FieldPath, string][] = [
    [loggingSpec.syslogNG, ['syslogNG'], 'Bulkhead runs only Fluentd. Use spec.fluentd.'],
    [
      loggingSpec.routeConfig?.enableTelemetryControllerRoute,
      ['routeConfig', 'enableTelemetryControllerRoute'],
      'Bulkhead does not implement the Telemetry Controller route. Remove this field.',
    ],
  ];
  return features
    .filter(([used]) => used)
    .map(([, path, message]) => ({ reason: 'Unsupported', path, message }));
}

/** A Logging's name becomes a label value, and the start of a Service's name. */
export function loggingNameProblems(name: string): Problem[] {
  if (/^[a-z]/.test(name) && name.length <= longestLabelValue) return [];
  const message = `A Logging's name must start with a letter and have at most ${longestLabelValue} characters.`;
  return [invalid(['metadata', 'name'], message)];
}

/** About the Logging's own fields, wherever its Fluentd spec comes from. */
export function loggingFindings(loggingSpec: LoggingSpec): Findings {
  const typed = constrain(loggingConstraints, loggingSpec);
  const problems = [
    ...typed.problems,
    ...keyProblems(['configCheck', 'labels'], loggingSpec.configCheck?.labels),
    ...unsupported(loggingSpec),
  ];
  return below(['spec'], { problems, warnings: loggingWarnings(typed.value) });
}

/** `path` leads to `fluentd`: `spec.fluentd` in a Logging, `spec` in a FluentdConfig. */
export function fluentdFindings(fluentd: FluentdSpec, path: FieldPath): Findings {
  const { value: typed, problems } = constrain(fluentdConstraints, fluentd);
  const related = mergeFindings(
    { problems: settingProblems(typed) },
    volumeFindings(typed),
    forwardSource(typed, []),
  );
  const all = [...problems, ...withoutFollowUps(related.problems, problems)];
  return below(path, { problems: all, warnings: [...fluentdWarnings(typed), ...related.warnings] });
}
