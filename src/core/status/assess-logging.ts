import { Memo } from '../../base/memo.js';
import { sortedBy } from '../../base/order.js';
import {
  type Findings,
  mergeFindings,
  type Problem,
  quoted,
  type Warning,
} from '../../base/problems/problem.js';
import { defaultFlowId, errorsId, globalFiltersId, inboxesId } from '../../formats/ids.js';
import { collectorFindings } from '../collectors/collectors.js';
import { type Settings, watches } from '../model/settings.js';
import { tolerates } from '../model/tenancy.js';
import { watchedNames } from '../model/watched-names.js';
import type { JudgedFlow } from '../plan/judge.js';
import type { Plan } from '../plan/plan.js';
import { fullnessWarnings } from '../shards/fullness.js';
import {
  type Assessment,
  deploying,
  notReady,
  notReadyFor,
  ready,
  type WantedCondition,
} from './assessment.js';
import type { PlanOutcome } from './outcome.js';
import { overcommitWarnings } from './overcommitted.js';
import { recordFindings } from './record-findings.js';
import { senderFindings } from './sender-findings.js';

const mostBlockersNamed = 10;
const watched = new Memo<readonly string[]>();
const shared = new Memo<readonly boolean[]>();

/** `own` are the assessments of the Flows in the Logging's own spec. */
export function assessLogging(outcome: PlanOutcome, own: readonly Assessment[]): Assessment {
  const { plan, snapshot, problems } = outcome;
  const { settings } = plan;
  const namespaces = watched.get(plan.allNamespaces, [settings.spec], () =>
    watchedNames(settings, plan.allNamespaces),
  );
  const findings = mergeFindings(
    settings.findings,
    ...own,
    {
      problems: [
        ...problems,
        ...plan.unplannable.map(cannotPlan),
        ...freezeProblems(plan),
        ...clashProblems(settings, outcome),
      ],
      warnings: [
        ...(namespaces.length === 0 ? [emptySelection] : []),
        ...fullnessWarnings(outcome.store),
        ...overcommitWarnings(settings, outcome.store),
        ...(outcome.warnings ?? []),
      ],
    },
    collectorFindings(settings, snapshot),
    inboxFindings(outcome),
  );
  return {
    source: settings.source,
    generation: settings.generation,
    ...findings,
    conditions: [readiness(outcome, findings, own)],
    fields: {
      watchNamespaces: namespaces.length > 0 ? namespaces : undefined,
      fluentdConfigName: settings.fluentdConfigs[0]?.resource.metadata.name,
    },
  };
}

export function assessFluentdConfigs({ fluentdConfigs, source: logging }: Settings): Assessment[] {
  return fluentdConfigs.map(({ resource: { kind, metadata }, problems, warnings }, index) => ({
    source: { kind, namespace: metadata.namespace ?? '', name: metadata.name, uid: metadata.uid ?? '' },
    generation: metadata.generation ?? 0,
    active: problems.length === 0,
    problems,
    warnings,
    conditions: [problems[0] ? notReadyFor(problems[0], 'Invalid') : ready('A Logging uses this config.')],
    fields: { logging: index === 0 ? logging.name : undefined },
  }));
}

export function cannotPlan(namespace: string): Problem {
  const message = `Bulkhead cannot plan namespace ${namespace}. What is deployed there runs on, and the operator's log has the error.`;
  return { reason: 'InternalError', path: [], message };
}

/** The last report outlasts its pods, so it counts only while there is a Fluentd. */
function inboxFindings({ plan, observed, keylessCollectors = {} }: PlanOutcome): Findings {
  const reports = (plan.settings.fluentd && observed.flows.get(inboxesId)) ?? [];
  return mergeFindings(
    senderFindings(reports, keylessCollectors),
    recordFindings(reports, [], 'Records of namespaces that have no Flow'),
  );
}

const emptySelection: Warning = {
  reason: 'NeverMatches',
  path: ['spec', 'watchNamespaceSelector'],
  message: 'No namespace has these labels, so no Flow is taken.',
};

function readiness(
  outcome: PlanOutcome,
  { problems }: Findings,
  own: readonly Assessment[],
): WantedCondition {
  const { plan, store, observed, rolling } = outcome;
  if (problems[0]) return notReadyFor(problems[0]);
  if (!plan.settings.fluentd) return notReady('NoAggregator', 'This Logging has no Fluentd.');
  if (plan.plannedGeneration !== plan.settings.generation)
    return notReady('Checking', 'The current spec is being read.');
  if (!plan.imageAccepted)
    return notReady('Checking', 'Every Flow is checked with the new settings before the pods roll.');
  const behind = own
    .flatMap(({ conditions }) => conditions)
    .find(({ type, status }) => type === 'Ready' && status !== 'True');
  const ids = [globalFiltersId, defaultFlowId(plan.settings.source.name), errorsId];
  const lingers = ids.some((id) => observed.flows.has(id) && !store.entries.has(id));
  if (behind) return behind;
  return rolling || lingers
    ? { ...deploying(observed), unsure: false }
    : ready('Fluentd runs the current spec.');
}

function freezeProblems({ blockers, settings: { spec } }: Plan): Problem[] {
  if (blockers.length === 0) return [];
  const describe = ({ flow: { source, path }, causes }: JudgedFlow): string => {
    const name =
      source.kind === 'Logging' ? path.join('.') : `${source.kind} ${source.namespace}/${source.name}`;
    return `${name} (${[...new Set(causes.filter((reason) => !tolerates(spec, reason)))].join(', ')})`;
  };
  const named = sortedBy(blockers, ({ flow }) => flow.id)
    .slice(0, mostBlockersNamed)
    .map(describe);
  const rest = blockers.length > named.length ? ` and ${blockers.length - named.length} more` : '';
  const [field, remedy] = spec.skipInvalidResources
    ? [
        ['tenancy', 'tolerate'],
        'add their reasons to tenancy.tolerate for skipInvalidResources to step over them',
      ]
    : [['skipInvalidResources'], 'set skipInvalidResources: true'];
  const message = `No change goes live until you fix these, or ${remedy}: ${named.join(', ')}${rest}.`;
  return [{ reason: 'Frozen', path: ['spec', ...field], message }];
}

function clashProblems(settings: Settings, { plan: { allNamespaces }, loggings }: PlanOutcome): Problem[] {
  const ref = settings.spec.loggingRef ?? '';
  const rivals = loggings.filter(
    (other) => other.source.uid !== settings.source.uid && (other.spec.loggingRef ?? '') === ref,
  );
  const shares = shared.get(allNamespaces, [settings.spec, ...rivals], () =>
    rivals.map((rival) => allNamespaces.some((each) => watches(settings, each) && watches(rival, each))),
  );
  return rivals.flatMap((rival, index): Problem[] => {
    const message =
      `Logging ${quoted(rival.source.name)} has the same loggingRef and watches some of the same namespaces, ` +
      'so their Flows run in both. Give each its own loggingRef or namespaces.';
    return shares[index] ? [{ reason: 'LoggingClash', path: ['spec', 'loggingRef'], message }] : [];
  });
}
