/** The environment of Fluentd's Ruby, in the replicas and in drains. */
export const rubyTuning = {
  // With Ruby's usual 100 ms, one tenant's busy flush thread delays every acknowledgement.
  RUBY_THREAD_TIMESLICE: '10',
  // glibc would keep a pool of freed memory for each of many threads.
  MALLOC_ARENA_MAX: '2',
} as const;
