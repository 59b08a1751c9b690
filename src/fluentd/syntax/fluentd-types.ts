/** How Fluentd reads a parameter's text. A rule must judge the value that the plugin will see. */

type Units = readonly (readonly [pattern: RegExp, factor: number])[];

function unitsOf(factors: Readonly<Record<string, number>>): Units {
  return Object.entries(factors).map(([unit, factor]) => [new RegExp(`(?<!\\d)(\\d+)${unit}`), factor]);
}

const sizeUnits = unitsOf({ k: 2 ** 10, m: 2 ** 20, g: 2 ** 30, t: 2 ** 40 });
const timeUnits = unitsOf({ s: 1, m: 60, h: 3600, d: 86_400 });

function withoutSeparators(text: string): string {
  return text.trim().replace(/(?<=\d)_(?=\d)/g, '');
}

export function readInteger(text: string): number {
  const [, sign = '', digits = '0'] = /^([+-]?)(?:0d)?(\d+)/i.exec(withoutSeparators(text)) ?? [];
  return Number(sign + digits);
}

export function readFloat(text: string): number {
  return Number(/^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/i.exec(withoutSeparators(text))?.[0] ?? 0);
}

/** The first unit that follows digits anywhere in the text decides, so `0.5s` is five seconds. */
function withUnit(text: string, units: Units): number | undefined {
  for (const [pattern, factor] of units) {
    const digits = pattern.exec(text)?.[1];
    if (digits !== undefined) return Number(digits) * factor;
  }
  return undefined;
}

export function readSize(text: string): number {
  return withUnit(text.toLowerCase(), sizeUnits) ?? readInteger(text);
}

export function readTime(text: string): number {
  return withUnit(text, timeUnits) ?? readFloat(text);
}

export function readBoolean(text: string): boolean {
  return /^(?:true$|yes$|$|#)/.test(text);
}

/** Ruby's parser accepts more than this one, such as comments, so `undefined` does not mean harmless. */
export function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function readArray(text: string): readonly string[] | undefined {
  if (!text.startsWith('[')) return text.split(',').map((item) => item.trim());
  const items = readJson(text);
  return Array.isArray(items) ? items.map(asText) : undefined;
}

export function readHash(text: string): ReadonlyMap<string, string> | undefined {
  if (!text.startsWith('{')) {
    const pairs = text.split(',').map((pair) => pair.trim().split(':'));
    return new Map(pairs.map(([key = '', ...rest]) => [key, rest.join(':')]));
  }
  const members = readJson(text);
  if (typeof members !== 'object' || members === null) return undefined;
  return new Map(Object.entries(members).map(([key, value]) => [key, asText(value)]));
}
