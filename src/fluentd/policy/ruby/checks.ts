/** What the grammar reads but does not allow. Each function gives its node back, or throws. */

import { quoted } from '../../../base/problems/problem.js';
import { type Call, type Expression, ForbiddenRuby, type Operation } from './expression.js';
import { alternatives, functions, isDigit, isFormat, isWidth, methods } from './methods.js';

export const misplacedRange = 'a range can only be an index, follow "when", or be asked include?';

export function refuseName(name: string, why: string, otherwise?: string): never {
  const alternative = alternatives.get(name) ?? otherwise;
  throw new ForbiddenRuby(alternative === undefined ? why : `${why}: ${alternative}`);
}

export function checkedCall(call: Call): Call {
  const { name, receiver } = call;
  const signature =
    (receiver ? methods : functions).get(name) ??
    refuseName(name, `${receiver ? 'the method ' : ''}${quoted(name)} is not allowed`);
  if (!signature.accepts(call)) throw new ForbiddenRuby(`${name} takes ${signature.takes}`);
  if (receiver?.kind === 'range' && !['include?', 'member?', 'cover?'].includes(name)) {
    throw new ForbiddenRuby(misplacedRange);
  }
  return call;
}

/** As in the mask `"*" * (card.length - 4)`. */
function isLength(node: Expression): boolean {
  if (node.kind === 'call') return node.name === 'length' || node.name === 'size';
  return node.kind === 'binary' && node.operator === '-' && isLength(node.left) && isWidth(node.right);
}

function isTextOrList(node: Expression): boolean {
  if (node.kind === 'call') return ['to_s', 'to_json', 'to_a', 'split', 'join'].includes(node.name);
  return (
    ['array', 'template', 'string'].includes(node.kind) || (node.kind === 'variable' && node.name !== 'time')
  );
}

/** On anything but a literal string, `*` and `%` are written so that they fail unless it is a number. */
function whyTooLarge({ operator, left, right }: Operation<'binary'>): string | undefined {
  if (operator === '**' && !isDigit(right)) return '** takes one literal digit';
  if (operator === '%' && isTextOrList(left) && !isFormat(left)) {
    return '% takes a number, or a literal format with widths below 100';
  }
  if (operator !== '*' || !isTextOrList(left)) return undefined;
  const isSmall = left.kind === 'string' && (isWidth(right) || (left.text.length <= 4 && isLength(right)));
  return isSmall
    ? undefined
    : '* takes numbers, or repeats a short literal string by a length or up to 999 times';
}

export function checkedOperation(node: Operation<'binary'>): Expression {
  const why = whyTooLarge(node);
  if (why !== undefined) throw new ForbiddenRuby(why);
  return node;
}
