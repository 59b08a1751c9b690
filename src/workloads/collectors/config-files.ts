import { type Agent, bufferFolder, type ClusterFacts, folders, mainFile } from './agent.js';
import { serverPort } from './endpoints.js';
import { filters } from './filters.js';
import { criParserSection, inputs } from './inputs.js';
import { outputs, upstream, upstreamFile, usesUpstream } from './outputs.js';
import { type FluentBitSection, renderSections, section } from './sections.js';

/** Text by file name. */
export type ConfigFiles = Readonly<Record<string, string>>;

function service({ spec }: Agent, parserFiles: readonly string[]): FluentBitSection {
  const { healthCheck } = spec;
  const port = serverPort(spec);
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
      Coro_Stack_Size: spec.coroStackSize || 24576,
      'Hot_Reload.Ensure_Thread_Safety': spec.forceHotReloadAfterGrace ? 'off' : undefined,
    },
    port ? { HTTP_Server: 'On', HTTP_Listen: spec.enabledIPv6 ? '[::]' : '0.0.0.0', HTTP_Port: port } : {},
    {
      ...spec.bufferStorage,
      'storage.path': bufferFolder(spec),
      'storage.max_chunks_up': spec.bufferStorage?.['storage.max_chunks_up'] || undefined,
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
  return {
    [mainFile]: renderSections([
      service(agent, Object.keys(parsers)),
      ...inputs(agent, facts),
      ...filters(agent),
      ...outputs(agent, facts),
    ]),
    ...parsers,
    ...(usesUpstream(agent) && { [upstreamFile]: renderSections(upstream(agent, facts)) }),
  };
}
