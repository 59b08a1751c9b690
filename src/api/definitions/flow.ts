import { array, boolean, object, string } from '../../base/schema/field.js';
import { filterFields } from '../../fluentd/plugins/registry.js';
import { stringMap, strings } from './kubernetes.js';

export const loggingRef = string('Only the Logging with the same loggingRef takes this resource.');

export const filter = object('One filter. Set exactly one of its fields.', filterFields);

const podCriteria = {
  labels: stringMap('Labels that the pod must all have.'),
  hosts: strings('The nodes that the pod may run on.'),
  container_names: strings('The containers that the record may come from.'),
};

const namespaceLabels = stringMap("Labels that the pod's namespace must all have.");

const clusterCriteria = {
  ...podCriteria,
  namespaces: strings('The namespaces that the pod may be in.'),
  namespaces_regex: strings("Regular expressions, one of which the pod's namespace must match."),
  namespace_labels: namespaceLabels,
};

const matchOrder = 'Which records to take. The first rule that fits a record decides.';
const takes = 'Takes the records that fit every criterion.';
const leaves = 'Leaves out the records that fit every criterion.';

/** What the default Flow of a Logging has too. */
export const pipelineFields = {
  filters: array('The filters that records pass through, in order.', filter),
  globalOutputRefs: strings('The ClusterOutputs that get the records.'),
  outputRefs: array('The old list of outputs. It delivers nothing.', string(''), {
    deprecated: 'Use localOutputRefs for Outputs and globalOutputRefs for ClusterOutputs.',
  }),
  flowLabel: string('A Fluentd label, such as @audit, by which other Flows can send records here.'),
  includeLabelInRouter: boolean(
    'Whether the match rules apply. When unset, they do unless flowLabel is set.',
  ),
};

const routedFields = {
  ...pipelineFields,
  loggingRef,
  selectors: {
    ...stringMap('Labels that the pod must all have.'),
    deprecated: 'Use match with select.labels.',
  },
};

export const flowSpec = object(
  "Which of this namespace's logs to take, how to change them and where they go.",
  {
    ...routedFields,
    match: array(
      matchOrder,
      object('', {
        select: object(takes, podCriteria),
        exclude: object(leaves, { ...podCriteria, namespace_labels: namespaceLabels }),
      }),
    ),
    localOutputRefs: strings('The Outputs in this namespace that get the records.'),
  },
);

export const clusterFlowSpec = object(
  "Which of the cluster's logs to take, how to change them and where they go.",
  {
    ...routedFields,
    match: array(
      matchOrder,
      object('', { select: object(takes, clusterCriteria), exclude: object(leaves, clusterCriteria) }),
    ),
  },
);
