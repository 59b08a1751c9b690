import { readFileSync } from 'node:fs';
import { format } from 'prettier';
import { parse } from 'yaml';
import { inRepository } from '../../test/support/paths.js';

interface ExplainedRule {
  readonly because: string;
  readonly apiGroups: readonly string[];
  readonly resources: readonly string[];
  readonly resourceNames?: readonly string[];
  readonly verbs: readonly string[];
}

const source = 'charts/bulkhead/permissions.yaml';

/** For each section of the chart's file, a heading and who gets it when. */
const sections: Readonly<Record<string, readonly [string, string]>> = {
  everywhere: ['The operator, everywhere', 'Always.'],
  workloads: [
    'The operator, where it runs pods',
    'In `rbac.writeNamespaces`, or everywhere when that is empty.',
  ],
  granting: [
    'The operator, without `rbac.writeNamespaces`',
    'It then also holds the rights of collectors and event tailers, `nodes/proxy` included, since it can grant only what it holds.',
  ],
  reviews: [
    'The operator, with `rbac.writeNamespaces` or the webhook',
    "A review changes nothing. With the webhook it may also get and patch that webhook's own Secret and ValidatingWebhookConfiguration, by name.",
  ],
  election: ['The operator, in its own namespace', 'Always.'],
  collectors: ['Collectors', 'In every namespace.'],
  nodeProxy: [
    'Collectors that ask the kubelet',
    'With `rbac.writeNamespaces`, all collectors get this when `rbac.nodeProxy` is set. Otherwise those with `Use_Kubelet` do.',
  ],
  eventTailers: ['Event tailers', 'In every namespace.'],
};

function code(names: readonly string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}

function row({ because, apiGroups, resources, resourceNames, verbs }: ExplainedRule): string {
  const groups = apiGroups.map((group) => (group ? code([group]) : 'core')).join(', ');
  const named = resourceNames ? `, only ${code(resourceNames)}` : '';
  return `| ${groups} | ${code(resources)}${named} | ${verbs.join(', ')} | ${because} |`;
}

export async function permissionsPage(): Promise<Readonly<Record<string, string>>> {
  const rules: Record<string, ExplainedRule[]> = parse(readFileSync(inRepository(source), 'utf8'));
  const tables = Object.entries(rules).flatMap(([section, list]) => {
    const [heading, when] = sections[section] ?? [];
    if (!heading) throw new Error(`${source} has a section ${section}, which the page has no heading for.`);
    const head = ['| API group | Resources | Verbs | Because |', '| --- | --- | --- | --- |'];
    return [`## ${heading}`, when, [...head, ...list.map(row)].join('\n')];
  });
  const parts = [
    '# Permissions',
    `<!-- Generated from ${source} by \`npm run generate\`. Do not edit. -->`,
    "What the chart's roles grant to the operator and its pods. [Security](../security.md#the-operators-permissions) says how to narrow that.",
    ...tables,
  ];
  return { 'docs/reference/permissions.md': await format(parts.join('\n\n'), { parser: 'markdown' }) };
}
