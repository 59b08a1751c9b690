import { createHash } from 'node:crypto';
import type { MatchRule, Piece, Pipeline, Slot, Stage } from '../../../src/formats/pipeline.js';

export function sha256(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

function piece(kind: Piece['kind'], config: string, extra: Partial<Piece> = {}): Piece {
  const fields = { kind, config, files: [], secrets: [], trusted: false, ...extra };
  return { ...fields, hash: sha256(fields) };
}

/** Directives are written with `;` for a line break. */
export function lines(text: string): string {
  return text && `${text.replaceAll('; ', '\n')}\n`;
}

export function filters(text: string, extra: Partial<Piece> = {}, labels: Stage['labels'] = {}): Stage {
  return { piece: piece('filters', lines(text), extra), labels };
}

export function output(body: string, extra: Partial<Piece> = {}, labels: Stage['labels'] = {}): Stage {
  return { piece: piece('output', lines(`<match **>; ${body}; </match>`), extra), labels };
}

const quickRetries = 'retry_forever true; retry_type periodic; retry_wait 0.2; flush_thread_interval 0.1';
export const quickBuffer = `@type file; flush_mode interval; flush_interval 0; ${quickRetries}`;
export const slowBuffer = `@type file; flush_mode interval; flush_interval 1h; ${quickRetries}`;

export function http(url: string, buffer = quickBuffer, more = '', extra: Partial<Piece> = {}): Stage {
  return output(`@type http; endpoint ${url}; ${more}; <buffer>; ${buffer}; </buffer>`, extra);
}

/** The Output of plugins/out_faulty.rb. */
export function faulty(url: string, fault = 'none', buffer: string | null = quickBuffer): Stage {
  const section = buffer === null ? '' : `; <buffer>; ${buffer}; </buffer>`;
  return output(`@type faulty; endpoint ${url}; fault ${fault}${section}`);
}

export function setField(key: string, value: string): string {
  return `<filter **>; @type record_transformer; <record>; ${key} ${value}; </record>; </filter>`;
}

/** Parses JSON messages, whose time is in `at`, and passes other lines on. */
export function timeParser(timeFormat: string): string {
  const parse = `<parse>; @type json; time_key at; time_format ${timeFormat}; </parse>`;
  return `<filter **>; @type parser; key_name message; reserve_data true; ${parse}; </filter>`;
}

/** A filter that runs `code` for each record, as an administrator may allow. */
export function ruby(code: string): Stage {
  const record = `<record>; result \${${code}}; </record>`;
  return filters(`<filter **>; @type record_transformer; enable_ruby true; ${record}; </filter>`, {
    trusted: true,
  });
}

export function slotId(namespace: string, name = 'sink', flowName = 'logs'): string {
  return `flow:${namespace}:${flowName}:output:${namespace}:${name}`;
}

export const defaultBudget = { bytes: 2 ** 31, files: 2000 };

export interface FlowOptions extends Partial<Omit<Pipeline, 'outputs' | 'hash'>> {
  readonly name?: string;
  readonly rules?: readonly MatchRule[];
}

/** A tenant's Flow that takes its whole namespace, with its Outputs by name. */
export function flow(
  namespace: string,
  outputs: Readonly<Record<string, Stage | null>>,
  { name = 'logs', rules = [{ exclude: false, namespaces: [namespace] }], ...rest }: FlowOptions = {},
): Pipeline {
  const slots = Object.entries(outputs).map(([outputName, stage]): Slot => ({
    id: slotId(namespace, outputName, name),
    source: { kind: 'Output', namespace, name: outputName, uid: outputName },
    stage,
  }));
  const fields: Omit<Pipeline, 'hash'> = {
    id: `flow:${namespace}:${name}`,
    role: 'flow',
    source: { kind: 'Flow', namespace, name, uid: name },
    owner: { namespace, uid: `uid-${namespace}`, budget: defaultBudget },
    route: { rules, provisional: false },
    filters: filters(''),
    outputs: slots,
    ...rest,
  };
  return { ...fields, hash: sha256(fields) };
}

/** An administrator's pipeline: a ClusterFlow, or one with another role. */
export function shared(
  id: string,
  outputs: Readonly<Record<string, Stage | null>>,
  options: FlowOptions = {},
): Pipeline {
  const source = { kind: 'ClusterFlow', namespace: 'logging', name: id, uid: id } as const;
  const sources = { budget: defaultBudget, overrides: { logging: null } };
  const owner = { namespace: 'logging', uid: 'uid-logging', budget: null, sources };
  return flow('logging', outputs, { id, name: id, source, owner, rules: [], ...options });
}
