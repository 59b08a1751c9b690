import { setMaxListeners } from 'node:events';
import { networkInterfaces } from 'node:os';
import { messageOf } from '../../base/message-of.js';
import { leaseName } from '../../core/takeover/kube-logging.js';
import { KubeClient } from '../../kube/client.js';
import { Election } from '../../kube/election.js';
import { type Endpoints, startServer } from '../../operator/http/endpoints.js';
import { Metrics } from '../../operator/http/metrics.js';
import { startWebhook } from '../../operator/http/webhook.js';
import { Operator } from '../../operator/operator.js';
import { readRuntimeFiles } from '../../operator/runtime-files.js';
import { startTenantApi } from '../../operator/tenant-api/tenant-api.js';
import { CommandError } from '../arguments.js';
import type { Terminal } from '../terminal.js';
import { heapLimitMiB, keepHeapSmall } from './heap.js';
import { type ListenAddress, readRunFlags, runHelp } from './run-flags.js';
import { createLog } from './run-log.js';

function refuse(error: unknown): never {
  throw new CommandError(messageOf(error));
}

function bound({ host, port }: ListenAddress): { host: string; port: number } {
  const hasIPv6 = Object.values(networkInterfaces()).some((each) =>
    each?.some(({ family }) => family === 'IPv6'),
  );
  return { host: host ?? (hasIPv6 ? '::' : '0.0.0.0'), port };
}

export async function run(args: string[], terminal: Terminal): Promise<number> {
  if (args.some((arg) => /^--?h(elp)?$/.test(arg))) {
    terminal.out(runHelp);
    return 0;
  }
  const flags = readRunFlags(args);
  keepHeapSmall();
  const log = createLog(flags, terminal.out);
  for (const idle of flags.idle) log.warn(idle, 'this flag has no effect');

  const metrics = new Metrics();
  const client = await KubeClient.connect(flags, (method, address, code) => {
    metrics.countRequest(method, address, code);
    log.debug({ method, ...address, code }, 'request');
  }).catch(refuse);
  const lease = { namespace: flags.election?.namespace ?? client.defaultNamespace, name: leaseName };
  const election = flags.election && new Election({ client, log, lease, onChange: () => operator.wake() });
  const leading = (): boolean => election?.leading ?? true;
  const operator: Operator = new Operator({
    client: election ? client.fenced(() => election.term) : client,
    log,
    metrics,
    runtime: readRuntimeFiles(),
    inCluster: client.inCluster,
    loggingName: flags.loggingName,
    controlNamespace: flags.controlNamespace,
    writeNamespaces: flags.writeNamespaces,
    leading,
  });
  const endpoints: Endpoints = {
    isStuck: () => operator.stuck,
    isReady: () => operator.ready,
    metricsType: metrics.contentType,
    metrics: () =>
      metrics.scrape({
        leader: leading(),
        stuck: operator.stuck,
        resources: operator.resourceStates(),
        pendingStatuses: operator.pendingStatuses,
        watches: operator.caches.all,
      }),
    onError: (error) => log.warn({ error: String(error) }, 'scrape failed'),
  };
  if (flags.webhook) {
    await startWebhook({ client, log, credentials: flags.webhookCredentials, ...bound(flags.webhook) }).catch(
      refuse,
    );
  }
  if (flags.tenants) {
    const reading = {
      client,
      log,
      caches: operator.caches,
      snapshot: () => operator.snapshot,
      inCluster: client.inCluster,
    };
    await startTenantApi({ ...reading, ...bound(flags.tenants) }).catch(refuse);
  }
  if (flags.listen) await startServer(bound(flags.listen), endpoints).catch(refuse);

  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => stop.abort());
  setInterval(() => operator.wake(), flags.syncPeriodMs);
  log.info({ ...(election && { lease }), heapLimitMiB: heapLimitMiB() }, 'started');
  await Promise.all([operator.run(stop.signal), election?.run(stop.signal)]);
  log.info('stopped');
  // Long polls and retries are still open, and none of them has anything to finish.
  return process.exit(0);
}
