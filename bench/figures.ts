import { appendFileSync, readFileSync } from 'node:fs';

export type Target = { readonly atMost: number } | { readonly atLeast: number };

export interface Figure {
  readonly measure: string;
  readonly tenants: number;
  readonly value: number;
  readonly unit: '' | 's' | 'ms' | 'µs' | 'MB' | '%' | '/s' | '×';
  readonly target?: Target | undefined;
  readonly note?: string;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

export function secondsSince(start: number, end = performance.now()): number {
  return (end - start) / 1000;
}

export function isMet({ value, target }: Figure): boolean | undefined {
  return target && ('atMost' in target ? value <= target.atMost : value >= target.atLeast);
}

export function amount(value: number, unit: Figure['unit'] = ''): string {
  const digits = Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return `${value.toLocaleString('en', digits)} ${unit}`.trim();
}

export function range(values: readonly number[], unit: Figure['unit']): string {
  return `${amount(Math.min(...values))} to ${amount(Math.max(...values), unit)}`;
}

function cells(figure: Figure): string[] {
  const { measure, tenants, value, unit, target, note = '' } = figure;
  const bound =
    target && ('atMost' in target ? `≤ ${amount(target.atMost, unit)}` : `≥ ${amount(target.atLeast, unit)}`);
  const verdict = bound ? `${bound}: ${isMet(figure) ? 'met' : 'MISSED'}` : '';
  return [measure, amount(tenants), amount(value, unit), verdict, note];
}

export function table(figures: readonly Figure[]): string {
  const measures = [...new Set(figures.map(({ measure }) => measure))];
  const rows = [
    ['Measure', 'Tenants', 'Result', 'Target', 'Note'],
    ...measures.flatMap((measure) => figures.filter((figure) => figure.measure === measure).map(cells)),
  ];
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** The parts of a run are processes in network namespaces of their own, so their figures meet in a file. */
export class Figures {
  constructor(readonly file: string) {}

  add(figure: Figure): void {
    appendFileSync(this.file, `${JSON.stringify(figure)}\n`);
    const [measure, , ...rest] = cells(figure);
    console.log(`  ${measure}: ${rest.filter(Boolean).join('; ')}`);
  }

  all(): Figure[] {
    const lines = readFileSync(this.file, { encoding: 'utf8', flag: 'a+' }).split('\n').filter(Boolean);
    return lines.map((line): Figure => JSON.parse(line));
  }
}
