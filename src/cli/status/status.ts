import { parseSpec } from '../../api/parse.js';
import type { ClusterFlow, Flow } from '../../api/resources.js';
import { sortedBy } from '../../base/order.js';
import { printableLine } from '../../base/printable.js';
import type { FlowCounts, OutputName } from '../../formats/inspection.js';
import { type KubeClient, tolerate } from '../../kube/client.js';
import { clusterFlags, commonFlags, outputFormat, parseArguments, UsageError } from '../arguments.js';
import { askCluster } from '../cluster.js';
import { stateOf } from '../flow-state.js';
import { readFlow, withMark } from '../marked-flow.js';
import { table } from '../table.js';
import { askForClusterOutputs, clusterOutputLines, operatorFlags, TenantApi } from '../tenant-api.js';
import { json, lines, type Paint, painter, qualified, type Style, type Terminal } from '../terminal.js';
import { countsText, withOutputs } from './flow-counts.js';

const flags = {
  ...commonFlags,
  ...clusterFlags,
  ...operatorFlags,
  'all-namespaces': { type: 'boolean', short: 'A' },
} as const;

type StatusFlags = ReturnType<typeof parseArguments<typeof flags>>['values'];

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

function listing(rows: readonly Row[], paint: Paint): string {
  const cells = rows.map((row) => [row.namespace, row.kind, row.name, row.state, firstFinding(row)]);
  return table(['NAMESPACE', 'KIND', 'NAME', 'STATE', 'PROBLEM'], cells, (text, index, heading) => {
    const row = rows[index];
    return row && heading === 'STATE' ? paint(styleOf(row), text) : text;
  });
}

async function showAll(client: KubeClient, values: StatusFlags, terminal: Terminal): Promise<void> {
  const namespace = values['all-namespaces'] ? undefined : values.namespace || client.defaultNamespace;
  const [rows, clusterOutputs] = await Promise.all([
    listRows(client, namespace),
    namespace === undefined ? undefined : askForClusterOutputs(client, namespace, values.operator),
  ]);
  if (values.output === 'json') return terminal.out(json({ resources: rows, clusterOutputs }));
  if (rows.length > 0) terminal.out(listing(rows, painter(terminal.colour)));
  else terminal.err(`There are no Flows in ${namespace ? `namespace ${namespace}` : 'the cluster'}.\n`);
  const usable = clusterOutputLines(namespace ?? '', clusterOutputs).map(printableLine);
  if (usable.length > 0) terminal.out(lines(['', ...usable]));
}

function outputsOf(flow: Flow): OutputName[] {
  const { localOutputRefs = [], globalOutputRefs = [] } = parseSpec(flow).spec;
  return [
    ...localOutputRefs.map((name) => ({ kind: 'Output' as const, name })),
    ...globalOutputRefs.map((name) => ({ kind: 'ClusterOutput' as const, name })),
  ];
}

/** The status comes first, since it may well say why there are no counts. */
async function showOne(
  client: KubeClient,
  name: string,
  values: StatusFlags,
  terminal: Terminal,
): Promise<void> {
  const namespace = values.namespace || client.defaultNamespace;
  const flow = await readFlow(client, namespace, name);
  const row = rowOf(flow);
  if (values.output === 'text') {
    const findings = [
      ...row.problems.map((text) => `  problem: ${text}`),
      ...row.warnings.map((text) => `  warning: ${text}`),
    ];
    const state = painter(terminal.colour)(styleOf(row), printableLine(row.state));
    terminal.out(lines([`${qualified(row)}: ${state}`, ...findings.map(printableLine), '']));
  }
  const api = await TenantApi.find(client, namespace, values.operator);
  const counts = withOutputs(
    await withMark(client, api, flow, (ask) => ask<FlowCounts>('counts')),
    outputsOf(flow),
  );
  terminal.out(
    values.output === 'json'
      ? json({ resources: [row], counts })
      : countsText(counts, namespace, name, Date.now() / 1000),
  );
}

export async function status(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseArguments(args, flags);
  outputFormat(values.output, ['text', 'json']);
  const [name, ...more] = positionals;
  if (more.length > 0 || (name !== undefined && values['all-namespaces']))
    throw new UsageError('status takes the name of one Flow, in one namespace, or no name.');
  await askCluster(values, (client) =>
    name === undefined ? showAll(client, values, terminal) : showOne(client, name, values, terminal),
  );
  return 0;
}
