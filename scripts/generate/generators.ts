import { stringify } from 'yaml';
import { crdManifests } from '../../src/api/crds/manifests.js';
import { chartValuesFiles } from './chart-values.js';
import { flagsPage } from './flags-page.js';
import { chartCrdFiles, chartCrdsFolder, healthCheckFiles } from './gitops/files.js';
import { monitoringFiles, monitoringFolder } from './monitoring/chart-files.js';
import { metricsPage } from './monitoring/metrics-page.js';
import { permissionsPage } from './permissions-page.js';
import { pluginPages, pluginPagesFolder } from './plugin-pages.js';
import { reasonsPage } from './reasons-page.js';

/** File contents by path from the repository's root. */
type GeneratedFiles = Readonly<Record<string, string>>;

interface Generator {
  /** A folder that holds nothing but this generator's files, so that any other file in it is stale. */
  readonly folder?: string;
  readonly files: () => GeneratedFiles | Promise<GeneratedFiles>;
}

function crdFiles(): GeneratedFiles {
  // Helm joins these files with no separator.
  const header = '---\n# Generated from src/api by `npm run generate`. Do not edit.\n';
  // Kubernetes reads YAML 1.1, in which a bare `on` or `y` is no string.
  const options = { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 } as const;
  return Object.fromEntries(
    crdManifests().map((crd) => [`crds/${crd.spec.names.plural}.yaml`, header + stringify(crd, options)]),
  );
}

export const generators: readonly Generator[] = [
  { folder: 'crds', files: crdFiles },
  { folder: chartCrdsFolder, files: chartCrdFiles },
  { files: healthCheckFiles },
  { folder: pluginPagesFolder, files: pluginPages },
  { files: reasonsPage },
  { files: flagsPage },
  { files: permissionsPage },
  { files: metricsPage },
  { files: chartValuesFiles },
  { folder: monitoringFolder, files: monitoringFiles },
];
