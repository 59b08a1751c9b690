/** What the chart needs to work from Git, under Flux and Argo CD. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { crdManifests } from '../../../src/api/crds/manifests.js';

export const chartCrdsFolder = 'charts/bulkhead/crds';

/** A copy, because Flux leaves symbolic links out of a Git source. */
export function chartCrdFiles(): Readonly<Record<string, string>> {
  const folder = join(import.meta.dirname, '../../../crds');
  return Object.fromEntries(
    readdirSync(folder).map((name) => [
      `${chartCrdsFolder}/${name}`,
      readFileSync(join(folder, name), 'utf8'),
    ]),
  );
}

/** A key for each kind, since the key of a ConfigMap can have no wildcard. */
export function healthCheckFiles(): Readonly<Record<string, string>> {
  const script = readFileSync(join(import.meta.dirname, 'health.lua'), 'utf8');
  const data = Object.fromEntries(
    crdManifests().map(({ spec: { group, names } }) => [
      `resource.customizations.health.${group}_${names.kind}`,
      script,
    ]),
  );
  const header = [
    '# Generated from scripts/generate/gitops by `npm run generate`. Do not edit.',
    '# A patch for the ConfigMap argocd-cm: see docs/gitops.md.',
  ].join('\n');
  return {
    'charts/bulkhead/argocd/health-checks.yaml': `${header}\n${stringify({ data }, { lineWidth: 0 })}`,
  };
}
