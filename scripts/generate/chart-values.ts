/** The chart's values.yaml, its schema and the reference page, from one definition. */
import { Document, isMap, isScalar, stringify } from 'yaml';
import { type Field, object, type Shape } from '../../src/base/schema/field.js';
import { constraints, type JsonSchema, jsonTypes } from '../../src/base/schema/json-schema.js';
import { loggingValues } from './values/logging.js';
import { monitoringValues } from './values/monitoring.js';
import { idleValues, olderValues } from './values/older.js';
import { operatorValues } from './values/operator.js';

const sections: Readonly<Record<string, Shape>> = {
  'The operator': operatorValues,
  'The Logging': loggingValues,
  Monitoring: monitoringValues,
};
const values = object('', { ...operatorValues, ...loggingValues, ...monitoringValues });
const origin = 'Generated from scripts/generate/values by `npm run generate`. Do not edit.';

function fieldsOf({ fields = {} }: Field): [string, Field][] {
  return Object.entries(fields);
}

function defaultOf(field: Field): unknown {
  if (field.default !== undefined) return field.default;
  if (field.type === 'string') return '';
  if (field.type === 'boolean') return false;
  if (field.type === 'array') return [];
  return Object.fromEntries(fieldsOf(field).map(([key, inner]) => [key, defaultOf(inner)]));
}

/** Helm reads `null` as "remove the default", which the templates can bear only for a value that is not required. */
function isNeeded({ required, type }: Field): boolean {
  return required === true || type === 'object';
}

/** The schemas of the older values that stand directly under `path`. */
function olderIn(path: string): [string, JsonSchema][] {
  const all = [
    ...Object.entries(olderValues).map(([at, field]) => [at, () => schemaOf(field, at, true)] as const),
    ...Object.entries(idleValues).map(
      ([at, advice]) => [at, () => ({ description: `No effect. ${advice}` })] as const,
    ),
  ];
  return all.flatMap(([at, schema]) => {
    const keys = at.split('.');
    return keys.slice(0, -1).join('.') === path ? [[keys.at(-1) ?? '', schema()]] : [];
  });
}

function schemaOf(field: Field, path: string, nullable = false): JsonSchema {
  const inner = fieldsOf(field);
  const items = field.items && schemaOf(field.items, `${path}[]`, field.type === 'map');
  return {
    ...(field.description && { description: field.description }),
    type: [...jsonTypes(field), ...(nullable ? ['null'] : [])],
    ...constraints(field),
    ...(field.enum && nullable && { enum: [...field.enum, null] }),
    ...('maximum' in field && { maximum: field.maximum }),
    ...('maxProperties' in field && { maxProperties: field.maxProperties }),
    ...(field.type === 'string' && field.required && { minLength: 1 }),
    ...(field.type === 'array' && { items }),
    ...(field.type === 'map' && { additionalProperties: items }),
    ...(field.type === 'object' && {
      additionalProperties: false,
      required: inner.filter(([, each]) => isNeeded(each)).map(([key]) => key),
      properties: Object.fromEntries([
        ...inner.map(([key, each]) => [key, schemaOf(each, path ? `${path}.${key}` : key, !isNeeded(each))]),
        ...olderIn(path),
      ]),
    }),
  };
}

function schemaFile(): string {
  // A chart that has this one as a dependency passes these two down.
  const inherited: Shape = {
    global: { type: 'open', description: '' },
    enabled: { type: 'boolean', description: '' },
  };
  const root = schemaOf(object('', { ...values.fields, ...inherited }), '');
  return `${JSON.stringify({ $schema: 'http://json-schema.org/draft-07/schema#', $comment: origin, ...root }, null, 2)}\n`;
}

function describe(node: unknown, field: Field): void {
  if (!isMap(node)) return;
  for (const { key, value } of node.items) {
    const inner = isScalar(key) && field.fields?.[String(key.value)];
    if (!inner) continue;
    key.commentBefore = inner.description && ` ${inner.description}`;
    key.spaceBefore = field === values;
    describe(value, inner);
  }
}

function valuesFile(): string {
  const document = new Document(defaultOf(values), { aliasDuplicateObjects: false });
  describe(document.contents, values);
  return `# ${origin}\n\n${document.toString({ singleQuote: true }).trimStart()}`;
}

function rows(path: string, field: Field): string[] {
  const meaning = field.description.replaceAll('<', '\\<').replaceAll('|', '\\|');
  if (field.type !== 'object')
    return [`| \`${path}\` | \`${JSON.stringify(defaultOf(field))}\` | ${meaning} |`];
  const heading = meaning ? [`| **\`${path}\`** | | ${meaning} |`] : [];
  return [...heading, ...fieldsOf(field).flatMap(([key, inner]) => rows(`${path}.${key}`, inner))];
}

function page(): string {
  const tables = Object.entries(sections).map(([title, shape]) =>
    [
      `## ${title}\n`,
      '| Value | Default | Meaning |',
      '| --- | --- | --- |',
      ...Object.entries(shape).flatMap(([key, field]) => rows(key, field)),
    ].join('\n'),
  );
  const older = [
    "## From earlier releases of kube-logging's chart\n",
    '| Value | Meaning |',
    '| --- | --- |',
    ...Object.entries(olderValues).map(([path, { description }]) => `| \`${path}\` | ${description} |`),
    ...Object.entries(idleValues).map(([path, advice]) => `| \`${path}\` | No effect. ${advice} |`),
  ].join('\n');
  const introduction =
    "Every value of kube-logging's chart is here, and any other key is refused. [Installing](../install.md) has examples.";
  return `${['# Chart values', `<!-- ${origin} -->`, introduction, ...tables, older].join('\n\n')}\n`;
}

export function chartValuesFiles(): Readonly<Record<string, string>> {
  return {
    'charts/bulkhead/values.yaml': valuesFile(),
    'charts/bulkhead/values.schema.json': schemaFile(),
    'charts/bulkhead/idle-values.yaml': `# ${origin}\n${stringify(idleValues)}`,
    'docs/reference/values.md': page(),
  };
}
