import { printableLine } from '../base/printable.js';
import { lines } from './terminal.js';

/** As kubectl lays one out. `decorate` may add colour to a cell, whose row is -1 among the headings. */
export function table(
  headings: readonly string[],
  rows: readonly (readonly string[])[],
  decorate: (text: string, row: number, heading: string | undefined) => string = (text) => text,
): string {
  const cells = [headings, ...rows].map((texts) => texts.map(printableLine));
  const widths = headings.map((_, column) =>
    cells.reduce((width, texts) => Math.max(width, texts[column]?.length ?? 0), 0),
  );
  const format = (texts: readonly string[], index: number): string =>
    texts
      .map((text, column) => {
        const gap = ' '.repeat((widths[column] ?? 0) - text.length + 3);
        return decorate(text, index - 1, headings[column]) + gap;
      })
      .join('')
      .trimEnd();
  return lines(cells.map(format));
}
