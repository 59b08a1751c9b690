import type { FlowReport, SlotReport } from '../../formats/report.js';

/** A new worker takes 20 seconds to find that an Output fails. What the one before it knew holds until it succeeds. */
export function stillFailing(report: FlowReport, before: readonly FlowReport[]): FlowReport {
  const carried = Object.entries(report.outputs).map(([id, slot]): [string, SlotReport] => {
    const known = before
      .map(({ outputs }) => outputs[id])
      .find((old) => old?.state === 'failing' && old.piece === slot.piece);
    return [id, known && (slot.state === 'starting' || slot.state === 'retrying') ? known : slot];
  });
  const isSame = carried.every(([id, slot]) => slot === report.outputs[id]);
  return isSame ? report : { ...report, outputs: Object.fromEntries(carried) };
}
