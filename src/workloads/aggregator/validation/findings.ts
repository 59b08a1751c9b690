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

function unsupported(settings: LoggingSpec): Problem[] {
  const features: [unknown, FieldPath, string][] = [
    [settings.syslogNG, ['syslogNG'], 'Bulkhead runs only Fluentd. Use spec.fluentd.'],
    [
      settings.routeConfig?.enableTelemetryControllerRoute,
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
export function loggingFindings(settings: LoggingSpec): Findings {
  const typed = constrain(loggingConstraints, settings);
  const problems = [
    ...typed.problems,
    ...keyProblems(['configCheck', 'labels'], settings.configCheck?.labels),
    ...unsupported(settings),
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

/** With any problem, the objects must not be built, and those that exist stay as they are. */
export function aggregatorFindings(settings: LoggingSpec, fluentd: FluentdSpec, path: FieldPath): Findings {
  return mergeFindings(loggingFindings(settings), fluentdFindings(fluentd, path));
}
