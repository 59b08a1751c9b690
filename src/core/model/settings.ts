import { parseSpec, withoutFollowUps } from '../../api/parse.js';
import type { FluentdConfig, FluentdSpec, Logging, LoggingSpec, Resource } from '../../api/resources.js';
import { sizeOf } from '../../api/spec-size.js';
import { Memo } from '../../base/memo.js';
import { type Findings, mergeFindings, type Problem, quoted } from '../../base/problems/problem.js';
import type { Source } from '../../formats/pipeline.js';
import {
  fluentdFindings,
  loggingFindings,
  loggingNameProblems,
} from '../../workloads/aggregator/validation/findings.js';
import { selectorProblems, selects } from './label-selector.js';
import { oldestFirst } from './read-limits.js';
import type { NamespaceList, NamespaceSnapshot, Snapshot } from './snapshot.js';
import { isSelector } from './tenancy.js';
import { trustedSenderProblems } from './trusted-senders.js';

/** A Logging, read. */
export interface Settings {
  readonly source: Source;
  readonly generation: number;
  readonly spec: LoggingSpec;
  /** The attached FluentdConfig's spec, or else the Logging's own. Without either there is no aggregator. */
  readonly fluentd: FluentdSpec | undefined;
  /** Those of the control namespace, oldest first. The first is attached. */
  readonly fluentdConfigs: readonly (Findings & { readonly resource: FluentdConfig })[];
  /** What the schema check found, in the Logging's own Flows too. */
  readonly schema: Findings;
  /** All but those in the Logging's own Flows. With a problem here, the running workloads stay as they are. */
  readonly findings: Findings;
}

const flowFields = new Set<unknown>(['globalFilters', 'defaultFlow', 'errorOutputRef']);
const listed = new Memo<ReadonlySet<string>>();
const remembered = new Memo<Settings>();

/** A text field of a spec that has not been validated. */
function textOf({ spec }: Resource, field: string): string {
  const value: unknown = typeof spec === 'object' && spec !== null ? Reflect.get(spec, field) : undefined;
  return typeof value === 'string' ? value : '';
}

export function controlNamespaceOf(logging: Logging): string {
  return textOf(logging, 'controlNamespace');
}

export function loggingRefOf(resource: Resource): string {
  return textOf(resource, 'loggingRef');
}

/** Oldest first, which is the order in which they claim a resource that several of them watch. */
export function allSettings(snapshot: Snapshot): Settings[] {
  return oldestFirst(snapshot.loggings).map((logging) => {
    const configs = snapshot.namespaces.get(controlNamespaceOf(logging))?.fluentdConfigs ?? [];
    return remembered.get(logging, configs, () => readSettings(logging, oldestFirst(configs)));
  });
}

function readSettings(logging: Logging, configs: readonly FluentdConfig[]): Settings {
  const { spec, ...schema } = parseSpec(logging);
  const [attached, ...spare] = configs;
  const config = attached && readConfig(attached);
  const trusted = spec.tenancy?.trustedNamespaces;
  const later = mergeFindings(
    { problems: loggingNameProblems(logging.metadata.name) },
    loggingFindings(spec),
    { problems: trustedSenderProblems(spec) },
    config ? attachmentFindings(config, spec) : inlineFindings(spec),
    { problems: selectorProblems(spec.watchNamespaceSelector, ['spec', 'watchNamespaceSelector']) },
    {
      problems: isSelector(trusted)
        ? selectorProblems(trusted, ['spec', 'tenancy', 'trustedNamespaces'])
        : [],
    },
  );
  return {
    source: { kind: 'Logging', namespace: '', name: logging.metadata.name, uid: logging.metadata.uid ?? '' },
    generation: logging.metadata.generation ?? 0,
    spec,
    fluentd: config?.spec ?? spec.fluentd,
    fluentdConfigs: config
      ? [config, ...spare.map((resource) => spareConfig(resource, config.resource))]
      : [],
    schema,
    findings: mergeFindings(
      { problems: schema.problems.filter(({ path }) => !flowFields.has(path[1])), warnings: schema.warnings },
      {
        problems: withoutFollowUps(later.problems, schema.problems),
        warnings: sizeOf(logging).problem ? [] : later.warnings,
      },
    ),
  };
}

type Config = Settings['fluentdConfigs'][number];

function readConfig(resource: FluentdConfig): Config & { readonly spec: FluentdSpec } {
  const parsed = parseSpec(resource);
  const { problems, warnings } = fluentdFindings(parsed.spec, ['spec']);
  const later = { problems: withoutFollowUps(problems, parsed.problems), warnings };
  return { resource, spec: parsed.spec, ...mergeFindings(parsed, later) };
}

function spareConfig(resource: FluentdConfig, attached: FluentdConfig): Config {
  const message = `This namespace already has FluentdConfig ${quoted(attached.metadata.name)}. Keep one of them.`;
  return { resource, problems: [{ reason: 'Unsupported', path: [], message }], warnings: [] };
}

function inlineFindings({ fluentd }: LoggingSpec): Findings {
  if (fluentd) return fluentdFindings(fluentd, ['spec', 'fluentd']);
  const message =
    'No Fluentd runs, so no Flow does. Set "fluentd: {}", or add a FluentdConfig to the control namespace.';
  return { problems: [], warnings: [{ reason: 'NoEffect', path: ['spec'], message }] };
}

/** What a Logging says of its FluentdConfig's problems. */
export function pointerTo({ resource, problems }: Config): Problem[] {
  const message = `FluentdConfig ${quoted(resource.metadata.name)} has a problem. Its status says which.`;
  return problems.slice(0, 1).map(({ reason }) => ({ reason, path: [], message }));
}

function attachmentFindings(config: Config, spec: LoggingSpec): Findings {
  const name = quoted(config.resource.metadata.name);
  const path = ['spec', 'fluentd'];
  return {
    problems: pointerTo(config),
    warnings: spec.fluentd
      ? [{ reason: 'NoEffect', path, message: `FluentdConfig ${name} is used instead.` }]
      : [],
  };
}

/** An unsupported feature is left out, and the rest of the Logging runs. */
export function isUsable({ findings }: Settings): boolean {
  return findings.problems.every(({ reason }) => reason === 'Unsupported');
}

export function watchesAll({ spec }: Settings): boolean {
  return !spec.watchNamespaces?.length && !spec.watchNamespaceSelector;
}

export function watches(settings: Settings, { name, labels }: NamespaceList[number]): boolean {
  const { watchNamespaces = [], watchNamespaceSelector: selector } = settings.spec;
  return (
    watchesAll(settings) ||
    listed.get(settings, [], () => new Set(watchNamespaces)).has(name) ||
    (selector !== undefined && selects(selector, labels))
  );
}

/** Whether the Logging takes Flows or Outputs of this kind from a namespace, given its loggingRef. */
export function takesFrom(settings: Settings, kind: string, namespace: NamespaceSnapshot): boolean {
  const { controlNamespace, allowClusterResourcesFromAllNamespaces } = settings.spec;
  if (!kind.startsWith('Cluster')) return watches(settings, namespace);
  return allowClusterResourcesFromAllNamespaces === true || namespace.name === controlNamespace;
}

export function covers(settings: Settings, resource: Resource, namespace: NamespaceSnapshot): boolean {
  return (
    loggingRefOf(resource) === (settings.spec.loggingRef ?? '') &&
    takesFrom(settings, resource.kind, namespace)
  );
}
