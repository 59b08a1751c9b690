import { createHash } from 'node:crypto';
import { type FieldPath, type Problem, quoted } from '../../base/problems/problem.js';
import { shortHash } from '../../base/short-hash.js';
import type { Piece } from '../../formats/pipeline.js';
import type { Verdict } from '../../formats/verdict.js';
import type { Aggregator } from './aggregator.js';
import { checkEnvironment, startSeconds } from './check.js';
import { mainConfig } from './main-config.js';
import { settingsArguments } from './stateful-set.js';

/** A problem with the Fluentd spec, where paths start at that spec, or else with the Logging's own fields. */
export interface SettingsRefusal {
  readonly of: 'fluentd' | 'logging';
  readonly problem: Problem;
}

/** All that decides whether a pod's Fluentd starts. `tlsVersion` is that of the Secret with its certificate. */
export function mainPiece(aggregator: Aggregator, tlsVersion: string | undefined): Piece {
  const { loggingSpec, fluentd } = aggregator;
  const { transport, security } = fluentd.forwardInputConfig ?? {};
  const secrets = [
    fluentd.tls?.sharedKey,
    security?.shared_key,
    transport?.private_key_passphrase,
    transport?.ca_private_key_passphrase,
  ];
  const content = {
    kind: 'main',
    config: mainConfig(aggregator),
    args: settingsArguments(fluentd),
    // Our own config has no destination, and most of what can be wrong with an input shows only at its start.
    start: !loggingSpec.flowConfigOverride || startSeconds(aggregator) !== undefined,
    files: [],
    secrets: secrets.flatMap((secret) => secret || []),
    trusted: true,
  } as const;
  const identity = JSON.stringify([
    content,
    checkEnvironment(aggregator),
    tlsVersion,
    shortHash(aggregator.runtime),
  ]);
  return { hash: createHash('sha256').update(identity).digest('hex'), ...content };
}

function inputField({ fluentd }: Aggregator, [first = '', second]: readonly string[]): FieldPath {
  const section = /^(transport|security):/.exec(first)?.[1];
  if (section && fluentd.tls?.enabled) return ['tls', section === 'transport' ? 'secretName' : 'sharedKey'];
  if (section) return ['forwardInputConfig', section, ...(second ? [second] : [])];
  if (first === 'port' && !fluentd.forwardInputConfig?.port) return ['port'];
  if (first === 'bind' && !fluentd.forwardInputConfig?.bind) return ['enabledIPv6'];
  return first in (fluentd.forwardInputConfig ?? {}) ? ['forwardInputConfig', first] : ['forwardInputConfig'];
}

/** For what fails before there is a config to point into. */
function fieldMentioned({ fluentd }: Aggregator, message: string): FieldPath | undefined {
  const { rootDir, fluentOutLogrotate, extraArgs = [] } = fluentd;
  const values: [FieldPath, string | undefined][] = [
    [['fluentOutLogrotate', 'path'], fluentOutLogrotate?.path],
    [['rootDir'], rootDir],
    ...extraArgs.map((argument, index): [FieldPath, string] => [['extraArgs', index], argument]),
  ];
  // Making a file can fail at any folder on the way to it.
  const folder = / - (\/\S+)$/.exec(message)?.[1];
  return values.find(
    ([, value = '']) => (value.length > 2 && message.includes(value)) || (folder && value.startsWith(folder)),
  )?.[0];
}

/** `undefined` stands for `flowConfigOverride`. */
function fieldAt(aggregator: Aggregator, at: string, message: string): FieldPath | undefined {
  const { loggingSpec, fluentd } = aggregator;
  const [root, directive = '', ...rest] = at.split('/');
  if (root === 'arguments') return fieldMentioned(aggregator, message) ?? ['extraArgs'];
  if (directive === 'label:0') return ['fluentLogDestination'];
  if (directive === '' || directive === 'system:0')
    return fieldMentioned(aggregator, message) ?? (loggingSpec.flowConfigOverride ? undefined : []);
  if (loggingSpec.flowConfigOverride) return undefined;
  const inputs = fluentd.enabledIPv6 && !fluentd.forwardInputConfig?.bind ? 2 : 1;
  const source = Number(/^source:(\d+)$/.exec(directive)?.[1]);
  if (source < inputs) return inputField(aggregator, rest);
  return source >= inputs ? ['metrics'] : [];
}

export function refusalOf(
  aggregator: Aggregator,
  { message, at = '' }: Extract<Verdict, { outcome: 'failed' }>,
): SettingsRefusal {
  const field = fieldAt(aggregator, at, message);
  const problem: Problem = {
    reason: 'CheckFailed',
    path: field ?? ['spec', 'flowConfigOverride'],
    message: `Fluentd cannot start with this, so no running pod is replaced: ${message}`,
  };
  return { of: field ? 'fluentd' : 'logging', problem };
}

export function missingCertificate({ fluentd, namespace }: Aggregator): SettingsRefusal {
  const message = `Secret ${quoted(fluentd.tls?.secretName ?? '')} does not exist in namespace ${namespace}, so no new pod could start.`;
  return { of: 'fluentd', problem: { reason: 'MissingSecret', path: ['tls', 'secretName'], message } };
}
