/** Finds a field in the text. Only a document with something to report is read a second time for this. */
import type { State } from 'js-yaml';
import { specLimits } from '../../api/spec-size.js';
import type { FieldPath } from '../../base/problems/problem.js';
import { type DocumentText, lineBreaks, parseDocument } from './documents.js';
import type { Position } from './source.js';

type LineAndColumn = Pick<Position, 'line' | 'column'>;

interface Node {
  readonly start: LineAndColumn;
  readonly children: { readonly start: LineAndColumn; readonly value: unknown; readonly isKey: boolean }[];
}

interface Outline {
  readonly root: unknown;
  readonly start: LineAndColumn;
  /** For each map and list, the places of its keys or entries. */
  readonly places: ReadonlyMap<unknown, ReadonlyMap<string, LineAndColumn>>;
}

const blank = /(?:\s|#.*)*/y;
const colon = /[ \t]*:/y;

function skip(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

function placeAfterBlanks(text: string, { position, line, lineStart }: State): LineAndColumn {
  const blanks = text.slice(position, skip(blank, text, position));
  const breaks = lineBreaks(blanks);
  const column =
    breaks > 0 ? blanks.length - blanks.lastIndexOf('\n') : position + blanks.length - lineStart + 1;
  return { line: line + breaks + 1, column };
}

function entryPlaces(collection: object, { children }: Node): Map<string, LineAndColumn> {
  if (!Array.isArray(collection)) {
    return new Map(children.flatMap(({ isKey, value, start }) => (isKey ? [[String(value), start]] : [])));
  }
  // The parser reports no node for some empty entries.
  const filled = children.filter(({ value }) => value !== null).values();
  return new Map(
    collection.flatMap((item, index) => {
      const child = item === null ? undefined : filled.next().value;
      return child ? [[String(index), child.start]] : [];
    }),
  );
}

function outlineOf(source: string): Outline {
  const text = source.replace(/^\uFEFF/, '');
  const places = new Map<unknown, Map<string, LineAndColumn>>();
  const top: Node = { start: { line: 1, column: 1 }, children: [] };
  const open = [top];
  const root = parseDocument(text, (event, state) => {
    const { position, result } = state;
    if (event === 'open') {
      open.push({ start: placeAfterBlanks(text, state), children: [] });
      return;
    }
    const node = open.pop() ?? top;
    const value: unknown = result;
    if (typeof value === 'object' && value !== null && node.children.length > 0 && !places.has(value))
      places.set(value, entryPlaces(value, node));
    const siblings = open.at(-1)?.children ?? [];
    // A longer list or map is refused as a whole.
    if (siblings.length > 2 * specLimits.administrator.items) return;
    siblings.push({ start: node.start, value, isKey: skip(colon, text, position) > position });
  });
  return { root, start: top.children[0]?.start ?? top.start, places };
}

/** A short document is cheaper to read again than to remember, and there may be thousands. */
const shortDocument = 2048;
const outlines = new WeakMap<DocumentText, Outline>();

/** The position of the field at `path`, or of the nearest one around it that is written. */
export function locate(document: DocumentText, path: FieldPath): Position {
  const outline = outlines.get(document) ?? outlineOf(document.text);
  if (document.text.length > shortDocument) outlines.set(document, outline);
  const { root, start, places } = outline;
  let value = root;
  let place = start;
  for (const step of path) {
    const found = places.get(value)?.get(String(step));
    if (found === undefined) break;
    place = found;
    value = Reflect.get(Object(value), step);
  }
  return { file: document.file, line: document.line + place.line - 1, column: place.column };
}
