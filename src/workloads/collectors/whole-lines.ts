/**
 * A Lua filter joins what the container runtime split. Fluent Bit's own `cri` multiline parser renames the line's
 * key, and keeps a line that never ends in memory until the collector is killed.
 */
import { loadTemplate } from '../../fluentd/syntax/template.js';
import { type Agent, type ClusterFacts, folders } from './agent.js';
import { effectiveParser, joinsLinesItself } from './inputs.js';
import { chosenVolume, outlastsPod, readsFromHeadByDefault } from './node-state.js';
import { type FluentBitSection, section } from './sections.js';

export const linesFile = 'lines.lua';
const longestBytes = 2 ** 20;
/** How far back a collector that finds no positions begins. */
const lookback = 600;

const template = loadTemplate<object>('fluent-bit-lines');

export const linesFilter: FluentBitSection = section('FILTER', {
  Name: 'lua',
  Match: '*',
  script: `${folders.config}/${linesFile}`,
  call: 'whole_lines',
});

/** Undefined when it would have nothing to do. */
export function linesScript({ spec, loggingSpec }: Agent, facts: ClusterFacts): string | undefined {
  const parser = effectiveParser(spec, facts);
  const runtime = ['cri', 'docker'].includes(parser) && !joinsLinesItself(spec) ? parser : '';
  // Positions on a volume of the user's may be older than the filter, and what lies behind them must all be sent.
  const limited = readsFromHeadByDefault(spec) && !outlastsPod(chosenVolume(spec, 'positiondb'));
  if (!runtime && !limited) return undefined;
  const key = parser === 'cri' && !loggingSpec.enableDockerParserCompatibilityForCRI ? 'message' : 'log';
  return template({
    folder: folders.positions,
    runtime,
    key,
    longestBytes,
    lookbackSeconds: limited ? lookback : 0,
  });
}
