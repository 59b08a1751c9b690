import { isDeepStrictEqual } from 'node:util';
import { amountOf } from '../../api/quantity.js';
import type { LabelSelector, LoggingSpec, Tenancy } from '../../api/resources.js';
import { Memo } from '../../base/memo.js';
import { type ProblemReason, undecidedReasons } from '../../base/problems/reasons.js';
import type { Trust } from '../../fluentd/plugins/writing/compiled.js';
import type { Budget, SourceBudgets } from '../../formats/pipeline.js';
import { selects } from './label-selector.js';
import type { NamespaceSnapshot } from './snapshot.js';

export interface Limits {
  readonly budget: Budget;
  readonly flows: number;
  readonly configBytes: number;
  /** For the namespace's specs, and again for the Secret values that they name. */
  readonly readBytes: number;
  /** How many of the namespace's Flows the operator takes notice of, and how many of its Outputs. */
  readonly objects: number;
}

const defaultLimits = { disk: '2Gi', files: 2000, bytesPerSecond: 0, flows: 1000, configBytes: '4Mi' };

export const leastReadBytes = 2 * bytesOf(defaultLimits.configBytes);
const objectsForEachFlow = 5;
export const leastObjects = objectsForEachFlow * defaultLimits.flows;

const remembered = new Memo<Limits>();

function bytesOf(quantity: number | string): number {
  return Math.min(Math.ceil(amountOf(quantity)), Number.MAX_SAFE_INTEGER);
}

/** Without a namespace, those of any that has no override. */
export function limitsOf(spec: LoggingSpec, namespace?: string): Limits {
  const { overrides = {} } = spec.tenancy?.limits ?? {};
  const own =
    namespace !== undefined && Object.hasOwn(overrides, namespace) ? overrides[namespace] : undefined;
  return remembered.get(own ?? spec, [spec], () => readLimits(spec.tenancy?.limits, own));
}

function readLimits(general: Tenancy['limits'], own: Tenancy['limits']): Limits {
  const { disk, files, bytesPerSecond, flows, configBytes } = { ...defaultLimits, ...general, ...own };
  const rate = bytesOf(bytesPerSecond);
  return {
    budget: { bytes: bytesOf(disk), files, ...(rate > 0 && { bytesPerSecond: rate }) },
    flows,
    configBytes: bytesOf(configBytes),
    readBytes: Math.max(leastReadBytes, 2 * bytesOf(configBytes)),
    objects: Math.max(leastObjects, objectsForEachFlow * flows),
  };
}

export function sourceBudgets(spec: LoggingSpec): SourceBudgets {
  const { budget } = limitsOf(spec);
  const others = Object.keys(spec.tenancy?.limits?.overrides ?? {})
    .toSorted()
    .filter((name) => name !== spec.controlNamespace)
    .map((name) => [name, limitsOf(spec, name).budget] as const)
    .filter(([, own]) => !isDeepStrictEqual(own, budget));
  return { budget, overrides: { ...Object.fromEntries(others), [spec.controlNamespace]: null } };
}

export function isSelector(trusted: Tenancy['trustedNamespaces']): trusted is LabelSelector {
  return trusted !== undefined && !Array.isArray(trusted);
}

/** An empty selector is more likely a chart's placeholder than a wish to trust everyone. */
function isEmpty({ matchLabels = {}, matchExpressions = [] }: LabelSelector): boolean {
  return Object.keys(matchLabels).length + matchExpressions.length === 0;
}

export function trustOf({ tenancy }: LoggingSpec, { name, labels }: NamespaceSnapshot): Trust {
  const trusted = tenancy?.trustedNamespaces;
  const isTrusted = isSelector(trusted)
    ? !isEmpty(trusted) && selects(trusted, labels)
    : trusted?.includes(name);
  return isTrusted ? 'trusted' : (tenancy?.policy ?? 'enforce');
}

/** Whether other Flows' changes go live while a Flow has a problem of this reason. */
export function tolerates({ skipInvalidResources, tenancy }: LoggingSpec, reason: ProblemReason): boolean {
  const tolerated: readonly string[] | undefined = tenancy?.tolerate;
  return (
    reason in undecidedReasons || (skipInvalidResources === true && (tolerated?.includes(reason) ?? true))
  );
}

/** Whether some invalid Flow could stop the others' changes. */
export function canFreeze({ skipInvalidResources, tenancy }: LoggingSpec): boolean {
  return skipInvalidResources !== true || tenancy?.tolerate !== undefined;
}
