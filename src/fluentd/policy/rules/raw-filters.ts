import { didYouMean } from '../../../base/problems/near-miss.js';
import { quoted } from '../../../base/problems/problem.js';
import { type PluginField, risksOf } from '../../plugins/define.js';
import { filterFields } from '../../plugins/registry.js';
import { type Directive, mapParameters, type Risk } from '../../syntax/directive.js';
import type { PolicyReview } from '../review.js';
import { type PolicyRule, typeOf } from '../rule.js';

const definitions = new Map<string, PluginField>(
  Object.values(filterFields).flatMap((filter) =>
    filter.plugin.type === undefined || filter.plugin.emitsAgain ? [] : [[filter.plugin.type, filter]],
  ),
);

/** Harmless parameters that the API has no field for, by the plugin's type or the section's name. */
const extraParameters = new Map([
  ['concat', /^buffer_(?:limit_size|overflow_method)$/],
  ['dedot', /^de_dot$/],
  ['metric', /^initialized$/],
  ['parse', /^(?:format\d\d?|localtime|message_key|ignorecase|multiline|message_format|with_priority)$/],
  ['pattern', /^(?:localtime|message_key|keys|delimiter|label_delimiter|message_format|with_priority)$/],
]);

/** The risks of a parameter, or nothing for one that is not known. */
function risksOfParameter(name: string, owner: string, field: PluginField): readonly Risk[] | undefined {
  if (field.type === 'map') return risksOf(field);
  for (const [key, child] of Object.entries<PluginField>(field.fields ?? {})) {
    if (child.section === undefined && (child.param ?? key) === name) return risksOf(child);
  }
  const isSystem = definitions.has(owner) && (name === '@type' || name === '@log_level');
  return isSystem || extraParameters.get(owner)?.test(name) ? [] : undefined;
}

function sectionField(name: string, field: PluginField): PluginField | undefined {
  const found = Object.values<PluginField>(field.fields ?? {}).find((child) => child.section === name);
  return found?.type === 'array' ? found.items : found;
}

function withoutRisks(directive: Directive): Directive {
  return mapParameters(directive, (parameter) => ({ ...parameter, risks: [] }));
}

function classified(
  directive: Directive,
  owner: string,
  field: PluginField,
  review: PolicyReview,
): Directive {
  const parameters = directive.parameters.map((parameter) => {
    const risks = risksOfParameter(parameter.name, owner, field);
    if (risks === undefined) {
      review.violation(
        parameter.path,
        `The policy does not know the parameter ${quoted(parameter.name)} of ${owner}.`,
      );
    }
    return { ...parameter, risks: risks ?? [] };
  });
  const sections = directive.sections.map((section) => {
    const content = sectionField(section.name, field);
    if (content !== undefined) return classified(section, section.name, content, review);
    review.violation(
      section.path,
      `The policy does not know the section ${quoted(section.name)} of ${owner}.`,
    );
    return withoutRisks(section);
  });
  return { ...directive, parameters, sections };
}

/** A raw filter must be one that the API describes. Its parameters get their fields' risks, for the other rules. */
export const rawFilters: PolicyRule = (directive, review) => {
  const type = typeOf(directive);
  if (directive.plugin !== 'raw' || type === '') return directive;
  const definition = definitions.get(type);
  if (definition !== undefined) return classified(directive, type, definition, review);
  review.violation(
    [...directive.path, 'config'],
    `A tenant's raw filter must be of a type that has fields in the API, and ${quoted(type)} is not.` +
      didYouMean(type, definitions.keys()),
  );
  return withoutRisks(directive);
};
