/** Specs are measured before anything else reads them, so that all later work is bounded. */

import { isRecord } from '../base/is-record.js';
import { type FieldPath, formatBytes, formatPath, type Problem } from '../base/problems/problem.js';
import { outputRefFields, type Resource } from './resources.js';

interface SpecLimits {
  /** In one list or map. */
  readonly items: number;
  readonly bytes: number;
}

export const specLimits = {
  tenant: { items: 1000, bytes: 512 * 1024 },
  /** Their lists can name every namespace of a cluster. */
  administrator: { items: 20_000, bytes: 4 * 2 ** 20 },
} as const satisfies Record<string, SpecLimits>;

const deepest = 50;
/** What a value costs beyond its text, so that thousands of empty ones are not free. */
const valueBytes = 32;
/** Where a resource belongs, and what others know it by. */
const summaryFields = ['loggingRef', 'controlNamespace', 'flowLabel', 'includeLabelInRouter', 'protected'];

interface SpecSize {
  readonly bytes: number;
  /** How many Outputs a Flow names. */
  readonly outputRefs?: number;
  /** Why the spec is not to be read. */
  readonly problem?: Problem | undefined;
}

/** Stands in for a spec that is not kept in memory. It has the few short fields of `summaryOf`. */
export class OmittedSpec {
  readonly #size: SpecSize;

  constructor(spec: unknown, size: SpecSize) {
    Object.assign(this, summaryOf(spec));
    this.#size = size;
  }

  static sizeOf(spec: OmittedSpec): SpecSize {
    return spec.#size;
  }
}

export function summaryOf(spec: unknown): Readonly<Record<string, unknown>> {
  const isShort = (value: unknown): boolean =>
    typeof value === 'boolean' || (typeof value === 'string' && value.length <= 253);
  const fields = isRecord(spec) ? spec : {};
  return {
    ...Object.fromEntries(
      summaryFields.filter((key) => isShort(fields[key])).map((key) => [key, fields[key]]),
    ),
    // The list can be long. Without a trace of it, the ClusterOutput would look open to all.
    ...(fields['allowedNamespaces'] !== undefined && { allowedNamespaces: true }),
  };
}

function measure(spec: unknown, limits: SpecLimits): SpecSize {
  const path: (string | number)[] = ['spec'];
  /** The count as each step of `path` was taken. */
  const starts = [0];
  let bytes = 0;
  const refuse = (at: FieldPath, message: string): Problem => ({
    reason: 'TooLarge',
    path: [...at],
    message,
  });
  const walk = (value: unknown): Problem | undefined => {
    bytes += valueBytes + (typeof value === 'string' ? Buffer.byteLength(value) : 0);
    if (bytes > limits.bytes) {
      // The innermost field that has most of it.
      const at = path.slice(0, starts.findLastIndex((start) => start < bytes / 2) + 1);
      const what = at.length > 1 ? 'With this, the spec' : 'The spec';
      return refuse(at, `${what} is past its size limit of ${formatBytes(limits.bytes)}. Make it smaller.`);
    }
    if (typeof value !== 'object' || value === null) return undefined;
    if (path.length > deepest) return refuse(path, `This is nested past the limit of ${deepest} levels.`);
    const { length } = Array.isArray(value) ? value : Object.keys(value);
    if (length > limits.items)
      return refuse(path, `This has ${length} entries, past the limit of ${limits.items}. Make it shorter.`);
    for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      bytes += typeof key === 'string' ? Buffer.byteLength(key) : 0;
      path.push(key);
      starts.push(bytes);
      const problem = walk(inner);
      if (problem) return problem;
      path.pop();
      starts.pop();
    }
    return undefined;
  };
  const problem = walk(spec);
  const lists = isRecord(spec) ? outputRefFields.map((field) => spec[field]).filter(Array.isArray) : [];
  return { bytes, outputRefs: lists.reduce((sum, { length }) => sum + length, 0), problem };
}

const sizes = new WeakMap<object, SpecSize>();

/** It takes no longer than a spec at the limit does, however large this one is. */
export function sizeOf({ kind, spec }: Resource): SpecSize {
  if (spec instanceof OmittedSpec) return OmittedSpec.sizeOf(spec);
  const limits = kind === 'Flow' || kind === 'Output' ? specLimits.tenant : specLimits.administrator;
  if (typeof spec !== 'object' || spec === null) return measure(spec, limits);
  const size = sizes.get(spec) ?? measure(spec, limits);
  sizes.set(spec, size);
  return size;
}

/** At the root of the spec, so that nothing which is found of its stand-in counts. */
export function asWholeSpecProblem({ reason, path, message }: Problem): Problem {
  return {
    reason,
    path: ['spec'],
    message: path.length > 1 ? `${formatPath(path.slice(1))}: ${message}` : message,
  };
}
