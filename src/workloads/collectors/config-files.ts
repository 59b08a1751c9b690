import { type Agent, bufferFolder, type ClusterFacts, folders, mainFile } from './agent.js';
import { serverPort } from './endpoints.js';
import { filters } from './filters.js';
import { criParserSection, inputs } from './inputs.js';
import { keepsChunksByDefault } from './node-state.js';
import { outputs, upstream, upstreamFile, usesUpstream } from './outputs.js';
import { type FluentBitSection, renderSections, section } from './sections.js';
import { withKnownKeys } from './versions.js';
import { linesFile, linesFilter, linesScript } from './whole-lines.js';

/** Text by file name. */
export type ConfigFiles = Readonly<Record<string, string>>;

/** Of about 2 MB each, which suits the default memory limit. */
const chunksInMemory = 20;

function service(agent: Agent, parserFiles: readonly string[]): FluentBitSection {
  const { spec } = agent;
  const { healthCheck } = spec;
  const port = serverPort(spec);
  const everywhere = spec.enabledIPv6 ? '[::]' : '0.0.0.0';
  const address = agent.privateServer ? '127.0.0.1' : everywhere;
  return section(
    'SERVICE',
    {
      Flush: spec.flush || 1,
      Grace: spec.grace || 5,
      Daemon: 'Off',
      Log_Level: spec.logLevel || 'info',
      Parsers_File: [
        '/fluent-bit/etc/parsers.conf',
        ...parserFiles.map((file) => `${folders.config}/${file}`),
      ],
      // The longest wait before a retry, in seconds. It is half an hour otherwise.
      'scheduler.cap': 15,
      Coro_Stack_Size: spec.coroStackSize || 24576,
      'Hot_Reload.Ensure_Thread_Safety': spec.forceHotReloadAfterGrace ? 'off' : undefined,
    },
    port ? { HTTP_Server: 'On', HTTP_Listen: address, HTTP_Port: port } : {},
    {
      ...spec.bufferStorage,
      'storage.path': bufferFolder(spec),
      'storage.max_chunks_up':
        spec.bufferStorage?.['storage.max_chunks_up'] ||
        (keepsChunksByDefault(agent) ? chunksInMemory : undefined),
    },
    {
      Health_Check: healthCheck && 'On',
      HC_Errors_Count: healthCheck?.hcErrorsCount || undefined,
      HC_Retry_Failure_Count: healthCheck?.hcRetryFailureCount || undefined,
      HC_Period: healthCheck?.hcPeriod || undefined,
    },
  );
}

/** None with a `customConfigSecret`. The spec must have no problems. */
export function configFiles(agent: Agent, facts: ClusterFacts): ConfigFiles {
  const { spec, loggingSpec } = agent;
  if (spec.customConfigSecret) return {};
  const parsers = {
    ...(loggingSpec.enableDockerParserCompatibilityForCRI && {
      'cri-log-parser.conf': renderSections([criParserSection]),
    }),
    ...(spec.customParsers && { 'custom-parsers.conf': spec.customParsers }),
  };
  const script = linesScript(agent, facts);
  const render = (sections: readonly FluentBitSection[]): string =>
    renderSections(withKnownKeys(spec, sections));
  return {
    [mainFile]: render([
      service(agent, Object.keys(parsers)),
      ...inputs(agent, facts),
      ...(script ? [linesFilter] : []),
      ...filters(agent),
      ...outputs(agent, facts),
    ]),
    ...parsers,
    ...(script && { [linesFile]: script }),
    ...(usesUpstream(agent) && { [upstreamFile]: render(upstream(agent, facts)) }),
  };
}
