import type { FieldPath, Findings } from '../../base/problems/problem.js';
import { forwardInputField } from '../plugins/forward-input.js';
import type { ForwardInput } from '../plugins/registry.js';
import { Writer } from '../plugins/writing/writer.js';
import { type Directive, plainDirective, withParameter } from '../syntax/directive.js';
import { writePlugin } from './write-plugin.js';

/** The part of a Fluentd spec that shapes its input. */
export interface InputSettings {
  readonly forwardInputConfig?: ForwardInput;
  readonly tls?: { readonly enabled?: boolean; readonly sharedKey?: string };
}

/** Where the Secret of `tls.secretName` is mounted. */
export const tlsFolder = '/fluentd/tls';

function withTls({ forwardInputConfig = {}, tls }: InputSettings): ForwardInput {
  if (tls?.enabled !== true) return forwardInputConfig;
  return {
    ...forwardInputConfig,
    transport: {
      version: 'TLSv1_2',
      ca_path: `${tlsFolder}/ca.crt`,
      cert_path: `${tlsFolder}/tls.crt`,
      private_key_path: `${tlsFolder}/tls.key`,
      client_cert_auth: true,
    },
    security: { self_hostname: 'fluentd', shared_key: tls.sharedKey ?? '' },
  };
}

/** The forward `<source>`. `path` is that of the Fluentd spec. */
export function forwardSource(
  settings: InputSettings,
  path: FieldPath = ['spec', 'fluentd'],
): Findings & { readonly source: Directive } {
  const writer = new Writer({
    namespace: '',
    controlNamespace: '',
    trust: 'trusted',
    secrets: new Map(),
    partial: false,
    workers: 1,
    rawFilterEnabled: false,
    logKey: 'message',
    aggregator: { hosts: [], ports: [] },
  });
  const written =
    writePlugin('source', forwardInputField, withTls(settings), [...path, 'forwardInputConfig'], writer) ??
    plainDirective('source', '', {});
  const sections = written.sections.map((section) =>
    section.name === 'transport' ? { ...section, argument: 'tls' } : section,
  );
  const source = withParameter({ ...written, sections }, '@id', 'main_forward');
  return { source, problems: writer.problems, warnings: writer.warnings };
}
