import { mkdtempSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Sent } from '../collectors.js';
import type { Kube } from './kube.js';

/** A class with volumes of exactly this size. The node's own are larger than any claim. */
export async function makeStorageClass(kube: Kube, name: string, storage: string, count = 1): Promise<void> {
  const provisioner = 'kubernetes.io/no-provisioner';
  await kube.apply(
    { kind: 'StorageClass', name },
    { provisioner, volumeBindingMode: 'WaitForFirstConsumer' },
  );
  const volumes = await kube.list<Sent>({ kind: 'PersistentVolume' });
  const { spec } = volumes.find(({ metadata }) => metadata.name.startsWith('pv-'));
  for (let index = 0; index < count; index++) {
    const local = { path: mkdtempSync(join(dirname(spec.local.path), name)) };
    await kube.apply(
      { kind: 'PersistentVolume', name: `${name}-${index}` },
      { spec: { ...spec, claimRef: undefined, storageClassName: name, capacity: { storage }, local } },
    );
  }
}

/** Does a storage driver's part of an expansion. */
export async function expandVolume(kube: Kube, claim: Sent): Promise<void> {
  const capacity = claim.spec.resources.requests;
  await kube.patch({ kind: 'PersistentVolume', name: claim.spec.volumeName }, { spec: { capacity } });
  const { namespace, name } = claim.metadata;
  await kube.patch(
    { kind: 'PersistentVolumeClaim', namespace, name: `${name}/status` },
    { status: { capacity } },
  );
}
