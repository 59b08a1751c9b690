import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Flow } from '../api/resources.js';
import { didYouMean } from '../base/problems/near-miss.js';
import { quoted } from '../base/problems/problem.js';
import { lapsedMarks, markFor, markKey, markLifeMs } from '../core/inspection/marks.js';
import { ApiError, type KubeClient, tolerate } from '../kube/client.js';
import { CommandError } from './arguments.js';
import { interruptible } from './interruptible.js';
import type { TenantApi } from './tenant-api.js';

export type AskOfFlow = <T>(
  what: 'counts' | 'records',
  query?: Readonly<Record<string, string>>,
) => Promise<T>;

/** For the operator's watch to bring it the mark. */
const markSeenMs = 10_000;

export async function readFlow(client: KubeClient, namespace: string, name: string): Promise<Flow> {
  const flow = await client.get<Flow>({ kind: 'Flow', namespace, name }).catch(tolerate(404));
  if (flow) return flow;
  const names = (await client.list<Flow>('Flow', namespace)).map(({ metadata }) => metadata.name);
  throw new CommandError(
    `There is no Flow ${quoted(name)} in namespace ${namespace}.${didYouMean(name, names)}`,
  );
}

/** Marks the Flow with a new token for as long as `work` takes, which shows the operator that the user may edit it. */
export function withMark<T>(
  client: KubeClient,
  api: TenantApi,
  { metadata: { namespace, name, annotations = {} } }: Flow,
  work: (ask: AskOfFlow, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const token = randomBytes(24).toString('hex');
  const annotate = (mark: string | null): Promise<unknown> => {
    const lapsed = lapsedMarks(annotations, Date.now() - markLifeMs).map((key) => [key, null]);
    const metadata = { annotations: { ...Object.fromEntries(lapsed), [markKey(token)]: mark } };
    return client.mergePatch({ kind: 'Flow', namespace, name }, { metadata });
  };
  let markedAt = 0;
  const mark = async (): Promise<void> => {
    if (!(await annotate(markFor(token, Date.now())).catch(tolerate(403, 404))))
      throw new CommandError(`Only who may edit Flow ${quoted(name)} can see its counts and records.`);
    markedAt = Date.now();
  };
  const ask: AskOfFlow = async (what, query) => {
    if (Date.now() - markedAt > markLifeMs / 2) await mark();
    try {
      return await api.get(`flows/${encodeURIComponent(name)}/${what}`, { token, query });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status !== 401) throw new CommandError(error.message);
      if (Date.now() - markedAt < markSeenMs) return sleep(100).then(() => ask(what, query));
      throw new CommandError(
        "The operator does not accept the mark on the Flow. Check this machine's clock, and that the Flow is still there.",
      );
    }
  };
  return interruptible((signal) =>
    // A mark that stays lapses by itself.
    work(ask, signal).finally(() => (markedAt > 0 ? annotate(null).catch(() => undefined) : undefined)),
  );
}
