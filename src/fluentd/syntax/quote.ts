/** The one place that knows how Fluentd's config syntax quotes, in both directions. */

const escapes: Readonly<Record<string, string>> = {
  '\n': 'n',
  '\r': 'r',
  '\t': 't',
  '\f': 'f',
  '\b': 'b',
  '\0': '0',
};
const unescapes = new Map(Object.entries(escapes).map(([character, letter]) => [letter, character]));

const jsonString = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
const jsonStringOrSpace = new RegExp(`${jsonString.source}|\\s+`, 'g');
/** Fluentd parses bare JSON again after every character, and gives up past a depth of 100. */
const longestBareJson = 2000;
const mostBareBrackets = 50;

export function inQuotes(text: string): string {
  // oxlint-disable-next-line no-control-regex -- these are the characters that Fluentd has escapes for
  return `"${text.replace(/["\\#\n\r\t\f\x08\0]/g, (character) => `\\${escapes[character] ?? character}`)}"`;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Fluentd parses bare JSON and prints it again, so only JSON that comes out the same may go unquoted. */
function survivesAsJson(text: string): boolean {
  if (text.length > longestBareJson || /[#\\\p{C}]/u.test(text)) return false;
  const structure = text.replace(jsonString, '');
  return (
    !/\d[.e]/.test(structure) &&
    structure.split(/[[{]/).length < mostBareBrackets &&
    JSON.stringify(parseJson(text)) === text
  );
}

function needsQuotes(text: string): boolean {
  return text === '' || /^["'\s]|\s$|[#\p{Cc}]/u.test(text);
}

export function quoteValue(text: string): string {
  const isBare = /^[[{]/.test(text) ? survivesAsJson(text) : !needsQuotes(text);
  return isBare ? text : inQuotes(text);
}

export function quoteKey(key: string): string {
  if (whyUnsafeKey(key) !== undefined) throw new Error('A key that cannot be written reached the renderer.');
  return needsQuotes(key) || /^<|\s/.test(key) ? inQuotes(key) : key;
}

export function quoteArgument(argument: string): string {
  if (whyUnsafeArgument(argument) !== undefined) {
    throw new Error('An argument that cannot be written reached the renderer.');
  }
  return needsQuotes(argument) ? inQuotes(argument) : argument;
}

/** Why a key cannot be written, if it cannot. */
export function whyUnsafeKey(key: string): string | undefined {
  if (key === '') return 'it is empty';
  if (/\p{Cc}/u.test(key)) return 'it has a line break or another control character';
  return key === '@include' ? 'Fluentd would load the file that it names' : undefined;
}

/** Why a section's argument cannot be written, if it cannot. */
export function whyUnsafeArgument(argument: string): string | undefined {
  if (/\p{Cc}/u.test(argument)) return 'it has a line break or another control character';
  return /[<>]/.test(argument) ? 'it has an angle bracket' : undefined;
}

/** The content of a text that is wholly one quoted literal. Any `#{…}` in it stays as it is written. */
export function unquote(text: string): string | undefined {
  const quote = text[0];
  if ((quote !== '"' && quote !== "'") || text.length < 2 || !text.endsWith(quote)) return undefined;
  const inside = text.slice(1, -1);
  const unescaped = inside.replace(quote === '"' ? /\\[^a-zA-Z0-9]|\\[nrtfb0]/g : /\\./g, '');
  if (unescaped.includes(quote) || unescaped.includes('\\') || /[\r\n]/.test(inside)) return undefined;
  return quote === '"'
    ? inside.replace(/\\(.)/gs, (_, character: string) => unescapes.get(character) ?? character)
    : inside.replace(/\\(['\\])/g, '$1');
}

/** A JSON array or object without its optional spaces and escapes, as Fluentd hands bare JSON to a plugin. */
export function compactJson(text: string): string | undefined {
  if (!/^[[{]/.test(text) || parseJson(text) === undefined) return undefined;
  return text.replace(jsonStringOrSpace, (token) =>
    token.startsWith('"') ? JSON.stringify(JSON.parse(token)) : '',
  );
}

/** Whether Fluentd would run part of this text as Ruby, if it were written as it is. */
export function embedsRuby(text: string): boolean {
  if (!text.includes('#{') || /[\r\n]/.test(text)) return false;
  if (/^".*"$/s.test(text)) return text.replace(/\\./g, '_').includes('#{');
  return /^[[{][\s[{]*["#].*[\]}]$/s.test(text);
}

/** A value as it stands on a line of Fluentd config, less the comment after it. */
export function withoutComment(source: string): string {
  const isLiteral = /^["'[{]/.test(source);
  if (embedsRuby(source)) return source;
  const tokens = isLiteral ? /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|#/g : /[ \t]#/g;
  const comment = [...source.matchAll(tokens)].find(([token]) => token.trim() === '#');
  return comment ? source.slice(0, comment.index).trimEnd() : source;
}
