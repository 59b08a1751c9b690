export const quantityPattern = String.raw`^\+?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$`;

/** The value of a Kubernetes quantity, or `NaN`. */
export function amountOf(quantity: string | number): number {
  const [, digits, suffix = ''] = new RegExp(quantityPattern).exec(String(quantity)) ?? [];
  if (suffix.endsWith('i')) return Number(digits) * 1024 ** ' KMGTPE'.indexOf(suffix.charAt(0));
  const exponent = suffix.length === 1 ? `e${3 * ('num kMGTPE'.indexOf(suffix) - 3)}` : suffix;
  return Number(`${digits}${exponent}`);
}
