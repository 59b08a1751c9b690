import { randomUUID } from 'node:crypto';
import { printableLine } from '../../base/printable.js';
import type { RecordSet, TriedFlow, TriedRecord, TryResult, Unmatched } from '../../offline/try/result.js';
import { counted, type Paint, qualified, type Style } from '../terminal.js';

const parts = {
  flow: '',
  default: "'s defaultFlow",
  global: "'s globalFilters",
  errors: "'s errorOutputRef",
};

function recordLines(records: readonly TriedRecord[], paint: Paint): string[] {
  return records.map(
    ({ record, late }) => `    ${printableLine(record)}${late ? paint('dim', ' (late)') : ''}`,
  );
}

function flowLines(flow: TriedFlow, paint: Paint): string[] {
  const section =
    (style: Style, fate: string) =>
    ({ reason, records }: RecordSet): string[] => [
      `  ${paint(style, `${counted(records.length, 'record')} ${fate}:`)} ${printableLine(reason)}`,
      ...recordLines(records, paint),
    ];
  const outputs = flow.outputs.flatMap((output) => {
    const { plugin, records } = output;
    const heading = printableLine(`${qualified(output)} (${plugin ?? 'not among the files'}) would receive`);
    return records.length > 0
      ? [
          `  ${paint('green', `${heading} ${counted(records.length, 'record')}:`)}`,
          ...recordLines(records, paint),
        ]
      : [`  ${paint('yellow', `${heading} nothing:`)} no record comes out of the filters.`];
  });
  return [
    paint(
      'bold',
      printableLine(`${qualified(flow)}${parts[flow.role]} took ${counted(flow.taken, 'record')}.`),
    ),
    ...outputs,
    ...flow.rejected.flatMap(section('yellow', 'rejected by a filter')),
    ...flow.held.flatMap(section('red', 'held on disk')),
    ...flow.untried.flatMap(section('red', 'not tried')),
    ...flow.dropped.map(
      ({ count, reason }) =>
        `  ${paint('red', `${counted(count, 'record')} dropped:`)} ${printableLine(reason)}`,
    ),
  ];
}

function unmatchedLines({ reason, flows, records }: Unmatched, paint: Paint): string[] {
  return [
    `${paint('yellow', `No Flow took ${counted(records.length, 'record')}.`)} ${printableLine(reason)}`,
    ...flows.map((flow) => printableLine(`  ${qualified(flow)}: ${flow.reason}`)),
    ...recordLines(records, paint),
  ];
}

/** Paragraphs of lines. */
export function outcomeText({ flows, unmatched }: TryResult, paint: Paint): string[][] {
  return [
    ...flows.map((flow) => flowLines(flow, paint)),
    ...unmatched.map((lot) => unmatchedLines(lot, paint)),
  ];
}

/** What a reader would not guess from the records alone. */
export function outcomeNotes({ flows }: TryResult): string[] {
  const lots = flows.flatMap(({ outputs, rejected }) => [...outputs, ...rejected]);
  const isLate = lots.some(({ records }) => records.some(({ late }) => late));
  const isRejected = flows.some(({ rejected }) => rejected.length > 0);
  return [
    isLate &&
      'A late record was still waiting in a filter when the samples ended. In a cluster it comes with the next line, or when the timer of that filter runs out.',
    isRejected &&
      "What a filter rejects goes to the Logging's errorOutputRef, and without one it is discarded.",
  ].filter((note) => note !== false);
}

/** Each `record` is JSON text already, and goes in as it is. */
export function jsonWithRecords(value: object): string {
  const marker = randomUUID();
  const records: unknown[] = [];
  const text = JSON.stringify(
    value,
    (key, item: unknown) => (key === 'record' && records.push(item) ? marker : item),
    2,
  );
  let next = 0;
  return `${text.replaceAll(`"${marker}"`, () => String(records[next++]))}\n`;
}
