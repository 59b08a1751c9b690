export const largestFileMiB = 32;
export const deepestNesting = 100;

/** Aliases may make a file this many times larger, on top of the allowance. */
export const aliasGrowth = 10;
export const aliasAllowanceMiB = 2;
