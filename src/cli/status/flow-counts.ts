/** One Flow's counts, as a table that follows its records. */
import { sumStage } from '../../core/inspection/sum-counts.js';
import type { FlowCounts, OutputName, StageCounts } from '../../formats/inspection.js';
import { table } from '../table.js';
import { counted, lines } from '../terminal.js';

const headings = ['WHERE', 'IN', 'WAITING', 'FILTERED', 'REJECTED', 'DROPPED', 'OUT', 'LAST', 'NEXT FLUSH'];

function span(seconds: number): string {
  if (seconds >= 7200) return `${Math.floor(seconds / 3600)}h`;
  return seconds >= 120 ? `${Math.floor(seconds / 60)}m` : `${Math.max(0, Math.floor(seconds))}s`;
}

/** A Flow that has had no record has told of no Output. */
export function withOutputs(counts: FlowCounts, named: readonly OutputName[]): FlowCounts {
  const silent = named.filter(
    ({ kind, name }) => !counts.outputs.some((each) => each.kind === kind && each.name === name),
  );
  return {
    ...counts,
    outputs: [...counts.outputs, ...silent.map((output) => ({ ...output, ...sumStage([]) }))],
  };
}

export function countsText(counts: FlowCounts, namespace: string, name: string, nowSeconds: number): string {
  const ago = (time: number | undefined): string =>
    time === undefined ? 'never' : `${span(nowSeconds - time)} ago`;
  const due = (time: number | undefined): string => {
    if (time === undefined) return '-';
    return time <= nowSeconds + 1 ? 'now' : `in ${span(time - nowSeconds)}`;
  };
  const row = (where: string, stage: StageCounts, out: number, ...times: string[]): string[] => {
    const { received, waiting, filtered, rejected, dropped } = stage;
    return [where, ...[received, waiting, filtered, rejected, dropped, out].map(String), ...times];
  };
  const { namespace: all, flow, outputs, since, complete } = counts;
  const routed = all.received - all.waiting - all.filtered - all.rejected - all.dropped - all.unrouted;
  const rows = [
    row(`Namespace ${namespace}`, all, Math.max(0, routed), ago(all.lastRecordAt), '-'),
    row(`Flow ${name}`, flow, flow.passed, ago(flow.lastRecordAt), '-'),
    ...outputs.map((output) =>
      row(
        `${output.kind} ${output.name}`,
        output,
        output.delivered,
        ago(output.lastDeliveryAt),
        due(output.nextFlushAt),
      ),
    ),
  ];
  const notes = [
    since !== undefined &&
      `Counted since Fluentd started, ${ago(since)}. An Output's LAST is its last delivery.`,
    !complete && 'Not every Fluentd pod has answered, so records may be missing from these counts.',
    all.unrouted > 0 &&
      `No Flow took ${counted(all.unrouted, 'record')} of the namespace. "bulkhead explain" says why.`,
    all.filtered + all.rejected > 0 &&
      "The namespace's filtered and rejected records are the work of the Logging's globalFilters.",
    flow.kept > 0 && `On disk for the next edit of the filters: ${counted(flow.kept, 'rejected record')}.`,
    flow.rejected > 0 && `"bulkhead tail ${name} --rejected" shows records as they are rejected, and why.`,
  ];
  return `${table(headings, rows)}\n${lines(notes.filter((note) => note !== false))}`;
}
