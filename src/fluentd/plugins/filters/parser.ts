import { isRecord } from '../../../base/is-record.js';
import type { FieldPath } from '../../../base/problems/problem.js';
import { keyPaths } from '../advice/keys.js';
import {
  type Advice,
  array,
  boolean,
  harmless,
  object,
  plugin,
  type Spec,
  string,
  type Written,
} from '../define.js';
import { parseFields } from '../shared/parse.js';
import type { PieceContext } from '../writing/compiled.js';
import type { Writer } from '../writing/writer.js';

const dropsMetadata: Advice = () =>
  'Without this, the parsed fields replace the record, and its Kubernetes metadata is lost. Set it to true, or to false if that is meant.';

function prepareParse(spec: Spec, path: FieldPath, writer: Writer): Spec {
  if (spec.type !== 'multi_format' && Array.isArray(spec.patterns)) {
    for (const [index, pattern] of spec.patterns.entries()) {
      if (!isRecord(pattern) || !pattern.format) continue;
      const at = [...path, 'patterns', index, 'format'];
      writer.refuse('InvalidField', at, 'A pattern has a format only when parse.type is multi_format.');
    }
  }
  if (spec.type === 'multiline' || spec.multiline === undefined) return spec;
  writer.warn('NoEffect', [...path, 'multiline'], 'This has no effect unless parse.type is multiline.');
  return { ...spec, multiline: undefined };
}

function refuseParsers(_: unknown, path: FieldPath, writer: Writer): Written {
  writer.refuse(
    'InvalidField',
    path,
    'This was removed. Use parse, with type multi_format for several formats.',
  );
  return {};
}

export const parser = plugin(
  { type: 'parser', gem: 'fluentd', description: 'Parses one field of each record into fields.' },
  {
    parse: object('The format of the field.', parseFields, {
      section: 'parse',
      always: true,
      prepare: prepareParse,
    }),
    parsers: array('Removed. Use parse.', object('A parser.', parseFields), { write: refuseParsers }),
    ...harmless({
      key_name: string('The field to parse. Defaults to the log line.', {
        unset: ({ logKey }: PieceContext) => logKey,
        advice: keyPaths,
      }),
      reserve_data: boolean('Keep the other fields of the record.', { adviceIfUnset: dropsMetadata }),
      reserve_time: boolean('Keep the time of the record.'),
      remove_key_name_field: boolean('Remove the field once it is parsed.'),
      replace_invalid_sequence: boolean('Replace invalid bytes and parse again.'),
      inject_key_prefix: string('A prefix for the parsed keys.'),
      hash_value_field: string('Put the parsed fields under this key.'),
      emit_invalid_record_to_error: boolean('Also send records that do not parse to the error output.'),
    }),
  },
);
