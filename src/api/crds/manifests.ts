import type { JsonSchema } from '../../base/schema/json-schema.js';
import { apiGroup, extensionsGroup } from '../resources.js';
import { openApiSchema } from './open-api.js';
import { type ServedKind, servedKinds } from './served-kinds.js';

interface CrdManifest {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly annotations: Readonly<Record<string, string>> };
  readonly spec: {
    readonly group: string;
    readonly names: { readonly kind: string; readonly plural: string } & JsonSchema;
  } & JsonSchema;
}

/** Deleting a CRD deletes every resource of its kind. Each tool looks for its own word on the stored one. */
const neverDeleted = {
  'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false',
  'helm.sh/resource-policy': 'keep',
  'kustomize.toolkit.fluxcd.io/prune': 'disabled',
};

function version(name: string, storage: boolean, served: ServedKind, schema: JsonSchema): object {
  const age = { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' };
  return {
    name,
    served: true,
    storage,
    subresources: { status: {} },
    additionalPrinterColumns: [...served.columns, age],
    schema: { openAPIV3Schema: { description: served.spec.description, type: 'object', ...schema } },
  };
}

function crdManifest(kind: string, served: ServedKind): CrdManifest {
  const singular = kind.toLowerCase();
  const plural = `${singular}s`;
  const group = served.extension ? extensionsGroup : apiGroup;
  const current = version(served.extension ? 'v1alpha1' : 'v1beta1', true, served, {
    ...(served.specRequired && { required: ['spec'] }),
    properties: {
      apiVersion: { type: 'string' },
      kind: { type: 'string' },
      metadata: { type: 'object' },
      spec: openApiSchema('spec', served.spec),
      // With no status at all, Flux and Helm would take a new resource to be ready.
      status: { ...openApiSchema('status', served.status), default: { observedGeneration: -1 } },
    },
  });
  const old = version('v1alpha1', false, served, { 'x-kubernetes-preserve-unknown-fields': true });
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}`, annotations: neverDeleted },
    spec: {
      group,
      scope: served.clusterScoped ? 'Cluster' : 'Namespaced',
      names: {
        kind,
        listKind: `${kind}List`,
        singular,
        plural,
        ...(served.shortNames && { shortNames: served.shortNames }),
        ...(!served.extension && { categories: ['logging-all'] }),
      },
      versions: served.v1alpha1 ? [old, current] : [current],
    },
  };
}

export function crdManifests(): CrdManifest[] {
  return Object.entries(servedKinds).map(([kind, served]) => crdManifest(kind, served));
}
