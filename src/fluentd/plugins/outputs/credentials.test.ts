import { expect, test } from 'vitest';
import {
  mountFromSecret,
  places,
  secretWith,
  tenantOutput,
  valueFromSecret,
} from '../../../../test/support/policy.js';
import { textOf } from '../../syntax/directive.js';

const endpoint = 'https://logs.example.com';
const tricky = 'a"b\\ #{1} </match>';
const trusted = { trust: 'trusted', ...secretWith(tricky) } as const;

test('a header from a Secret joins the plain ones, replaces one of its name, and is hidden', () => {
  const headers = { 'x-key': 'old', Team: 'a' };
  const compiled = tenantOutput(
    { http: { endpoint, headers, secretHeaders: { 'X-Key': valueFromSecret } } },
    trusted,
  );

  expect(JSON.parse(textOf(compiled.directives()[0]!, 'headers') ?? '')).toEqual({
    'X-Key': tricky,
    Team: 'a',
  });
  expect(compiled.piece).toMatchObject({ secrets: expect.arrayContaining([tricky]) });
});

test.each<[object, string, string]>([
  [{ http: { endpoint, secretHeaders: { A: valueFromSecret } } }, 'a\nB: c', 'http.secretHeaders.A'],
  [{ http: { endpoint, secretHeaders: { 'a b': valueFromSecret } } }, 'sesame', 'http.secretHeaders["a b"]'],
  [
    { opentelemetry: { endpoint, secretHeaders: { A: mountFromSecret } } },
    'sesame',
    'opentelemetry.secretHeaders.A',
  ],
  [
    { loki: { url: endpoint, password: valueFromSecret, bearer_token: valueFromSecret } },
    'sesame',
    'loki.bearer_token',
  ],
])('%j is refused at its field', (spec, content, field) => {
  const { problems } = tenantOutput(spec, secretWith(content));
  expect(places(problems)).toEqual([`InvalidField spec.${field}`]);
  expect(problems[0]?.message).not.toContain(content);
});

test("a raw Output's Secrets fill values, JSON and files, and change no structure", () => {
  const config = '@type x\nurl db://${secrets.a}@host\nheaders {"k": "${secrets.a}"}\nca ${secrets.file}';
  const compiled = tenantOutput(
    { raw: { config, secrets: { a: valueFromSecret, file: mountFromSecret } } },
    trusted,
  );
  const [directive] = compiled.directives();

  expect(textOf(directive!, 'url')).toBe(`db://${tricky}@host`);
  expect(JSON.parse(textOf(directive!, 'headers') ?? '')).toEqual({ k: tricky });
  expect(textOf(directive!, 'ca')).toContain(compiled.piece?.files[0]);
  expect(compiled.piece?.secrets).toContain(tricky);
  expect(directive?.sections.map(({ name }) => name)).toEqual(['buffer']);
});

test.each([
  ['@type x\na ${secrets.absent}', 'no entry "absent"'],
  ['@type copy\n<store>\n@type null\n</store>', 'an Output of its own'],
  ['host a', 'Name the plugin'],
])('the raw Output %j is refused', (config, cause) => {
  expect(tenantOutput({ raw: { config } }, trusted).problems).toMatchObject([
    { message: expect.stringContaining(cause) },
  ]);
});

test.each(['enforce', 'warn'] as const)('under the policy %s, a tenant has no raw Output', (trust) => {
  expect(places(tenantOutput({ raw: { config: '@type exec' } }, { trust }).problems)).toEqual([
    'PolicyViolation spec.raw',
  ]);
});
