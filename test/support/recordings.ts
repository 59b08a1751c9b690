import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import { apiVersion } from '../../src/api/resources.js';
import { kubeLoggingAnnotation } from '../../src/core/takeover/kube-logging.js';
import { inRepository } from './paths.js';

export type Recorded = ReturnType<typeof JSON.parse>;

export const recordingsFolder = inRepository('../shared/compat/workloads');

/** The recordings of what kube-logging creates. There are none on most machines. */
export const recordedCases = existsSync(recordingsFolder)
  ? readdirSync(recordingsFolder).filter((name) => existsSync(join(recordingsFolder, name, 'input.yaml')))
  : [];

/** The documents of a case's file, if it has that one. `edit` changes the text before it is parsed. */
export function recording(name: string, file: string, edit = (text: string) => text): Recorded[] {
  const path = join(recordingsFolder, name, `${file}.yaml`);
  return existsSync(path)
    ? loadAll(edit(readFileSync(path, 'utf8')))
        .flat()
        .filter(Boolean)
    : [];
}

/** Puts back what the recording leaves out: kube-logging's annotation, and all of each owner but its name. */
export function asStored(
  object: Recorded,
  uidOf: (kind: string, name: string) => string | undefined,
): Recorded {
  const withOwners = (metadata: Recorded): Recorded => ({
    ...metadata,
    ownerReferences: metadata.ownerReferences?.map((owner: Recorded) => ({
      ...owner,
      apiVersion: owner.kind.endsWith('Tailer') ? 'logging-extensions.banzaicloud.io/v1alpha1' : apiVersion,
      uid: uidOf(owner.kind, owner.name),
    })),
  });
  const stored = structuredClone(object);
  stored.metadata = withOwners(stored.metadata);
  stored.metadata.annotations = { ...stored.metadata.annotations, [kubeLoggingAnnotation]: 'UEsDBA==' };
  for (const claim of stored.spec?.volumeClaimTemplates ?? []) claim.metadata = withOwners(claim.metadata);
  return stored;
}
