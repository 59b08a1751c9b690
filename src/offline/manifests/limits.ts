export const largestFileMiB = 32;
export const deepestNesting = 100;

/** Aliases may make a file this many times larger, on top of the allowance. */
export const aliasGrowth = 10;
export const aliasAllowanceMiB = 2;

/** Keys and values in one object. Even the largest spec has fewer, so parsing stops there. */
export const mostNodes = 300_000;
