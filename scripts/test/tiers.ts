import { existsSync } from 'node:fs';
import { inRepository } from '../../test/support/paths.js';
import { installCluster, withCluster } from '../cluster/local-cluster.js';
import { install, requireLinux, requireNetworkNamespace } from '../prerequisites.js';
import { type Counts, sum } from './counts.js';
import { runMinitest, runVitest, type Selection } from './runners.js';

/** Throws `MissingPrerequisite` when this machine cannot run the tier. */
export type Tier = (selection: Selection) => Promise<Counts>;

async function unit(selection: Selection): Promise<Counts> {
  // The comparison with kube-logging's recorded configs goes through Fluentd's own parser.
  if (existsSync(inRepository('../shared/compat'))) await install('fluentd');
  // It comes from Debian. Elsewhere the tests of the alerts are skipped.
  if (existsSync('/etc/debian_version')) await install('prometheus');
  return runVitest('unit', selection);
}

/** The npm package, which needs the registry or its cache, and the chart. */
async function packages(selection: Selection): Promise<Counts> {
  requireLinux();
  await install('k8s');
  return runVitest('package', selection);
}

async function fluentd(selection: Selection): Promise<Counts> {
  const offline = ['scripts/rig/offline.sh'];
  requireLinux();
  await install('plugins', 'gems-apart', 'fluentd-1.16', 'fluentd-1.20', 'servers');
  if (existsSync('/etc/debian_version')) await install('prometheus');
  await requireNetworkNamespace();
  return sum([await runMinitest(selection, offline), await runVitest('fluentd', selection, offline)]);
}

async function cluster(selection: Selection): Promise<Counts> {
  await installCluster('plugins');
  await install('node', 'prometheus');
  // The run is bound by the processor, much of which Kubernetes spends on collecting garbage.
  Object.assign(process.env, { GOGC: '400', GOMEMLIMIT: '1GiB' });
  return withCluster((node) => runVitest('cluster*', selection, node.exec));
}

export const tiers: ReadonlyMap<string, Tier> = new Map([
  ['unit', unit],
  ['package', packages],
  ['fluentd', fluentd],
  ['cluster', cluster],
]);
