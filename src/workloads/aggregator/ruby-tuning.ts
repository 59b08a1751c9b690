/** The environment of Fluentd's Ruby, in the replicas and in drains. */
export const rubyTuning = {
  // With Ruby's usual 100 ms, one tenant's busy flush thread delays every acknowledgement.
  RUBY_THREAD_TIMESLICE: '10',
  // Ruby's small default heap spends a third of the time on collections.
  RUBY_GC_HEAP_0_INIT_SLOTS: '500000',
  RUBY_GC_HEAP_1_INIT_SLOTS: '100000',
  RUBY_GC_HEAP_2_INIT_SLOTS: '60000',
  // glibc would keep a pool of freed memory for each of many threads.
  MALLOC_ARENA_MAX: '2',
} as const;
