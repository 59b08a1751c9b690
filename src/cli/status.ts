import type { ClusterFlow, Flow } from '../api/resources.js';
import { sortedBy } from '../base/order.js';
import { printableLine } from '../base/printable.js';
import { type KubeClient, tolerate } from '../kube/client.js';
import { clusterFlags, commonFlags, outputFormat, parseArguments, UsageError } from './arguments.js';
import { askCluster } from './cluster.js';
import { stateOf } from './flow-state.js';
import { json, lines, type Paint, painter, type Style, type Terminal } from './terminal.js';

interface Row {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  readonly active: boolean;
  readonly state: string;
  readonly problems: readonly string[];
  readonly warnings: readonly string[];
}

function rowOf(flow: Flow | ClusterFlow): Row {
  const { namespace = '', name } = flow.metadata;
  const { active = false, problems = [], warnings = [] } = flow.status ?? {};
  return { kind: flow.kind, namespace, name, active, state: stateOf(flow), problems, warnings };
}

async function listRows(client: KubeClient, namespace: string | undefined): Promise<Row[]> {
  const [flows, clusterFlows = []] = await Promise.all([
    client.list<Flow>('Flow', namespace),
    // A tenant's role need not cover ClusterFlows.
    client.list<ClusterFlow>('ClusterFlow', namespace).catch(tolerate(403)),
  ]);
  return sortedBy(
    [...flows, ...clusterFlows].map(rowOf),
    (row) => `${row.namespace} ${row.kind} ${row.name}`,
  );
}

function firstFinding({ problems, warnings }: Row): string {
  const [first = '', ...others] = problems.length > 0 ? problems : warnings.map((text) => `warning: ${text}`);
  return others.length > 0 ? `${first} (and ${others.length} more)` : first;
}

function styleOf({ active, state, problems }: Row): Style {
  if (problems.length > 0) return 'red';
  return active && state !== 'Pending' ? 'green' : 'yellow';
}

function table(rows: readonly Row[], paint: Paint): string {
  const headings = ['NAMESPACE', 'KIND', 'NAME', 'STATE', 'PROBLEM'];
  const cells = rows.map((row) =>
    [row.namespace, row.kind, row.name, row.state, firstFinding(row)].map(printableLine),
  );
  const widths = headings.map((heading, column) =>
    cells.reduce((width, texts) => Math.max(width, texts[column]?.length ?? 0), heading.length),
  );
  const format = (texts: readonly string[], row?: Row): string =>
    texts
      .map((text, column) => {
        const gap = ' '.repeat((widths[column] ?? 0) - text.length + 3);
        return (row && headings[column] === 'STATE' ? paint(styleOf(row), text) : text) + gap;
      })
      .join('')
      .trimEnd();
  return lines([format(headings), ...cells.map((texts, index) => format(texts, rows[index]))]);
}

export async function status(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    ...commonFlags,
    ...clusterFlags,
    'all-namespaces': { type: 'boolean', short: 'A' },
  });
  const format = outputFormat(values.output, ['text', 'json']);
  if (positionals.length > 0)
    throw new UsageError('status takes no names. Choose a namespace with --namespace.');

  const { namespace, rows } = await askCluster(values, async (client) => {
    const chosen = values['all-namespaces'] ? undefined : values.namespace || client.defaultNamespace;
    return { namespace: chosen, rows: await listRows(client, chosen) };
  });
  if (format === 'json') terminal.out(json({ resources: rows }));
  else if (rows.length > 0) terminal.out(table(rows, painter(terminal.colour)));
  else terminal.err(`There are no Flows in ${namespace ? `namespace ${namespace}` : 'the cluster'}.\n`);
  return 0;
}
