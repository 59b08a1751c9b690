/**
 * Senders without the input's key. Any pod can be one, so that is a warning: a problem would let a tenant make the
 * Logging unready. It is a problem only for a collector that the operator runs, whose records are a node's real logs.
 */
import type { Findings, Problem, Warning } from '../../base/problems/problem.js';
import type { FlowReport } from '../../formats/report.js';

/** The pods of collectors that may lack the key, as `namespace/name`, by their addresses. */
export type KeylessCollectors = Readonly<Record<string, string>>;

const mostNamed = 5;
const path = ['spec', 'tenancy', 'trustedSenders'];

/** The first to come, so that a newcomer rewrites no status. */
function naming(senders: readonly string[], more = false): string {
  const named = senders.slice(0, mostNamed).toSorted();
  return named.join(', ') + (more || senders.length > mostNamed ? ' and others' : '');
}

export function senderFindings(reports: readonly FlowReport[], keyless: KeylessCollectors): Findings {
  const all = reports.flatMap(({ unknown }) => unknown ?? []);
  const addresses = [...new Set(all.flatMap((each) => each.addresses))];
  const fate = all.some(({ dropping }) => dropping) ? 'held, or dropped for lack of room' : 'held';
  const remedy = 'To let a sender in and deliver them, add its address here, or set tenancy.input to "open".';
  const collectors = addresses.flatMap((address) =>
    keyless[address] ? `${keyless[address]} at ${address}` : [],
  );
  const others = addresses.flatMap((address) => (keyless[address] ? [] : address || 'an input of your own'));
  const problems: Problem[] = [];
  const warnings: Warning[] = [];
  if (collectors.length > 0) {
    const message = `The logs of some nodes are ${fate}, since their collectors lack the input's key: ${naming(collectors)}. ${remedy}`;
    problems.push({ reason: 'KeylessCollector', path, message });
  }
  if (others.length > 0) {
    const senders = naming(
      others,
      all.some(({ more }) => more),
    );
    const message = `Records in a namespace's name came without the input's key from ${senders}, and are ${fate}. ${remedy}`;
    warnings.push({ reason: 'UnknownSender', path, message });
  }
  return { problems, warnings };
}
