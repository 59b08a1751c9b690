/** What befalls the shared parts. Each returns once it has let them come back, and throws if it found no target. */
import { checkPodSelector } from '../../test/support/cluster/aggregator.js';
import type { Stack } from '../../test/support/cluster/stack.js';
import { mustRun, runCommand } from '../../test/support/command.js';
import { waitFor } from '../../test/support/wait-for.js';
import { fluentdIn } from '../processes.js';
import type { Dice } from './dice.js';

interface Arena {
  readonly stack: Stack;
  readonly clusterFolder: string;
  readonly dice: Dice;
}

export const blows: Readonly<Record<string, (arena: Arena) => Promise<unknown>>> = {
  'kill -9 of the operator': async ({ stack: { operator }, dice }) => {
    await operator.stop('SIGKILL');
    await dice.pause(0, 10);
    await operator.start();
  },
  'kill -9 of a cell': async ({ stack, dice }) =>
    process.kill(dice.pick(fluentdIn(await stack.aggregator.pod()).cells), 'SIGKILL'),
  'kill -9 of the intake': async ({ stack }) =>
    process.kill(fluentdIn(await stack.aggregator.pod()).intake, 'SIGKILL'),
  'kill -9 of all Fluentd, and a new pod': async ({ stack: { aggregator, kube } }) => {
    const pod = await aggregator.pod();
    // The container ends with its supervisor, and may take the others along before their turn.
    await runCommand(['sh', '-c', `kill -9 ${fluentdIn(pod).all.join(' ')}`]);
    // Or the kubelet would wait up to five minutes before each restart.
    await kube.delete({ kind: 'Pod', namespace: aggregator.namespace, name: pod.metadata.name });
  },
  'deletion of the check pods': async ({ stack: { kube, name: namespace } }) => {
    const running = async (): Promise<string[] | false> => {
      const pods = await kube.list({ kind: 'Pod', namespace }, checkPodSelector);
      return pods.length > 0 && pods.map(({ metadata }) => metadata.name);
    };
    for (const name of await waitFor('a check pod', running, { intervalMs: 300, timeoutMs: 20_000 }))
      await kube.delete({ kind: 'Pod', namespace, name }, { gracePeriodSeconds: 0 });
  },
  'kill -9 of the API server': ({ clusterFolder }) =>
    mustRun(['scripts/rig/node.sh', 'restart-api', clusterFolder]),
  'outage of every destination': async ({ stack: { sink }, dice }) => {
    await sink.down();
    await dice.pause(3, 30);
    await sink.up();
  },
};
