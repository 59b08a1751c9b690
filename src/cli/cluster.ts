import { messageOf } from '../base/message-of.js';
import { ApiError, KubeClient } from '../kube/client.js';
import type { ClusterChoice } from '../kube/credentials.js';
import { CommandError, Interrupted } from './arguments.js';

/** Runs `work` against the chosen cluster, and turns what goes wrong on the way into a sentence. */
export async function askCluster<T>(
  choice: ClusterChoice,
  work: (client: KubeClient) => Promise<T>,
): Promise<T> {
  const client = await KubeClient.connect(choice).catch((error: unknown) => {
    throw new CommandError(`Cannot use the kubeconfig: ${messageOf(error)}`);
  });
  try {
    return await work(client);
  } catch (error) {
    if (error instanceof CommandError || error instanceof Interrupted) throw error;
    if (!(error instanceof ApiError)) throw new CommandError(`Cannot reach the cluster: ${messageOf(error)}`);
    if (error.status === 404)
      throw new CommandError('The cluster does not serve the logging API. Install the CRDs.');
    throw new CommandError(`The cluster refused: ${error.message}`);
  }
}
