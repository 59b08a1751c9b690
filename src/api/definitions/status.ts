import {
  array,
  boolean,
  choice,
  type Field,
  integer,
  map,
  object,
  open,
  string,
} from '../../base/schema/field.js';
import { strings } from './kubernetes.js';

const required = { required: true } as const;

const truth: Field<'True' | 'False' | 'Unknown'> & typeof required = {
  ...choice('Whether it holds.', ['True', 'False', 'Unknown']),
  ...required,
};

export const condition = object('', {
  type: string('Ready, Serving, Delivering or Stalled.', required),
  status: truth,
  reason: string('Why, in one word.', required),
  message: string('Why, in a sentence.', required),
  lastTransitionTime: string('When the status last changed.', required),
  observedGeneration: integer('The generation that this is about.'),
});

const reportFields = {
  problems: strings('What is wrong, each entry with its field.'),
  problemsCount: integer('The number of problems.'),
  warnings: strings('What is allowed and probably not intended.'),
  observedGeneration: integer('The generation that this status is about.'),
  conditions: array('The state in the standard form, for kubectl wait and GitOps tools.', condition),
};

const found = 'What the operator found.';
const active = boolean('The current spec is deployed.');

export const reportStatus = object(found, reportFields);

export const resourceStatus = object(found, {
  active,
  staleSince: string('Since when the current spec of a Flow has not been what runs.'),
  ...reportFields,
});

export const aggregatorConfigStatus = object(found, {
  active,
  logging: string('The Logging that uses this config.'),
  ...reportFields,
});

export const loggingStatus = object(found, {
  configCheckResults: map('Whether a config passed its check, by hash.', boolean('')),
  fluentdConfigName: string('The FluentdConfig in use.'),
  syslogNGConfigName: string('The SyslogNGConfig in use.'),
  watchNamespaces: strings('The namespaces whose Flows are taken. * is all of them.'),
  ...reportFields,
});

export const loggingRouteStatus = object(found, {
  tenants: array(
    'The Loggings that receive.',
    object('', {
      name: string('The name of the Logging.', required),
      namespaces: strings('The namespaces whose logs it gets.'),
    }),
  ),
  notices: strings('What is worth knowing and is no problem.'),
  noticesCount: integer('The number of notices.'),
  ...reportFields,
});

export const axoSyslogStatus = object(found, {
  sources: array('Where it takes logs.', open('')),
  ...reportFields,
});
