import type { Parameter } from '../syntax/directive.js';
import { type PolicyReview, shown } from './review.js';
import { withText } from './rule.js';

export interface Range {
  readonly read: (text: string) => number;
  readonly least?: number;
  readonly most: number;
  readonly unit?: string;
}

export function clamped(parameter: Parameter, range: Range | undefined, review: PolicyReview): Parameter {
  if (range === undefined) return parameter;
  const given = range.read(parameter.value.text);
  const used = Math.min(range.most, Math.max(range.least ?? given, given));
  if (used === given) return parameter;
  const amount = range.unit === undefined ? String(used) : `${used} ${range.unit}`;
  const bound = used < given ? 'most' : 'least';
  review.adjusted(
    parameter.path,
    `${amount} is used in place of ${shown(parameter.value)}: the ${bound} for a tenant.`,
  );
  return withText(parameter, String(used));
}
