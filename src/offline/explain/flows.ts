import { formatFinding, formatPath, quoted } from '../../base/problems/problem.js';
import type { FlowCandidate, Reference } from '../../core/model/candidate.js';
import { allSettings, loggingRefOf, type Settings } from '../../core/model/settings.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import { readTenants } from '../../core/model/tenants.js';
import type { Source } from '../../formats/pipeline.js';
import { evaluateRules, type LogOrigin, type MatchResult } from './rules.js';

export interface ExplainedOutput {
  readonly kind: 'Output' | 'ClusterOutput';
  readonly name: string;
  /** `null` when the Output is not at hand. */
  readonly plugin: string | null;
}

export interface FlowMatch extends MatchResult, Pick<Source, 'kind' | 'namespace' | 'name'> {
  readonly outputs: readonly ExplainedOutput[];
  readonly problems: readonly string[];
}

function ruleName({ spec }: FlowCandidate, index: number): string {
  if (!spec.match) return spec.selectors ? 'selectors' : 'With no match rules, it';
  const written = spec.match.flatMap(({ select, exclude }, at) => (select || exclude ? [at] : []));
  return `match[${written[index]}]`;
}

function byRoute(flow: FlowCandidate, origin: LogOrigin): MatchResult {
  const { source, route, spec } = flow;
  if (source.kind === 'Flow' && source.namespace !== origin.namespace) {
    return { takes: 'no', reason: 'A Flow takes logs only from its own namespace.' };
  }
  if (route.provisional)
    return { takes: 'unknown', reason: 'Its match rules cannot be used until it is fixed.' };
  if (route.rules.length === 0 && spec.flowLabel) {
    return { takes: 'no', reason: `It gets only what is sent to its label ${quoted(spec.flowLabel)}.` };
  }
  if (spec.includeLabelInRouter === false) return { takes: 'no', reason: 'includeLabelInRouter is false.' };
  return evaluateRules(route.rules, origin, (index) => ruleName(flow, index));
}

function byDefault(routed: readonly (readonly [FlowCandidate, MatchResult])[]): MatchResult {
  const usable = routed.filter(([flow]) => !flow.route.provisional).map(([, { takes }]) => takes);
  if (usable.includes('yes'))
    return { takes: 'no', reason: 'The default Flow takes only what no other Flow does.' };
  return usable.includes('unknown')
    ? { takes: 'unknown', reason: 'The default Flow takes them unless another Flow does.' }
    : { takes: 'yes', reason: 'The default Flow takes what no other Flow does.' };
}

/** Adds the Flows that get the logs from a relabel Output of one that has them. */
function followLabels(answers: Map<FlowCandidate, MatchResult>): void {
  const byId = new Map([...answers.keys()].map((flow) => [flow.id, flow]));
  for (const takes of ['yes', 'unknown'] as const) {
    const holders = new Set([...answers].flatMap(([flow, answer]) => (answer.takes === takes ? [flow] : [])));
    for (const { source, uses } of holders) {
      for (const [label, id] of uses.flatMap(({ output }) => Object.entries(output.stage?.labels ?? {}))) {
        const target = byId.get(id);
        if (!target || holders.has(target) || answers.get(target)?.takes === 'yes') continue;
        const reason = `${source.kind} ${source.namespace}/${source.name} sends them to its label ${quoted(label)}.`;
        answers.set(target, { takes, reason });
        holders.add(target);
      }
    }
  }
}

function destinations({ references, uses }: FlowCandidate): ExplainedOutput[] {
  const unresolved = ({ kind, name }: Reference): ExplainedOutput[] =>
    kind === 'either' || uses.some(({ output }) => output.source.kind === kind && output.source.name === name)
      ? []
      : [{ kind, name, plugin: null }];
  return [
    ...uses.map(({ output: { source, compiled } }): ExplainedOutput => ({
      kind: source.kind === 'Output' ? 'Output' : 'ClusterOutput',
      name: source.name,
      plugin: compiled.directives()[0]?.plugin ?? 'invalid',
    })),
    ...references.flatMap(unresolved),
  ];
}

function problemsOf({ problems, uses }: FlowCandidate): string[] {
  const ofOutputs = uses.flatMap(({ path, output }) =>
    output.problems.map((problem) => `${formatPath(path)}: ${output.source.name}: ${formatFinding(problem)}`),
  );
  return [...problems.map(formatFinding), ...ofOutputs];
}

function explainLogging(settings: Settings, snapshot: Snapshot): (origin: LogOrigin) => FlowMatch[] {
  const tenants = readTenants(settings, snapshot);
  const flows = tenants.flatMap((tenant) => tenant.flows);
  return (origin) => {
    const routed = flows
      .filter(({ role }) => role === 'flow')
      .map((flow) => [flow, byRoute(flow, origin)] as const);
    const answers = new Map(routed);
    const fallback = flows.find(({ role }) => role === 'default');
    if (fallback) answers.set(fallback, byDefault(routed));
    followLabels(answers);
    return [...answers].map(([flow, answer]) => {
      const { kind, namespace, name } = flow.source;
      return { kind, namespace, name, ...answer, outputs: destinations(flow), problems: problemsOf(flow) };
    });
  };
}

function unclaimed(snapshot: Snapshot, claimed: readonly FlowMatch[]): FlowMatch[] {
  const keys = new Set(claimed.map(({ kind, namespace, name }) => `${kind}/${namespace}/${name}`));
  const refs = new Set(snapshot.loggings.map(loggingRefOf));
  return [...snapshot.namespaces.values()].flatMap(({ name: namespace, flows, clusterFlows }) =>
    [...flows, ...clusterFlows].flatMap((flow): FlowMatch[] => {
      const {
        kind,
        metadata: { name },
      } = flow;
      if (keys.has(`${kind}/${namespace}/${name}`)) return [];
      const misplaced =
        kind === 'Flow' ? 'No Logging watches its namespace.' : 'It is outside the control namespace.';
      const reason = refs.has(loggingRefOf(flow))
        ? misplaced
        : `No Logging has its loggingRef ${quoted(loggingRefOf(flow))}.`;
      return [{ kind, namespace, name, takes: 'no', reason, outputs: [], problems: [] }];
    }),
  );
}

/** Gives, for logs from an origin, an answer for every Flow, ClusterFlow and default Flow. */
export function explainer(snapshot: Snapshot): (origin: LogOrigin) => FlowMatch[] {
  const loggings = allSettings(snapshot).map((settings) => explainLogging(settings, snapshot));
  return (origin) => {
    const claimed = loggings.flatMap((explain) => explain(origin));
    return [...claimed, ...unclaimed(snapshot, claimed)];
  };
}
