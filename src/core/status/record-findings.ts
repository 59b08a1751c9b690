import type { FieldPath, Findings, Problem, Warning } from '../../base/problems/problem.js';
import type { Backlog, FlowReport } from '../../formats/report.js';

function duration(seconds: number): string {
  if (seconds >= 7200) return `${Math.floor(seconds / 3600)} hours`;
  return seconds >= 120 ? `${Math.floor(seconds / 60)} minutes` : `${Math.floor(seconds)} seconds`;
}

function worstBacklog(reports: readonly FlowReport[]): Backlog | undefined {
  return reports
    .flatMap(({ behind }) => behind ?? [])
    .toSorted((a, b) => Number(b.atRisk) - Number(a.atRisk) || b.seconds - a.seconds)[0];
}

/** What the pods say of records that are lost or late. `subject` starts a sentence, as "Records" does. */
export function recordFindings(reports: readonly FlowReport[], path: FieldPath, subject: string): Findings {
  const problems: Problem[] = [];
  const warnings: Warning[] = [];
  const dropping = reports.find((report) => report.dropping)?.dropping;
  if (dropping)
    problems.push({ reason: 'RecordsDropped', path, message: `${subject} are being dropped: ${dropping}` });
  const backlog = worstBacklog(reports);
  if (backlog) {
    const late = `${subject} are at least ${duration(backlog.seconds)} behind`;
    if (backlog.atRisk) {
      const message = `${late}, and some will be lost if that goes on: ${backlog.cause}`;
      problems.push({ reason: 'RecordsAtRisk', path, message });
    } else warnings.push({ reason: 'Behind', path, message: `${late}: ${backlog.cause}` });
  }
  return { problems, warnings };
}
