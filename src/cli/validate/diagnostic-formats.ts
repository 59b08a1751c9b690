import { printableLine } from '../../base/printable.js';
import { formatPosition } from '../../offline/manifests/source.js';
import type { Diagnostic } from '../review.js';
import { lines, type Paint, qualified } from '../terminal.js';

function sentence({ resource, field, message }: Diagnostic): string {
  return printableLine([resource && qualified(resource), field, message].filter(Boolean).join(': '));
}

/** As compilers write them, which editors can jump to. */
export function asText(diagnostics: readonly Diagnostic[], paint: Paint): string {
  return lines(
    diagnostics.map((diagnostic) => {
      const severity = paint(diagnostic.severity === 'error' ? 'red' : 'yellow', diagnostic.severity);
      return `${paint('bold', printableLine(formatPosition(diagnostic)))}: ${severity}: ${sentence(diagnostic)}`;
    }),
  );
}

/** As the workflow commands of GitHub Actions. */
export function asAnnotations(diagnostics: readonly Diagnostic[]): string {
  return lines(
    diagnostics.map((diagnostic) => {
      const { severity, reason, file, line, column } = diagnostic;
      const name = printableLine(file.replace(/[%\r\n:,]/g, encodeURIComponent));
      const place = file === '<stdin>' ? '' : `file=${name},line=${line},col=${column},`;
      return `::${severity} ${place}title=${reason}::${sentence(diagnostic).replaceAll('%', '%25')}`;
    }),
  );
}
