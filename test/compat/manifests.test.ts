import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseSpec } from '../../src/api/parse.js';
import { formatFinding } from '../../src/base/problems/problem.js';
import { loadManifests } from '../../src/offline/manifests/load.js';
import { inRepository } from '../support/paths.js';

const corpus = inRepository('../shared/compat');

test.skipIf(!existsSync(corpus))(
  "every manifest that kube-logging's cluster took is read and fits our schemas",
  () => {
    const files = readdirSync(corpus, { recursive: true, encoding: 'utf8' }).filter((file) =>
      file.endsWith('input.yaml'),
    );
    const faults = files.flatMap((file) => {
      const sources = [{ file, text: readFileSync(join(corpus, file), 'utf8'), discovered: false }];
      const { objects, errors } = loadManifests(
        { sources, errors: [] },
        { namespace: 'default', partial: false },
      );
      const problems = objects.flatMap(({ resource }) => (resource ? parseSpec(resource).problems : []));
      return [...errors.map(({ message }) => message), ...problems.map(formatFinding)].map(
        (fault) => `${file}: ${fault}`,
      );
    });
    expect(files.length).toBeGreaterThan(100);
    expect(faults).toEqual([]);
  },
);
