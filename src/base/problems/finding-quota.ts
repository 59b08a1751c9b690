import type { Findings, Problem, Warning } from './problem.js';

/** Of each reason, in one resource. A status lists 50 findings. */
const mostAlike = 100;
const plentiful = 2000;

function firstOfEachReason<Finding extends Problem | Warning>(
  findings: readonly Finding[],
  most: number,
): readonly Finding[] {
  if (findings.length <= most) return findings;
  const counts = new Map<string, number>();
  return findings.filter(
    ({ reason }) => (counts.set(reason, (counts.get(reason) ?? 0) + 1).get(reason) ?? 0) <= most,
  );
}

/** Every reason stays, since reasons decide what runs. */
export function trimmed(findings: Findings, most = mostAlike): Findings {
  return {
    problems: firstOfEachReason(findings.problems, most),
    warnings: firstOfEachReason(findings.warnings, most),
  };
}

/** A finding takes far more memory than the field behind it. Once a tenant has plenty, each resource keeps few. */
export class FindingQuota {
  #left = plentiful;

  take(findings: Findings): Findings {
    const kept = trimmed(findings, this.#left > 0 ? mostAlike : 1);
    this.#left -= kept.problems.length + kept.warnings.length;
    return kept;
  }
}
