import { isDeepStrictEqual } from 'node:util';
import { areSame } from '../../base/memo.js';
import { sortedBy } from '../../base/order.js';
import type { Settings } from '../model/settings.js';
import type { NamespaceList, NamespaceSnapshot, Snapshot } from '../model/snapshot.js';
import { homesOf } from '../model/tenants.js';
import type { OwnInput } from './tenant-runner.js';

function haveSameLabels(before: Snapshot['namespaces'], now: Snapshot['namespaces']): boolean {
  if (before.size !== now.size) return false;
  for (const { name, labels } of before === now ? [] : now.values()) {
    const former = before.get(name)?.labels;
    if (former !== labels && !isDeepStrictEqual(former, labels)) return false;
  }
  return true;
}

/** What the administrators are read from. Each part stays the same object until it changes. */
export class NamespaceIndex {
  #namespaces: Snapshot['namespaces'] = new Map();
  #all: NamespaceList = [];
  #homes: readonly NamespaceSnapshot[] = [];

  read(settings: Settings, snapshot: Snapshot): OwnInput {
    const { namespace, homes } = homesOf(settings, snapshot);
    if (!areSame(homes, this.#homes)) this.#homes = homes;
    if (!haveSameLabels(this.#namespaces, snapshot.namespaces))
      this.#all = sortedBy(snapshot.namespaces.values(), ({ name }) => name).map(({ name, labels }) => ({
        name,
        labels,
      }));
    this.#namespaces = snapshot.namespaces;
    return { namespace, homes: this.#homes, allNamespaces: this.#all };
  }
}
