/**
 * All that a tenant may call. A method belongs here when, on any value that an expression can reach, it
 * touches nothing but that value, takes no name of a method or a class, and makes nothing whose size is a
 * number that the tenant computes. `time` passes on unknown calls, so no name may reach one of Kernel's.
 */

import type { Call, Expression } from './expression.js';

export interface Signature {
  /** Which arguments it takes, as the end of a sentence. */
  readonly takes: string;
  readonly accepts: (call: Call) => boolean;
}

type ArgumentTest = (argument: Expression) => boolean;

const isValue: ArgumentTest = ({ kind }) => kind !== 'range' && kind !== 'class';
const isClass: ArgumentTest = ({ kind }) => kind === 'class';

function isNumberOf(digits: number): ArgumentTest {
  const pattern = new RegExp(`^-?\\d{1,${digits}}$`);
  return (argument) => argument.kind === 'number' && pattern.test(argument.text);
}

export const isDigit = isNumberOf(1);
export const isWidth = isNumberOf(3);
export const isCount = isNumberOf(6);

/** In a format, a width or a precision is the size of the result, and `*` takes one from the arguments. */
export const isFormat: ArgumentTest = (argument) =>
  argument.kind === 'string' &&
  !/%(?:[^A-Za-z%<]|<[^>]*>)*?(?:[1-9]\d\d|\*)/.test(argument.text.replaceAll('%%', ''));

const isTimeFormat: ArgumentTest = (argument) =>
  argument.kind === 'string' && !/%[-0^#_:]*\d{3}/.test(argument.text);

function positional(takes: string, required: number, ...tests: readonly ArgumentTest[]): Signature {
  return {
    takes,
    accepts: ({ args, block }) =>
      !block && args.length >= required && args.every((arg, index) => tests[index]?.(arg)),
  };
}

const nothing = positional('no arguments', 0);
const one = positional('one value', 1, isValue);
const values: Signature = {
  takes: 'values and no block',
  accepts: ({ args, block }) => !block && args.every(isValue),
};
const valuesOrBlock: Signature = { takes: 'values or a block', accepts: ({ args }) => args.every(isValue) };
const index: Signature = {
  takes: 'keys, numbers or a range',
  accepts: ({ args, block }) => !block && args.length > 0 && !args.some(isClass),
};

/** Without a block, these would give an enumerator, or take the name of a method. */
function withBlock(takes: string, most: number): Signature {
  return {
    takes,
    accepts: ({ args, block }) => block !== undefined && args.length <= most && args.every(isValue),
  };
}

const replacement: Signature = {
  takes: 'a pattern, and a replacement or a block',
  accepts: ({ args, block }) => args.length === (block ? 1 : 2) && args.every(isValue),
};

const format: Signature = {
  takes: 'a literal format with widths below 100, and values',
  accepts: (call) => values.accepts(call) && call.args[0] !== undefined && isFormat(call.args[0]),
};

function define(signature: Signature, ...lines: readonly string[]): [string, Signature][] {
  return lines.flatMap((line) => line.split(' ')).map((name) => [name, signature]);
}

export const methods: ReadonlyMap<string, Signature> = new Map([
  ...define(index, '[] slice'),
  ...define(
    nothing,
    'to_f to_r to_a to_sym to_json inspect dup clone freeze nil? empty? length size bytesize',
    'strip lstrip rstrip strip! lstrip! rstrip! chop reverse chars bytes ord hex b valid_encoding? ascii_only?',
    'abs zero? positive? negative? even? odd? nan? finite? keys values invert compact compact!',
    'captures named_captures names pre_match post_match',
    'utc getutc gmtime to_time to_date to_datetime httpdate rfc2822 utc_offset zone',
    'year month mon day mday wday yday hour sec usec nsec subsec saturday? sunday?',
    'scheme host hostname port path query fragment user request_uri',
  ),
  ...define(
    values,
    'to_s to_i dig key key? has_key? value? has_value? member? include? cover? between? eql? clamp div divmod fdiv modulo',
    'start_with? end_with? match? casecmp casecmp? downcase upcase capitalize swapcase downcase! upcase!',
    'chomp chomp! delete_prefix delete_suffix tr tr! squeeze partition rpartition lines byteslice concat prepend',
    'encode encode! force_encoding scrub scrub! localtime getlocal new_offset',
    'at first last take drop flatten join values_at except zip push append unshift pop shift store clear',
  ),
  ...define(
    valuesOrBlock,
    'fetch delete merge merge! update to_h split scan match index rindex count min max uniq sort',
    'any? all? none? one?',
  ),
  ...define({ takes: 'a block or nothing', accepts: ({ args }) => args.length === 0 }, 'sum'),
  ...define(replacement, 'sub gsub sub! gsub!'),
  ...define(
    withBlock('a block and no arguments', 0),
    'each each_pair each_key each_value each_with_index map map! collect flat_map filter_map find detect',
    'select select! filter reject reject! delete_if keep_if sort_by min_by max_by group_by tap then',
    'transform_keys transform_keys! transform_values transform_values!',
  ),
  ...define(withBlock('a block and at most one value', 1), 'each_with_object inject reduce'),
  ...define(
    positional('one of the classes of values, such as Hash', 1, isClass),
    'is_a? kind_of? instance_of?',
  ),
  ...define(
    positional('at most one literal digit', 0, isDigit),
    'round floor ceil truncate iso8601 xmlschema rfc3339',
  ),
  ...define(
    positional('a literal width below 1000, and a filler', 1, isWidth, isValue),
    'ljust rjust center',
  ),
  ...define(positional('one literal format with widths below 100', 1, isTimeFormat), 'strftime'),
]);

/** By their full names. JSON's options can name classes, so its functions take none. */
export const functions: ReadonlyMap<string, Signature> = new Map([
  ...define(
    values,
    'Time.now Time.at Time.parse Time.strptime Time.iso8601 Time.xmlschema Time.httpdate Time.rfc2822',
    'Time.new Time.utc Time.gm Time.local Time.mktime Date.today Date.parse Date.strptime',
    'DateTime.now DateTime.parse DateTime.strptime DateTime.iso8601 DateTime.rfc3339',
    'Integer Float Rational Math.log Math.log10 Math.log2 Math.sqrt Hash.[] Regexp.last_match rand',
  ),
  ...define(
    one,
    'JSON.parse JSON.generate JSON.dump JSON.pretty_generate String Array URI URI.parse',
    'URI.decode_www_form URI.decode_www_form_component URI.encode_www_form_component CGI.escape CGI.unescape',
    'Base64.encode64 Base64.strict_encode64 Base64.urlsafe_encode64',
    'Base64.decode64 Base64.strict_decode64 Base64.urlsafe_decode64',
    'Digest::MD5.hexdigest Digest::SHA1.hexdigest Digest::SHA256.hexdigest Digest::SHA512.hexdigest',
  ),
  ...define(format, 'format sprintf'),
  ...define(nothing, 'SecureRandom.uuid Socket.gethostname'),
  ...define(positional('at most one literal length below 1000', 0, isWidth), 'SecureRandom.hex'),
]);

/** For `is_a?` and `when`. */
export const valueClasses =
  'Hash Array String Integer Float Numeric Time NilClass TrueClass FalseClass'.split(' ');

/** For `rescue`. What interrupts a filter that runs away is none of these. */
export const errorClasses = [
  ...'StandardError ArgumentError TypeError NoMethodError KeyError ZeroDivisionError'.split(' '),
  'JSON::ParserError',
  'URI::InvalidURIError',
];

/** The modules that Fluentd may not have loaded. The written source loads them, so `require` has nothing to do. */
export const libraryOf: Readonly<Record<string, string>> = {
  Base64: 'base64',
  CGI: 'cgi',
  Digest: 'digest',
  SecureRandom: 'securerandom',
};

export const libraryName =
  /(?:json|time|date|uri|socket|base64|cgi|securerandom|digest(?:\/(?:md5|sha1|sha2))?)/;

/** The allowed way to do what a refused name is mostly used for. */
export const alternatives: ReadonlyMap<string, string> = new Map([
  ['class', 'is_a?(Hash) and its like test the type of a value'],
  ['respond_to?', 'is_a?(Hash) and its like test the type of a value'],
  ['present?', 'write !value.to_s.empty?'],
  ['blank?', 'write value.to_s.empty?'],
  ['try', 'write &. to skip nil'],
  ['insert', 'join the parts with +'],
  ['replace', 'assign the new value, as in record["key"] = value'],
  ['times', 'each and map go through a list'],
  ['each_line', 'write lines.each'],
  ['each_char', 'write chars.each'],
  ['unpack', 'Base64.decode64 reads Base64'],
  ['unpack1', 'Base64.decode64 reads Base64'],
  ['pack', 'Base64.strict_encode64 writes Base64'],
  ['while', 'each and map go through a list'],
  ['for', 'each and map go through a list'],
  ['next', 'put the rest of the block under if'],
  ['return', 'the last value is the result'],
  ['ENV', 'write the value itself into the record'],
  ['hostname', 'Socket.gethostname gives the name of the Fluentd pod'],
  ['JSON.load', 'use JSON.parse'],
  ['Yajl.load', 'use JSON.parse'],
  ['Yajl.dump', 'use to_json'],
  ['Oj.load', 'use JSON.parse'],
  ['Regexp.new', 'write the pattern as /…/'],
  ['Hash.new', 'write {}'],
  ['Array.new', 'write []'],
]);
