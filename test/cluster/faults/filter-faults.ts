import type { Json } from '../../support/cluster/kube.js';
import { stamp } from '../../support/cluster/specs.js';
import type { Fault, Step } from './fault.js';

function addFilter(filter: Json): Step {
  return ({ guilty }) => guilty.applyFlow('v1', { filters: [stamp('v1'), filter] });
}

function addRuby(code: string): Step {
  return addFilter({ record_transformer: { enable_ruby: true, records: [{ result: `\${${code}}` }] } });
}

/** Filters that would take the shared input's thread, or its process. */
export const filterFaults: readonly Fault[] = [
  {
    name: 'slow Ruby in a filter',
    label: 'ruby',
    restart: 'pod deletion',
    inflict: addRuby('sleep(5)'),
    problems: [
      {
        on: 'app',
        reason: 'PolicyViolation',
        says: /^spec\.filters\[1\]\.record_transformer\.records\[0\]\.result: .*tenancy\.trustedNamespaces/,
      },
    ],
    meanwhile: 'delivered',
  },
  {
    name: 'slow Ruby in a filter, in a trusted namespace',
    label: 'slow',
    restart: 'pod deletion',
    trusted: true,
    inflict: addRuby('sleep(5)'),
    problems: [{ on: 'app', reason: 'FlowPaused', says: /^spec\.filters: .*on one record/ }],
    meanwhile: 'kept',
  },
  {
    name: 'Ruby that kills the process, in a trusted namespace',
    label: 'killer',
    restart: 'kill -9',
    trusted: true,
    crashes: 5,
    inflict: addRuby('Process.kill(:KILL, Process.pid)'),
    problems: [{ on: 'app', reason: 'FlowPaused', says: /^spec\.filters: .*the process that ran it died/ }],
    meanwhile: 'kept',
  },
  {
    name: 'a runaway regular expression',
    label: 'runaway',
    restart: 'kill -9',
    // The back-reference defeats Ruby's cache of matches.
    inflict: addFilter({ grep: { exclude: [{ key: 'source', pattern: '/^(.|..?)+\\1(?!)/' }] } }),
    problems: [{ on: 'app', reason: 'FlowPaused', says: /^spec\.filters: .*on one record/ }],
    meanwhile: 'kept',
  },
];
