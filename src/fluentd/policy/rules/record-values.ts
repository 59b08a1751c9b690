import { type Directive, type Parameter, textOf } from '../../syntax/directive.js';
import { readBoolean } from '../../syntax/fluentd-types.js';
import { isConfidential, type PolicyReview } from '../review.js';
import { ForbiddenRuby } from '../ruby/expression.js';
import { rewriteModifierValue, rewriteTransformerString, rewriteTransformerValue } from '../ruby/rewrite.js';
import { type PolicyRule, typeOf, withText } from '../rule.js';

type Rewrite = (entry: Parameter) => Parameter;

function judged(entry: Parameter, rewrite: Rewrite, review: PolicyReview): Parameter {
  if (entry.value.kind === 'embedded') return entry;
  try {
    return rewrite(entry);
  } catch (error) {
    if (!(error instanceof ForbiddenRuby)) throw error;
    const cause = isConfidential(entry.value) ? '' : `, because ${error.message}`;
    review.violation(entry.path, `This is Ruby that a tenant may not run${cause}.`);
    return entry;
  }
}

function rewriteOf(directive: Directive): Rewrite | undefined {
  const type = typeOf(directive);
  if (type === 'record_modifier') return (entry) => withText(entry, rewriteModifierValue(entry.value.text));
  if (type !== 'record_transformer' || !readBoolean(textOf(directive, 'enable_ruby') ?? 'false'))
    return undefined;
  const keepsType = readBoolean(textOf(directive, 'auto_typecast') ?? 'true');
  return (entry) => ({
    ...withText(entry, rewriteTransformerValue(entry.value.text, keepsType)),
    name: rewriteTransformerString(entry.name, false),
  });
}

/** What two filters run as Ruby is parsed, and replaced by source that is written from the tree. */
export const recordValues: PolicyRule = (directive, review) => {
  const rewrite = rewriteOf(directive);
  if (rewrite === undefined) return directive;
  const sections = directive.sections.map((section) =>
    section.name === 'record'
      ? { ...section, parameters: section.parameters.map((entry) => judged(entry, rewrite, review)) }
      : section,
  );
  return { ...directive, sections };
};
