import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { kubeLoggingAnnotation } from '../../src/core/takeover/kube-logging.js';
import { operatorLabel } from '../../src/workloads/common/names.js';
import { poll } from '../support/cluster/assertions.js';
import { type ControlPlane, startControlPlane } from '../support/cluster/control-plane.js';
import type { Address, Json } from '../support/cluster/kube.js';
import { childKinds } from '../support/cluster/kube-logging-stack.js';
import { Operator } from '../support/cluster/operator.js';
import { inRepository } from '../support/paths.js';
import { asStored, type Recorded, recordedCases, recording } from '../support/recordings.js';

/** Between them: an ignored volume, sidecars and extra claims, a reference that stopped halfway, and a tailer. */
const chosen = ['buffer-pvc', 'fluentd-pod', 'config-check-dry-run', 'event-tailer', 'minimal'];
const cases = recordedCases.filter((name) => chosen.includes(name));
const crdFolder = inRepository('../shared/compat/crds');
const kinds = [...childKinds, 'ConfigMap', 'PodDisruptionBudget'] as const;
let cluster: ControlPlane;
let operator: Operator;

function addressOf({ kind, metadata: { namespace, name } }: Recorded): Address {
  return { kind, namespace, name };
}

async function load(name: string): Promise<{ resources: Recorded[]; objects: Recorded[] }> {
  const { kube } = cluster;
  const resources: Recorded[] = [];
  for (const input of recording(name, 'input')) {
    if (input.kind === 'Logging') input.spec.flowConfigCheckDisabled = true;
    const { kind, apiVersion: _, ...fields } = input;
    const made = await kube.apply<Recorded>(addressOf(input), fields);
    if (kind !== 'Namespace') resources.push(made);
  }
  const uidOf = (kind: string, owner: string): string =>
    resources.find((each) => each.kind === kind && each.metadata.name === owner)?.metadata.uid;
  const objects: Recorded[] = [];
  for (const kind of kinds)
    for (const object of recording(name, 'objects').filter((each) => each.kind === kind))
      objects.push(await kube.create(addressOf(object), asStored(object, uidOf)));
  return { resources, objects };
}

/** kube-logging keeps Bulkhead's label when it takes an object back, and a backup has no record of who set what. */
function restoreAfterWayBack(object: Recorded): Promise<unknown> {
  const labels = { [operatorLabel.key]: operatorLabel.value };
  return cluster.kube.patch(addressOf(object), { metadata: { labels, managedFields: [{}] } });
}

function lookUp(objects: readonly Recorded[]): Promise<Recorded[]> {
  return Promise.all(objects.map((object) => cluster.kube.find(addressOf(object))));
}

async function stillInherited(objects: readonly Recorded[]): Promise<string[]> {
  return (await lookUp(objects))
    .filter(
      (live) =>
        live &&
        (live.metadata.annotations?.[kubeLoggingAnnotation] ?? !live.metadata.labels?.[operatorLabel.key]),
    )
    .map(({ kind, metadata }) => `${kind}/${metadata.name}`);
}

function whatMustStay({ metadata, spec }: Recorded): Json {
  const { selector, serviceName, podManagementPolicy, volumeClaimTemplates, replicas, clusterIP } = spec;
  return {
    uid: metadata.uid,
    selector,
    serviceName,
    podManagementPolicy,
    volumeClaimTemplates,
    replicas,
    clusterIP,
  };
}

/** A new size of claim is no immutable change, also for a StatefulSet whose stored fields are kept. */
async function expectGrowthInPlace(
  resources: readonly Recorded[],
  objects: readonly Recorded[],
): Promise<void> {
  const sets = objects.filter(({ kind }) => kind === 'StatefulSet');
  const bufferStorageVolume = { pvc: { spec: { resources: { requests: { storage: '50Gi' } } } } };
  const fluentd = { bufferStorageVolume, statefulsetAnnotations: { edit: 'grown' } };
  await cluster.kube.patch(addressOf(resources.find(({ kind }) => kind === 'Logging')), {
    spec: { fluentd },
  });
  await expect.poll(async () => (await lookUp(sets))[0].metadata.annotations.edit, poll).toBe('grown');
  expect((await lookUp(sets)).map(whatMustStay)).toEqual(sets.map(whatMustStay));
}

describe.skipIf(cases.length === 0)("on kube-logging's CRDs, with no node", () => {
  beforeAll(async () => {
    const crds = readdirSync(crdFolder)
      .filter((file) => !file.includes('syslog'))
      .map((file) => JSON.parse(readFileSync(`${crdFolder}/${file}`, 'utf8')) as Json);
    cluster = await startControlPlane(inject('build'), crds);
    operator = new Operator(cluster, {});
  });

  afterAll(() => cluster.stop());

  test.each(cases)('%s is taken over in place', async (name) => {
    const { resources, objects } = await load(name);
    onTestFinished(async ({ task }) => {
      if (task.result?.state === 'fail') console.error(operator.log.slice(-5000));
      await operator.stop();
      operator.log = '';
      await Promise.all([...resources, ...objects].map((object) => cluster.kube.delete(addressOf(object))));
      await expect
        .poll(async () => (await cluster.kube.list({ kind: 'Secret' }, operatorLabel.key)).length, poll)
        .toBe(0);
    });
    if (name === 'minimal') await Promise.all(objects.map(restoreAfterWayBack));
    await operator.start();

    await expect.poll(() => stillInherited(objects), poll).toEqual([]);
    const lasting = objects.filter(
      ({ kind, metadata }) =>
        kind.endsWith('Set') || (kind === 'Service' && !metadata.name.endsWith('-buffer-metrics')),
    );
    const now = await lookUp(lasting);
    expect(now.map(whatMustStay)).toEqual(lasting.map(whatMustStay));
    const sidecars = now
      .filter(({ kind }) => kind === 'StatefulSet')
      .flatMap(({ spec }) => spec.template.spec.containers);
    expect(sidecars.map((container) => container.name)).not.toContain('config-reloader');
    if (name === 'minimal') await expectGrowthInPlace(resources, lasting);
  });
});
