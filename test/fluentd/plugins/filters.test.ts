import { beforeAll, describe, expect, test } from 'vitest';
import { compileFilters, compileOutput } from '../../../src/fluentd/compile/compile.js';
import type { Compiled } from '../../../src/fluentd/plugins/writing/compiled.js';
import type { Pipeline, Stage } from '../../../src/formats/pipeline.js';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { pieceContext } from '../../support/piece-context.js';
import { aggregatorForFile } from '../host/fixtures.js';
import { flow } from '../host/pipelines.js';
import { type FilterExample, filterExamples, grokSecret } from './filter-examples.js';

const host = await aggregatorForFile();
const examples = Object.entries(filterExamples);

function stageOf({ piece, problems, files }: Compiled, labels: Stage['labels'] = {}): Stage {
  if (piece === undefined) throw new Error(JSON.stringify(problems));
  host.files = { ...host.files, ...files };
  return { piece, labels };
}

/** A tenant's Flow with the filter, and the Flow behind its label if it has one. Both send to one place. */
function flowsOf(namespace: string, { filter }: FilterExample): Pipeline[] {
  const context = pieceContext({ namespace, trust: 'enforce' }, grokSecret);
  const buffer = { tags: '', flush_mode: 'immediate', flush_thread_interval: '0.1' };
  const outputs = {
    sink: stageOf(compileOutput({ http: { endpoint: host.url(namespace), buffer } }, context)),
  };
  const compiled = compileFilters(
    [filter, { record_transformer: { records: [{ tag: '${tag}' }] } }],
    [],
    context,
  );
  const labels = Object.fromEntries(compiled.labels.map(({ label }) => [label, `flow:${namespace}:late`]));
  const late = compiled.labels.map(() => flow(namespace, outputs, { name: 'late', rules: [] }));
  return [flow(namespace, outputs, { filters: stageOf(compiled, labels) }), ...late];
}

// Only this install has every plugin's gem.
describe.skipIf(fluentdInstall().version !== '1.19')("a tenant's filter in the aggregator", () => {
  beforeAll(() => host.deploy(...examples.flatMap(([name, example]) => flowsOf(name, example))));

  test.concurrent.each(examples)('%s', async (namespace, { given, arrives }) => {
    const kubernetes = { namespace_name: namespace, pod_name: 'web', container_name: 'app' };
    await host.client.send(
      'kubernetes.app',
      given.map((record) => ({ ...record, kubernetes })),
    );
    await host.until('the records', () => host.records(namespace).length >= arrives.length);
    expect(host.records(namespace)).toMatchObject(arrives);
  });

  test('stdout has printed its record', async () => {
    await host.until('the line', () =>
      /kubernetes\.app: \{"message":"a".*"namespace_name":"stdout"/.test(host.log),
    );
    expect(host.log.match(/"namespace_name":"stdout"/g)).toHaveLength(1);
  });
});
