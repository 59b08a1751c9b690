import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { type Manifest, renderChart } from '../support/chart.js';
import type { Sent } from '../support/collectors.js';
import { inRepository } from '../support/paths.js';

const confined = { writeNamespaces: ['logging', 'agents'] };
const keep = { 'helm.sh/resource-policy': 'keep' };

function named(objects: readonly Manifest[], kind: string, suffix: string): Sent {
  return objects.find((each) => each.kind === kind && each.metadata.name === `bulkhead${suffix}`);
}

function accounts(objects: readonly Manifest[], suffix: string): string[] {
  const { subjects = [] } = named(objects, 'ClusterRoleBinding', suffix);
  return subjects.map(({ namespace, name }: Sent) => `${namespace}/${name}`);
}

test('confined, all that the operator may change in every namespace is statuses, Loggings and events', async () => {
  const objects = await renderChart({ rbac: { ...confined, nodeProxy: true } });
  const { rules } = named(objects, 'ClusterRole', '');
  const changed = rules
    .filter(({ verbs }: Sent) => verbs.some((verb: string) => !['get', 'list', 'watch'].includes(verb)))
    .flatMap(({ resources }: Sent) => resources);
  expect(changed.filter((resource: string) => !resource.endsWith('/status'))).toEqual([
    'loggings',
    'events',
    'subjectaccessreviews',
  ]);
  expect(JSON.stringify(rules)).not.toMatch(/\/(proxy|log)"/);
  const roles = objects.filter(
    ({ kind, metadata }) => kind === 'Role' && metadata.name.endsWith('-workloads'),
  );
  expect(roles.map(({ metadata }) => metadata.namespace)).toEqual(confined.writeNamespaces);
});

test.for([
  [{ enabled: false }, []],
  [{ enabled: true }, ['logging/bulkhead-fluentbit']],
  [
    { enabled: true, fluentBitAgentNamespace: 'agents', fluentbit: { security: { serviceAccount: 'own' } } },
    ['agents/own'],
  ],
  [{ enabled: true, fluentbit: { security: { roleBasedAccessControlCreate: false } } }, []],
] as const)('with the logging values %j, the collectors are %j', async ([logging, expected]) => {
  const objects = await renderChart({ rbac: confined, logging });
  expect(accounts(objects, '-collectors')).toEqual(expected);
  expect(JSON.stringify(objects)).not.toContain('nodes/proxy');
});

test.for([
  ['go with their Logging', {}, {}, undefined],
  ['stay with a kept Logging', {}, { annotations: keep }, keep],
  ['stay for an agent from outside the release', { collectorAccounts: ['agents/nodes-fluentbit'] }, {}, keep],
] as const)("at an uninstall, the collectors' role and binding %s", async ([, rbac, logging, expected]) => {
  const objects = await renderChart({
    rbac: { ...confined, ...rbac },
    logging: { enabled: true, ...logging },
  });
  for (const kind of ['ClusterRole', 'ClusterRoleBinding']) {
    expect(named(objects, kind, '-collectors').metadata.annotations).toEqual(expected);
    expect(named(objects, kind, '').metadata.annotations).toBeUndefined();
  }
});

test('an account without its namespace is refused, by name', async () => {
  const rbac = { ...confined, collectorAccounts: ['nodes-fluentbit'] };
  await expect(renderChart({ rbac })).rejects.toThrow('/rbac/collectorAccounts/0');
});

test("the reference page has each of the operator's rendered rules", async () => {
  const page = readFileSync(inRepository('docs/reference/permissions.md'), 'utf8')
    .replaceAll(/ +/g, ' ')
    .split('\n');
  const renderings = await Promise.all([
    renderChart(),
    renderChart({ rbac: confined, webhook: { enabled: true } }),
  ]);
  const rules = renderings
    .flat()
    .filter(
      ({ kind, metadata }) =>
        kind.endsWith('Role') && /^bulkhead(-workloads|-admission)?$/.test(metadata.name),
    )
    .flatMap((role: Sent) => role.rules);
  const isListed = ({ resources, verbs }: Sent): boolean =>
    page.some((row) => row.includes(resources.join('`, `')) && row.includes(`| ${verbs.join(', ')} |`));
  expect(rules.length).toBeGreaterThan(20);
  expect(rules.filter((rule) => !isListed(rule))).toEqual([]);
});
