import { type Directive, type Parameter, textOf, textValue } from '../syntax/directive.js';
import type { PolicyReview } from './review.js';

/** Judges one plugin's directive, and gives the one to run. */
export type PolicyRule = (directive: Directive, review: PolicyReview) => Directive;

/** Where a parameter stands. */
export interface ParameterPlace {
  /** The plugin's `@type`. */
  readonly type: string;
  readonly section: Directive;
  /** The section's name, or nothing for the plugin's own directive. */
  readonly within: string;
}

/** The keys of these sections are the tenant's own words, and no settings. */
const dataSections = new Set(['record', 'label', 'labels', 'fields', 'headers']);

export function typeOf(directive: Directive): string {
  return textOf(directive, '@type') ?? '';
}

export function withText(parameter: Parameter, text: string): Parameter {
  return { ...parameter, value: { ...parameter.value, ...textValue(text) } };
}

type ParameterChange = (
  parameter: Parameter,
  place: ParameterPlace,
  review: PolicyReview,
) => Parameter | undefined;

/** The same list when no item changes. Every rule walks every piece, and most change nothing. */
function mapped<Item>(items: readonly Item[], change: (item: Item) => Item | undefined): readonly Item[] {
  let result: Item[] | undefined;
  let index = 0;
  for (const item of items) {
    const changed = change(item);
    if (changed !== item) result ??= items.slice(0, index);
    if (changed !== undefined) result?.push(changed);
    index += 1;
  }
  return result ?? items;
}

function walk(place: ParameterPlace, change: ParameterChange, review: PolicyReview): Directive {
  const { type, section } = place;
  const parameters = mapped(section.parameters, (parameter) => change(parameter, place, review));
  const sections = mapped(section.sections, (child) =>
    dataSections.has(child.name) ? child : walk({ type, section: child, within: child.name }, change, review),
  );
  const isSame = parameters === section.parameters && sections === section.sections;
  return isSame ? section : { ...section, parameters, sections };
}

/** A rule that replaces each setting at any depth, or drops it. */
export function changeSettings(change: ParameterChange): PolicyRule {
  return (section, review) => walk({ type: typeOf(section), section, within: '' }, change, review);
}

export function checkSettings(
  check: (parameter: Parameter, place: ParameterPlace, review: PolicyReview) => void,
): PolicyRule {
  return changeSettings((parameter, place, review) => {
    check(parameter, place, review);
    return parameter;
  });
}
