import { printableLine } from '../../base/printable.js';
import { type ExplainedOutput, explainer, type FlowMatch } from '../../offline/explain/flows.js';
import { keyOf } from '../../offline/manifests/load.js';
import { formatPosition } from '../../offline/manifests/source.js';
import { clusterFlags, commonFlags, outputFormat, parseArguments, UsageError } from '../arguments.js';
import { askCluster } from '../cluster.js';
import { readManifests } from '../files.js';
import { stateOf } from '../flow-state.js';
import { containersOf, parseLabels, podFlags } from '../pod-flags.js';
import { clusterOutputLines, operatorFlags } from '../tenant-api.js';
import { counted, json, lines, type Paint, painter, qualified, type Terminal } from '../terminal.js';
import { type ExplainInputs, inputsFromCluster, inputsFromFiles } from './explain-inputs.js';

interface ShownFlow extends FlowMatch {
  /** From a cluster only. */
  readonly state?: string;
}

/** Containers with the same answers share one. */
interface Explanation {
  readonly containers: string[];
  readonly flows: readonly ShownFlow[];
}

const flags = { ...commonFlags, ...clusterFlags, ...operatorFlags, ...podFlags } as const;

type Values = ReturnType<typeof parseArguments<typeof flags>>['values'];

/** The operator knows what a tenant may not list: the Loggings, and the ClusterOutputs. */
function asInCluster(flow: FlowMatch, { live, clusterOutputs }: ExplainInputs): ShownFlow {
  const resource = live.get(keyOf(flow));
  const outputs = flow.outputs.map((output) => {
    const usable = clusterOutputs?.find(
      ({ name }) => output.kind === 'ClusterOutput' && name === output.name,
    );
    return { ...output, plugin: output.plugin ?? usable?.plugin ?? null };
  });
  if (!resource?.status) return { ...flow, outputs };
  const { problems = [], conditions } = resource.status;
  const shown = { ...flow, outputs, state: stateOf(resource), problems };
  const unwatched =
    problems.find((problem) => problem.startsWith('spec.loggingRef: No Logging')) ??
    conditions?.find(({ reason }) => reason === 'NotWatched')?.message;
  return unwatched && flow.takes !== 'no' ? { ...shown, takes: 'no', reason: unwatched } : shown;
}

function explanationsOf(inputs: ExplainInputs, values: Values, given: Record<string, string>): Explanation[] {
  const { snapshot, namespace, namespaceLabels, pod } = inputs;
  const answer = explainer(snapshot);
  const origin = {
    namespace,
    namespaceLabels,
    labels: { ...pod?.labels, ...given },
    host: values.host ?? pod?.host,
  };
  const byAnswers = new Map<string, Explanation>();
  for (const container of containersOf(pod, values.container)) {
    const flows = answer({ ...origin, container }).map((flow) => asInCluster(flow, inputs));
    const key = JSON.stringify(flows);
    if (!byAnswers.has(key)) byAnswers.set(key, { containers: [], flows });
    if (container !== undefined) byAnswers.get(key)?.containers.push(container);
  }
  return [...byAnswers.values()];
}

/** In a cluster, an Output that is really missing is among the Flow's problems. */
function destinationLine({ kind, name, plugin }: ExplainedOutput, { state }: ShownFlow): string {
  const note = plugin ?? (state === undefined ? 'not found' : undefined);
  return `    -> ${kind} ${name}${note ? ` (${note})` : ''}`;
}

function flowLines(flow: ShownFlow): string[] {
  const heading = `  ${qualified(flow)}${flow.state && flow.takes !== 'no' ? ` [${flow.state}]` : ''}: ${flow.reason}`;
  if (flow.takes === 'no') return [heading];
  return [
    heading,
    ...flow.outputs.map((output) => destinationLine(output, flow)),
    ...flow.problems.map((problem) => `    problem: ${problem}`),
  ];
}

const mostStrangers = 5;

function explanationLines({ containers, flows }: Explanation, namespace: string, paint: Paint): string[] {
  const strangers = new Set(
    flows.filter((flow) => flow.takes === 'no' && flow.kind === 'Flow' && flow.namespace !== namespace),
  );
  const folded = strangers.size > mostStrangers;
  const section = (takes: ShownFlow['takes']): string[] =>
    flows
      .filter((flow) => flow.takes === takes && !(folded && strangers.has(flow)))
      .flatMap(flowLines)
      .map(printableLine);
  const [taken, uncertain] = [section('yes'), section('unknown')];
  const passed = [
    ...section('no'),
    ...(folded ? [`  ${counted(strangers.size, 'Flow')} in other namespaces.`] : []),
  ];
  const from = containers.length > 0 ? `, container ${containers.join(', ')}` : '';
  return [
    paint('bold', printableLine(`Logs from namespace ${namespace}${from}`)),
    ...(taken.length + uncertain.length === 0 ? [paint('red', 'No Flow takes these logs.')] : []),
    ...(taken.length > 0 ? [paint('green', 'Taken by:'), ...taken] : []),
    ...(uncertain.length > 0 ? [paint('yellow', 'Perhaps taken by:'), ...uncertain] : []),
    ...(passed.length > 0 ? [paint('dim', 'Not taken by:'), ...passed] : []),
  ];
}

export async function explain(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseArguments(args, flags);
  const format = outputFormat(values.output, ['text', 'json']);
  const labels = parseLabels(values.label);
  if ([values.pod, values.label, values.namespace].every((value) => value === undefined)) {
    throw new UsageError(
      'Say whose logs to explain: --pod NAME, or --namespace with a --label for each of its labels.',
    );
  }
  const manifests =
    positionals.length > 0
      ? await readManifests(positionals, { ...values, partial: true }, terminal)
      : undefined;
  if (manifests?.errors.length) {
    terminal.err(
      lines(
        manifests.errors.map(({ position, message }) =>
          printableLine(`${formatPosition(position)}: error: ${message}`),
        ),
      ),
    );
    return 1;
  }
  const inputs = manifests
    ? inputsFromFiles(manifests, values.namespace ?? 'default', values.pod)
    : await askCluster(values, (client) =>
        inputsFromCluster(client, values.namespace || client.defaultNamespace, values.pod, values.operator),
      );

  const { namespace, notes, clusterOutputs } = inputs;
  const explanations = explanationsOf(inputs, values, labels);
  const paint = painter(terminal.colour);
  const blocks = (): string[][] => [
    ...explanations.map((explanation) => explanationLines(explanation, namespace, paint)),
    ...[clusterOutputLines(namespace, clusterOutputs), notes]
      .filter((block) => block.length > 0)
      .map((block) => block.map(printableLine)),
  ];
  terminal.out(
    format === 'json'
      ? json({ namespace, explanations, clusterOutputs, notes })
      : blocks().map(lines).join('\n'),
  );
  return 0;
}
