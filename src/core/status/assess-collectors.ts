/** The status of the resources that have no part in a Logging's plan: agents, routes, tailers and syslog-ng's kinds. */
import type { FluentbitAgent, Metadata } from '../../api/resources.js';
import { type Findings, mergeFindings, type Problem, quoted } from '../../base/problems/problem.js';
import { judgeTailer } from '../../workloads/tailers/judge.js';
import { collectorsOf, type JudgedAgent, strayFindings } from '../collectors/collectors.js';
import type { ParsedLoggingRoute } from '../collectors/routes.js';
import { loggingRefOf } from '../model/settings.js';
import type { Snapshot } from '../model/snapshot.js';
import { type Assessment, notReady, notReadyFor, ready, type WantedCondition } from './assessment.js';

interface AssessedResource {
  readonly kind: Assessment['source']['kind'];
  readonly metadata: Metadata;
}

/** `otherwise` is the condition when there is no problem. */
export function assessResource(
  { kind, metadata }: AssessedResource,
  { problems, warnings }: Findings,
  otherwise: WantedCondition = ready('Its objects are as the spec asks.'),
): Assessment {
  const { namespace = '', name, uid = '', generation = 0 } = metadata;
  const conditions = [problems[0] ? notReadyFor(problems[0]) : otherwise];
  return { source: { kind, namespace, name, uid }, generation, problems, warnings, conditions };
}

export function waiting({ waitsFor }: JudgedAgent): WantedCondition | undefined {
  return waitsFor
    ? notReady('Waiting', `The collectors stay as they are while ${waitsFor} has a problem.`)
    : undefined;
}

export function assessStray(resource: FluentbitAgent): Assessment {
  const ref = loggingRefOf(resource);
  const message = `There is no Logging ${ref ? `with loggingRef ${quoted(ref)}` : 'without a loggingRef'}, so this spec is not applied.`;
  const warnings = [{ reason: 'NoEffect', path: ['spec', 'loggingRef'], message } as const];
  return assessResource(
    resource,
    mergeFindings(strayFindings(resource), { warnings }),
    notReady('NotWatched', message),
  );
}

export function assessRoute(route: ParsedLoggingRoute): Assessment {
  const tenants = route.tenants.map(({ name, namespaces }) => (namespaces ? { name, namespaces } : { name }));
  const notices = route.tenants
    .filter(({ namespaces }) => !namespaces)
    .map(({ name }) => `Logging ${quoted(name)} watches every namespace, so it gets every tenant's records.`);
  return {
    ...assessResource(route.resource, route, ready('Every selected Logging is a tenant.')),
    fields: {
      tenants: tenants.length > 0 ? tenants : undefined,
      notices: notices.length > 0 ? notices : undefined,
      noticesCount: notices.length || undefined,
    },
  };
}

export function unsupportedKind(kind: string): Problem {
  const message = `Bulkhead does not run syslog-ng, so this ${kind} does nothing.`;
  return { reason: 'Unsupported', path: ['kind'], message };
}

export function assessUnsupported(subject: AssessedResource): Assessment {
  const assessment = assessResource(subject, { problems: [unsupportedKind(subject.kind)], warnings: [] });
  // Its status has no such field.
  return subject.kind === 'AxoSyslog' ? assessment : { ...assessment, active: false };
}

/** As on a cluster that takes every object. */
export function assessCollectors(snapshot: Snapshot): Assessment[] {
  const { agents, strays, routes } = collectorsOf(snapshot);
  return [
    ...agents.flatMap((judged) =>
      judged.resource ? assessResource(judged.resource, judged, waiting(judged)) : [],
    ),
    ...strays.map(assessStray),
    ...routes.map(assessRoute),
    ...(snapshot.collectors ?? [])
      .filter((resource) => resource.kind === 'HostTailer' || resource.kind === 'EventTailer')
      .map((resource) => assessResource(resource, judgeTailer(resource))),
  ];
}
