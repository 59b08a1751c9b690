import {
  loggingReasons,
  refusalReasons,
  runtimeReasons,
  undecidedReasons,
  warningReasons,
} from '../../src/base/problems/reasons.js';

function section(title: string, introduction: string, reasons: Readonly<Record<string, string>>): string {
  const entries = Object.entries(reasons).map(([reason, meaning]) => `- \`${reason}\`: ${meaning}`);
  return [`## ${title}`, introduction, entries.join('\n')].join('\n\n');
}

export function reasonsPage(): Readonly<Record<string, string>> {
  const parts = [
    '# Reasons',
    '<!-- Generated from src/base/problems/reasons.ts by `npm run generate`. Do not edit. -->',
    'Each problem and warning has one of these reasons, which is also the reason of its event.',
    section('Refusals', 'The resource is inactive. `tenancy.tolerate` takes these names.', refusalReasons),
    section('At run time', 'The config is deployed, so the resource stays active.', runtimeReasons),
    section(
      'Undecided',
      'The last good version runs on. These never stop changes to other Flows.',
      undecidedReasons,
    ),
    section('On a Logging', 'These are for the administrator, and blame no tenant.', loggingReasons),
    section('Warnings', 'A warning changes neither `problems`, `active` nor an exit status.', warningReasons),
  ];
  return { 'docs/reference/reasons.md': `${parts.join('\n\n')}\n` };
}
