import type { Json, KubeObject } from '../../api/objects/kube-object.js';
import type { FluentdSpec } from '../../api/resources.js';
import { shortHash } from '../../base/short-hash.js';
import { forwardSource } from '../../fluentd/compile/forward-source.js';
import { type Directive, withParameter } from '../../fluentd/syntax/directive.js';
import { quoteValue } from '../../fluentd/syntax/quote.js';
import { renderDirectives } from '../../fluentd/syntax/render-directives.js';
import { loadTemplate } from '../../fluentd/syntax/template.js';
import { shardCount } from '../../formats/pipeline.js';
import { folders } from '../common/folders.js';
import { qualifiedName } from '../common/names.js';
import { type Aggregator, configOverride } from './aggregator.js';
import { aggregatorName, headlessName, ownedSecret, tokenKey } from './names.js';
import {
  firstReportPort,
  forwardPort,
  metricsEndpoint,
  volumeMetricsEndpoint,
  workerCount,
} from './ports.js';
import { bufferKind } from './storage.js';
import { volumeBounds } from './volume-bounds.js';

export const configFiles = { main: 'fluent.conf', preload: 'preload.rb' } as const;

const template = loadTemplate<Json>('aggregator');
const preload = loadTemplate<Json>('aggregator-preload')({ folder: `${folders.temporary}/.ruby` });

function parameters(values: Readonly<Record<string, string | number | boolean | undefined>>): Json[] {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined && value !== '')
    .map(([key, value]) => ({ key, value: quoteValue(String(value)) }));
}

/** Fluentd's IPv6 sockets take no IPv4, so each context has its own source. */
function inputs(fluentd: FluentdSpec): Directive[] {
  const source = withParameter(forwardSource(fluentd).source, 'port', String(forwardPort(fluentd)));
  if (!fluentd.enabledIPv6 || fluentd.forwardInputConfig?.bind) return [source];
  return [source, withParameter(withParameter(source, 'bind', '::'), '@id', 'main_forward_ipv6')];
}

function metricsView(fluentd: FluentdSpec): Json | undefined {
  const endpoint = metricsEndpoint(fluentd);
  if (!endpoint) return undefined;
  const other = (usual: string): string => (endpoint.path === usual ? '/worker_metrics' : usual);
  const [workerPath, aggregatedPath] =
    workerCount(fluentd) > 1
      ? [other('/metrics'), endpoint.path]
      : [endpoint.path, other('/aggregated_metrics')];
  return {
    addresses: (fluentd.enabledIPv6 ? ['0.0.0.0', '[::]'] : ['0.0.0.0']).map(quoteValue),
    port: String(endpoint.port),
    monitors: ['prometheus_monitor', 'prometheus_output_monitor'],
    severalWorkers: workerCount(fluentd) > 1,
    workerPath: quoteValue(workerPath),
    aggregatedPath: quoteValue(aggregatedPath),
  };
}

/** No drain comes for a volume that is not a replica's own claim. The pod uses its grace period, less a little. */
function secondsToDeliver(fluentd: FluentdSpec): number | undefined {
  if (bufferKind(fluentd) === 'template') return undefined;
  return Math.max((fluentd.terminationGracePeriodSeconds ?? 30) - 2, 0);
}

/** It follows from the aggregator's own settings alone: Flows arrive through the shards. */
export function mainConfig({ logging, namespace, loggingSpec, fluentd }: Aggregator): string {
  const ownHosts = [aggregatorName(logging), headlessName(logging)].map((name) => `${name}.${namespace}.svc`);
  const metrics = metricsView(fluentd);
  const volumeMetrics = volumeMetricsEndpoint(fluentd);
  const override = configOverride(loggingSpec);
  const bounds = override ? undefined : volumeBounds(fluentd);
  return template({
    // No rpc_endpoint: it has no authentication, so any http Output could stop Fluentd.
    system: parameters({
      root_dir: fluentd.rootDir || folders.buffers,
      workers: workerCount(fluentd),
      log_level: fluentd.logLevel || 'info',
      ignore_same_log_interval: fluentd.ignoreSameLogInterval,
      ignore_repeated_log_interval: fluentd.ignoreRepeatedLogInterval,
      enable_msgpack_time_support: fluentd.enableMsgpackTimeSupport || undefined,
    }),
    logFormat: quoteValue(fluentd.logFormat || 'text'),
    logDestination: quoteValue(fluentd.fluentLogDestination || 'null'),
    inputs: renderDirectives(inputs(fluentd)).trimEnd(),
    // An administrator's own Fluentd text, and so the one value that is not quoted.
    override,
    metrics,
    host: parameters({
      shards_dir: folders.shards,
      shard_count: shardCount,
      files_dir: folders.files,
      buffers_dir: folders.buffers,
      report_port: firstReportPort(fluentd),
      token_path: `${folders.report}/${tokenKey}`,
      own_hosts: JSON.stringify(ownHosts),
      metrics: metrics !== undefined,
      volume_metrics_port: volumeMetrics?.port,
      volume_metrics_path: volumeMetrics?.path,
      volume_limit: bounds?.limit,
      volume_reserve: bounds?.reserve,
      deliver_within: override ? undefined : secondsToDeliver(fluentd),
    }),
  });
}

/** Named by its content, so that a change rolls the pods and a pod that restarts keeps what it had. */
export function mainConfigSecret(aggregator: Aggregator): KubeObject {
  const main = mainConfig(aggregator);
  const name = qualifiedName(aggregator.logging, `fluentd-config-${shortHash([main, preload])}`);
  const data = { [configFiles.main]: Buffer.from(main), [configFiles.preload]: Buffer.from(preload) };
  return { ...ownedSecret(aggregator, name, data), immutable: true };
}
