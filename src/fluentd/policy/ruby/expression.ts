/** The part of Ruby that a tenant may use. Whatever has no node here cannot be written back as source. */
export type Expression =
  | { readonly kind: 'string'; readonly text: string }
  | { readonly kind: 'regexp'; readonly source: string; readonly flags: string }
  | { readonly kind: 'number'; readonly text: string }
  | { readonly kind: 'keyword'; readonly name: string }
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'range'; readonly from: string; readonly operator: string; readonly to: string }
  | { readonly kind: 'array'; readonly items: readonly Expression[] }
  | { readonly kind: 'template'; readonly parts: readonly Expression[] }
  | { readonly kind: 'not'; readonly operand: Expression }
  | { readonly kind: 'uriHost'; readonly operand: Expression }
  | {
      readonly kind: 'binary';
      readonly operator: string;
      readonly left: Expression;
      readonly right: Expression;
    }
  | { readonly kind: 'choice'; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
  | Call;

/** A method call, or an index under the name `[]`. */
export interface Call {
  readonly kind: 'call';
  readonly receiver: Expression;
  readonly name: string;
  readonly args: readonly Expression[];
  /** Written with `&.`. */
  readonly skipsNil: boolean;
}

/** Source that is outside the grammar. The message completes "…, because". */
export class ForbiddenRuby extends Error {}
