import { load } from 'js-yaml';
import { isRecord } from '../base/is-record.js';
import { type FieldPath, type Findings, mergeFindings, type Problem } from '../base/problems/problem.js';
import { conform } from '../base/schema/conform.js';
import { array, type Field, integer, object, open, string } from '../base/schema/field.js';
import { stringMap, strings } from './definitions/kubernetes.js';
import { tenancy, tenancyAnnotation } from './definitions/tenancy.js';
import type { Kind, Resource, SpecByKind, Tenancy } from './resources.js';
import { asWholeSpecProblem, sizeOf, summaryOf } from './spec-size.js';
import { specFields } from './specs.js';
import { adviseOnUnknownField } from './unknown-field.js';

interface ParsedSpec<Spec> extends Findings {
  readonly spec: Spec;
}

const text = string('');

const metadata = object('', {
  name: text,
  generateName: text,
  namespace: text,
  labels: stringMap(''),
  annotations: stringMap(''),
  uid: text,
  resourceVersion: text,
  selfLink: text,
  generation: integer(''),
  creationTimestamp: text,
  deletionTimestamp: text,
  deletionGracePeriodSeconds: integer(''),
  finalizers: strings(''),
  ownerReferences: array('', open('')),
  managedFields: array('', open('')),
});

const roots = new Map<Kind, Field>();

function rootOf(kind: Kind): Field {
  const root =
    roots.get(kind) ??
    object('', { apiVersion: text, kind: text, metadata, spec: specFields[kind], status: open('') });
  roots.set(kind, root);
  return root;
}

export function readYaml(source: string): unknown {
  try {
    return load(source) ?? {};
  } catch {
    return undefined;
  }
}

function parseTenancyAnnotation(source: string): Findings & { readonly value?: Tenancy } {
  const path = ['metadata', 'annotations', tenancyAnnotation];
  const settings = readYaml(source);
  if (!isRecord(settings)) {
    const message = 'This must hold the fields of spec.tenancy as JSON or YAML, such as {"policy": "warn"}.';
    return { problems: [{ reason: 'InvalidField', path, message }], warnings: [] };
  }
  return conform(tenancy, settings, path, (at) =>
    adviseOnUnknownField({ kind: 'Logging', root: tenancy, document: settings }, at.slice(path.length)),
  );
}

/**
 * Checks a resource against its definition. The spec comes back with the CRD's defaults and without whatever
 * is unknown or of the wrong type, so that later stages can look for more problems. An unusable list entry or
 * required field becomes an empty value: see `withoutFollowUps`.
 */
export function parseSpec<K extends Kind>(resource: Resource<K>): ParsedSpec<SpecByKind[K]> {
  const { problem } = sizeOf(resource);
  if (problem) {
    const { value: spec } = conform(specFields[resource.kind], summaryOf(resource.spec), ['spec'], () => '');
    return { spec, problems: [asWholeSpecProblem(problem)], warnings: [] };
  }
  const root = rootOf(resource.kind);
  const advise = (path: FieldPath): string =>
    adviseOnUnknownField({ kind: resource.kind, root, document: resource }, path);
  const written = isRecord(resource.spec) ? resource.spec : undefined;
  // The spec is checked apart, so that an absent one still gets its defaults and lacks its required fields.
  const { spec: _apart, ...around } = resource;
  const envelope = conform(root, written ? around : resource, [], advise);
  const { value: spec, ...findings } = conform(specFields[resource.kind], written ?? {}, ['spec'], advise);

  const annotation: unknown = resource.metadata.annotations?.[tenancyAnnotation];
  if (resource.kind !== 'Logging' || typeof annotation !== 'string') {
    return { spec, ...mergeFindings(envelope, findings) };
  }
  const carried = parseTenancyAnnotation(annotation);
  const own = 'tenancy' in spec ? spec.tenancy : undefined;
  return {
    spec: { ...spec, tenancy: { ...carried.value, ...own } },
    ...mergeFindings(envelope, findings, carried),
  };
}

/** Leaves out what later stages found at or below a field that `parseSpec` has already refused. */
export function withoutFollowUps<Found extends { readonly path: FieldPath }>(
  later: readonly Found[],
  refused: readonly Problem[],
): Found[] {
  return later.filter(
    ({ path }) => !refused.some((first) => first.path.every((step, index) => step === path[index])),
  );
}
