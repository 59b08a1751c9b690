/** What `gsub` looks for. */
interface Pattern {
  readonly text: string;
  readonly isRegexp: boolean;
}

const atom = /\\[^]|\[(?:\[:\^?[a-z]+:\]|[^\\[\]]|\\[^])+\]|\(\?(?:[im]*:|[im]+\)|<\w+>|<?[=!])?|[^]/uy;
const repeat = /(?:[?*+]|\{\d*,?\d*\})*/y;
const oneCharacter = /^(?:\\[dDwWsShHnrt\W]|\[.+|[^\\^$[()])$/su;
const noCharacter = /^(?:\\[bBAzZ]|[$^]|\(\?[im]+\))$/;
const lookAround = /\(\?<?[=!]/;

interface PatternGroup {
  /** Of the alternatives that have ended. */
  shortest: number;
  current: number;
  readonly consumes: boolean;
}

/** Whether a pattern can capture text outside its match. */
export function looksAround(source: string): boolean {
  return lookAround.test(source);
}

function fewestRepeats(quantifiers: string): number {
  if (/^(?:\+[?+]?)?$/.test(quantifiers)) return 1;
  return Number(/^\{(\d+)(?:,\d*)?\}$/.exec(quantifiers)?.[1] ?? 0);
}

/** A lower bound on the length of a match. Syntax that is not understood gives 0. */
function shortestMatch(source: string): number {
  const outer: PatternGroup[] = [];
  let group: PatternGroup = { shortest: Infinity, current: 0, consumes: true };
  for (let position = 0; position < source.length;) {
    atom.lastIndex = position;
    const token = atom.exec(source)?.[0] ?? '';
    repeat.lastIndex = position + token.length;
    const repeats = fewestRepeats(repeat.exec(source)?.[0] ?? '');
    position = repeat.lastIndex;
    if (noCharacter.test(token)) continue;
    if (oneCharacter.test(token) && token !== '|') {
      group.current += repeats;
    } else if (token === '|') {
      group = { ...group, shortest: Math.min(group.shortest, group.current), current: 0 };
    } else if (token.startsWith('(') && token !== '(?') {
      outer.push(group);
      group = { shortest: Infinity, current: 0, consumes: !looksAround(token) };
    } else {
      const parent = token === ')' ? outer.pop() : undefined;
      if (parent === undefined) return 0;
      if (group.consumes) parent.current += Math.min(group.shortest, group.current) * repeats;
      group = parent;
    }
  }
  return Math.min(group.shortest, group.current) || 0;
}

/** How many times longer a string can be after every match of `pattern` is replaced. */
export function substitutionGrowth(pattern: Pattern, replacement: string): number {
  const reference = /\\(?:[\d&+]|k<\w*>)/g;
  const references = replacement.match(reference)?.length ?? 0;
  // These copy text from outside the match, once for each match.
  if (/\\[`']/.test(replacement)) return Infinity;
  if (references > 0 && pattern.isRegexp && looksAround(pattern.text)) return Infinity;
  const added = replacement.replace(reference, '').length;
  const shortest = pattern.isRegexp ? shortestMatch(pattern.text) : pattern.text.length;
  if (shortest === 0) return Math.max(1, references) + added;
  return Math.max(1, references + added / shortest);
}
