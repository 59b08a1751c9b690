import { type FieldPath, type Problem, quoted, type Warning } from '../../base/problems/problem.js';
import type { PieceContext } from '../plugins/writing/compiled.js';
import type { Value } from '../syntax/directive.js';

/** What the rules find in one piece. */
export class PolicyReview {
  readonly context: PieceContext;
  readonly problems: Problem[] = [];
  readonly warnings: Warning[] = [];
  confinedTo: string | undefined;

  constructor(context: PieceContext) {
    this.context = context;
  }

  /** The rule leaves the value as it is, so that it runs as written when the policy only warns. */
  violation(path: FieldPath, sentences: string): void {
    if (this.context.trust === 'enforce') {
      const remedy = `An administrator can allow it with tenancy.trustedNamespaces or tenancy.policy: warn on the Logging.`;
      this.problems.push({ reason: 'PolicyViolation', path, message: `${sentences} ${remedy}` });
    } else {
      const message = `${sentences} It runs only because the Logging has tenancy.policy: warn.`;
      this.warnings.push({ reason: 'PolicyWaived', path, message });
    }
  }

  adjusted(path: FieldPath, message: string): void {
    this.warnings.push({ reason: 'Adjusted', path, message });
  }
}

export function isConfidential(value: Value): boolean {
  return value.kind === 'secret' || (value.secrets ?? []).length > 0;
}

/** A value, or a part of it, as a message may show it. */
export function shown(value: Value, part: string = value.text): string {
  return isConfidential(value) ? '(hidden)' : quoted(part);
}
