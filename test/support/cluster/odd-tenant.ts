import pLimit from 'p-limit';
import type { OddNamespace } from '../odd-specs.js';
import { KubeError } from './kube.js';
import type { Stack } from './stack.js';
import type { Tenant } from './tenant.js';

/** Applies what the API server takes of it, and returns how many Flows and Outputs that is. */
export async function applyOdd(
  { kube, name: loggingRef }: Stack,
  tenant: Tenant,
  { resources, secrets }: OddNamespace,
): Promise<number> {
  const { namespace } = tenant;
  const limit = pLimit(4);
  const ifInvalid = (error: unknown): false => {
    if (error instanceof KubeError && (error.status === 422 || error.status === 400)) return false;
    throw error;
  };
  await Promise.all(
    Object.entries(secrets).map(([name, key]) => limit(() => tenant.applySecret(name, { key }))),
  );
  const made = await Promise.all(
    resources.map(({ kind, name, spec }) =>
      limit(() =>
        kube
          .create({ kind, namespace }, { metadata: { name }, spec: { loggingRef, ...spec } })
          .catch(ifInvalid),
      ),
    ),
  );
  return made.filter(Boolean).length;
}

/** Asks `/healthz` and `/readyz` again and again. The function that it returns ends that, and gives the longest wait. */
export function followProbes(probe: (path: string) => Promise<number>): () => Promise<number> {
  const stop = new AbortController();
  const following = (async (): Promise<number> => {
    let longestMs = 0;
    for (let turn = 0; !stop.signal.aborted; turn++) {
      const began = performance.now();
      const status = await probe(turn % 2 === 0 ? '/healthz' : '/readyz');
      if (status !== 200) throw new Error(`A probe was answered with ${status}.`);
      longestMs = Math.max(longestMs, performance.now() - began);
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    return longestMs;
  })();
  following.catch(() => undefined);
  return () => (stop.abort(), following);
}
