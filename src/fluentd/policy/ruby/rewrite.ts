import { readJson } from '../fluentd-types.js';
import { ForbiddenRuby } from './expression.js';
import { type Dialect, longestValue, parseValue } from './parse-value.js';
import type { RecordSize } from './record-size.js';
import { container, sum, textSize } from './size.js';
import { type Compilation, writeValue } from './write-value.js';

/** A key or a value as it will run, and the most that it can hold. */
interface Rewritten {
  readonly text: string;
  readonly size: number;
}

/** Past a depth of 100 Ruby's JSON parser gives up, and the plugin runs the whole text as one string. */
const deepestJson = 16;

const sharedVariables = ['record', 'tag', 'tag_parts', 'time'];
const transformerVariables = [...sharedVariables, 'tag_prefix', 'tag_suffix', 'hostname'];
const modifier: Dialect = { variables: sharedVariables, quotes: 'double', keepsType: true };

function unchanged(text: string): Rewritten {
  return { text, size: textSize(text) };
}

function rewritten(text: string, dialect: Dialect, compilation: Compilation, sizes: RecordSize): Rewritten {
  const expression = parseValue(text, dialect);
  return { text: writeValue(expression, compilation), size: sizes.measure(expression).whole };
}

export function rewriteModifierValue(text: string, sizes: RecordSize): Rewritten {
  return text.includes('${') ? rewritten(text, modifier, 'once', sizes) : unchanged(text);
}

/** With `enable_ruby` every string is run, also one without `${`. A key never keeps its type. */
export function rewriteTransformerString(text: string, keepsType: boolean, sizes: RecordSize): Rewritten {
  if (!/[\\#[\]{\p{Cc}]/u.test(text)) return unchanged(text);
  return rewritten(text, { variables: transformerVariables, quotes: 'brackets', keepsType }, 'each', sizes);
}

/** Token by token, so that numbers keep their digits and members their order. */
function rewriteJson(json: string, keepsType: boolean, sizes: RecordSize): Rewritten {
  const elements: number[] = [];
  let depth = 0;
  const text = json.replace(
    /("(?:[^"\\]|\\.)*")(\s*:)?|[[\]{}]/g,
    (token, literal?: string, colon?: string) => {
      if (literal === undefined) {
        depth += '[{'.includes(token) ? 1 : -1;
        if (depth > deepestJson) throw new ForbiddenRuby(`its JSON is more than ${deepestJson} levels deep`);
        return token;
      }
      const decoded = String(readJson(literal));
      if (/\p{Cs}/u.test(decoded)) throw new ForbiddenRuby('its JSON has half a surrogate pair');
      const element = rewriteTransformerString(decoded, keepsType && colon === undefined, sizes);
      elements.push(element.size);
      return JSON.stringify(element.text) + (colon ?? '');
    },
  );
  return { text, size: sum([container(elements).whole, textSize(json)]) };
}

export function rewriteTransformerValue(text: string, keepsType: boolean, sizes: RecordSize): Rewritten {
  const isJson = /^[[{]/.test(text) && text.length <= longestValue && readJson(text) !== undefined;
  return isJson ? rewriteJson(text, keepsType, sizes) : rewriteTransformerString(text, keepsType, sizes);
}
