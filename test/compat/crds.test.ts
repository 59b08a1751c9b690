import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { inRepository } from '../support/paths.js';

interface Schema {
  readonly type?: string;
  readonly properties?: Record<string, Schema>;
  readonly additionalProperties?: Schema;
  readonly items?: Schema;
  readonly required?: string[];
  readonly enum?: string[];
  readonly default?: unknown;
  readonly [keyword: string]: unknown;
}

interface Version {
  readonly name: string;
  readonly served: boolean;
  readonly storage: boolean;
  readonly subresources?: object;
  readonly additionalPrinterColumns?: { name: string; type: string; jsonPath: string }[];
  readonly schema: { openAPIV3Schema: Schema };
}

interface Crd {
  readonly metadata: { name: string };
  readonly spec: { names: { plural: string }; versions: Version[] };
}

const preserves = 'x-kubernetes-preserve-unknown-fields';
const anything: Schema = { [preserves]: true };
const comparedApart = new Set([
  'description',
  'type',
  'properties',
  'additionalProperties',
  'items',
  'required',
  'enum',
  preserves,
]);

function ownDifferences(theirs: Schema, ours: Schema): string[] {
  const rules = (schema: Schema): unknown =>
    (schema['x-kubernetes-validations'] as { rule: string }[] | undefined)?.map(({ rule }) => rule);
  const narrowing = Object.keys(ours).filter(
    (key) => !comparedApart.has(key) && key !== 'x-kubernetes-validations',
  );
  return [
    ours.type !== undefined && ours.type !== theirs.type && `type ${ours.type} for ${theirs.type}`,
    theirs[preserves] === true && ours[preserves] !== true && 'closed',
    ours.enum && !theirs.enum?.every((value) => ours.enum?.includes(value)) && 'narrower enum',
    !isDeepStrictEqual(rules(ours), rules(theirs)) && 'other rules',
    ...(ours.required ?? []).map((key) => !theirs.required?.includes(key) && `${key} required`),
    ...[...new Set(['default', ...narrowing])].map(
      (key) => !isDeepStrictEqual(ours[key], theirs[key]) && `other ${key}`,
    ),
  ].filter((difference) => typeof difference === 'string');
}

/** Every way in which `ours` refuses, prunes or defaults something otherwise than `theirs`. */
function differences(theirs: Schema, ours: Schema | undefined, path: string): string[] {
  if (!ours) return [`${path}: pruned`];
  const rest = ours[preserves] === true ? anything : undefined;
  const added = Object.entries(ours.properties ?? {}).filter(([key]) => !theirs.properties?.[key]);
  return [
    ...ownDifferences(theirs, ours).map((difference) => `${path}: ${difference}`),
    ...added.flatMap(([key, schema]) => ('default' in schema ? [`${path}.${key}: new default`] : [])),
    ...Object.entries(theirs.properties ?? {}).flatMap(([key, schema]) =>
      differences(schema, ours.properties?.[key] ?? rest, `${path}.${key}`),
    ),
    ...(['items', 'additionalProperties'] as const).flatMap((key) =>
      theirs[key] ? differences(theirs[key], ours[key] ?? rest, `${path}[]`) : [],
    ),
  ];
}

test('the comparison sees each kind of difference', () => {
  const text = { type: 'string' };
  const theirs = {
    properties: { a: text, b: text, c: text, d: { properties: { e: { ...text, default: '' } } }, f: text },
  };
  const ours = {
    required: ['a'],
    properties: {
      a: { type: 'integer' },
      c: { ...text, enum: ['x'] },
      d: anything,
      f: { ...text, pattern: 'x' },
    },
  };
  expect(differences(theirs, ours, '')).toEqual([
    ': a required',
    '.a: type integer for string',
    '.b: pruned',
    '.c: narrower enum',
    '.d.e: other default',
    '.f: other pattern',
  ]);
});

/** These mean the same as none: see src/api/crds/lasting-fields.ts. */
const lasting =
  /\.(configReloaderUseGracefulReloadWebhook|forceHotReloadAfterGrace|prometheusRulesOverride): other default$/;

const folder = inRepository('../shared/compat/crds');

describe.skipIf(!existsSync(folder))("kube-logging's CRDs", () => {
  test.each(existsSync(folder) ? readdirSync(folder) : [])(
    '%s: ours take the same objects, whole',
    (file) => {
      const theirs = JSON.parse(readFileSync(join(folder, file), 'utf8')) as Crd;
      const ours = parse(
        readFileSync(inRepository('crds', `${theirs.spec.names.plural}.yaml`), 'utf8'),
      ) as Crd;

      const outline = ({ metadata, spec }: Crd): object => ({
        name: metadata.name,
        ...spec,
        versions: spec.versions.map(({ name, served, storage }) => ({ name, served, storage })),
      });
      expect(outline(ours)).toEqual(outline(theirs));

      for (const [index, version] of ours.spec.versions.entries()) {
        const {
          schema,
          subresources = {},
          additionalPrinterColumns = [],
        } = theirs.spec.versions[index] as Version;
        expect(version.subresources).toMatchObject(subresources);
        expect(version.additionalPrinterColumns?.slice(0, additionalPrinterColumns.length)).toEqual(
          additionalPrinterColumns,
        );
        // The stored version gives its defaults to objects that come in under the other.
        if (version.storage)
          expect(
            differences(schema.openAPIV3Schema, version.schema.openAPIV3Schema, '').filter(
              (each) => !lasting.test(each),
            ),
          ).toEqual([
            // Only until the first status is written.
            '.status: other default',
          ]);
        else
          expect(version.schema.openAPIV3Schema).toEqual({
            ...anything,
            type: 'object',
            description: expect.any(String),
          });
      }
    },
  );
});
