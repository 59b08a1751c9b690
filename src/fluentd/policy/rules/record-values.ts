import type { FieldPath } from '../../../base/problems/problem.js';
import { type Directive, type Parameter, sectionsOf, textOf } from '../../syntax/directive.js';
import { inWrittenOrder } from '../../syntax/render-directives.js';
import { readBoolean } from '../fluentd-types.js';
import { isConfidential, type PolicyReview } from '../review.js';
import { ForbiddenRuby } from '../ruby/expression.js';
import { greatestGrowth, type RecordSize } from '../ruby/record-size.js';
import { rewriteModifierValue, rewriteTransformerString, rewriteTransformerValue } from '../ruby/rewrite.js';
import { sum, textSize } from '../ruby/size.js';
import { substitutionGrowth } from '../ruby/substitution.js';
import { type PolicyRule, typeOf, withText } from '../rule.js';

/** An entry of `<record>` as it will run. `key` is unknown when it is computed. */
interface RecordEntry {
  readonly parameter: Parameter;
  readonly key: string | undefined;
  readonly size: number;
}

function judged(parameter: Parameter, review: PolicyReview, rewrite: () => RecordEntry): RecordEntry {
  const asWritten = { parameter, key: parameter.name, size: 0 };
  if (parameter.value.kind === 'embedded') return asWritten;
  try {
    return rewrite();
  } catch (error) {
    if (!(error instanceof ForbiddenRuby)) throw error;
    const cause = isConfidential(parameter.value) ? '' : `, because ${error.message}`;
    review.violation(parameter.path, `This is Ruby that a tenant may not run${cause}.`);
    return asWritten;
  }
}

function store(key: string | undefined, size: number, path: FieldPath, review: PolicyReview): void {
  if (!review.recordSize.write(key, size)) return;
  review.violation(
    path,
    `With this, the Flow's filters could make a record more than ${greatestGrowth} times as large. ` +
      'Copy values less often, or use fewer and shorter replacements.',
  );
}

function mapEntries(directive: Directive, change: (parameter: Parameter) => Parameter): Directive {
  const sections = directive.sections.map((section) =>
    section.name === 'record' ? { ...section, parameters: section.parameters.map(change) } : section,
  );
  return { ...directive, sections };
}

/** A key that is given again keeps its first place. */
function inRunningOrder(directive: Directive): Parameter[] {
  const written = sectionsOf(directive, 'record').flatMap(({ parameters }) => inWrittenOrder(parameters));
  const places = new Map(written.map(({ name }, index) => [name, index] as const).toReversed());
  return written.toSorted((a, b) => (places.get(a.name) ?? 0) - (places.get(b.name) ?? 0));
}

/** Each entry sees those before it, and the replacements come last. */
function modifier(directive: Directive, review: PolicyReview): Directive {
  const sizes = review.recordSize;
  const results = new Map<Parameter, Parameter>();
  for (const parameter of inRunningOrder(directive)) {
    const entry = judged(parameter, review, () => {
      const { text, size } = rewriteModifierValue(parameter.value.text, sizes);
      return { parameter: withText(parameter, text), key: parameter.name, size };
    });
    store(entry.key, entry.size, parameter.path, review);
    results.set(parameter, entry.parameter);
  }
  for (const replace of sectionsOf(directive, 'replace')) {
    const key = textOf(replace, 'key');
    const text = (textOf(replace, 'expression') ?? '').replace(/^\/(.*)\/$|^\/$/s, '$1');
    const growth = substitutionGrowth({ text, isRegexp: true }, textOf(replace, 'replace') ?? '');
    store(key, sizes.read(key) * growth, replace.path, review);
  }
  return mapEntries(directive, (parameter) => results.get(parameter) ?? parameter);
}

function rubyEntry(parameter: Parameter, keepsType: boolean, sizes: RecordSize): RecordEntry {
  const name = rewriteTransformerString(parameter.name, false, sizes);
  const value = rewriteTransformerValue(parameter.value.text, keepsType, sizes);
  return {
    parameter: { ...withText(parameter, value.text), name: name.text },
    key: name.text === parameter.name ? name.text : undefined,
    size: name.size + value.size,
  };
}

/** Without `enable_ruby` a placeholder is only a copy. In JSON it can hide behind escapes. */
function plainEntry(parameter: Parameter, sizes: RecordSize): RecordEntry {
  const { name, value } = parameter;
  const isJson = /^[[{]/.test(value.text);
  const copies = [...`${name} ${value.text}`.matchAll(/\$\{(?:record\["([^"\\}]*)"\]\})?|\\u00(?:24|7b)/gi)];
  const size = textSize(value.text) + sum(copies.map((match) => sizes.read(match[1]))) * (isJson ? 2 : 1);
  return { parameter, key: name.includes('${') ? undefined : name, size };
}

/** Every entry sees the record as it came. */
function transformer(directive: Directive, review: PolicyReview): Directive {
  const runsRuby = readBoolean(textOf(directive, 'enable_ruby') ?? 'false');
  const keepsType = readBoolean(textOf(directive, 'auto_typecast') ?? 'true');
  const entries: RecordEntry[] = [];
  const result = mapEntries(directive, (parameter) => {
    const entry = runsRuby
      ? judged(parameter, review, () => rubyEntry(parameter, keepsType, review.recordSize))
      : plainEntry(parameter, review.recordSize);
    entries.push(entry);
    return entry.parameter;
  });
  for (const { key, size, parameter } of entries) store(key, size, parameter.path, review);
  return result;
}

/** What these two filters run as Ruby is parsed, and replaced by source that is written from the tree. */
export const recordValues: PolicyRule = (directive, review) => {
  const type = typeOf(directive);
  if (type === 'record_modifier') return modifier(directive, review);
  if (type === 'record_transformer') return transformer(directive, review);
  review.recordSize.shuffle();
  return directive;
};
