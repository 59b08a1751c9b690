import type { FieldPath } from '../../base/problems/problem.js';
import { type Directive, parameterOf, sectionsOf } from '../syntax/directive.js';

function descend(directive: Directive, steps: readonly string[]): FieldPath {
  const [step = '', ...rest] = steps;
  const [, name = '', index] = /^(\w+):(\d+)$/.exec(step) ?? [];
  const section = sectionsOf(directive, name)[Number(index)];
  if (section) return descend(section, rest);
  // A record's key may have a slash in it.
  return (parameterOf(directive, steps.join('/')) ?? directive).path;
}

/** The field behind a verdict's `at`, such as `1/regexp:0/pattern`, or the nearest one around it. */
export function fieldAt(
  directives: readonly Directive[],
  at: string | undefined,
  root: FieldPath,
): FieldPath {
  const [index, ...steps] = at?.split('/') ?? [];
  const directive = directives.length === 1 ? directives[0] : directives[Number(index)];
  return directive ? descend(directive, steps) : root;
}
