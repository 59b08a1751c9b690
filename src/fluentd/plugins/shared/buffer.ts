import { quoted } from '../../../base/problems/problem.js';
import { chunkKeysOf } from '../advice/placeholders.js';
import { duration, oneOf, onlyIf, seconds, size } from '../advice/values.js';
import { type Advice, boolean, harmless, integer, object, type PluginField, string } from '../define.js';

/**
 * Fluentd itself refuses flush_interval beside another mode that is named. A flush_interval outside the buffer,
 * which lmLogs always has, makes the mode interval.
 */
const needsIntervalMode: Advice = (_given, { neighbours, plugin }) => {
  const { flush_mode: mode, timekey = '10m', timekey_wait: wait = '1m' } = neighbours;
  const isChosen = (mode && mode !== 'default') || plugin.key === 'lmLogs' || plugin.spec.flush_interval;
  if (isChosen || !chunkKeysOf(neighbours).includes('time')) return false;
  return `This has no effect unless flush_mode is interval. Records wait for up to ${quoted(String(timekey))} plus ${quoted(String(wait))}.`;
};

const givesUp = onlyIf((buffer) => buffer.retry_forever === false, 'retry_forever is false');

const limits = { risk: 'buffer' } as const;

const bufferFields = {
  type: string('file or memory.', { param: '@type', unset: 'file', ...limits }),
  path: string('Where chunks are stored. A tenant always gets the default.', { risk: 'pathWritten' }),
  tags: string('The keys that records are grouped into chunks by, with commas between.', {
    argument: true,
    unset: 'tag,time',
    keepsZero: true,
    ...limits,
  }),
  timekey: string('The span of time that one chunk covers.', { unset: '10m', ...limits, ...duration }),
  chunk_limit_records: integer('The most records in a chunk.', limits),
  chunk_limit_size: string('The largest size of a chunk.', { ...limits, ...size }),
  chunk_full_threshold: string('The share of its size limit at which a chunk is queued.', limits),
  total_limit_size: string('The largest size of the whole buffer.', { ...limits, ...size }),
  queue_limit_length: integer('The most chunks in the buffer.', limits),
  queued_chunks_limit_size: integer('The most chunks that wait to be flushed.', limits),
  overflow_action: string('When full: throw_exception, block or drop_oldest_chunk.', {
    ...limits,
    ...oneOf('throw_exception block drop_oldest_chunk'),
  }),
  flush_mode: string('default, lazy, interval or immediate.', {
    ...limits,
    ...oneOf('default lazy interval immediate'),
  }),
  flush_interval: string('The time between flushes in interval mode.', {
    ...limits,
    advice: [needsIntervalMode, duration.advice],
  }),
  flush_thread_count: integer('How many threads flush at once.', limits),
  flush_thread_interval: string('Seconds that a flush thread sleeps when idle.', { ...limits, ...seconds }),
  flush_thread_burst_interval: string('Seconds between flushes while chunks are waiting.', {
    ...limits,
    ...seconds,
  }),
  retry_wait: string('The wait before the first retry.', { ...limits, ...duration }),
  retry_max_interval: string('The longest wait between retries.', { ...limits, ...duration }),
  retry_exponential_backoff_base: string('The factor by which the wait grows.', limits),
  ...harmless({
    disabled: boolean('Leave the buffer section out.', { param: false }),
    compress: string('How chunks are stored: text, gzip or zstd.', oneOf('text gzip zstd')),
    delayed_commit_timeout: string('How long an asynchronous write may stay unconfirmed.', duration),
    disable_chunk_backup: boolean('Discard a chunk that can never be sent, with no backup.'),
    flush_at_shutdown: boolean('Flush before stopping.'),
    retry_forever: boolean('Never give up, whatever retry_max_times and retry_timeout say.', {
      unset: 'true',
    }),
    retry_max_times: integer('The retries before the queue is dropped.', { keepsZero: true, ...givesUp }),
    retry_timeout: string('The time of retrying before the queue is dropped.', {
      advice: [givesUp.advice, duration.advice],
    }),
    retry_randomize: boolean('Vary the waits at random.'),
    retry_secondary_threshold: string('The share of retry_timeout before a secondary output takes over.'),
    retry_type: string('exponential_backoff or periodic.', oneOf('exponential_backoff periodic')),
    timekey_wait: string('How long a chunk waits for late records.', { unset: '1m', ...duration }),
    timekey_use_utc: boolean('Fill time placeholders in UTC.'),
    timekey_zone: string('The time zone for time placeholders.'),
  }),
};

export const buffer = object('How records are stored and retried before delivery.', bufferFields, {
  section: 'buffer',
  always: true,
  prepare: (spec, path, writer) => {
    if (spec.disabled === true) return undefined;
    if (writer.context.workers <= 1 || !spec.path) return spec;
    writer.warn('NoEffect', [...path, 'path'], 'This has no effect. Each worker has a folder of its own.');
    return { ...spec, path: undefined };
  },
} satisfies Partial<PluginField>);

/** What nearly every output has. */
export const buffered = {
  buffer,
  ...harmless({
    slow_flush_log_threshold: string('Seconds after which a flush is logged as slow.', seconds),
  }),
};
