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
    '${record["a"].to_f * 1000}',
    '${record["codes"].map(&:to_i)}',
    '${record["kubernetes"].delete("labels")}',
  ])('accepts %s', (value) => {
    expect(tenantFilters([place(value)])).toMatchObject({ problems: [], warnings: [] });
  });

  test.each([
    ['${ENV["HOME"]}', '"ENV" is not allowed: write the value itself'],
    ['${File.read("/etc/passwd")}', '"File.read" is not allowed'],
    ['${Process.pid}', '"Process.pid" is not allowed'],
    ['${system("id")}', '"system" is none of the variables'],
    ['${message}', 'read with record["message"]'],
    ['${`id`}', 'the syntax at "`id`"'],
    ['${require "open-uri"}', '"require" is none of'],
    ['${tag.send("exit")}', 'the method "send"'],
    ['${tag.constructor}', 'the method "constructor"'],
    ['${tag.class}', 'is_a?(Hash) and its like'],
    ['${tag_parts.map(&:instance_eval)}', 'the method "instance_eval"'],
    ['${tag_parts.inject(tag, :instance_eval)}', 'inject takes a block'],
    ['${tag_parts.inject(tag, "send") { 1 }}', 'inject takes a block'],
    ['${time.select(nil) { 1 }}', 'select takes a block and no arguments'],
    ['${JSON.parse(tag, create_additions: true)}', 'JSON.parse takes one value'],
    ['${JSON.load(tag)}', 'use JSON.parse'],
    ['${x = Time; x}', '"Time" is not allowed'],
    ['${[String]}', 'no range or class'],
    ['${@seen = tag}', '@ keeps state'],
    ['${$stdout}', 'the syntax at "$stdout"'],
    ['${begin; 1; rescue Exception; 2; end}', '"Exception" is not allowed'],
    ['${while true do 1 end}', 'each and map'],
    ['${tag_parts.each { |x| y = x }; y}', '"y" is none of'],
    ['${tag << "x"}', 'use + or push'],
    ['${record.dig(*tag_parts)}', 'the syntax at "*'],
    ['${tag.gsub(/#{tag}/, "")}', 'the syntax at "#{tag}'],
    ['${URI(tag).open}', 'the method "open"'],
    ['${"a" * 1000000000}', '* takes numbers'],
    ['${"a" * record["n"]}', '* takes numbers'],
    ['${tag * 5}', '* takes numbers'],
    ['${2 ** 99999999}', '** takes one literal digit'],
    ['${tag.ljust(record["n"])}', 'a literal width below 1000'],
    ['${tag.sum(2000000000)}', 'sum takes a block or nothing'],
    ['${"%0999999d" % 1}', 'widths below 100'],
    ['${format("%*d", 999999, 1)}', 'widths below 100'],
    ['${format("%<a b>999999d", record)}', 'widths below 100'],
    ['${time.strftime("%99999Y")}', 'widths below 100'],
    ['${(1..999999999).to_a}', 'a range can only be'],
    ['${r = (1..999999999); -1[r]}', 'a range can only be'],
    ['${tag}#{exit}.', '"exit" is none of'],
    ['${tag} #$0', 'interpolation'],
    ['${tag ||}', 'ends in the middle'],
    [`\${"${'a'.repeat(1025)}"}`, 'longer than 1024'],
    [`\${tag}${'a'.repeat(8192)}`, 'longer than 8192'],
    [`\${${'('.repeat(4000)}}`, 'more than 64 steps'],
    [`\${tag${'.to_s'.repeat(65)}}`, 'more than 64 steps'],
    [`\${tag${'+tag'.repeat(65)}}`, 'more than 64 steps'],
  ])('refuses case %#', (value, cause) => {
    const { problems } = tenantFilters([place(value)]);
    expect(places(problems)).toEqual([`PolicyViolation spec.filters[0].${plugin}.records[0].out`]);
    expect(problems[0]?.message).toContain(cause);
  });
});

test('the text around a placeholder, a key and JSON escapes are all judged', () => {
  const filters = [
    withRuby('#{exit}'),
    withRuby('v', '#{exit}'),
    withRuby('x]+(6*7).to_s+%Q[y'),
    withRuby('["\\u0023{exit}"]'),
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

test('a prepare_value that only loads known libraries is left out, and any other is refused', () => {
  const preparing = (text: string) => tenantFilters([{ record_modifier: { prepare_value: text } }]);

  expect(preparing('require "json"; require("digest/sha2")').piece?.config).not.toContain('require');
  expect(preparing('require "json"; exit').problems).toMatchObject([{ reason: 'PolicyViolation' }]);
});
