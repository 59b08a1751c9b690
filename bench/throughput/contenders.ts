/** The same tenants on real Fluentds: with the host plugin, or stock ones on what `render` prints. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dryRun, type DryRunLogging } from '../../src/offline/dry-run.js';
import { renderStockConfig } from '../../src/offline/stock/stock-config.js';
import { rubyTuning } from '../../src/workloads/aggregator/ruby-tuning.js';
import { Aggregator } from '../../test/fluentd/host/aggregator.js';
import { httpOutput, stamp } from '../../test/support/cluster/specs.js';
import { fluentdInstall } from '../../test/support/fluentd-install.js';
import { freePort } from '../../test/support/free-port.js';
import { SimulatedLogging } from '../../test/support/simulated-logging.js';

export interface Contender {
  readonly tenants: number;
  readonly isStock: boolean;
  readonly port: number;
  /** All its other processes are below this one. */
  readonly pid: number;
  stop(): Promise<void>;
}

export function namespaceOf(index: number): string {
  return `team-${index}`;
}

export function loggingFor(tenants: number, destination: string): DryRunLogging {
  const world = new SimulatedLogging();
  for (let index = 0; index < tenants; index++) {
    const namespace = namespaceOf(index);
    world.apply('Output', `${namespace}/sink`, httpOutput(`${destination}/${namespace}`));
    world.apply('Flow', `${namespace}/app`, { filters: [stamp(namespace)], localOutputRefs: ['sink'] });
  }
  const [logging] = dryRun(world.snapshot()).loggings;
  if (!logging) throw new Error('The plan has no Logging.');
  return logging;
}

function tenantsOf(pipelines: DryRunLogging['pipelines']): number {
  return pipelines.filter(({ id }) => id.startsWith('flow:')).length;
}

export async function startBulkhead({ pipelines }: DryRunLogging, workers = 1): Promise<Contender> {
  const aggregator = await Aggregator.create({ workers });
  await aggregator.deploy(...pipelines);
  await aggregator.start();
  return {
    tenants: tenantsOf(pipelines),
    isStock: false,
    port: aggregator.port,
    pid: aggregator.pid,
    stop: () => aggregator.dispose(),
  };
}

/** Neither kube-logging nor its image sets anything for Ruby. The host plugin turns YJIT on by itself. */
const stockSettings = { shipped: {}, tuned: { ...rubyTuning, RUBY_YJIT_ENABLE: '1' } };

export async function startStock(
  { stockInput, pipelines }: DryRunLogging,
  settings: keyof typeof stockSettings,
): Promise<Contender> {
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'bulkhead-stock-'));
  const config = join(folder, 'fluent.conf');
  const { ruby, fluentd, env } = fluentdInstall();
  writeFileSync(
    config,
    renderStockConfig(stockInput(), { showSecrets: true })
      .replaceAll('/buffers/', `${folder}/`)
      .replace('port 24240', `port ${port}`),
  );
  const child = spawn(ruby, [fluentd, '-c', config, '--no-supervisor', '-qq'], {
    env: { ...env, ...stockSettings[settings] },
    stdio: 'inherit',
  });
  const exited = once(child, 'exit');
  const stop = async (): Promise<void> => {
    child.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };
  return { tenants: tenantsOf(pipelines), isStock: true, port, pid: child.pid ?? NaN, stop };
}
