import { type Settings, watches, watchesAll } from './settings.js';
import type { NamespaceList } from './snapshot.js';

/** Sorted, with the listed namespaces that do not exist yet. `*` stands for all. */
export function watchedNames(settings: Settings, namespaces: Iterable<NamespaceList[number]>): string[] {
  if (watchesAll(settings)) return ['*'];
  const selected = [...namespaces].filter((namespace) => watches(settings, namespace));
  return [
    ...new Set([...(settings.spec.watchNamespaces ?? []), ...selected.map(({ name }) => name)]),
  ].toSorted();
}
