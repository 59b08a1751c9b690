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

const mostSendersNamed = 5;

function unknownSenderProblems(reports: readonly FlowReport[]): Problem[] {
  const all = reports.flatMap(({ unknown }) => unknown ?? []);
  if (all.length === 0) return [];
  const addresses = [...new Set(all.flatMap((each) => each.addresses))].toSorted();
  const named = addresses.slice(0, mostSendersNamed).map((address) => address || 'an input of your own');
  const more = addresses.length > named.length || all.some((each) => each.more) ? ' and others' : '';
  const fate = all.some(({ dropping }) => dropping) ? 'held, or dropped for lack of room' : 'held';
  const message =
    `Records in a namespace's name came without the input's key from ${named.join(', ')}${more}, and are ${fate}. ` +
    'To let a sender in and deliver them, add its address here, or set tenancy.input to "open".';
  return [{ reason: 'UnknownSender', path: ['spec', 'tenancy', 'trustedSenders'], message }];
}

/** What the pods say of records that are lost or late. `subject` starts a sentence, as "Records" does. */
export function recordFindings(reports: readonly FlowReport[], path: FieldPath, subject: string): Findings {
  const problems = unknownSenderProblems(reports);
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
