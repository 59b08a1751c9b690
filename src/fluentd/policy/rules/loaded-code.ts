import type { Parameter } from '../../syntax/directive.js';
import { shown } from '../review.js';
import { checkSettings, type ParameterPlace } from '../rule.js';

/** Fluentd joins such a name to a folder and requires the result, so one with `../` loads any Ruby file. */
function namesPlugin({ name }: Parameter, { type }: ParameterPlace): boolean {
  if (name === 'format') return type !== 'tag_normaliser';
  return name === '@type' || name === 'output_type' || name === 'store_as';
}

/** Fluentd takes a regular expression in place of a parser's name. */
function isParserPattern({ value }: Parameter, { within }: ParameterPlace): boolean {
  return (within === 'parse' || within === 'pattern') && /^\/.*\/$/s.test(value.text);
}

const judgedAsKafkaOptions = new Set(['rdkafka_options', 'principal']);

/** Only plugins that are installed in the image can be named, and no command can. */
export const loadedCode = checkSettings((parameter, place, review) => {
  const { name, value, path, risks } = parameter;
  if (namesPlugin(parameter, place)) {
    if (/^[\w-]*$/.test(value.text) || isParserPattern(parameter, place)) return;
    review.violation(
      path,
      `${shown(value)} is not the name of a plugin, and Fluentd would load it as a file.`,
    );
  } else if (risks.includes('exec') && !judgedAsKafkaOptions.has(name)) {
    review.violation(path, `${name} runs a command or loads a library, which a tenant may not do.`);
  }
});
