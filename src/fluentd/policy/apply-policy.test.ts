import { expect, test } from 'vitest';
import {
  modifying,
  places,
  secretWith,
  tenantContext,
  tenantFilters,
  tenantOutput,
  valueFromSecret,
} from '../../../test/support/policy.js';
import { type PluginField, risksOf } from '../plugins/define.js';
import { filterFields, outputFields } from '../plugins/registry.js';
import { type Directive, plainDirective, type Risk, riskClasses, textValue } from '../syntax/directive.js';
import { applyPolicy } from './apply-policy.js';

interface Leaf {
  readonly path: string;
  readonly field: PluginField;
}

/** The fields that hold a value. */
function leaves(field: PluginField, path: string): Leaf[] {
  const children = field.secret || field.type === 'map' ? undefined : (field.fields ?? field.items?.fields);
  if (children === undefined) return [{ path, field }];
  return Object.entries(children).flatMap(([name, child]) => leaves(child, `${path}.${name}`));
}

const allFields = Object.entries({ ...outputFields, ...filterFields }).flatMap(([key, each]) =>
  leaves(each, key),
);

test('every plugin field states its risk class', () => {
  expect(allFields.length).toBeGreaterThan(1000);
  expect(allFields.filter(({ field }) => field.risk === undefined).map(({ path }) => path)).toEqual([]);
});

/** A value that does the harm of its class, in a parameter that no rule knows by name where that can be. */
const harm: Readonly<Record<Risk, readonly [name: string, text: string]>> = {
  ruby: ['novel', 'exit'],
  pathRead: ['novel', '/etc/passwd'],
  pathWritten: ['novel', '/buffers/x'],
  network: ['novel', 'localhost:24240'],
  exec: ['novel', 'id'],
  buffer: ['flush_thread_count', '1000'],
  label: ['timeout_label', '@other'],
};

test.each(Object.keys(riskClasses) as Risk[])('the risk class %s has a rule', (risk) => {
  const [name, text] = harm[risk];
  const parameters = [
    { name, value: textValue(text), path: ['field'], risks: risk === 'label' ? [] : [risk] },
  ];
  const section: Directive = { ...plainDirective(risk === 'buffer' ? 'buffer' : 'part', '', {}), parameters };

  const judged = applyPolicy(
    [plainDirective('match', '**', { '@type': 'novel' }, [section])],
    tenantContext(),
  );

  if (risk === 'label') expect(judged.directives[0]?.sections[0]?.parameters[0]?.risks).toEqual(['label']);
  else expect([...judged.problems, ...judged.warnings]).toMatchObject([{ path: ['field'] }]);
  expect(allFields.some(({ field }) => risksOf(field).includes(risk))).toBe(true);
});

test('a refusal names the field and the settings that would allow it', () => {
  const { piece, problems } = tenantFilters([{ stdout: {} }, modifying('${Process.pid}')]);

  expect(piece).toBeUndefined();
  expect(places(problems)).toEqual(['PolicyViolation spec.filters[1].record_modifier.records[0].out']);
  expect(problems[0]?.message).toMatch(/tenancy\.trustedNamespaces or tenancy\.policy: warn on the Logging/);
});

test('with warn a violation runs as written, and adjustments still apply', () => {
  const filters = tenantFilters([modifying('${Process.pid}')], { trust: 'warn' });
  const output = tenantOutput(
    { file: { path: '/var/log/x', buffer: { path: '/buffers/x' } } },
    { trust: 'warn' },
  );

  expect(filters.piece?.config).toContain('out ${Process.pid}');
  expect(places(filters.warnings)).toEqual(['PolicyWaived spec.filters[0].record_modifier.records[0].out']);
  expect(places(output.warnings)).toEqual(['Adjusted spec.file.buffer.path', 'PolicyWaived spec.file.path']);
  expect(output.piece?.confinedTo).toBeUndefined();
});

test('a trusted piece is left alone', () => {
  const compiled = tenantOutput(
    { file: { path: '/var/log/x', buffer: { path: '/buffers/x' } } },
    { trust: 'trusted' },
  );

  expect(compiled).toMatchObject({ problems: [], warnings: [] });
  expect(compiled.piece?.config).toContain('path /buffers/x');
});

test('"#{…}" is text when enforced, and runs with a warning when waived', () => {
  const spec = { http: { endpoint: 'https://sink.test', content_type: '"#{6*7}"' } };
  const waived = tenantOutput(spec, { trust: 'warn' });

  expect(tenantOutput(spec).piece).toMatchObject({
    trusted: false,
    config: expect.stringContaining('\\#{6*7}'),
  });
  expect(waived.piece).toMatchObject({
    trusted: true,
    config: expect.stringContaining('content_type "#{6*7}"'),
  });
  expect(places(waived.warnings)).toEqual(['PolicyWaived spec.http.content_type']);
});

test.each(['enforce', 'warn'] as const)('"#{…}" in a Secret stays text under %s', (trust) => {
  const spec = { loki: { url: 'https://loki.test', password: valueFromSecret } };

  expect(tenantOutput(spec, { trust, ...secretWith('"#{6*7}"') }).piece).toMatchObject({
    trusted: false,
    config: expect.stringContaining('password "\\"\\#{6*7}\\""'),
  });
});
