/** Works out what the author of a field that does not exist was after. */
import { didYouMean, nearMiss } from '../base/problems/near-miss.js';
import { type FieldPath, formatPath } from '../base/problems/problem.js';
import { type Field, fieldNamed } from '../base/schema/field.js';
import type { Kind } from './resources.js';
import { specFields } from './specs.js';

interface SpecOwner {
  readonly kind: Kind;
  /** The definition that `document` was checked against. */
  readonly root: Field;
  readonly document: object;
}

/** By the name of the field around it, and its own. */
const removed: ReadonlyMap<string, string> = new Map([
  ['spec.nodeAgents', 'Use a FluentbitAgent for each group of nodes.'],
  ['filters.enhanceK8s', "Fluent Bit already adds the pod's metadata, so delete this filter."],
  ['globalFilters.enhanceK8s', "Fluent Bit already adds the pod's metadata, so delete this filter."],
  ['filters.sumologic', 'Delete this filter.'],
  ['globalFilters.sumologic', 'Delete this filter.'],
  ['spec.sumologic', 'Send to an HTTP source of Sumo Logic with the http output.'],
]);

/** Fields that Fluentd's own documentation and other operators have. */
const elsewhere: ReadonlyMap<string, string> = new Map([
  ['chunk_keys', 'Chunk keys go in buffer.tags, with commas between, as in "tag,time,$.folder".'],
  ['@type', "The plugin's key gives its type, and a section's type goes in the field type."],
]);

const counterparts: Partial<Record<Kind, readonly [Kind, string]>> = {
  Flow: ['ClusterFlow', 'A Flow takes logs from its own namespace, so remove it.'],
  ClusterFlow: ['Flow', 'A ClusterFlow sends to ClusterOutputs, which go in globalOutputRefs.'],
  Output: ['ClusterOutput', 'No other namespace can use an Output, so remove it.'],
};

function fieldAt(root: Field | undefined, path: FieldPath): Field | undefined {
  return path.reduce<Field | undefined>((field, step) => {
    const forms = field?.alternatives ?? (field ? [field] : []);
    return forms
      .map((form) => (typeof step === 'number' ? form.items : fieldNamed(form, step)))
      .find(Boolean);
  }, root);
}

/** The objects directly inside the one at `path`. */
function sections(root: Field, path: FieldPath): FieldPath[] {
  return Object.entries(fieldAt(root, path)?.fields ?? {}).flatMap(([key, field]) => {
    if (field.type === 'object') return [[...path, key]];
    return field.type === 'array' && field.items?.type === 'object' ? [[...path, key, 0]] : [];
  });
}

/** The nearest objects that have a field called `key`. */
function homesOf(root: Field, parent: FieldPath, key: string): FieldPath[] {
  const children = sections(root, parent);
  const ancestors = parent.map((_, index) => parent.slice(0, index)).toReversed();
  const siblings = parent.length === 1 ? sections(root, []) : [];
  const rings = [
    children,
    ...ancestors.map((path) => [path]),
    siblings,
    children.flatMap((path) => sections(root, path)),
  ];
  const homes = rings
    .map((ring) =>
      ring.filter((path) => fieldAt(root, path)?.type === 'object' && fieldAt(root, [...path, key])),
    )
    .find((ring) => ring.length > 0);
  return homes ?? [];
}

function isWritten(document: unknown, path: FieldPath): boolean {
  return (
    path.reduce<unknown>(
      (value, step) => (value ? Reflect.get(Object(value), step) : undefined),
      document,
    ) instanceof Object
  );
}

function misplaced({ root, document }: SpecOwner, parent: FieldPath, key: string): string | undefined {
  const possible = homesOf(root, parent, key);
  const written = possible.filter((path) => isWritten(document, path));
  const homes = (written.length === 1 ? written : possible).map((path) =>
    path.length > 0 ? formatPath(path) : 'the top level',
  );
  if (homes.length === 0) return undefined;
  const where = homes.length > 2 ? `another field, such as ${homes[0]}` : homes.join(' or ');
  return `This field belongs under ${where}. Move it there, and check the indentation.`;
}

function ofOtherKind(kind: Kind, path: FieldPath): string | undefined {
  const [other, advice] = counterparts[kind] ?? [];
  if (!other || path[0] !== 'spec' || !fieldAt(specFields[other], path.slice(1))) return undefined;
  return `This field is ${other} only. ${advice}`;
}

export function adviseOnUnknownField(subject: SpecOwner, path: FieldPath): string {
  const { kind, root } = subject;
  const parent = path.slice(0, -1);
  const key = String(path.at(-1));
  const successor = removed.get(`${parent.findLast((step) => typeof step === 'string')}.${key}`);
  if (successor) return `This field was removed from the API. ${successor}`;

  if (elsewhere.has(key)) return `There is no such field. ${elsewhere.get(key)}`;

  const around = fieldAt(root, parent);
  const known = Object.keys((around?.alternatives?.find(({ fields }) => fields) ?? around)?.fields ?? {});
  const letters = (name = ''): string => name.toLowerCase().replace(/[-_.]/g, '');
  const onlySpelling = letters(nearMiss(key, known)) === letters(key);
  const advice = ofOtherKind(kind, path) ?? (onlySpelling ? undefined : misplaced(subject, parent, key));
  if (advice) return advice;

  const choices =
    known.length > 0 && known.length <= 8 ? ` The fields here are ${known.join(', ')}.` : ' Remove it.';
  return `There is no such field.${didYouMean(key, known) || choices}`;
}
