import { isDeepStrictEqual } from 'node:util';
import { areSame } from '../../base/memo.js';
import { compareText } from '../../base/order.js';
import { VersionedMap } from '../../base/versioned-map.js';
import type { Settings } from '../model/settings.js';
import type { NamespaceList, NamespaceSnapshot, Snapshot } from '../model/snapshot.js';
import { homesOf } from '../model/tenants.js';
import type { OwnInput } from './tenant-runner.js';

/** What the administrators are read from. Each part stays the same object until it changes. */
export class NamespaceIndex {
  #namespaces: Snapshot['namespaces'] = new Map();
  #all: NamespaceList = [];
  #homes: readonly NamespaceSnapshot[] = [];
  /** Those that have a ClusterFlow or a ClusterOutput. */
  readonly #candidates = new Map<string, NamespaceSnapshot>();

  read(settings: Settings, snapshot: Snapshot): OwnInput {
    const { namespaces } = snapshot;
    const relabelled = new Set<string>();
    for (const name of VersionedMap.changedKeys(this.#namespaces, namespaces)) {
      const now = namespaces.get(name);
      if (now && now.clusterFlows.length + now.clusterOutputs.length > 0) this.#candidates.set(name, now);
      else this.#candidates.delete(name);
      if (!isDeepStrictEqual(this.#namespaces.get(name)?.labels, now?.labels)) relabelled.add(name);
    }
    this.#namespaces = namespaces;
    if (relabelled.size > 0) {
      const fresh = [...relabelled].flatMap((name) => namespaces.get(name) ?? []);
      this.#all = this.#all
        .filter(({ name }) => !relabelled.has(name))
        .concat(fresh.map(({ name, labels }) => ({ name, labels })))
        .toSorted((a, b) => compareText(a.name, b.name));
    }
    const { namespace, homes } = homesOf(settings, snapshot, this.#candidates);
    if (!areSame(homes, this.#homes)) this.#homes = homes;
    return { namespace, homes: this.#homes, allNamespaces: this.#all };
  }
}
