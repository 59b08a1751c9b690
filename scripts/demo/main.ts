import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf } from '../../src/base/message-of.js';
import { clusterFlags, parseArguments } from '../../src/cli/arguments.js';
import type { ClusterChoice } from '../../src/kube/credentials.js';
import { buildOperator, removeBuild } from '../../test/support/cluster/build.js';
import { runAttached, typescript } from '../../test/support/command.js';
import { developmentCluster, installCluster, LocalCluster } from '../cluster/local-cluster.js';
import { interrupted, runScript } from '../entry-point.js';
import { MissingPrerequisite } from '../prerequisites.js';
import { demoHelp } from './help.js';
import { demoOnCluster } from './on-cluster.js';
import { demoOnThisMachine } from './on-this-machine.js';

const howToPlay = `
The cluster, the operator and the destination are still up, and the three teams keep logging.
  npm run -s cluster -- exec kubectl get flows,outputs -A
  npm run -s cluster -- exec kubectl -n team-a edit flow app
  npm run -s cluster -- exec kubectl -n demo logs -f relay
When you are done: npm run cluster -- down`;

const telling = { print: console.log, signal: interrupted };

/** Returns why it could not start, if so. */
async function start(cluster: LocalCluster): Promise<string | undefined> {
  try {
    await cluster.up();
    return undefined;
  } catch (error) {
    await cluster.down();
    interrupted.throwIfAborted();
    return `${messageOf(error).trim().split('\n').at(-1)} Its logs are in ${cluster.folder}.`;
  }
}

async function onOwnCluster(keep: boolean): Promise<boolean> {
  await installCluster('fluentd');
  const cluster = keep ? developmentCluster() : new LocalCluster('demo');
  if (await cluster.isUp()) {
    if (keep) throw new Error('--keep needs the development cluster. Run `npm run cluster -- down` first.');
    console.log('Replacing the cluster of an earlier demo.');
  }
  const obstacle = await start(cluster);
  if (obstacle) throw new MissingPrerequisite(obstacle);
  const build = join(cluster.folder, 'build');
  const script = typescript('scripts/demo/own-cluster.ts');
  let kept = false;
  try {
    interrupted.throwIfAborted();
    console.log('Building the operator…');
    removeBuild(build);
    mkdirSync(build);
    await buildOperator(build);
    const status = await runAttached([...cluster.exec, ...script, 'story', build]);
    if (keep && !interrupted.aborted) {
      await cluster.spawn([...script, 'playground', build]);
      kept = true;
      console.log(howToPlay);
    }
    return status === 0;
  } finally {
    if (!kept) {
      await cluster.down();
      removeBuild(build);
      console.log('The cluster has been removed.');
    }
  }
}

async function onGivenCluster(choice: ClusterChoice): Promise<boolean> {
  console.log('Building the operator…');
  const build = await buildOperator();
  return demoOnCluster({ ...choice, ...telling, build }).finally(() => removeBuild(build));
}

async function whereverPossible(keep: boolean): Promise<boolean> {
  try {
    return await onOwnCluster(keep);
  } catch (error) {
    if (!(error instanceof MissingPrerequisite)) throw error;
    console.log(`A local cluster cannot start here: ${error.message.replace(/^\S+\.sh: /, '')}`);
    console.log('To use a cluster that you have: npm run demo -- --kubeconfig FILE\n');
    return keep ? false : demoOnThisMachine(telling);
  }
}

await runScript(async () => {
  const toggle = { type: 'boolean', default: false } as const;
  const flags = { ...clusterFlags, keep: toggle, local: toggle, help: { ...toggle, short: 'h' } } as const;
  const { values, positionals } = parseArguments(process.argv.slice(2), flags);
  const { keep, local, context } = values;
  // npm has moved to the clone's root.
  const kubeconfig = values.kubeconfig && resolve(process.env['INIT_CWD'] ?? '.', values.kubeconfig);
  const isGiven = Boolean(kubeconfig || context);
  const isMisuse =
    positionals.length > 0 || kubeconfig === '' || [keep, local, isGiven].filter(Boolean).length > 1;
  if (values.help || isMisuse) {
    (values.help ? process.stdout : process.stderr).write(demoHelp);
    return values.help ? 0 : 2;
  }
  if (isGiven) return (await onGivenCluster({ kubeconfig, context })) ? 0 : 1;
  return (await (local ? demoOnThisMachine(telling) : whereverPossible(keep))) ? 0 : 1;
});
