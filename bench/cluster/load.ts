/** What one tenant's records cost its neighbour, on the default limits of one core and 400M. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { nodeAddress } from '../../test/support/cluster/environment.js';
import { httpOutput } from '../../test/support/cluster/specs.js';
import type { Tenant } from '../../test/support/cluster/tenant.js';
import { runCommand, typescript } from '../../test/support/command.js';
import { freePort } from '../../test/support/free-port.js';
import { median, range } from '../figures.js';
import { fluentdIn, followPeak } from '../processes.js';
import { spreadEdits } from './edits.js';
import { type Estate, inParallel } from './estate.js';
import { type Flood, floods } from './floods.js';
import { neighbourDuring, type NeighbourTimes } from './neighbour.js';

interface Round extends NeighbourTimes {
  readonly edits: readonly number[];
}

async function round(estate: Estate): Promise<Round> {
  let edits: number[] = [];
  const times = await neighbourDuring(estate, async () => {
    await delay(estate.options.seconds * 1000);
    edits = await spreadEdits(estate);
  });
  return { ...times, edits };
}

async function deploy(estate: Estate, tenant: Tenant, flood: Flood, port: number): Promise<void> {
  const { logging } = estate.stack;
  const { spec } = await logging.get();
  await logging.apply({ tenancy: spec['tenancy'], globalFilters: flood.globalFilters });
  await tenant.output().apply(httpOutput(`http://${nodeAddress}:${port}/`));
  const names = Array.from({ length: flood.flows }, (_, index) => `app-${index}`);
  await inParallel(names, (name) =>
    tenant.flow(name).apply({ filters: flood.filters, localOutputRefs: ['sink'] }),
  );
  await estate.untilLive(names.map((name) => `${tenant.namespace}/${name}`));
  await estate.untilAtRest();
  if (flood.globalFilters) await logging.untilReady();
}

async function beside(estate: Estate, name: string, tenant: Tenant, port: number): Promise<Round> {
  const [program = '', ...args] = typescript('bench/cluster/flooder.ts');
  const input = await estate.stack.aggregator.clusterIP();
  const flooder = spawn(program, [...args, name, input, tenant.namespace, String(port)], {
    stdio: 'inherit',
  });
  const ended = once(flooder, 'exit');
  const measured = await round(estate).finally(() => flooder.kill());
  if ((await ended)[1] !== 'SIGTERM') throw new Error(`The flood "${name}" ended by itself.`);
  return measured;
}

export async function measureLoad(estate: Estate): Promise<void> {
  const { aggregator, kube, logging } = estate.stack;
  const inPod = ['kubectl', 'exec', '-n', aggregator.namespace, `${aggregator.name}-0`, '--'];
  const [quiet, incarnation] = [await round(estate), await aggregator.incarnation()];
  estate.note({ measure: 'Quiet: longest wait', value: quiet.wait, unit: 's' });
  estate.note({ measure: 'Quiet: slowest delivery', value: quiet.delivery, unit: 's' });
  estate.note({ measure: 'Quiet: an edit', value: median(quiet.edits), unit: 's' });
  for (const [index, [name, flood]] of Object.entries(floods).entries()) {
    const [[tenant], port] = [await estate.makeNamespaces([`flood-${index}`]), await freePort()];
    if (!tenant) return;
    await deploy(estate, tenant, flood, port);
    const peak = followPeak(fluentdIn(await aggregator.pod()).supervisor);
    const { wait, delivery, edits } = await beside(estate, name, tenant, port);
    const note = (
      what: string,
      value: number,
      unit: 's' | '×' | 'MB',
      atMost: number,
      detail?: string,
    ): void => estate.note({ measure: `${name}: ${what}`, value, unit, target: { atMost }, note: detail });
    note("neighbour's longest wait", wait, 's', 0.25);
    note('its slowest delivery is later by', delivery - quiet.delivery, 's', 2);
    note('its edit', median(edits) / median(quiet.edits), '×', 2, range(edits, 's'));
    note('peak memory', peak(), 'MB', 400);
    if ((await aggregator.incarnation()) !== incarnation)
      throw new Error(`Fluentd restarted under "${name}".`);
    await kube.delete({ kind: 'Namespace', name: tenant.namespace });
    // It exits with 1 when no backlog is left.
    await runCommand([...inPod, 'ruby', '/fluentd/bulkhead/purge.rb', '--all', tenant.namespace]);
  }
  await logging.apply({ tenancy: (await logging.get()).spec['tenancy'] });
}
