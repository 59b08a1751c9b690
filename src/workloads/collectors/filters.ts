import { modifyConditions, modifyRules } from '../../api/definitions/fluentbit-sections.js';
import type { FluentbitSpec } from '../../api/resources.js';
import type { Agent } from './agent.js';
import { tenantTagPrefix } from './inputs.js';
import { type FluentBitSection, section, withDefaults } from './sections.js';

type Modify = NonNullable<FluentbitSpec['filterModify']>[number];

export interface Operands {
  readonly key?: string;
  readonly value?: string;
}

const account = '/var/run/secrets/kubernetes.io/serviceaccount';

const kubernetesDefaults = {
  Match: 'kubernetes.*',
  Kube_Tag_Prefix: 'kubernetes.var.log.containers',
  Kube_URL: 'https://kubernetes.default.svc:443',
  Kube_CA_File: `${account}/ca.crt`,
  Kube_Token_File: `${account}/token`,
  Kube_Token_TTL: '600',
  // With a limit, a pod with large metadata gets none, and its records match no Flow.
  Buffer_Size: '0',
  'K8S-Logging.Exclude': 'On',
  Merge_Log: 'On',
  Use_Kubelet: 'Off',
  namespace_labels: 'On',
};

const awsDefaults = {
  Match: '*',
  imds_version: 'v2',
  az: true,
  ec2_instance_id: true,
  ec2_instance_type: false,
  private_ip: false,
  ami_id: false,
  account_id: false,
  hostname: false,
  vpc_id: false,
};

/** The modify filter splits at spaces, and takes an operand in quotes whole. */
function operand(text: string): string {
  const isWhole = /^("([^"\\]|\\.)*"|'([^'\\]|\\.)*'|[^\s"']\S*)$/.test(text);
  return isWhole ? text : `"${text.replace(/["\\]/g, '\\$&')}"`;
}

function operands({ key = '', value = '' }: Operands): string {
  return [key.trim(), value.trim()].filter(Boolean).map(operand).join(' ');
}

/** An entry names one operation. Of several, kube-logging takes the first in the order of the definition. */
export function operationsOf(
  entry: Readonly<Record<string, Operands | undefined>>,
  order: readonly string[],
): [string, Operands][] {
  return order.flatMap((name) => (entry[name] ? [[name, entry[name]] satisfies [string, Operands]] : []));
}

function modify({ conditions = [], rules = [] }: Modify): FluentBitSection {
  const first = (
    entries: readonly Record<string, Operands>[],
    order: readonly string[],
  ): [string, Operands][] => entries.flatMap((entry) => operationsOf(entry, order).slice(0, 1));
  return section(
    'FILTER',
    { Name: 'modify', Match: '*' },
    { Condition: first(conditions, modifyConditions).map(([name, given]) => `${name} ${operands(given)}`) },
    ...first(rules, modifyRules).map(([name, given]) => ({ [name]: operands(given) })),
  );
}

export function filters({ spec, tenants }: Agent): FluentBitSection[] {
  const { filterGrep, filterAws, filterModify = [] } = spec;
  const { LogicalOp, ...grep } = filterGrep ?? {};
  const kubernetes = {
    ...withDefaults(kubernetesDefaults, spec.filterKubernetes),
    ...(tenants.length > 0 && { Kube_Tag_Prefix: tenantTagPrefix }),
  };
  return [
    filterGrep &&
      section('FILTER', { Name: 'grep' }, withDefaults({ Match: '*', Logical_Op: LogicalOp }, grep)),
    !spec.disableKubernetesFilter && section('FILTER', { Name: 'kubernetes' }, kubernetes),
    filterAws && section('FILTER', { Name: 'aws' }, withDefaults(awsDefaults, filterAws)),
    ...filterModify.map(modify),
  ].flatMap((filter) => filter || []);
}
