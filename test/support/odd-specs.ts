/** Seeded, large and odd namespaces, made from the schema, so that a new field is covered as soon as it exists. */

import { hash } from 'node:crypto';
import { specFields } from '../../src/api/specs.js';
import type { FieldPath } from '../../src/base/problems/problem.js';
import type { Field } from '../../src/base/schema/field.js';

type TenantKind = 'Flow' | 'Output';

export interface OddResource {
  readonly kind: TenantKind;
  readonly name: string;
  readonly spec: object;
}

export interface OddNamespace {
  readonly description: string;
  readonly resources: readonly OddResource[];
  /** Text by name. Each has the one key `key`. */
  readonly secrets: Readonly<Record<string, string>>;
}

interface SchemaPlace {
  readonly kind: TenantKind;
  /** 0 stands for the items of a list, and `key` for the values of a map. */
  readonly path: FieldPath;
  readonly field: Field;
}

function placesBelow(kind: TenantKind, field: Field, path: FieldPath): SchemaPlace[] {
  const inner: [string | number, Field][] = field.items
    ? [[field.type === 'array' ? 0 : 'key', field.items]]
    : 'secret' in field
      ? []
      : Object.entries(field.fields ?? {});
  return [
    { kind, path, field },
    ...inner.flatMap(([step, child]) => placesBelow(kind, child, [...path, step])),
  ];
}

const places = (['Flow', 'Output'] as const).flatMap((kind) => placesBelow(kind, specFields[kind], []));

/** Every list and map that a tenant can write. */
export const collections = places.filter(({ field }) => field.items);
const texts = places.filter(({ field, path }) => field.type === 'string' && path[0] !== 'loggingRef');
const secretFields = places.filter(({ field }) => 'secret' in field);

/** The least value that fits a field. `index` makes it differ from its siblings. */
function sample(field: Field, index: number): unknown {
  if ('secret' in field) return { value: `v${index}` };
  if (field.type === 'string' || field.type === 'intOrString') return field.enum?.[0] ?? `v${index}`;
  if (field.type === 'integer' || field.type === 'number') return index + 1;
  if (field.type === 'boolean') return true;
  if (field.items) return filled(field, 1);
  const fields = Object.entries(field.fields ?? {});
  const required = fields.filter(([, inner]) => inner.required);
  const chosen = required.length > 0 ? required : fields.slice(0, 1);
  return Object.fromEntries(chosen.map(([key, inner]) => [key, sample(inner, index)]));
}

export function filled(
  field: Field,
  count: number,
  item = (index: number) => sample(field.items ?? field, index),
): unknown {
  const items = Array.from({ length: count }, (_, index) => item(index));
  return field.type === 'array'
    ? items
    : Object.fromEntries(items.map((value, index) => [`k${index}`, value]));
}

/** A spec with `value` at the place, and what is required on the way there. Each list on the way has `width` items. */
export function specWith({ kind, path }: SchemaPlace, value: unknown, width = 1): object {
  const build = (field: Field, [step, ...rest]: FieldPath): unknown => {
    if (step === undefined) return value;
    const inner = build(field.items ?? field.fields?.[step] ?? field, rest);
    if (field.items) return filled(field, width, () => inner);
    const required = Object.entries(field.fields ?? {}).filter(([, each]) => each.required);
    return { ...Object.fromEntries(required.map(([key, each]) => [key, sample(each, 0)])), [step]: inner };
  };
  return { ...(kind === 'Flow' && { localOutputRefs: ['sink'] }), ...Object(build(specFields[kind], path)) };
}

/** What parsers, quoting and patterns trip over, when it is repeated. */
const units = [
  'a',
  ' ',
  '\n',
  '\\',
  '"',
  "'",
  '#',
  '#{',
  '${',
  '${a}',
  '${record["a"]}',
  '${record["a"] + ',
  '[',
  '{"a":',
  '(',
  '(a*)*',
  '%{A}',
  ',',
  'a,',
  '://',
  'a://b:',
  '?token=',
  '/',
  '../',
  '<a>\n',
  '<a>\n</a>\n',
  '@type a\n',
  'a b\n',
  '1',
  '.',
  'a.',
  '-',
  ':',
  '@',
  '\u202e',
  '\u{1f4a5}',
  '\u0001',
];

export function noise(seed: string, length: number): string {
  let text = '';
  for (let block = 0; text.length < length; block++) text += hash('sha512', `${seed} ${block}`, 'base64url');
  return text.slice(0, length);
}

export function many(kind: TenantKind, count: number, spec: (index: number) => object): OddResource[] {
  return Array.from({ length: count }, (_, index) => ({ kind, name: `odd-${index}`, spec: spec(index) }));
}

export function secretKey(name: string, way: 'valueFrom' | 'mountFrom'): object {
  return { [way]: { secretKeyRef: { name, key: 'key' } } };
}

/** Each Flow uses the Output `sink`, which the caller makes. No resource is larger than the API server would take. */
export function oddNamespace(seed: number, mostBytes = 24 * 2 ** 20): OddNamespace {
  let draws = 0;
  const pick = <T>(choices: readonly T[]): T =>
    choices[Number.parseInt(hash('sha256', `${seed} ${draws++}`).slice(0, 8), 16) % choices.length] as T;
  const kind = pick(['Flow', 'Flow', 'Output']);
  const shape =
    kind === 'Flow' ? pick(['collection', 'text', 'text']) : pick(['collection', 'text', 'secret']);
  const place = pick(
    { collection: collections, text: texts, secret: secretFields }[shape as 'text'].filter(
      (each) => each.kind === kind,
    ),
  );
  const [count, length, unit] = [
    pick([1, 30, 1000, 1001, 30_000]),
    pick([10, 200, 4000, 200_000, 450_000, 1_000_000]),
    pick(units),
  ];
  const [way, secretCount, item] = [
    pick(['valueFrom', 'mountFrom'] as const),
    pick([1, 20]),
    pick([undefined, undefined, {}, null, unit]),
  ];
  const valueAt = (index: number): unknown => {
    if (shape === 'secret') return secretKey(`secret-${index % secretCount}`, way);
    if (shape === 'text') return `${unit.repeat(length / unit.length)}${index}`;
    return filled(place.field, count, item === undefined ? undefined : () => item);
  };
  const depth = place.path.filter((step) => step === 0 || step === 'key').length;
  const largest = 1_400_000;
  const widest = Math.floor(
    (largest / (JSON.stringify(valueAt(0)).length + 100)) ** (1 / Math.max(depth, 1)),
  );
  const width = Math.max(1, Math.min(pick([1, 10, 1000]), widest));
  const bytes = JSON.stringify(specWith(place, valueAt(0), width)).length;
  const copies = Math.max(1, Math.min(pick([1, 40, 1000, 2500]), Math.floor(mostBytes / (bytes + 1000))));
  const resources =
    bytes > largest ? [] : many(place.kind, copies, (index) => specWith(place, valueAt(index), width));
  const used = place.kind === 'Output' && pick([true, false]);
  const names = resources.map(({ name }) => name);
  const flows = used
    ? many('Flow', Math.min(copies, 1000), (index) => ({
        localOutputRefs: names.slice(index, index + pick([1, 64])),
      }))
    : [];
  const detail = {
    collection: `${count} of ${JSON.stringify(item) ?? 'samples'}`,
    text: `${length} of ${JSON.stringify(unit)}`,
    secret: `${way} of ${length}`,
  }[shape as 'text'];
  return {
    description: `${copies} ${place.kind}s, ${place.path.join('.')} ${width} wide: ${detail}${used ? ', in use' : ''}`,
    resources: [...resources, ...flows],
    secrets: Object.fromEntries(
      Array.from({ length: shape === 'secret' ? secretCount : 0 }, (_, index) => [
        `secret-${index}`,
        noise(`${index}`, length),
      ]),
    ),
  };
}

const sink = { localOutputRefs: ['sink'] };

/** Namespaces that are known to be hard on an operator, each with what its status has to say. */
export const hardNamespaces: Readonly<
  Record<string, () => OddNamespace & { readonly limit: RegExp | undefined }>
> = {
  'one Secret value named 600 times': () => ({
    description: 'An unused Output names one Secret value of 1 MB 600 times',
    resources: many('Output', 1, () => ({
      forward: {
        servers: Array.from({ length: 600 }, () => ({
          host: 'a',
          password: secretKey('large', 'valueFrom'),
        })),
      },
    })),
    secrets: { large: noise('large', 1_000_000) },
    limit: /^spec: The Secret values in this config come to \d+ KiB, past the size limit of 256 KiB/,
  }),
  '14,000 filters aimed at their own label': () => ({
    description: 'One Flow has 14,000 concat filters aimed at its own label',
    resources: many('Flow', 1, () => ({
      ...sink,
      flowLabel: '@own',
      filters: Array.from({ length: 14_000 }, () => ({ concat: { timeout_label: '@own' } })),
    })),
    secrets: {},
    limit: /^spec.filters: This has 14000 entries, past the limit of 1000/,
  }),
  '740 long match lists': () => ({
    description: '740 Flows have long match lists',
    resources: many('Flow', 740, (flow) => ({
      ...sink,
      match: Array.from({ length: 100 }, (_, rule) => ({
        select: { hosts: [noise(`${flow} ${rule}`, 500)] },
      })),
    })),
    secrets: {},
    limit: /namespace (is|are) past (its|their) (size )?limit of \d+ .iB/,
  }),
  'one file mounted 1,000 times': () => ({
    description: '1,000 unused Outputs mount one file of 600 kB',
    resources: many('Output', 1000, (index) => ({
      http: {
        endpoint: `https://sink.example.test/${index}`,
        tls_ca_cert_path: secretKey('file', 'mountFrom'),
      },
    })),
    secrets: { file: noise('file', 600_000) },
    limit: undefined,
  }),
  '60 large files': () => ({
    description: '60 Outputs each mount a file of 600 kB of their own',
    resources: many('Output', 60, (index) => ({
      http: {
        endpoint: 'https://sink.example.test',
        tls_ca_cert_path: secretKey(`file-${index}`, 'mountFrom'),
      },
    })),
    secrets: Object.fromEntries(
      Array.from({ length: 60 }, (_, index) => [`file-${index}`, noise(`${index}`, 600_000)]),
    ),
    limit: /the Secret values that the namespace names are past their limit of 8 MiB/,
  }),
};
