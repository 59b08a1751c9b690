/** The environment of Fluentd's Ruby, in the replicas and in drains. */
export const rubyTuning = {
  // With Ruby's usual 100 ms, one tenant's busy flush thread delays every acknowledgement.
  RUBY_THREAD_TIMESLICE: '10',
  // Each new thread's stack counts towards the next collection. At 1 MiB, every few starts of an Output cost a full one.
  RUBY_THREAD_VM_STACK_SIZE: String(256 * 2 ** 10),
  // glibc would keep a pool of freed memory for each of many threads.
  MALLOC_ARENA_MAX: '2',
  // It would also put chunks among small allocations, and then not give their memory back.
  MALLOC_MMAP_THRESHOLD_: String(2 ** 20),
  // Ruby would let up to 32 MiB of young strings and 128 MiB of flushed chunks pile up before it collects them.
  RUBY_GC_MALLOC_LIMIT_MAX: String(16 * 2 ** 20),
  RUBY_GC_OLDMALLOC_LIMIT_MAX: String(32 * 2 ** 20),
  // Each collection sweeps the whole heap. With Ruby's 0.2, thousands of idle Flows make every record dearer.
  RUBY_GC_HEAP_FREE_SLOTS_MIN_RATIO: '0.3',
  // The pool of 80-byte objects would stay so small that it forces a collection every 300 records.
  RUBY_GC_HEAP_1_INIT_SLOTS: '100000',
} as const;
