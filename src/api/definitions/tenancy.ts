import { refusalReasons } from '../../base/problems/reasons.js';
import {
  array,
  boolean,
  choice,
  either,
  integer,
  intOrString,
  map,
  object,
} from '../../base/schema/field.js';
import { labelSelectorFields, strings } from './kubernetes.js';

/** Carries `spec.tenancy` on CRDs that prune that key. */
export const tenancyAnnotation = 'logging.banzaicloud.io/tenancy';

const size = {
  minimum: 0,
  syntax: {
    pattern: String.raw`^(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[kMGTPE]|[eE]\+?\d{1,2})?$`,
    expected: 'a number of bytes, such as 500Mi or 2Gi',
  },
};

const limitFields = {
  disk: intOrString('The space for buffers and held records in each Fluentd pod. 2Gi when unset.', size),
  files: integer('The number of buffer files in each Fluentd pod. 2000 when unset.', { minimum: 0 }),
  bytesPerSecond: intOrString(
    'The bytes of records that each Fluentd pod takes up in a second. The rest waits on disk. No limit when unset or 0.',
    size,
  ),
  flows: integer('The number of Flows. 1000 when unset.', { minimum: 0 }),
  configBytes: intOrString('The size of all rendered config and mounted files. 4Mi when unset.', size),
};

export const tenancy = object('How tenants are kept apart.', {
  tolerate: array(
    'The reasons that skipInvalidResources steps over. Any other stops all changes. All of them when unset.',
    choice('', Object.keys(refusalReasons)),
  ),
  lastKnownGood: boolean(
    "Keeps running a broken Flow's last good version. With false, its records are held.",
  ),
  policy: choice('With warn, what the tenant policy would refuse runs and gets a warning.', [
    'enforce',
    'warn',
  ]),
  trustedNamespaces: either(
    'The namespaces that are exempt from the tenant policy: a list of names, or a label selector.',
    strings(''),
    object('', labelSelectorFields),
  ),
  input: choice(
    "Who can write records in a namespace's name. With closed, only senders that have the Logging's key, and trustedSenders. With open, anybody. When unset, it is closed if the operator runs the Logging's collectors.",
    ['closed', 'open'],
  ),
  trustedSenders: strings(
    'The IP addresses and CIDR ranges from which a closed input takes records without the key.',
  ),
  limits: object('What each namespace may use.', {
    ...limitFields,
    overrides: map('Other limits for single namespaces, by name.', object('', limitFields)),
  }),
});
