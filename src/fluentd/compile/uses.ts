/** What a piece shares with other Flows. It is read from the directives, so that `raw` counts too. */

import type { Problem } from '../../base/problems/problem.js';
import type { LabelUse, MetricUse } from '../plugins/writing/compiled.js';
import { type Directive, type Parameter, parameterOf, sectionsOf, textOf } from '../syntax/directive.js';

/** A record key of the same name has no `label` risk, and is no reference. */
export function namesLabel({ name, risks }: Parameter): boolean {
  return (name === '@label' || name === 'timeout_label') && risks.includes('label');
}

export function labelUses(parameters: readonly Parameter[]): LabelUse[] {
  return parameters.filter(namesLabel).map(({ value, path }) => ({ label: value.text, path }));
}

function labelKeys(directive: Directive): string[] {
  return sectionsOf(directive, 'labels').flatMap(({ parameters }) => parameters.map(({ name }) => name));
}

function metricFilters(directives: readonly Directive[]): Directive[] {
  return directives.filter((directive) => textOf(directive, '@type') === 'prometheus');
}

const mostSharedLabelBytes = 2048;

/** A filter's own labels go with each of its metrics, so their cost multiplies. */
export function metricProblems(directives: readonly Directive[]): Problem[] {
  const message = `The keys of these labels are past their limit of ${mostSharedLabelBytes} characters in all.`;
  return metricFilters(directives)
    .filter((filter) => labelKeys(filter).join().length > mostSharedLabelBytes)
    .map((filter) => ({
      reason: 'TooLarge',
      path: sectionsOf(filter, 'labels')[0]?.path ?? filter.path,
      message,
    }));
}

export function metricUses(directives: readonly Directive[]): MetricUse[] {
  return metricFilters(directives).flatMap((filter) => {
    const shared = labelKeys(filter);
    return sectionsOf(filter, 'metric').flatMap((metric) => {
      const name = parameterOf(metric, 'name');
      const keys = [...new Set([...shared, ...labelKeys(metric)])].toSorted();
      const buckets = textOf(metric, 'buckets')?.split(',').map(Number) ?? [];
      const signature = JSON.stringify([textOf(metric, 'type'), keys, buckets]);
      return name ? [{ name: name.value.text, signature, path: name.path }] : [];
    });
  });
}
