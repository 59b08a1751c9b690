import { boolean, harmless, integer, object, type PluginField, string } from '../define.js';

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
  timekey: string('The span of time that one chunk covers.', { unset: '10m', ...limits }),
  chunk_limit_records: integer('The most records in a chunk.', limits),
  chunk_limit_size: string('The largest size of a chunk.', limits),
  chunk_full_threshold: string('The share of its size limit at which a chunk is queued.', limits),
  total_limit_size: string('The largest size of the whole buffer.', limits),
  queue_limit_length: integer('The most chunks in the buffer.', limits),
  queued_chunks_limit_size: integer('The most chunks that wait to be flushed.', limits),
  overflow_action: string('When full: throw_exception, block or drop_oldest_chunk.', limits),
  flush_mode: string('default, lazy, interval or immediate.', limits),
  flush_interval: string('The time between flushes in interval mode.', limits),
  flush_thread_count: integer('How many threads flush at once.', limits),
  flush_thread_interval: string('Seconds that a flush thread sleeps when idle.', limits),
  flush_thread_burst_interval: string('Seconds between flushes while chunks are waiting.', limits),
  retry_wait: string('The wait before the first retry.', limits),
  retry_max_interval: string('The longest wait between retries.', limits),
  retry_exponential_backoff_base: string('The factor by which the wait grows.', limits),
  ...harmless({
    disabled: boolean('Leave the buffer section out.', { param: false }),
    compress: string('How chunks are stored: text, gzip or zstd.'),
    delayed_commit_timeout: string('How long an asynchronous write may stay unconfirmed.'),
    disable_chunk_backup: boolean('Discard a chunk that can never be sent, with no backup.'),
    flush_at_shutdown: boolean('Flush before stopping.'),
    retry_forever: boolean('Never give up, whatever retry_max_times and retry_timeout say.', {
      unset: 'true',
    }),
    retry_max_times: integer('The retries before the queue is dropped.', { keepsZero: true }),
    retry_timeout: string('The time of retrying before the queue is dropped.'),
    retry_randomize: boolean('Vary the waits at random.'),
    retry_secondary_threshold: string('The share of retry_timeout before a secondary output takes over.'),
    retry_type: string('exponential_backoff or periodic.'),
    timekey_wait: string('How long a chunk waits for late records.', { unset: '1m' }),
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
  ...harmless({ slow_flush_log_threshold: string('Seconds after which a flush is logged as slow.') }),
};
