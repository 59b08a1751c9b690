import { load, type LoadOptions, YAMLException } from 'js-yaml';
import { kubectlSchema } from './kubectl-schema.js';
import { aliasAllowanceMiB, aliasGrowth, deepestNesting } from './limits.js';
import { type NodeCount, TooManyNodes } from './node-count.js';
import type { InputError, Position, SourceFile } from './source.js';
import { explainSyntaxError, findSlip, repeatedKeyReason } from './syntax-errors.js';

/** The text of one YAML document, and the line of its file that it starts on. */
export interface DocumentText extends SourceFile {
  readonly line: number;
}

interface Document extends DocumentText {
  readonly value: unknown;
  /** The first key that is given twice. As for kubectl, the last value counts. */
  readonly repeatedKey?: InputError;
}

/** Before a `---` line, as kubectl cuts, and between JSON objects that follow each other, as jq prints them. */
const boundary = /\n(?=\uFEFF?---(?:\s|$))|\}[ \t]*\n(?=\{)/g;

export function lineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function* split({ file, text: written }: SourceFile): Generator<DocumentText> {
  const text = written.replace(/\r\n?/g, '\n');
  let start = 0;
  let line = 1;
  for (const match of text.matchAll(boundary)) {
    const part = text.slice(start, match.index + match[0].length);
    // A directive belongs to the document after it.
    if (match[0] === '\n' && /^%(YAML|TAG) /m.test(part) && !/^---/m.test(part)) continue;
    yield { file, text: part, line };
    start += part.length;
    line += lineBreaks(part);
  }
  yield { file, text: text.slice(start), line };
}

export function parseDocument(
  text: string,
  listener?: LoadOptions['listener'],
  takesRepeats = true,
): unknown {
  const limits = { maxDepth: deepestNesting, maxTotalMergeKeys: 10_000 + text.length };
  return load(text, { schema: kubectlSchema, listener, json: takesRepeats, ...limits });
}

function readDocument(part: DocumentText, count: NodeCount): Document {
  try {
    return { ...part, value: parseDocument(part.text, count.listener(), false) };
  } catch (error) {
    if (!(error instanceof YAMLException) || error.reason !== repeatedKeyReason) throw error;
    const { offset, message } = explainSyntaxError(error, part.text);
    const repeatedKey = { position: positionAt(part, offset), message, isWarning: true };
    return { ...part, repeatedKey, value: parseDocument(part.text, count.listener()) };
  }
}

const valueWeight = 8;

/** What is left of `budget` after `value`, with its aliases written out. Negative once it is used up. */
function spend(budget: number, value: unknown, depth: number): number {
  if (depth > deepestNesting) return -1;
  let left = budget - valueWeight - (typeof value === 'string' ? value.length : 0);
  if (typeof value !== 'object' || value === null) return left;
  for (const inner of Array.isArray(value) ? value : Object.entries(value).flat()) {
    if (left < 0) break;
    left = spend(left, inner, depth + 1);
  }
  return left;
}

function positionAt({ file, text, line }: DocumentText, offset: number): Position {
  const before = text.slice(0, offset);
  return { file, line: line + lineBreaks(before), column: offset - before.lastIndexOf('\n') };
}

const tooManyAliases =
  `Aliases make this file more than ${aliasGrowth} times larger, plus ${aliasAllowanceMiB} MiB, ` +
  `or nest it more than ${deepestNesting} levels deep, which is the limit. Write the values out.`;

/** Each document stands alone, so one that cannot be read does not hide the rest. */
export function* readDocuments(source: SourceFile, count: NodeCount): Generator<Document | InputError> {
  let budget = source.text.length * aliasGrowth + aliasAllowanceMiB * 2 ** 20;
  for (const part of split(source)) {
    let document: Document;
    try {
      document = readDocument(part, count);
    } catch (error) {
      if (error instanceof TooManyNodes) {
        // A folder can have large files that are none of ours.
        if (part.text.includes('banzaicloud.io'))
          yield { position: positionAt(part, 0), message: error.message, isFatal: error.isFatal };
        continue;
      }
      if (!(error instanceof YAMLException)) throw error;
      const { offset, message } = explainSyntaxError(error, part.text);
      yield { position: positionAt(part, offset), message };
      continue;
    }
    const { value } = document;
    if (part.text.includes('*')) budget = spend(budget, value, 0);
    if (budget < 0) {
      yield { position: positionAt(part, part.text.indexOf('*')), message: tooManyAliases };
      return;
    }
    const slip = findSlip(value, part.text);
    if (slip) yield { position: positionAt(part, slip.offset), message: slip.message };
    else if (value !== null && value !== undefined) yield document;
  }
}
