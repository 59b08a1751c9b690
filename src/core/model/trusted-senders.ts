import type { LoggingSpec } from '../../api/resources.js';
import type { Problem } from '../../base/problems/problem.js';

/** `URL` also takes octal and shortened IPv4 addresses, which it writes differently. */
function bitsOf(address: string): number | undefined {
  const isSix = /^[\da-f.]*:[\da-f:.]*$/i.test(address);
  const url = `http://${isSix ? `[${address}]` : address}`;
  if (!URL.canParse(url)) return undefined;
  if (isSix) return 128;
  return /^[\d.]+$/.test(address) && new URL(url).hostname === address ? 32 : undefined;
}

function isRange(text: string): boolean {
  const [, address = '', prefix = '0'] = /^([^/]+)(?:\/(0|[1-9]\d*))?$/.exec(text) ?? [];
  return Number(prefix) <= (bitsOf(address) ?? -1);
}

export function trustedSenderProblems({ tenancy }: LoggingSpec): Problem[] {
  const message = 'This must be an IP address or a CIDR range, such as 10.0.4.7 or 10.0.4.0/24.';
  return (tenancy?.trustedSenders ?? []).flatMap((text, index): Problem[] =>
    isRange(text)
      ? []
      : [{ reason: 'InvalidField', path: ['spec', 'tenancy', 'trustedSenders', index], message }],
  );
}
