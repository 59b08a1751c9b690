/** Set by `npm run test:long`, which runs every test file that imports this module. */
export const isLongRun = process.env['BULKHEAD_TEST_LONG'] === 'true';

/** How many cases a seeded generator makes. A long run starts with the same ones. */
export function caseCount(quick: number, long: number): number {
  return isLongRun ? long : quick;
}
