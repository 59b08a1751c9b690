/** The chart's values for permissions. */
import { array, boolean, type Field, object, string } from '../../../src/base/schema/field.js';
import { dnsLabel } from '../../../src/workloads/aggregator/validation/constraints.js';

function accounts(description: string): Field {
  const syntax = { pattern: `^${dnsLabel}/[a-z0-9][-.a-z0-9]*$`, expected: 'NAMESPACE/NAME' };
  return array(description, string('', { syntax }));
}

export const rbac = object('Permissions.', {
  enabled: boolean('Creates the ServiceAccount, the roles and their bindings.', { default: true }),
  serviceAccountName: string('An existing ServiceAccount to run as.'),
  writeNamespaces: array(
    "The only namespaces in which the operator may write Secrets, pods, workloads and roles. They must exist. The chart then makes the collectors' cluster roles. When empty, it may write anywhere.",
    string('', { syntax: { pattern: `^${dnsLabel}$`, expected: 'the name of a namespace' } }),
  ),
  collectorAccounts: accounts(
    "With writeNamespaces: the ServiceAccounts of Fluent Bit, as NAMESPACE/NAME, besides that of the chart's own Logging.",
  ),
  eventTailerAccounts: accounts('The same for EventTailers.'),
  nodeProxy: boolean(
    'With writeNamespaces: gives the collectors nodes/proxy, for Use_Kubelet. That right can run commands in any pod.',
  ),
  retainOnDelete: boolean(
    "Leaves the operator's ServiceAccount, roles and bindings in place at an uninstall.",
  ),
  createAggregatedAdminClusterRole: boolean("Lets a namespace's admins manage its Flows and Outputs.", {
    default: true,
  }),
  createAggregatedEditClusterRole: boolean('The same for its editors.', { default: true }),
  createAggregatedViewClusterRole: boolean(
    'Lets its viewers read them. An Output can hold a password as a plain value.',
  ),
});
