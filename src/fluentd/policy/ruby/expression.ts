/** The part of Ruby that a tenant may use. Whatever has no node here cannot be written back as source. */
export type Expression =
  | { readonly kind: 'string' | 'symbol' | 'number'; readonly text: string }
  | { readonly kind: 'regexp'; readonly source: string; readonly flags: string }
  /** `variable` is one that the plugin provides, and `local` one that the tenant has assigned. */
  | { readonly kind: 'keyword' | 'variable' | 'local' | 'class'; readonly name: string }
  | { readonly kind: 'array' | 'template' | 'sequence'; readonly items: readonly Expression[] }
  /** Without braces, it is a call's keyword arguments. */
  | { readonly kind: 'hash'; readonly pairs: readonly Pair[]; readonly hasBraces: boolean }
  | { readonly kind: 'unary'; readonly operator: '!' | '-'; readonly operand: Expression }
  | { readonly kind: 'choice'; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
  | {
      readonly kind: 'case';
      readonly subject?: Expression;
      readonly branches: Branches;
      readonly no: Expression;
    }
  | { readonly kind: 'begin'; readonly body: Expression; readonly branches: Branches }
  | Operation<'binary'>
  | Operation<'range'>
  | Operation<'assignment'>
  | Call;

export type Pair = readonly [key: Expression, value: Expression];

export type Branches = readonly { readonly tests: readonly Expression[]; readonly body: Expression }[];

export interface Operation<Kind> {
  readonly kind: Kind;
  readonly operator: string;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Block {
  /** A list among them takes its value apart, as in `|(key, value), index|`. */
  readonly parameters: readonly (string | readonly string[])[];
  readonly body: Expression;
}

/** A method call, an index under the name `[]`, or without a receiver a function such as `JSON.parse`. */
export interface Call {
  readonly kind: 'call';
  readonly receiver?: Expression;
  readonly name: string;
  readonly args: readonly Expression[];
  readonly block?: Block | undefined;
  /** Written with `&.`. */
  readonly skipsNil?: boolean;
}

export const nil: Expression = { kind: 'keyword', name: 'nil' };

/** Source that is outside the grammar. The message completes "…, because". */
export class ForbiddenRuby extends Error {}
