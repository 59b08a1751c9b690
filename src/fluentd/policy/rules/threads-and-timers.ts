import { clamped, type Range } from '../clamp.js';
import { readFloat, readInteger, readTime } from '../../syntax/fluentd-types.js';
import { changeSettings } from '../rule.js';

/** A wait that Ruby cannot represent raises in a Fluentd thread, and that ends the process. */
const longestWait = 366 * 86_400;

function wait(least: number, read = readTime): Range {
  return { read, least, most: longestWait, unit: 'seconds' };
}

/** By the section's name, or the plugin's type, and the parameter. */
const ranges: ReadonlyMap<string, Range> = new Map([
  ['buffer flush_thread_count', { read: readInteger, least: 1, most: 8 }],
  ['buffer flush_thread_interval', wait(0.05, readFloat)],
  ['buffer flush_thread_burst_interval', wait(0.01, readFloat)],
  ['buffer flush_interval', wait(0)],
  ['buffer timekey', wait(1)],
  ['buffer timekey_wait', wait(0)],
  ['buffer delayed_commit_timeout', wait(0)],
  ['buffer retry_wait', wait(0.1)],
  ['buffer retry_max_interval', wait(0.1)],
  ['buffer retry_timeout', wait(0)],
  ['buffer retry_exponential_backoff_base', { read: readFloat, least: 1, most: 100 }],
  ['cloudwatch_logs concurrency', { read: readInteger, least: 1, most: 8 }],
  ['cloudwatch_logs put_log_events_retry_wait', wait(0.1)],
  ['detect_exceptions multiline_flush_interval', wait(0, readFloat)],
  ['forward heartbeat_interval', wait(0.1)],
  ['opensearch truncate_caches_interval', wait(1)],
  ['opensearch_data_stream truncate_caches_interval', wait(1)],
  // The balancer makes a list with as many entries as the weights add up to.
  ['server weight', { read: readInteger, most: 1000 }],
]);

/** No setting starts threads without bound, or makes one spin. */
export const threadsAndTimers = changeSettings((parameter, { type, within }, review) =>
  clamped(parameter, ranges.get(`${within || type} ${parameter.name}`), review),
);
