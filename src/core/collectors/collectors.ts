/** Which collectors each Logging has, and what is wrong with them. */
import { parseSpec, withoutFollowUps } from '../../api/parse.js';
import type { FluentbitAgent } from '../../api/resources.js';
import { Memo } from '../../base/memo.js';
import { sortedBy } from '../../base/order.js';
import {
  type FieldPath,
  type Findings,
  formatFinding,
  mergeFindings,
  type Problem,
  quoted,
} from '../../base/problems/problem.js';
import { below } from '../../workloads/aggregator/validation/findings.js';
import { invalid } from '../../workloads/aggregator/validation/problems.js';
import type { Agent } from '../../workloads/collectors/agent.js';
import { problemsIf, settingFindings } from '../../workloads/collectors/validation/problems.js';
import { agentWarnings } from '../../workloads/collectors/validation/warnings.js';
import { allSettings, isUsable, loggingRefOf, type Settings } from '../model/settings.js';
import type { Snapshot } from '../model/snapshot.js';
import { type ParsedLoggingRoute, readRoute, routeTargetsOf } from './routes.js';

/** Its findings have paths in the owner. */
export interface JudgedAgent extends Findings {
  readonly agent: Agent;
  /** Leads to the Fluent Bit spec. */
  readonly path: FieldPath;
  /** Absent for a Logging's inline spec. */
  readonly resource?: FluentbitAgent;
  /** Another resource whose problem keeps these collectors as they are. */
  readonly waitsFor?: string;
}

interface Collectors {
  readonly agents: readonly JudgedAgent[];
  /** The FluentbitAgents whose loggingRef no Logging has. */
  readonly strays: readonly FluentbitAgent[];
  readonly routes: readonly ParsedLoggingRoute[];
}

const remembered = new Memo<Collectors>();

function judge(agent: Agent, path: FieldPath, refused: readonly Problem[]): Findings {
  const found = below(path, mergeFindings(settingFindings(agent), { warnings: agentWarnings(agent) }));
  return { ...found, problems: withoutFollowUps(found.problems, refused) };
}

/** All that can be said of an agent by itself. */
export function strayFindings(resource: FluentbitAgent): Findings {
  const { spec, ...schema } = parseSpec(resource);
  const owner = { kind: resource.kind, name: resource.metadata.name, uid: '' };
  const loggingSpec = { controlNamespace: '' };
  const alone = { owner, spec, logging: owner, loggingSpec, fluentd: { tls: spec.tls }, tenants: [] };
  return mergeFindings(schema, judge(alone, ['spec'], schema.problems));
}

function agentsOf(
  settings: Settings,
  attached: readonly FluentbitAgent[],
  routes: readonly ParsedLoggingRoute[],
): JudgedAgent[] {
  const { source, spec: loggingSpec, fluentd } = settings;
  const logging = { name: source.name, uid: source.uid };
  const routedTo = routes.flatMap(({ selected }) => selected);
  const common = { logging, loggingSpec, fluentd, tenants: routeTargetsOf(routes), routedTo };
  const brokenRoute = routes.find(({ broken }) => broken)?.resource.metadata.name;
  const waitsFor = isUsable(settings)
    ? brokenRoute && `LoggingRoute ${quoted(brokenRoute)}`
    : `Logging ${quoted(logging.name)}`;

  const standalone = attached.map((resource): JudgedAgent => {
    const { spec, ...schema } = parseSpec(resource);
    const { name, uid = '' } = resource.metadata;
    const agent = { ...common, owner: { kind: resource.kind, name, uid }, spec };
    const problems = problemsIf([
      [
        name.length > 63,
        ['metadata', 'name'],
        'This becomes a label value, so it can have at most 63 characters.',
      ],
      [
        loggingSpec.fluentbit,
        ['spec', 'loggingRef'],
        `Logging ${quoted(logging.name)} has spec.fluentbit too, so every line would be sent twice. Keep one of them.`,
      ],
    ]);
    const findings = mergeFindings(schema, { problems }, judge(agent, ['spec'], schema.problems));
    return { agent, path: ['spec'], resource, waitsFor, ...findings };
  });
  if (!loggingSpec.fluentbit) return standalone;

  const path = ['spec', 'fluentbit'];
  const agent: Agent = { ...common, owner: { kind: 'Logging', ...logging }, spec: loggingSpec.fluentbit };
  const rivals = attached
    .slice(0, 1)
    .map(({ metadata }) =>
      invalid(path, `FluentbitAgent ${quoted(metadata.name)} belongs to this Logging too. Keep one of them.`),
    );
  const findings = mergeFindings({ problems: rivals }, judge(agent, path, settings.schema.problems));
  return [{ agent, path, waitsFor, ...findings }, ...standalone];
}

/** An agent belongs to the oldest Logging with its loggingRef, since its cluster-wide objects can serve only one. */
export function collectorsOf(snapshot: Snapshot): Collectors {
  return remembered.get(snapshot, [], () => {
    const loggings = allSettings(snapshot);
    const resources = sortedBy(snapshot.collectors ?? [], ({ metadata }) => metadata.name);
    const routes = resources
      .filter((resource) => resource.kind === 'LoggingRoute')
      .map((route) => readRoute(route, loggings, snapshot));
    const written = resources.filter((resource) => resource.kind === 'FluentbitAgent');
    const homeOf = (agent: FluentbitAgent): Settings | undefined =>
      loggings.find(({ spec }) => (spec.loggingRef ?? '') === loggingRefOf(agent));
    const agents = loggings.flatMap((settings) =>
      agentsOf(
        settings,
        written.filter((agent) => homeOf(agent) === settings),
        routes.filter(({ source }) => source === (settings.spec.loggingRef ?? '')),
      ),
    );
    return { agents, strays: written.filter((agent) => !homeOf(agent)), routes };
  });
}

/**
 * How an agent's findings show on its Logging. A FluentbitAgent's first problem is repeated there in full,
 * because kube-logging's CRD gives the agent no status.
 */
export function onLogging({ resource }: JudgedAgent, findings: Findings): Findings {
  if (!resource) return findings;
  const problems = findings.problems.slice(0, 1).map((problem) => ({
    reason: problem.reason,
    path: [],
    message: `FluentbitAgent ${quoted(resource.metadata.name)}: ${formatFinding(problem)}`,
  }));
  return { problems, warnings: [] };
}

export function collectorFindings({ source }: Settings, snapshot: Snapshot): Findings {
  const own = collectorsOf(snapshot).agents.filter(({ agent }) => agent.logging.uid === source.uid);
  return mergeFindings(...own.map((judged) => onLogging(judged, judged)));
}
