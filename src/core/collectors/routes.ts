/** Which Loggings a LoggingRoute sends to. */
import { parseSpec, withoutFollowUps } from '../../api/parse.js';
import type { LoggingRoute } from '../../api/resources.js';
import { sortedBy } from '../../base/order.js';
import {
  type Findings,
  mergeFindings,
  type Problem,
  quoted,
  type Warning,
} from '../../base/problems/problem.js';
import type { RouteTarget } from '../../workloads/collectors/agent.js';
import { selectorProblems, selects } from '../model/label-selector.js';
import { type Settings, watchesAll } from '../model/settings.js';
import type { Snapshot } from '../model/snapshot.js';
import { watchedNames } from '../model/watched-names.js';

export interface ParsedLoggingRoute extends Findings {
  readonly resource: LoggingRoute;
  /** The loggingRef of the Loggings whose collectors send. */
  readonly source: string;
  /** Whom it sends to is unknown, so the source's collectors stay as they are. */
  readonly broken: boolean;
  /** The names of the Loggings that it is meant for. Unlike `tenants`, no namespace that comes or goes changes them. */
  readonly selected: readonly string[];
  readonly tenants: readonly RouteTarget[];
}

const namespaceName = /^[a-z\d]([-a-z\d]{0,61}[a-z\d])?$/;

/** A tenant's own text goes into a config that all share, so only well-formed names are taken from it. */
function routeTargetOf(settings: Settings, snapshot: Snapshot): RouteTarget | Problem {
  const { source, spec, fluentd } = settings;
  const { controlNamespace, clusterDomain } = spec;
  const skipped = (why: string): Problem => ({
    reason: 'TenantSkipped',
    path: ['spec', 'targets'],
    message: `Logging ${quoted(source.name)} gets no records, because ${why}.`,
  });
  const namespaces = watchesAll(settings)
    ? undefined
    : watchedNames(settings, snapshot.namespaces.values()).filter((name) => namespaceName.test(name));
  if (namespaces?.length === 0) return skipped('it watches no namespace');
  if (!fluentd) return skipped('it has no Fluentd');
  if (!namespaceName.test(controlNamespace)) return skipped('its controlNamespace is no valid name');
  const domain = /^[\w.-]*$/.test(clusterDomain ?? '') ? clusterDomain : undefined;
  return { name: source.name, namespaces, controlNamespace, clusterDomain: domain };
}

function sourceWarnings(source: string, loggings: readonly Settings[]): Warning[] {
  if (loggings.some(({ spec }) => (spec.loggingRef ?? '') === source)) return [];
  const message = `No Logging has the loggingRef ${quoted(source)}, so no collector follows this route.`;
  return [{ reason: 'NoEffect', path: ['spec', 'source'], message }];
}

export function readRoute(
  resource: LoggingRoute,
  loggings: readonly Settings[],
  snapshot: Snapshot,
): ParsedLoggingRoute {
  const { spec, ...schema } = parseSpec(resource);
  const own = mergeFindings(schema, {
    problems: withoutFollowUps(selectorProblems(spec.targets, ['spec', 'targets']), schema.problems),
  });
  const { source } = spec;
  if (own.problems.length > 0) return { resource, source, broken: true, selected: [], tenants: [], ...own };

  const labels = new Map(snapshot.loggings.map(({ metadata }) => [metadata.name, metadata.labels ?? {}]));
  const selected = loggings.filter((each) => selects(spec.targets, labels.get(each.source.name) ?? {}));
  const willing = sortedBy(selected, (each) => each.source.name).filter(
    (each) => !each.spec.routeConfig?.disableLoggingRoute,
  );
  const found = willing.map((each) => routeTargetOf(each, snapshot));
  const none: Warning = {
    reason: 'NeverMatches',
    path: ['spec', 'targets'],
    message: 'No Logging has these labels.',
  };
  // Among a part of the files, a Logging or a namespace that is missing may only be elsewhere.
  const aboutOthers = {
    problems: found.filter((each) => 'reason' in each),
    warnings: [...sourceWarnings(source, loggings), ...(selected.length === 0 ? [none] : [])],
  };
  const tenants = found.filter((each) => 'name' in each);
  return {
    resource,
    source,
    broken: false,
    selected: willing.map((each) => each.source.name),
    tenants,
    ...mergeFindings(own, snapshot.partial ? {} : aboutOthers),
  };
}

/** Each once, however many routes name it. */
export function routeTargetsOf(routes: readonly ParsedLoggingRoute[]): RouteTarget[] {
  const byName = new Map(routes.flatMap(({ tenants }) => tenants).map((tenant) => [tenant.name, tenant]));
  return sortedBy(byName.values(), ({ name }) => name);
}
