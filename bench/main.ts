/** npm run bench -- [--tenants 10,1000,10000] [--only PART,…] [--edits 7] [--burst 1000] [--seconds 30] [--json FILE] */
import { runScript } from '../scripts/entry-point.js';
import { install, requireLinux, requireNetworkNamespace } from '../scripts/prerequisites.js';
import { runAttached, typescript } from '../test/support/command.js';
import { readOptions } from './options.js';
import { reporting, runOnCluster } from './run.js';

await runScript(() => {
  const args = process.argv.slice(2);
  const { parts, json } = readOptions(args);
  return reporting(json, async (figures) => {
    const offline = parts.filter((part) => part === 'throughput' || part === 'idle');
    for (const part of offline) {
      requireLinux();
      await install('debian', 'fluentd');
      await requireNetworkNamespace();
      const script = typescript(`bench/${part}/main.ts`);
      const status = await runAttached(['scripts/rig/offline.sh', ...script, figures.file, ...args]);
      if (status !== 0) return status;
    }
    return parts.length > offline.length ? runOnCluster('bench/cluster/main.ts', figures, args) : 0;
  });
});
