/** As the image's user and in its file system, where a gem can be unreadable or lack a library. */
import { expect, test } from 'vitest';
import { apart, exampleSecrets } from '../fluentd/plugins/example-needs.js';
import { filterExamples } from '../fluentd/plugins/filter-examples.js';
import { outputExamples } from '../fluentd/plugins/output-examples.js';
import { apiPace } from '../support/cluster/resource.js';
import { waitFor } from '../support/wait-for.js';
import { useStack } from '../support/cluster/use-stack.js';

const trusted = { 'test.bulkhead/trusted': 'yes' };
const resources = { requests: { cpu: '100m', memory: '100M' }, limits: { memory: '1G' } };
const stack = useStack('plugins', {
  enableRawFluentdFilter: true,
  fluentd: { resources, configCheckResources: resources },
  tenancy: { trustedNamespaces: { matchLabels: trusted } },
});

/** The examples' destinations are not there, and nothing else may keep an Output from starting. */
const unreachable = /ECONNREFUSED|ENETUNREACH|refused|getaddrinfo|connect|no answer/i;

test('a check pod passes every plugin, and the aggregator starts it', { timeout: 420_000 }, async () => {
  const tenant = await stack.tenant('all', trusted);
  for (const [name, data] of Object.entries(exampleSecrets)) await tenant.applySecret(name, data);
  await tenant.applyOutput();
  const outputs = Object.entries(outputExamples)
    .filter(([key]) => !apart.includes(key))
    .map(([key, [spec]]) => ({ name: key.toLowerCase(), spec: { [key]: spec } }));
  for (const { name, spec } of outputs) await tenant.output(name).apply(spec);
  for (const { name } of outputs) await tenant.flow(`to-${name}`).apply({ localOutputRefs: [name] });
  for (const name of ['late', 'archive'])
    await tenant.flow(name).apply({ flowLabel: `@${name}`, localOutputRefs: ['sink'] });
  for (const [name, { filter }] of Object.entries(filterExamples))
    await tenant.flow(name).apply({ filters: [filter], localOutputRefs: ['sink'] });

  for (const name of Object.keys(filterExamples)) await tenant.flow(name).untilReady();
  const hasStarted = async (name: string): Promise<boolean> =>
    new RegExp(`output is ok id="[^"]*:${name}\\w*"`).test(await stack.aggregator.log());
  for (const { name } of outputs) {
    const { problems = [] } = await waitFor(
      `${name} to start`,
      async () => {
        const status = await tenant.output(name).status();
        return (status.problems || (await hasStarted(name))) && status;
      },
      apiPace,
    );
    expect
      .soft(
        problems.filter((text) => !unreachable.test(text)),
        name,
      )
      .toEqual([]);
  }
  await tenant.source().send();
  await tenant.untilRecord('a record', () => true);
  for (const name of Object.keys(filterExamples)) await tenant.flow(name).untilReady();
});
