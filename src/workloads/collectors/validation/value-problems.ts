/** Values that would break out of the config's text, or that Fluent Bit would not start with. */
import { modifyConditions, modifyRules } from '../../../api/definitions/fluentbit-sections.js';
import type { FluentbitSpec } from '../../../api/resources.js';
import { isRecord } from '../../../base/is-record.js';
import {
  type FieldPath,
  type Findings,
  mergeFindings,
  type Problem,
} from '../../../base/problems/problem.js';
import { invalid } from '../../aggregator/validation/problems.js';
import { noEffect } from '../../aggregator/validation/warnings.js';
import { type Operands, operationsOf } from '../filters.js';
import { breaksLine } from '../sections.js';

interface Form {
  readonly pattern: RegExp;
  /** Completes "This must be …". */
  readonly expected: string;
}

function oneOf(...words: string[]): Form {
  return { pattern: new RegExp(`^(${words.join('|')})$`, 'i'), expected: `one of ${words.join(', ')}` };
}

export const onOff: Form = { pattern: /^(on|off|true|false|yes|no)$/i, expected: 'On or Off' };
export const size: Form = {
  pattern: /^(\d+(\.\d+)?([kmg]b?)?|false)$/i,
  expected: 'a size such as 64k, 5MB or 1G',
};
const time: Form = { pattern: /^\d+(\.\d+)?[smhd]?$/i, expected: 'a time such as 30, 30s or 2d' };
const whole: Form = { pattern: /^\d+$/, expected: 'a whole number' };
const word: Form = { pattern: /^\S+$/, expected: 'free of spaces' };

function all(form: Form, keys: string): Record<string, Form> {
  return Object.fromEntries(keys.split(' ').map((key) => [key, form]));
}

const keyAndPattern: Form = { pattern: /^\S+ +\S/, expected: 'a key, a space and a regular expression' };

/** By the field of the spec, and then by its key. Every text under one of these fields is written into the config. */
const forms: { readonly [Field in keyof FluentbitSpec]?: Readonly<Record<string, Form>> } = {
  inputTail: {
    ...all(
      onOff,
      'Skip_Long_Lines File_Cache_Advise Multiline Docker_Mode storage.pause_on_chunks_overlimit',
    ),
    ...all(size, 'Buffer_Chunk_Size Buffer_Max_Size Mem_Buf_Limit'),
    ...all(time, 'Refresh_Interval Rotate_Wait Ignore_Older Multiline_Flush Docker_Mode_Flush'),
    DB_Sync: oneOf('Extra', 'Full', 'Normal', 'Off'),
    'DB.journal_mode': oneOf('DELETE', 'TRUNCATE', 'PERSIST', 'MEMORY', 'WAL', 'OFF'),
    'storage.type': oneOf('memory', 'filesystem', 'memrb'),
  },
  filterKubernetes: {
    ...all(
      onOff,
      'Labels Annotations namespace_labels namespace_annotations Merge_Log Merge_Log_Trim Keep_Log',
    ),
    ...all(onOff, 'K8S-Logging.Parser K8S-Logging.Exclude Use_Journal Use_Kubelet Dummy_Meta tls.verify'),
    ...all(time, 'Kube_Token_TTL Kube_Meta_Cache_TTL kube_meta_namespace_cache_ttl DNS_Wait_Time'),
    ...all(whole, 'DNS_Retries Kubelet_Port tls.debug'),
    Cache_Use_Docker_Id: onOff,
    Buffer_Size: size,
  },
  filterAws: { imds_version: oneOf('v1', 'v2') },
  filterGrep: all(keyAndPattern, 'Regex Exclude'),
  filterModify: {},
  bufferStorage: {
    ...all(onOff, 'storage.checksum storage.metrics storage.delete_irrecoverable_chunks'),
    'storage.backlog.flush_on_shutdown': onOff,
    'storage.backlog.mem_limit': size,
    'storage.sync': oneOf('normal', 'full'),
    'storage.path': { pattern: /^\/[^:]+$/, expected: 'an absolute path' },
  },
  forwardOptions: {
    Retry_Limit: {
      pattern: /^(\d+|no_limits|no_retries|false|off)$/i,
      expected: 'a number, no_limits or no_retries',
    },
    'storage.total_limit_size': size,
  },
  network: { dnsMode: oneOf('TCP', 'UDP'), dnsResolver: oneOf('LEGACY', 'ASYNC'), sourceAddress: word },
  logLevel: { logLevel: oneOf('off', 'error', 'warn', 'warning', 'info', 'debug', 'trace') },
  targetHost: { targetHost: word },
  parser: {},
  tls: {},
};

/** No message shows the value, which may be the shared key. */
export function textProblems(path: FieldPath, text: string, form: Form | undefined): Problem[] {
  if (breaksLine(text)) {
    const message =
      "Fluent Bit's config cannot hold a line break or a control character. Write this on one line.";
    return [{ reason: 'UnsafeText', path, message }];
  }
  // Fluent Bit puts an environment variable in the place of ${NAME}.
  const value = text.trim();
  const fits = !form || value === '' || /\$\{\w+\}/.test(value) || form.pattern.test(value);
  return fits ? [] : [invalid(path, `This must be ${form.expected}.`)];
}

function problemsBelow(path: FieldPath, value: unknown, byKey: Readonly<Record<string, Form>>): Problem[] {
  if (typeof value === 'string')
    return textProblems(path, value, byKey[String(path.findLast((step) => typeof step === 'string'))]);
  if (Array.isArray(value))
    return value.flatMap((item, index) => problemsBelow([...path, index], item, byKey));
  return Object.entries(isRecord(value) ? value : {}).flatMap(([key, item]) =>
    problemsBelow([...path, key], item, byKey),
  );
}

const keyOnly = /^(Remove|Key_exists|Key_does_not_exist|A_key_matches|No_key_matches)/;

function operationFindings(
  path: FieldPath,
  entry: Readonly<Record<string, Operands | undefined>>,
  order: readonly string[],
): Partial<Findings> {
  const [first, ...others] = operationsOf(entry, order);
  if (!first) return { problems: [invalid(path, `Set one of ${order.join(', ')}.`)] };
  const [name, operands] = first;
  const needed = keyOnly.test(name) ? (['key'] as const) : (['key', 'value'] as const);
  return {
    problems: needed
      .filter((field) => !operands[field]?.trim())
      .map((field) => invalid([...path, name, field], `${name} needs a ${field}.`)),
    warnings: [
      ...others.map(([other]) => noEffect([...path, other], `An entry does one thing, and ${name} is used.`)),
      ...(keyOnly.test(name) && operands.value
        ? [noEffect([...path, name, 'value'], 'Only the key counts.')]
        : []),
    ],
  };
}

/** Paths start at the Fluent Bit spec. */
export function valueFindings(spec: FluentbitSpec): Findings {
  const written: Readonly<Record<string, unknown>> = spec;
  const problems = Object.entries(forms).flatMap(([field, byKey]) =>
    problemsBelow([field], written[field], byKey),
  );
  const modifications = (spec.filterModify ?? []).flatMap(({ conditions = [], rules = [] }, index) => [
    ...conditions.map((entry, at) =>
      operationFindings(['filterModify', index, 'conditions', at], entry, modifyConditions),
    ),
    ...rules.map((entry, at) => operationFindings(['filterModify', index, 'rules', at], entry, modifyRules)),
  ]);
  return mergeFindings({ problems }, ...modifications);
}
