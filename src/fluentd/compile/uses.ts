/** What a piece shares with other Flows. It is read from the directives, so that `raw` counts too. */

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

export function metricUses(directives: readonly Directive[]): MetricUse[] {
  return directives
    .filter((directive) => textOf(directive, '@type') === 'prometheus')
    .flatMap((filter) =>
      sectionsOf(filter, 'metric').flatMap((metric) => {
        const name = parameterOf(metric, 'name');
        const keys = [...new Set([...labelKeys(filter), ...labelKeys(metric)])].toSorted();
        const buckets = textOf(metric, 'buckets')?.split(',').map(Number) ?? [];
        const signature = JSON.stringify([textOf(metric, 'type'), keys, buckets]);
        return name ? [{ name: name.value.text, signature, path: name.path }] : [];
      }),
    );
}
