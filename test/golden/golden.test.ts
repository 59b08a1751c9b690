import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { statusOf } from '../../src/core/status/status-patch.js';
import { dryRun } from '../../src/offline/dry-run.js';
import { loadManifests } from '../../src/offline/manifests/load.js';
import { renderStockConfig } from '../../src/offline/stock/stock-config.js';

const root = import.meta.dirname;
const cases = readdirSync(root, { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? [entry.name] : [],
);
const neighbour = readFileSync(join(root, 'neighbour.yaml'), 'utf8');

function assessed(...texts: string[]) {
  const sources = texts.map((text, index) => ({ file: `${index}.yaml`, text, discovered: false }));
  const { snapshot, errors } = loadManifests(
    { sources, errors: [] },
    { namespace: 'default', partial: false },
  );
  expect(errors).toEqual([]);
  return dryRun(snapshot);
}

const neighbourOf = ({ loggings }: ReturnType<typeof dryRun>) =>
  loggings[0]?.pipelines.find(({ id }) => id === 'flow:neighbour:app');

// `npx vitest run --project unit test/golden --update` rewrites the expected files.
test.each(cases)('%s', async (name) => {
  const result = assessed(neighbour, readFileSync(join(root, name, 'input.yaml'), 'utf8'));
  const statuses = result.resources
    .filter(({ source }) => source.namespace !== 'neighbour')
    .map((assessment) => {
      const { kind, namespace, name: own } = assessment.source;
      const { active, problems, warnings, conditions } = statusOf(assessment, undefined, new Date(0));
      const serving = conditions?.find(({ type }) => type === 'Serving')?.reason;
      return [`${kind} ${namespace}/${own}`, { active, serving, problems, warnings }];
    });
  const config = renderStockConfig(result.loggings[0]!.stockInput(), { showSecrets: false });

  await expect(
    stringify(Object.fromEntries(statuses), { lineWidth: 0, sortMapEntries: true }),
  ).toMatchFileSnapshot(join(root, name, 'status.yaml'));
  await expect(config).toMatchFileSnapshot(join(root, name, 'fluent.conf'));
  expect(neighbourOf(result)?.filters).toBeTruthy();
  expect(neighbourOf(result)).toEqual(neighbourOf(assessed(neighbour)));
});
