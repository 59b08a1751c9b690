import { Interrupted } from './arguments.js';

const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A signal aborts the work, so that it can clean up, and then ends the command. */
export async function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => stop.abort(new Interrupted(signal));
  for (const signal of signals) process.on(signal, interrupt);
  try {
    const result = await work(stop.signal);
    stop.signal.throwIfAborted();
    return result;
  } finally {
    for (const signal of signals) process.off(signal, interrupt);
  }
}
