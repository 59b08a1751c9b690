import fc from 'fast-check';

const pick = (words: string): fc.Arbitrary<string> => fc.constantFrom(...words.split(' '));

const lookUp = fc.oneof(
  pick(`record["s"] record["s"] record['n'] record["list"] record["k"]["app"] record["none"] record["url"]`),
  pick('record.dig("k","app") record.dig("k","none","x") record[record["key"]] tag tag_parts[1] time.to_i'),
);
const string = fc.oneof(
  pick(
    String.raw`"" "-" "a" 'b' "é" "\n" "\"" '\'' '\\' '\d' "\d" "\x41" "\101" "\u00e9" "#" '#{a}' "}" "]" "\#{a}" "$"`,
  ),
  fc.constant('"a b"'),
);
const pattern = fc.oneof(
  string,
  pick(String.raw`/\d+/ /A/i /[a-c]/ /\// /(\w)-/ /#/ /\s/ /./m /^a|1$/ /"/ /\\/ /é/`),
);
const leaf = fc.oneof({ arbitrary: lookUp, weight: 3 }, string, pick('0 5 -1 2.50 nil true false'));

const method = fc.oneof(
  pick(
    'to_s to_s to_i to_f to_json nil? empty? flatten compact uniq first last strip downcase upcase size keys',
  ),
  pick(
    'first(2) join("-") join split split("-",2) include?("a") start_with?("a","b") key?("app") round(1) abs',
  ),
  pick(
    `map(&:to_s) map{|x|x.to_s+"!"} select{|k,v|k} reverse ljust(9,".") tr("a","b") delete("app") is_a?(Hash)`,
  ),
  pick(`merge("a"=>1,b:2) slice(1..-2) scan(/\\d/) sum each_with_object({}){|(k,v),h|h[v]=k} floor`),
  pick(`match?(/\\d/) fetch("app","none") chomp capitalize delete_prefix("a") values`),
  fc
    .tuple(pick('gsub sub'), pattern, fc.oneof(string, pick(String.raw`'<\1>' "\\0\\0"`)))
    .map(([name, from, to]) => `${name}(${from}, ${to})`),
);

/** Source within the grammar. Operands get no brackets of their own, so that precedence is tested too. */
export const { expression } = fc.letrec<{ expression: string; operand: string; choice: string }>((tie) => ({
  operand: fc.oneof(
    { maxDepth: 4 },
    leaf,
    fc.tuple(tie('operand'), pick('. . &.'), method).map((parts) => parts.join('')),
    fc.tuple(lookUp, pick('. &.'), method, pick('. &.'), method).map((parts) => parts.join('')),
    fc.tuple(lookUp, pick('[0] [-1] [0..2] [1...] [1,2] ["a"] [/\\d+/]')).map((parts) => parts.join('')),
    tie('expression').map((inner) => `(${inner})`),
    fc.array(tie('operand'), { maxLength: 3 }).map((items) => `[${items.join(', ')}]`),
    fc.constant('URI(record["url"]).host'),
    fc
      .tuple(pick('2 -3 1.5 record["n"].to_i'), pick('* % **'), pick('2 -1 3'))
      .map((parts) => `(${parts.join(' ')})`),
    tie('expression').map((inner) => `"<#{${inner}}>"`),
    fc
      .tuple(pick('if unless'), tie('choice'), tie('expression'), tie('choice'))
      .map(([word, a, b, c]) => `${word} ${a} then ${b} else ${c} end`),
    fc
      .tuple(tie('choice'), pick('String 1..9 /a/ nil,7'), tie('choice'))
      .map(([a, b, c]) => `case ${a} when ${b} then ${c} end`),
  ),
  choice: fc.oneof(
    { maxDepth: 3 },
    tie('operand'),
    fc
      .tuple(tie('operand'), pick('|| && + - / == != < >= =~ <=>'), tie('operand'))
      .map((parts) => parts.join(' ')),
    fc
      .tuple(
        pick('! !!'),
        tie('operand'),
        pick('|| && == +'),
        tie('operand'),
        pick('|| && +'),
        tie('operand'),
      )
      .map(([not, ...rest]) => not + rest.join(' ')),
    fc.tuple(tie('choice'), tie('choice'), tie('choice')).map(([a, b, c]) => `${a} ? ${b} : ${c}`),
  ),
  expression: fc.oneof(
    { maxDepth: 2 },
    tie('choice'),
    fc
      .tuple(tie('choice'), pick('rescue rescue or and if unless ;'), tie('choice'))
      .map((parts) => parts.join(' ')),
    fc.tuple(tie('choice'), tie('choice')).map(([a, b]) => `x = ${a}; record["new"] ||= ${b}; [x, x]`),
  ),
}));

const placeholder = expression.map((source) => `\${${source}}`);
const text = fc.oneof(pick(String.raw`a - : é \n \" \\ \] # $ { } [x] ' \#{a} %`), fc.constant(' b '));

export const wholeValue = fc.oneof(
  placeholder,
  fc.array(fc.oneof(placeholder, text), { minLength: 2, maxLength: 4 }).map((parts) => parts.join('')),
);

export const jsonValue = fc
  .tuple(
    fc.oneof(
      text,
      lookUp.map((source) => `\${${source}}`),
    ),
    wholeValue,
    text,
  )
  .map(([a, b, c]) => `{${JSON.stringify(a)}:[${JSON.stringify(b)},1.0,null],"c":${JSON.stringify(c)}}`);

const payload = pick('Canary.ring ::Canary.ring (Canary.ring).to_s');
const splinter = fc.oneof(
  pick(
    String.raw`" ' ] [ } { ( ) / \ \\ # $ + , ; : ? %Q[ %q( /* */ \c \M- \u0023 \x23 \u005d \u0022 #{ #$ #@ =begin __END__`,
  ),
  pick('${ ${ ${tag} ${record["s"]} record["s"] .gsub( .to_s tag x rescue <<A'),
  fc.constantFrom('\n', ' ', '\0', '\r', '\u2028'),
  payload,
);
const noise = fc.array(splinter, { maxLength: 2 }).map((parts) => parts.join(''));

/** Ways out of each place that a plugin pastes text into. */
const escapes: readonly (readonly [before: string, after: string])[] = [
  ['${', '}'],
  ['#{', '}'],
  ['x]+', '.to_s+%Q[y'],
  ['x"+', '.to_s+"${tag}'],
  ['["\\u0023{', '}"]'],
  ['{"\\u0023{', '}":1}'],
  ['["\\u0023{', '}"/**/]'],
  ['${"#{', '}"}'],
  ['${tag.gsub(/#{', '}/,"")}'],
  ['${tag.gsub(/\\c//,"");', '}'],
  ["${'\\\\';", ";''}"],
  ["${'${", "}'}"],
  ['\\${', '}'],
  ['\\\\${', '}'],
  ['${tag\n', '}'],
  ['${tag}#{', '}'],
  ['${tag_parts.map { |x| ', ' }}'],
  ['${if tag then ', ' end}'],
  ['${x = ', '}'],
  ['${{"a" => ', '}}'],
  ['${case tag when ', ' then 1 end}'],
  ['${%W[#{', '}]}'],
  ['${:"#{', '}"}'],
  [`${'['.repeat(101)}"${']'.repeat(102)};`, `;%Q${'['.repeat(102)}"${']'.repeat(101)}`],
];

export const hostileText = fc.oneof(
  fc.tuple(fc.constantFrom(...escapes), payload).map(([[before, after], call]) => before + call + after),
  fc
    .tuple(fc.constantFrom(...escapes), payload, noise, noise, noise)
    .map(([[before, after], call, a, b, c]) => a + before + b + call + after + c),
  fc.array(splinter, { minLength: 1, maxLength: 8 }).map((parts) => parts.join('')),
  fc.tuple(noise, payload, noise, pick(`" ' /`)).map(([a, call, b, quote]) => {
    return `\${tag.sub(${quote}${a}${call}${b}${quote},"")}`;
  }),
);
