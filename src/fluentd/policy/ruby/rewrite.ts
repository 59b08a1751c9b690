import { readJson } from '../../syntax/fluentd-types.js';
import { ForbiddenRuby } from './expression.js';
import { type Dialect, longestValue, parseValue } from './parse-value.js';
import { writeValue } from './write-value.js';

/** Past a depth of 100 Ruby's JSON parser gives up, and the plugin runs the whole text as one string. */
const deepestJson = 16;

const sharedVariables = ['record', 'tag', 'tag_parts', 'time'];
const transformerVariables = [...sharedVariables, 'tag_prefix', 'tag_suffix', 'hostname'];
const modifier: Dialect = { variables: sharedVariables, quotes: 'double', keepsType: true };

export function rewriteModifierValue(text: string): string {
  return text.includes('${') ? writeValue(parseValue(text, modifier), 'once') : text;
}

/** With `enable_ruby` every string is run, also one without `${`. A key never keeps its type. */
export function rewriteTransformerString(text: string, keepsType: boolean): string {
  if (!/[\\#[\]{\p{Cc}]/u.test(text)) return text;
  return writeValue(
    parseValue(text, { variables: transformerVariables, quotes: 'brackets', keepsType }),
    'each',
  );
}

/** Token by token, so that numbers keep their digits and members their order. */
function rewriteJson(json: string, keepsType: boolean): string {
  let depth = 0;
  return json.replace(/("(?:[^"\\]|\\.)*")(\s*:)?|[[\]{}]/g, (token, literal?: string, colon?: string) => {
    if (literal === undefined) {
      depth += '[{'.includes(token) ? 1 : -1;
      if (depth > deepestJson) throw new ForbiddenRuby(`its JSON is more than ${deepestJson} levels deep`);
      return token;
    }
    const decoded = String(readJson(literal));
    if (/\p{Cs}/u.test(decoded)) throw new ForbiddenRuby('its JSON has half a surrogate pair');
    return (
      JSON.stringify(rewriteTransformerString(decoded, keepsType && colon === undefined)) + (colon ?? '')
    );
  });
}

export function rewriteTransformerValue(text: string, keepsType: boolean): string {
  const isJson = /^[[{]/.test(text) && text.length <= longestValue && readJson(text) !== undefined;
  return isJson ? rewriteJson(text, keepsType) : rewriteTransformerString(text, keepsType);
}
