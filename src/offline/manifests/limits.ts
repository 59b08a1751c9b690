export const largestFileMiB = 32;
export const deepestNesting = 100;

/** Aliases may make a file this many times larger, on top of the allowance. */
export const aliasGrowth = 10;
export const aliasAllowanceMiB = 2;

/** Keys and values, at which parsing stops. Both are well past what the size limits let the operator read. */
export const mostNodes = { object: 300_000, namespace: 700_000 } as const;
