import { describe, expect, test } from 'vitest';
import { modifying, places, tenantFilters, withRuby } from '../../../../test/support/policy.js';

const problemsOf = (...filters: object[]): string[] =>
  tenantFilters(filters).problems.map(({ message }) => message);

describe.each([
  ['record_transformer', withRuby],
  ['record_modifier', modifying],
])('%s', (plugin, place) => {
  test.each([
    '${record["kubernetes"]["labels"]["app"]}',
    '${record.dig("kubernetes", "labels", "app") || "none"}',
    '${record["a"]}-${record["b"]}',
    '[${tag}] ${tag_parts[0]}',
    '${record["a"].gsub(/\\d+/, "N").gsub(/[0-9a-f]{8}-[0-9a-f]{4}/, "<uuid>").gsub("x", "yy")}',
    '${record["a"].gsub(/(password=)\\S+/i, \'\\1[REDACTED]\').gsub(/[\\w.]+@[\\w.]+/, "[EMAIL]")}',
    '${record["a"].to_s[0..7] + "/" + record["b"].to_json}',
    '${record["n"].to_i < 5 ? "low" : "high"}',
    '${!record["a"].nil? && record["a"] == "x" ? 1 : 2.5}',
    '${[record["a"]].flatten&.last}',
    '${[record["a"], nil, true].join("-")}',
    '${record["a"].to_json rescue "none"}',
    '${URI(record["u"]).host}',
    '${record["a"].split("/").first.strip.downcase.sub(/^v/, "").start_with?("1")}',
    '${["a", "b"].include?(record["a"]) or record.key?("b")}',
    '${time.to_i}',
    '${record.to_json}',
  ])('accepts %s', (value) => {
    expect(tenantFilters([place(value)])).toMatchObject({ problems: [], warnings: [] });
  });

  test.each([
    ['${6*7}', 'the syntax at "*7"'],
    ['${ENV["HOME"]}', '"ENV" is none of the variables'],
    ['${`id`}', 'the syntax at "`id`"'],
    ['${tag.send("exit")}', 'the method "send"'],
    ['${tag.constructor}', 'the method "constructor"'],
    ['${tag.gsub!("a", "b")}', 'the method "gsub!"'],
    ['${record["a"] = 1}', 'the syntax at "= 1"'],
    ['${tag; tag}', 'the syntax at "; tag"'],
    ['${tag << "x"}', 'the syntax at "<<'],
    ['${"%s" % tag}', 'the syntax at "%'],
    ['${tag_parts.first { 1 }}', 'the syntax at "{ 1 }"'],
    ['${record.dig(*tag_parts)}', 'the syntax at "*'],
    ['${record[:a]}', 'the syntax at ":a]"'],
    ['${"#{tag}"}', 'interpolation'],
    ['${tag.gsub(/#{tag}/, "")}', 'the syntax at "#{tag}'],
    ['${tag.gsub(tag, "")}', 'gsub takes a literal pattern'],
    ['${tag.include?(record["a"])}', 'include? takes one literal'],
    ['${record["a"][record["b"]]}', '[] takes a literal'],
    ['${-1[0, 99999999999]}', '[] takes a literal'],
    ['${time.strftime("%99999Y")}', 'widths below 100'],
    ['${URI(tag).open}', 'the syntax at ").open"'],
    ['${tag}#{6*7}.', 'the syntax at "*7}."'],
    ['${tag} #$0', 'interpolation'],
    ['${tag ||}', 'ends in the middle'],
    [`\${"${'a'.repeat(1025)}"}`, 'longer than 1024'],
    [`\${tag}${'a'.repeat(8192)}`, 'longer than 8192'],
    [`\${${'('.repeat(4000)}}`, 'more than 64 steps'],
    [`\${tag${'.to_s'.repeat(65)}}`, 'more than 64 steps'],
    [`\${tag${'+tag'.repeat(65)}}`, 'more than 64 steps'],
    [`\${tag${'.gsub(/./, "aaaaaaaaaa")'.repeat(4)}.size}`, '4096 times as large'],
    ['${tag.gsub(/a/, "\\\\`")}', '4096 times as large'],
    [`\${tag${'.split("").to_s'.repeat(5)}}`, '4096 times as large'],
  ])('refuses case %#', (value, cause) => {
    const { problems } = tenantFilters([place(value)]);
    expect(places(problems)).toEqual([`PolicyViolation spec.filters[0].${plugin}.records[0].out`]);
    expect(problems[0]?.message).toContain(cause);
  });

  test('growth is followed from one filter to the next', () => {
    const doubling = place('${record["out"] + record["out"]}');
    expect(problemsOf(...Array<object>(5).fill(doubling))).toEqual([]);
    expect(places(tenantFilters(Array<object>(40).fill(doubling)).problems)).toEqual([
      `PolicyViolation spec.filters[11].${plugin}.records[0].out`,
    ]);
  });

  test('many look-ups do not add up to a refusal', () => {
    const filters = Array.from({ length: 200 }, (_, index) => place('${record["a"]}-${tag}', `key${index}`));
    expect(problemsOf(...filters)).toEqual([]);
  });
});

test('the text around a placeholder, a key and JSON escapes are all judged', () => {
  const filters = [
    withRuby('#{6*7}'),
    withRuby('v', '#{6*7}'),
    withRuby('x]+(6*7).to_s+%Q[y'),
    withRuby('["\\u0023{6*7}"]'),
    withRuby(`${'['.repeat(17)}"a"${']'.repeat(17)}`),
    modifying('x"+(6*7).to_s+"${tag}'),
  ];
  for (const filter of filters)
    expect(tenantFilters([filter]).problems).toMatchObject([{ reason: 'PolicyViolation' }]);
});

test('what runs is written from the tree', () => {
  expect(tenantFilters([modifying("a ${ record['b'] or 1 }")]).piece?.config).toContain(
    String.raw`out "${'$'}{\"a\\x20\#{((record[\"b\"])||(1))}\"}"`,
  );
});

test('hostname exists only in record_transformer', () => {
  expect(problemsOf(withRuby('${hostname}'))).toEqual([]);
  expect(problemsOf(modifying('${hostname}'))).toEqual([expect.stringContaining('"hostname" is none of')]);
});

test('text that no plugin runs is left as it is', () => {
  const filters = [
    { record_transformer: { records: [{ a: '${6*7} #{1}' }] } },
    modifying('#{6*7}', '${6*7}'),
    { geoip: { records: [{ city: '${city.names.en["host"]}' }] } },
    { tag_normaliser: { format: '${namespace_name}/${labels.app}' } },
  ];
  expect(tenantFilters(filters).piece?.config).toBe(
    tenantFilters(filters, { trust: 'trusted' }).piece?.config,
  );
});

test('copies and replacements grow a record without any Ruby', () => {
  const copying = { record_transformer: { records: [{ a: '${record["a"]}'.repeat(20) }] } };
  const replace = { key: 'a', expression: '/./', replace: 'x'.repeat(20) };
  const redact = { key: 'a', expression: '/password=\\S+/', replace: 'password=[REDACTED]' };

  expect(problemsOf(copying, copying)).toEqual([]);
  expect(problemsOf(copying, copying, copying)).toHaveLength(1);
  expect(problemsOf({ record_modifier: { replaces: Array<object>(10).fill(redact) } })).toEqual([]);
  expect(
    places(tenantFilters([{ record_modifier: { replaces: [replace, replace, replace] } }]).problems),
  ).toEqual(['PolicyViolation spec.filters[0].record_modifier.replaces[2]']);
});

test('a key that is given again is measured at its first place, where the plugin runs it', () => {
  const keys = Array.from({ length: 20 }, (_, index) => index);
  const doubled = (index: number): string => `\${record["k${index - 1}"]}`.repeat(2);
  const records = [
    ...keys.map((index) => ({ [`k${index}`]: '' })),
    ...keys.toReversed().map((index) => ({ [`k${index}`]: doubled(index) })),
  ];
  expect(problemsOf({ record_modifier: { records } })).toHaveLength(1);
});
