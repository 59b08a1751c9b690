import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Snapshot } from '../../src/core/model/snapshot.js';
import { allParameters } from '../../src/fluentd/syntax/directive.js';
import { dryRun } from '../../src/offline/dry-run.js';
import { loadManifests } from '../../src/offline/manifests/load.js';
import { renderStockConfig, stockDirectives } from '../../src/offline/stock/stock-config.js';
import { inRepository } from '../support/paths.js';

const corpus = inRepository('../shared/compat/render');

export interface Rendered {
  readonly config: string;
  /** Contents by file name. */
  readonly mounts: Record<string, string>;
  readonly reasons: readonly string[];
}

export function caseNames(): string[] {
  return existsSync(corpus) ? readdirSync(corpus).toSorted() : [];
}

export function caseFile(name: string, file: string): string | undefined {
  const path = join(corpus, name, file);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

function render(snapshot: Snapshot): Rendered {
  const { resources, loggings } = dryRun(snapshot);
  const input = loggings[0]?.stockInput();
  if (input === undefined) throw new Error('The case has no Logging.');
  const mounts = allParameters(stockDirectives(input)).flatMap(({ value }) =>
    value.kind === 'file'
      ? [[basename(value.text), Buffer.from(value.file.base64, 'base64').toString()]]
      : [],
  );
  return {
    config: renderStockConfig(input, { showSecrets: true }),
    mounts: Object.fromEntries(mounts),
    reasons: resources.flatMap(({ problems }) => problems.map(({ reason }) => reason)),
  };
}

export function renderCase(name: string, edit: (text: string) => string = (text) => text): Rendered {
  const sources = [{ file: name, text: edit(caseFile(name, 'input.yaml') ?? '') }];
  const { snapshot, errors } = loadManifests(
    { sources, errors: [] },
    { namespace: 'default', partial: false },
  );
  if (errors.length > 0) throw new Error(JSON.stringify(errors));
  return render(snapshot);
}
