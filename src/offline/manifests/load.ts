import type { Resource } from '../../api/resources.js';
import { isKind } from '../../api/specs.js';
import { isRecord } from '../../base/is-record.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import type { SecretData } from '../../fluentd/plugins/writing/compiled.js';
import { readLabels, readSecret } from './core-objects.js';
import { NodeCount } from './node-count.js';
import { type ManifestObject, readObjects } from './objects.js';
import { isPlanned, snapshotOf } from './snapshot.js';
import type { InputError, SourceFiles } from './source.js';

export interface Manifest extends ManifestObject {
  /** Absent for a kind that is not ours, or that Bulkhead does not run. */
  readonly resource: Resource | undefined;
  /** The earlier object of the same name, which applying this one overwrites. */
  readonly replaces: ManifestObject | undefined;
}

export interface Manifests {
  /** In the order of the files. */
  readonly objects: readonly Manifest[];
  readonly snapshot: Snapshot;
  readonly errors: readonly InputError[];
  readonly warnings: readonly InputError[];
}

interface LoadOptions {
  /** For objects that name none. */
  readonly namespace: string;
  readonly partial: boolean;
}

export function keyOf({ kind, namespace, name }: { kind: string; namespace: string; name: string }): string {
  return `${kind}/${namespace}/${name}`;
}

/** As the API server would create it: with a uid of its own, and without a status left over from a cluster. */
function resourceOf({ ours, kind, name, namespace, body }: ManifestObject): Resource | undefined {
  if (!ours || !isKind(kind)) return undefined;
  const { status: _leftOver, metadata: written, ...rest } = body;
  const { name: _name, namespace: _namespace, uid: _uid, ...others } = isRecord(written) ? written : {};
  const uid = keyOf({ kind, namespace, name });
  return { metadata: { name, namespace: namespace || undefined, uid, ...others }, ...rest, kind };
}

function readAll(
  { sources, errors: unread }: SourceFiles,
  namespace: string,
): { objects: Manifest[]; errors: InputError[] } {
  const errors = [...unread];
  const byKey = new Map<string, Manifest>();
  const count = new NodeCount();
  for (const source of sources) {
    for (const read of readObjects(source, namespace, count)) {
      if ('message' in read && read.isFatal)
        return { objects: [], errors: [{ ...read, message: `${read.message} Nothing was judged.` }] };
      if ('message' in read) errors.push(read);
      else byKey.set(keyOf(read), { resource: resourceOf(read), replaces: byKey.get(keyOf(read)), ...read });
    }
  }
  return { objects: [...byKey.values()], errors };
}

export function loadManifests(files: SourceFiles, options: LoadOptions): Manifests {
  const { objects, errors: faults } = readAll(files, options.namespace);
  const errors = faults.filter(({ isWarning }) => !isWarning);
  const warnings = faults.filter(({ isWarning }) => isWarning);
  // What could not be read may be the very thing that a reference names.
  const partial = options.partial || errors.length > 0;

  const labels = new Map<string, Readonly<Record<string, string>>>();
  const secrets = new Map<string, Map<string, SecretData>>();
  for (const object of objects) {
    const { kind, namespace, name } = object;
    if (kind === 'Namespace') {
      const read = readLabels(object);
      labels.set(name, read.value);
      read.errors.forEach((error) => errors.push(error));
    } else if (kind === 'Secret') {
      const read = readSecret(object);
      secrets.set(namespace, (secrets.get(namespace) ?? new Map<string, SecretData>()).set(name, read.value));
      read.errors.forEach((error) => errors.push(error));
    }
  }
  const resources = objects.flatMap(({ resource }) => (resource && isPlanned(resource) ? [resource] : []));
  return { objects, errors, warnings, snapshot: snapshotOf({ resources, labels, secrets, partial }) };
}
