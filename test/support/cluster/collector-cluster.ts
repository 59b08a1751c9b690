/** An API server with no node, so no collector pod is ever made, and one operator that runs everything in it. */
import { existsSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, inject } from 'vitest';
import { filesOf, type Sent } from '../collectors.js';
import { inRepository } from '../paths.js';
import { waitFor } from '../wait-for.js';
import { type ControlPlane, ourCrd, startControlPlane, watchedKinds } from './control-plane.js';
import type { Address, Json, Kind } from './kube.js';
import { Operator } from './operator.js';
import { apiPace, Resource } from './resource.js';

export let cluster: ControlPlane;
export let operator: Operator;

export function useCollectorCluster(): void {
  beforeAll(async () => {
    const kinds = [...watchedKinds, 'fluentbitagents', 'loggingroutes', 'hosttailers', 'syslogngflows'];
    cluster = await startControlPlane(inject('build'), kinds.map(ourCrd));
    operator = new Operator(cluster, {});
    await operator.start();
  }, 120_000);

  afterAll(async () => {
    await operator.stop();
    await cluster.stop();
  });
}

export const at = (kind: Kind, name: string, namespace?: string): Address => ({ kind, name, namespace });
export const resource = (address: Address, defaults?: Json): Resource =>
  new Resource(cluster.kube, address, defaults);
export const get = (address: Address): Promise<Sent> => cluster.kube.get(address);
export const podOf = (workload: Sent): Sent => workload.spec.template.spec;
export const configOf = (secret: Sent): string => filesOf(secret)['fluent-bit.conf'] ?? '';
export const unchecked = { flowConfigCheckDisabled: true, fluentd: {} };

export function until(address: Address, holds: (object: Sent) => unknown = () => true): Promise<Sent> {
  const probe = async (): Promise<Sent> => {
    const object = await get(address);
    return holds(object) && object;
  };
  return waitFor(`${address.kind} ${address.name} to pass ${String(holds)}`, probe, apiPace);
}

export function untilGone(address: Address): Promise<boolean> {
  return waitFor(
    `${address.kind} ${address.name} to go`,
    async () => !(await cluster.kube.find(address)),
    apiPace,
  );
}

/** A namespace, and a Logging and an agent of that name which do not exist yet. */
export async function setting(
  name: string,
): Promise<{ logging: Resource; agent: Resource; own: (kind: Kind) => Address }> {
  await cluster.kube.apply(at('Namespace', name));
  return {
    logging: resource(at('Logging', name), {
      loggingRef: name,
      controlNamespace: name,
      watchNamespaces: [name],
    }),
    agent: resource(at('FluentbitAgent', name), { loggingRef: name }),
    own: (kind) => at(kind, `${name}-fluentbit`, kind.startsWith('Cluster') ? undefined : name),
  };
}

export async function install(crd: Sent): Promise<void> {
  await cluster.kube.apply(at('CustomResourceDefinition', crd.metadata.name), { spec: crd.spec });
  await until(at('CustomResourceDefinition', crd.metadata.name), ({ status }) =>
    status.conditions?.some((each: Sent) => each.type === 'Established' && each.status === 'True'),
  );
}

export function monitoringCrd(kind: string): Json {
  const [group, plural] = ['monitoring.coreos.com', `${kind.toLowerCase()}s`];
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  const versions = [{ name: 'v1', served: true, storage: true, schema }];
  return {
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: 'Namespaced', names: { kind, plural }, versions },
  };
}

/** kube-logging's, or else ours with no status fields, as kube-logging has it. */
export function statuslessAgentCrd(): Json {
  const file = inRepository('../shared/compat/crds/fluentbitagents.json');
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8')) as Json;
  const crd: Sent = ourCrd('fluentbitagents');
  crd.spec.versions[0].schema.openAPIV3Schema.properties.status = { type: 'object' };
  return crd;
}

/** Has the operator look at everything several times, and returns what it has written so far. */
export async function writesOnceIdle(): Promise<Record<string, number>> {
  for (let round = 0; round < 4; round++) {
    const before = await operator.reconciles();
    await cluster.kube.patch(at('Namespace', 'default'), {
      metadata: { labels: { nudge: String(Math.random()) } },
    });
    await waitFor('a reconcile', async () => (await operator.reconciles()) > before);
  }
  return operator.writes();
}
