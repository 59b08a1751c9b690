/**
 * A scrape without `honorLabels` moves a series's own `namespace` to `exported_namespace`, and puts the pod's in its
 * place. These queries give the same answer either way.
 */

/** With the tenant's namespace as `namespace`. */
export function inOwnNamespace(query: string): string {
  return `label_replace(${query}, "namespace", "$1", "exported_namespace", "(.+)")`;
}

/** One namespace's part of what `query` makes of a list of matchers. */
export function ofNamespace(namespace: string, query: (matchers: string) => string): string {
  return `${query(`exported_namespace="${namespace}"`)} or ${query(`exported_namespace="", namespace="${namespace}"`)}`;
}
