import { getHeapStatistics, setFlagsFromString } from 'node:v8';

/**
 * Left alone, V8 lets the heap grow to four times what is in use, and takes no notice of a container's limit
 * until it is near. These are read at each collection, so they work without a flag on Node's command line.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=15');
  setFlagsFromString('--semi-space-growth-factor=1');
  // V8's costliest compiler takes up to 0.1 s and some 20 MB for one function. From Node.js 24 on, a cheaper one does as well.
  if (Number.parseInt(process.versions.node, 10) >= 24) setFlagsFromString('--no-turbofan');
}

/** Node derives it from the container's memory limit as it starts. It cannot be changed later. */
export function heapLimitMiB(): number {
  return Math.round(getHeapStatistics().heap_size_limit / 2 ** 20);
}
