import { type KubeClient, tolerate } from '../../src/kube/client.js';
import type { ObjectAddress } from '../../src/kube/kinds.js';
import { waitFor } from '../../test/support/wait-for.js';

/** As `waitFor`, gentle on an API server, and over as soon as the signal is aborted. */
export async function until<T>(
  what: string,
  probe: () => Promise<T | false | undefined>,
  signal: AbortSignal,
  timeoutMs = 180_000,
): Promise<T> {
  const found = await waitFor<{ value?: T }>(
    what,
    async () => {
      if (signal.aborted) return {};
      const value = await probe();
      return value && { value };
    },
    { intervalMs: 200, timeoutMs },
  );
  if (found.value === undefined) throw signal.reason;
  return found.value;
}

/** Part of cleaning up, so no signal cuts it short. */
export async function untilGone(client: KubeClient, address: ObjectAddress): Promise<void> {
  const isGone = async (): Promise<boolean> => !(await client.get(address).catch(tolerate(404)));
  await until(`${address.kind} ${address.name} to go`, isGone, new AbortController().signal);
}
