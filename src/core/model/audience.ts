/** Whose Flows may use a ClusterOutput. It is read apart from the plugin, so that it holds while that is broken. */

import { allowedNamespaces } from '../../api/definitions/output.js';
import type { Labels } from '../../api/objects/kube-object.js';
import { readYaml } from '../../api/parse.js';
import { apiGroup, type FlowOrOutput, type LabelSelector } from '../../api/resources.js';
import { isRecord } from '../../base/is-record.js';
import { Memo } from '../../base/memo.js';
import type { Problem } from '../../base/problems/problem.js';
import { conform } from '../../base/schema/conform.js';
import { object } from '../../base/schema/field.js';
import { selectorProblems, selects } from './label-selector.js';
import { isSelector } from './tenancy.js';

export const audienceAnnotation = `${apiGroup}/allowed-namespaces`;

export interface Audience {
  readonly protected: boolean;
  readonly allowed?: ReadonlySet<string> | LabelSelector;
  /** Why the grant cannot be read. Flows that use the ClusterOutput then go on, and no other may begin. */
  readonly problems: readonly Problem[];
}

const everyone: Audience = { protected: false, problems: [] };
const audiences = new Memo<Audience>();

function read({ spec, metadata }: FlowOrOutput): Audience {
  const fields: Readonly<Record<string, unknown>> = isRecord(spec) ? spec : {};
  const base = { protected: fields['protected'] === true, problems: [] };
  const own = fields['allowedNamespaces'] ?? undefined;
  const annotation: unknown = metadata.annotations?.[audienceAnnotation];
  if (own === undefined && typeof annotation !== 'string') return base;
  const [parent, key] =
    own === undefined ? [['metadata', 'annotations'], audienceAnnotation] : [['spec'], 'allowedNamespaces'];
  // An empty annotation is more likely a template's gap than a wish to let everyone in.
  const carried =
    typeof annotation === 'string' && annotation.trim() !== '' ? readYaml(annotation) : undefined;
  const given = own ?? (typeof carried === 'string' ? carried.split(/ *, */) : (carried ?? false));
  const checked = conform(
    object('', { [key]: allowedNamespaces }),
    { [key]: given },
    parent,
    () => 'There is no such field.',
  );
  if (checked.problems.length > 0) return { ...base, problems: checked.problems };
  const value = checked.value[key];
  return isSelector(value)
    ? { ...base, allowed: value, problems: selectorProblems(value, [...parent, key]) }
    : { ...base, allowed: new Set(value) };
}

export function audienceOf(output: FlowOrOutput): Audience {
  return output.kind === 'ClusterOutput' ? audiences.get(output, [], () => read(output)) : everyone;
}

export interface Applicant {
  readonly name: string;
  readonly labels: Labels;
}

export function goesByLabels(allowed: Audience['allowed']): allowed is LabelSelector {
  return allowed !== undefined && !(allowed instanceof Set);
}

/** Whether an administrator has shut the namespace's Flows out, which overrides their last good versions. */
export function excludes(
  { protected: isProtected, allowed, problems }: Audience,
  { name, labels }: Applicant,
): boolean {
  if (isProtected || allowed === undefined || problems.length > 0) return isProtected;
  return !(goesByLabels(allowed) ? selects(allowed, labels) : allowed.has(name));
}
