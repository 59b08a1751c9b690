import { boolean, either, object } from '../../base/schema/field.js';
import { outputFields } from '../../fluentd/plugins/registry.js';
import { loggingRef } from './flow.js';
import { labelSelectorFields, strings } from './kubernetes.js';

export const allowedNamespaces = either(
  'The namespaces whose Flows may use this destination: a list of names, or a label selector. All, if it is unset.',
  strings(''),
  object('', labelSelectorFields),
);

export const outputSpec = object("A destination for this namespace's Flows. Set exactly one plugin.", {
  ...outputFields,
  loggingRef,
});

export const clusterOutputSpec = object(
  'A destination for the Flows of all namespaces. Set exactly one plugin.',
  {
    ...outputFields,
    loggingRef,
    protected: boolean('Only ClusterFlows may use this destination.'),
    allowedNamespaces,
  },
);
