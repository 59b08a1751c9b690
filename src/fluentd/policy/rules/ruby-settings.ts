import { shown } from '../review.js';
import { libraryName } from '../ruby/methods.js';
import { changeSettings } from '../rule.js';

/** The classes that the plugins bring for this purpose. The first selector's name is misspelt in its gem. */
const classes = new Map([
  ['sniffer_class_name', ['ElasticsearchSimpleSniffer', 'OpenSearchSimpleSniffer']],
  ['selector_class_name', ['ElasticseatchFallbackSelector', 'OpenSearchFallbackSelector']],
]);

/** `enable_ruby` only switches on the values that `recordValues` judges. Exception classes are only compared. */
const harmless = new Set(['enable_ruby', 'ignore_exceptions']);

const requirement = new RegExp(String.raw`require *\(?["']${libraryName.source}["']\)?`, 'g');

/** A setting that is Ruby is refused, and one that names a class to instantiate must name a known one. */
export const rubySettings = changeSettings((parameter, _place, review) => {
  const { name, value, path, risks } = parameter;
  const known = classes.get(name)?.map((each) => `Fluent::Plugin::${each}`);
  if (known === undefined) {
    if (!risks.includes('ruby') || harmless.has(name)) return parameter;
    // The values load what they need by themselves.
    if (review.context.trust === 'enforce' && /^[;\s]*$/.test(value.text.replace(requirement, '')))
      return undefined;
    review.violation(
      path,
      `${name} is run as Ruby, which a tenant may not do. Move it into the values that use it.`,
    );
  } else if (!known.includes(value.text.replace(/^::/, ''))) {
    review.violation(path, `A tenant may not use the class ${shown(value)}. Use ${known.join(' or ')}.`);
  }
  return parameter;
});
