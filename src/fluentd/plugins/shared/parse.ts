import type { FieldPath } from '../../../base/problems/problem.js';
import { oneOf } from '../advice/values.js';
import {
  type Advice,
  array,
  boolean,
  harmless,
  object,
  secretFile,
  string,
  text,
  type Written,
} from '../define.js';
import { userValue } from '../writing/user-value.js';
import type { Writer } from '../writing/writer.js';

const strptime: Advice = (given, { neighbours }) =>
  !given.includes('%') &&
  (neighbours.time_type ?? 'string') === 'string' &&
  'This takes a strptime format, such as %Y-%m-%dT%H:%M:%S%z, or %iso8601.';

const timeFields = harmless({
  time_format: string('The strptime format of the time.', { advice: strptime }),
  timezone: string('The zone of times that name none.'),
  keep_time_key: boolean('Keep the time field in the record.'),
});

const grok = object('One grok pattern.', {
  ...timeFields,
  ...harmless({
    name: string('The name to report when this pattern fits.'),
    pattern: string('The grok pattern.', { required: true, notEmpty: true }),
    time_key: string('The field that holds the time.', { unset: 'time' }),
  }),
});

const commonFields = {
  custom_pattern_path: secretFile('A file of grok pattern definitions.'),
  ...timeFields,
  type: string('The parser, such as json, regexp, logfmt, grok or multi_format.', {
    risk: 'exec',
    param: '@type',
  }),
  format: string('The parser of one multi_format pattern.', { risk: 'exec' }),
  ...harmless({
    expression: string('The regular expression, with named groups.'),
    types: string('Conversions, as in "size:integer,ok:bool".'),
    time_key: string('The field that holds the time.'),
    time_type: string('string, unixtime, float or mixed.', oneOf('string unixtime float mixed')),
    utc: boolean('Read times as UTC.'),
    local_time: boolean('Meant to read times as local.', { noEffect: 'Use utc or timezone.' }),
    estimate_current_event: boolean('Use the current time for a record that has none.'),
    null_empty_string: boolean('Turn empty strings into null.'),
    null_value_pattern: string('Turn values that fit this into null.'),
    grok_pattern: string('A single grok pattern.'),
    grok_failure_key: string('The key that says why no grok pattern fitted.'),
    grok_name_key: string("The key for the fitting grok pattern's name."),
    multiline_start_regexp: string('The first line of a record, for multiline_grok.'),
  }),
};

const grokPatterns = array('Grok patterns, tried in order.', grok, { section: 'grok' });

const pattern = object('One format to try.', {
  ...commonFields,
  ...harmless({ format_name: string('The name to report when this format fits.') }),
  grok_patterns: grokPatterns,
});

function writeLineFormats(lines: unknown, path: FieldPath, writer: Writer): Written {
  return {
    parameters: (Array.isArray(lines) ? lines : []).map((line, index) => {
      const at = [...path, index];
      return { name: `format${index + 1}`, value: userValue(String(line), at, writer), path: at, risks: [] };
    }),
  };
}

export const parseFields = {
  ...commonFields,
  ...harmless({
    keys: string('The column names for csv and tsv.'),
    delimiter: string('What separates the fields.'),
    delimiter_pattern: string('A regular expression that separates ltsv fields.'),
    label_delimiter: string('What separates an ltsv label from its value.'),
    format_key: string("The key for the fitting pattern's format_name."),
    format_firstline: string('The first line of a record, for multiline.'),
    multiline: array('The expressions for the lines of a record, for multiline.', text, {
      write: writeLineFormats,
    }),
  }),
  patterns: array('The formats that multi_format tries, in order.', pattern, { section: 'pattern' }),
  grok_patterns: grokPatterns,
};
