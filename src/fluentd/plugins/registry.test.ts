import { describe, expect, test } from 'vitest';
import { riskClasses } from '../syntax/directive.js';
import { harmless, object, plugin, type PluginField, risksOf, string } from './define.js';
import { forwardInputField } from './forward-input.js';
import { listFields } from './list-fields.js';
import { filterFields, outputFields } from './registry.js';

/** Options are not checked by the compiler, so a misspelt one would be ignored. */
const options = new Set<keyof PluginField>([
  ...(['type', 'description', 'items', 'fields', 'required', 'enum', 'deprecated', 'risk', 'param'] as const),
  ...(['section', 'argument', 'always', 'unset', 'keepsZero', 'notEmpty', 'secret', 'credential'] as const),
  ...(['noEffect', 'write', 'prepare', 'exclusive', 'advice', 'adviceIfUnset', 'placeholders'] as const),
]);

function withoutRisk(definition: PluginField): string[] {
  const isStated = (field: PluginField): boolean =>
    field.risk === 'harmless' ||
    (risksOf(field).length > 0 && risksOf(field).every((risk) => risk in riskClasses));
  return listFields(definition)
    .filter(({ field, inner }) => inner === undefined && !isStated(field))
    .map(({ name }) => name);
}

test('there are 32 outputs and 15 filters, besides raw', () => {
  expect(Object.keys(outputFields).filter((key) => key !== 'raw')).toHaveLength(32);
  expect(Object.keys(filterFields).filter((key) => key !== 'raw')).toHaveLength(15);
});

test('a field with no risk class, or an unknown one, is found', () => {
  const fields = {
    forgotten: string('A field.'),
    misspelt: string('A field.', { risk: 'path' }),
    ...harmless({ plain: string('A field.'), nested: object('A section.', { inner: string('A field.') }) }),
  };
  expect(withoutRisk(plugin({ description: '', gem: '' }, fields))).toEqual([
    'forgotten',
    'misspelt',
    'nested.inner',
  ]);
});

describe.each(Object.entries({ ...outputFields, ...filterFields, forwardInputField }))(
  '%s',
  (_, definition) => {
    test('states a risk class for every field', () => {
      expect(withoutRisk(definition)).toEqual([]);
    });

    test('has only known options, a sentence for each field, and a way to write each object', () => {
      const faulty = listFields(definition).filter(
        ({ field, inner }) =>
          Object.keys(field).some((option) => !options.has(option as keyof PluginField)) ||
          !field.description.endsWith('.') ||
          (inner !== undefined && field.section === undefined && field.write === undefined),
      );
      expect(faulty.map(({ name }) => name)).toEqual([]);
    });
  },
);
