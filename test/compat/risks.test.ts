import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { risksOf } from '../../src/fluentd/plugins/define.js';
import { listFields } from '../../src/fluentd/plugins/list-fields.js';
import { filterFields, outputFields } from '../../src/fluentd/plugins/registry.js';
import { inRepository } from '../support/paths.js';

const tables = inRepository('../shared/compat/plugins');
const plugins = Object.entries({ outputs: outputFields, filters: filterFields }).flatMap(([folder, shape]) =>
  Object.entries(shape).map(([key, plugin]) => ({ file: `${tables}/${folder}/${key}.json`, key, plugin })),
);

const ownOutputs = ['opentelemetry', 'raw'].map((key) => `${tables}/outputs/${key}.json`);

test.skipIf(!existsSync(tables)).each(plugins.filter(({ file }) => !ownOutputs.includes(file)))(
  '$key states each risk that was recorded for it',
  ({ file, plugin }) => {
    const { fields } = JSON.parse(readFileSync(file, 'utf8')) as {
      fields: { path: string; risk?: string[] }[];
    };
    const stated = new Map(listFields(plugin).map(({ name, field }) => [name, risksOf(field)]));
    const missing = fields.flatMap(({ path, risk = [] }) => {
      const ours = stated.get(path.replace(/\['(.*)']/, '.$1'));
      return risk
        .filter((recorded) => !ours?.some((one) => one.startsWith(recorded)))
        .map((one) => `${path}: ${one}`);
    });
    expect(missing).toEqual([]);
  },
);
