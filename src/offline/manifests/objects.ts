/** Sorts the documents of a file into Kubernetes objects, as kubectl would before sending them. */
import { type ServedKind, servedKinds } from '../../api/crds/served-kinds.js';
import { apiGroup, extensionsGroup } from '../../api/resources.js';
import { isRecord } from '../../base/is-record.js';
import { didYouMean, nearMiss } from '../../base/problems/near-miss.js';
import { type FieldPath, formatPath, quoted } from '../../base/problems/problem.js';
import { type DocumentText, readDocuments } from './documents.js';
import { locate } from './locate.js';
import { NodeCount } from './node-count.js';
import type { FoundFile, InputError, Position } from './source.js';

type ObjectFields = Readonly<Record<string, unknown>>;

/** Where an object is written. Its path leads from its document's root through any lists around it. */
interface Origin {
  readonly document: DocumentText;
  readonly path: FieldPath;
}

export interface ManifestObject {
  /** Of the logging API, and not a kind of the same name from another. */
  readonly ours: boolean;
  readonly kind: string;
  readonly name: string;
  /** Empty for a cluster-scoped kind. */
  readonly namespace: string;
  readonly body: ObjectFields;
  readonly origin: Origin;
}

export function positionOf({ document, path }: Origin, field: FieldPath): Position {
  return locate(document, [...path, ...field]);
}

export function errorAt(origin: Origin, field: FieldPath, message: string): InputError {
  return {
    position: positionOf(origin, field),
    message: field.length > 0 ? `${formatPath(field)}: ${message}` : message,
  };
}

const coreKinds = new Set(['Namespace', 'Secret', 'Pod']);
const workloadKinds = new Set(['Deployment', 'StatefulSet', 'DaemonSet', 'Job']);
const kindNames = Object.keys(servedKinds);

const labelName = /^[a-z\d]([-a-z\d]{0,61}[a-z\d])?$/;
const subdomainName = /^(?=.{1,253}$)[a-z\d]([-a-z\d]*[a-z\d])?(\.[a-z\d]([-a-z\d]*[a-z\d])?)*$/;

export function isNamespaceName(name: string): boolean {
  return labelName.test(name);
}

function apiVersionsOf({ extension, v1alpha1 }: ServedKind): string[] {
  if (extension) return [`${extensionsGroup}/v1alpha1`];
  return [`${apiGroup}/v1beta1`, ...(v1alpha1 ? [`${apiGroup}/v1alpha1`] : [])];
}

function identify(
  body: ObjectFields,
  origin: Origin,
  kind: string,
  served: ServedKind | undefined,
  fallback: string,
): ManifestObject | InputError {
  const metadata = isRecord(body['metadata']) ? body['metadata'] : {};
  const clusterScoped = served ? served.clusterScoped : kind === 'Namespace';
  const name = metadata['name'];
  const namespace = clusterScoped
    ? ''
    : (metadata['namespace'] ?? '') === ''
      ? fallback
      : metadata['namespace'];
  const refuse = (key: string, value: unknown, rule: string): InputError => {
    if (value === undefined || value === null)
      return errorAt(origin, ['metadata', key], `This ${kind} needs a name.`);
    const message = typeof value === 'string' ? `This must be ${rule}.` : 'This must be a string. Quote it.';
    return errorAt(origin, ['metadata', key], message);
  };
  if (typeof name !== 'string' || !subdomainName.test(name)) {
    return refuse(
      'name',
      name,
      'at most 253 lower-case letters, digits, "-" and ".", with a letter or digit at each end',
    );
  }
  if (typeof namespace !== 'string' || !(clusterScoped || isNamespaceName(namespace))) {
    return refuse(
      'namespace',
      namespace,
      'at most 63 lower-case letters, digits and "-", with a letter or digit at each end',
    );
  }
  return { ours: served !== undefined, kind, name, namespace, body, origin };
}

/** A slip in `apiVersion` or `kind` must not make a resource pass as somebody else's. */
function readObject(body: ObjectFields, origin: Origin, namespace: string): (ManifestObject | InputError)[] {
  const { apiVersion, kind } = body;
  if (typeof kind !== 'string')
    return [errorAt(origin, ['kind'], 'Every manifest needs a kind, such as Flow.')];
  const version = typeof apiVersion === 'string' ? apiVersion : '';
  if (version === 'v1' && coreKinds.has(kind)) {
    const object = identify(body, origin, kind, undefined, namespace);
    return kind === 'Pod' && 'message' in object ? [] : [object];
  }
  if (/^(apps|batch)\//.test(version) && workloadKinds.has(kind)) {
    return [identify(body, origin, kind, undefined, namespace)].filter((object) => 'kind' in object);
  }
  const [group = ''] = version.split('/');
  const served = Object.hasOwn(servedKinds, kind) ? servedKinds[kind] : undefined;
  if (!served) {
    const message = `There is no kind ${quoted(kind)} in ${group}.${didYouMean(kind, kindNames)}`;
    return [apiGroup, extensionsGroup].includes(group) ? [errorAt(origin, ['kind'], message)] : [];
  }
  const versions = apiVersionsOf(served);
  if (versions.includes(version)) return [identify(body, origin, kind, served, namespace)];
  const foreign = version.includes('/') && !nearMiss(group, [apiGroup, extensionsGroup]);
  return foreign ? [] : [errorAt(origin, ['apiVersion'], `For a ${kind} this must be ${versions[0]}.`)];
}

function readValue(value: unknown, origin: Origin, namespace: string): (ManifestObject | InputError)[] {
  if (!isRecord(value)) {
    return [
      errorAt(
        origin,
        [],
        'This is no Kubernetes manifest: it must have apiVersion, kind and metadata at its top.',
      ),
    ];
  }
  const { apiVersion, kind, items } = value;
  if (typeof kind !== 'string' || Object.hasOwn(servedKinds, kind) || !Array.isArray(items))
    return readObject(value, origin, namespace);
  // The items of a typed list, such as a FlowList, need not repeat their kind.
  const implied = /\wList$/.test(kind) ? { apiVersion, kind: kind.slice(0, -'List'.length) } : {};
  return items.flatMap((item: unknown, index) =>
    readValue(
      isRecord(item) ? { ...implied, ...item } : item,
      { ...origin, path: [...origin.path, 'items', index] },
      namespace,
    ),
  );
}

/** The objects that matter to logging. One that names no namespace is in `namespace`. */
export function* readObjects(
  source: FoundFile,
  namespace: string,
  count = new NodeCount(),
): Generator<ManifestObject | InputError> {
  for (const read of readDocuments(source, count)) {
    if ('message' in read) {
      yield read;
      continue;
    }
    const { value, repeatedKey, ...document } = read;
    const looksLikeManifest =
      isRecord(value) && ('kind' in value || ('metadata' in value && 'spec' in value));
    if (!looksLikeManifest && source.discovered) continue;
    if (repeatedKey) yield repeatedKey;
    yield* readValue(value, { document, path: [] }, namespace);
  }
}
