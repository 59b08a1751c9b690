import { createContext, Script } from 'node:vm';
import { isRecord } from '../../base/is-record.js';
import type { Timer } from '../../base/steps.js';

const context = createContext();
const script = new Script('work()');

/** Work that was cut off with a small share of the processor may be innocent, so deadlines stretch for a while. */
const starvation = { factor: 1, until: 0 };
const starvationMs = 30_000;
const longestStretch = 10;

function noteCutOff(timeoutMs: number, { user, system }: NodeJS.CpuUsage): void {
  starvation.factor = Math.min(Math.max(1, timeoutMs / ((user + system) / 1000)), longestStretch);
  starvation.until = performance.now() + starvationMs;
}

/** A script's timeout is the one way to end synchronous code, a regular expression included, on its own thread. */
export const timer: Timer = {
  now: () => performance.now(),
  runWithin(ms, work) {
    const timeout = Math.ceil(performance.now() < starvation.until ? ms * starvation.factor : ms);
    const before = process.cpuUsage();
    context['work'] = work;
    try {
      script.runInContext(context, { timeout });
      return true;
    } catch (error) {
      if (!isRecord(error) || error['code'] !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      noteCutOff(timeout, process.cpuUsage(before));
      return false;
    } finally {
      delete context['work'];
    }
  },
};
