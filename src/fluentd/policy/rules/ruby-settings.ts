import { shown } from '../review.js';
import { checkSettings } from '../rule.js';

/** The classes that the plugins bring for this purpose. The first selector's name is misspelt in its gem. */
const classes = new Map([
  ['sniffer_class_name', ['ElasticsearchSimpleSniffer', 'OpenSearchSimpleSniffer']],
  ['selector_class_name', ['ElasticseatchFallbackSelector', 'OpenSearchFallbackSelector']],
]);

/** `enable_ruby` only switches on the values that `recordValues` judges. Exception classes are only compared. */
const harmless = new Set(['enable_ruby', 'ignore_exceptions']);

/** A setting that is Ruby is refused, and one that names a class to instantiate must name a known one. */
export const rubySettings = checkSettings(({ name, value, path, risks }, _place, review) => {
  const known = classes.get(name)?.map((each) => `Fluent::Plugin::${each}`);
  if (known === undefined) {
    if (!risks.includes('ruby') || harmless.has(name)) return;
    review.violation(path, `${name} is run as Ruby, which a tenant may not do.`);
  } else if (!known.includes(value.text.replace(/^::/, ''))) {
    review.violation(path, `A tenant may not use the class ${shown(value)}. Use ${known.join(' or ')}.`);
  }
});
