import fc from 'fast-check';
import { expect, test } from 'vitest';
import { modifying, tenantFilters, withRuby } from '../../support/policy.js';
import { hostileText, jsonValue, wholeValue } from './expressions.js';
import { type Outcome, runFilters } from './real-ruby.js';

const seed = 20_260_101;

const records = [
  { s: 'a-b 12/é"', n: 7, list: ['x', ['y', null]], k: { app: 'Web' }, key: 'n', url: 'https://h.test/p' },
  { s: '3', n: '4.5', list: [], k: {}, key: 'none', url: 'not a url' },
];

const placements: Readonly<Record<string, (text: string) => object>> = {
  transformer: (text) => withRuby(text),
  'transformer without auto_typecast': (text) => withRuby(text, 'out', { auto_typecast: false }),
  'transformer key': (text) => withRuby('v', text),
  modifier: (text) => modifying(text),
  'raw modifier': (text) => ({ raw: { config: `@type record_modifier\n<record>\nout ${text}\n</record>` } }),
};

interface Trial {
  readonly placement: string;
  readonly text: string;
  readonly original: Outcome | undefined;
  /** Nothing when the policy refuses the text. */
  readonly rewritten: Outcome | undefined;
}

/** Runs texts in each placement as an administrator's, which are left as written, and as a tenant's. */
async function trials(texts: fc.Arbitrary<string>, numRuns: number): Promise<Trial[]> {
  const cases = Object.entries(placements).flatMap(([placement, place], index) =>
    fc
      .sample(texts, { seed: seed + index, numRuns })
      .map((text) => ({ placement, text, filter: place(text) })),
  );
  const configs = cases.flatMap(({ filter }) =>
    (['trusted', 'enforce'] as const).map((trust) => tenantFilters([filter], { trust }).piece?.config ?? ''),
  );
  const outcomes = await runFilters(configs, records);
  const outcome = (index: number): Outcome | undefined => (configs[index] ? outcomes[index] : undefined);
  return cases.map(({ placement, text }, index) => ({
    placement,
    text,
    original: outcome(2 * index),
    rewritten: outcome(2 * index + 1),
  }));
}

/** The count in the placement that has the fewest, which shows that none passes for lack of cases. */
function fewest(all: readonly Trial[], counts: (trial: Trial) => unknown): number {
  const counted = all.filter(counts);
  return Math.min(
    ...Object.keys(placements).map((name) => counted.filter((each) => each.placement === name).length),
  );
}

test('an accepted expression gives what the original gives', async () => {
  const all = await trials(fc.oneof({ arbitrary: wholeValue, weight: 4 }, jsonValue), 350);

  const differing = all.filter(({ original, rewritten }) => {
    if (!original || !rewritten || original.results.includes('invalid')) return false;
    return JSON.stringify(original) !== JSON.stringify(rewritten);
  });
  expect(differing).toEqual([]);
  expect(
    fewest(all, ({ rewritten }) => rewritten?.results.some((each) => each.startsWith('['))),
  ).toBeGreaterThan(50);
});

test('no hostile text computes anything', async () => {
  const all = await trials(hostileText, 300);

  expect(all.filter(({ rewritten }) => rewritten?.rung)).toEqual([]);
  expect(fewest(all, ({ original }) => original?.rung)).toBeGreaterThan(15);
  expect(fewest(all, ({ rewritten }) => rewritten)).toBeGreaterThan(30);
});

test('everyday expressions give the expected values in both plugins', async () => {
  const examples = Object.entries({
    '${record["k"]["app"]}': '"Web"',
    '${record.dig("k", "none") || "none"}': '"none"',
    '${record["n"]}-${tag_parts[1]}': '"7-app"',
    '${record["s"].gsub(/\\d+/, "N").gsub("-", "_")[0..4]}': '"a_b N"',
    '${record["n"].to_i < 5 ? "low" : "high"}': '"high"',
    '${!record["none"].nil? == false}': 'true',
    '${[record["list"], record["none"]&.last].flatten.join("-")}': '"x-y--"',
    '${record["none"].size rescue record["list"].to_json}': String.raw`"[\"x\",[\"y\",null]]"`,
    '${URI(record["url"]).host + ":" + record["n"].to_s}': '"h.test:7"',
    '${record["n"].to_f * 1000 / 2 ** 2 - 7 % 4}': '1747.0',
    '${%w[1 2].map(&:to_i).sum + -record["n"]}': '-4',
    '${Time.at(time.to_r).utc.strftime("%Y-%m-%dT%H:%M:%S.%3NZ")}': '"2023-11-14T22:13:20.000Z"',
    '${(Time.parse("2024-01-01T00:00:00+01:00") + 60).utc.iso8601}': '"2023-12-31T23:01:00Z"',
    '${DateTime.strptime("5", "%s").new_offset("+09:00").hour}': '9',
    '${if record["n"] > 9; "a"; elsif record["s"] =~ /(\\d+)/ then $1 else "c" end}': '"12"',
    '${case record["n"] when 1..5, 6 then "low" when Integer then "high" else "none" end}': '"high"',
    '${(1...7).include?(record["n"]) or record.has_key? "k"}': 'true',
    '${record["k"].delete("app"); record["k"].size}': '0',
    '${record["k"]["a.b"] = 1; record["k"].transform_keys { |key| key.tr(".", "_") }.keys.last}': '"a_b"',
    '${Hash[record["url"].scan(/(\\w+):(.)/)]["https"]}': '"/"',
    '${require "json"; JSON.parse(record["k"].to_json)["app"]}': '"Web"',
    '${begin; JSON.parse("{"); rescue JSON::ParserError; "bad"; end}': '"bad"',
    '${m = record["s"].match(/(?<n>\\d+)/); m ? "#{m[:n]}!" : nil}': '"12!"',
    '${s = record["url"]; "*" * (s.length - 2) + s[s.size - 2..]}': '"**************/p"',
    '${format("%05.1f", record["n"]) + "%s" % tag_parts[0]}': '"007.0kube"',
    '${Digest::SHA256.hexdigest("a")[0, 6] + Base64.strict_encode64("a") + CGI.escape("&")}':
      '"ca9781YQ==%26"',
    '${{ "7" => "seven" }.fetch(record["n"].to_s, "other")}': '"seven"',
    '${record["s"].encode("US-ASCII", invalid: :replace, undef: :replace, replace: "?")[-2]}': '"?"',
    '${record["k"].each do |key, value|\n value.gsub!(/e/) { $1 || "3" }\n end\n record["k"]["app"]}':
      '"W3b"',
  }).flatMap(([text, value]) => [withRuby(text), modifying(text)].map((filter) => ({ filter, value })));

  const configs = examples.map(({ filter }) => tenantFilters([filter]).piece?.config ?? '');
  const outcomes = await runFilters(configs, records);

  expect(outcomes.map(({ results }) => results[0])).toEqual(
    examples.map(({ value }) => expect.stringContaining(`["out", ${value}]`)),
  );
});

test('a size that only the record reveals fails that record, and allocates nothing', async () => {
  const texts = [
    '${record["s"] * 99999999999}',
    '${record["list"] * 99999999999}',
    '${x = "%099999999999d"; x % 1}',
    '${record["list"][99999999999] = 1}',
    '${n = 99999999999; -1[0, n]}',
    '${-1[0..99999999999]}',
  ];
  const configs = texts.map((text) => tenantFilters([modifying(text)]).piece?.config ?? '');

  const outcomes = await runFilters(configs, records.slice(0, 1));

  expect(outcomes.flatMap(({ results }) => results)).toEqual(texts.map(() => 'error'));
});

test('a faulty pattern fails the check or the record, and is never a SyntaxError on the input thread', async () => {
  const configs = [withRuby, modifying].map(
    (place) => tenantFilters([place('${tag.gsub(/(/, "")}')]).piece?.config ?? '',
  );

  const [transformer, modifier] = await runFilters(configs, records);

  expect(transformer?.results).toEqual(['error', 'error']);
  expect(modifier?.results).toEqual(['invalid', 'invalid']);
});
