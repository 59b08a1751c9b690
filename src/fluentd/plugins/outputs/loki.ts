import { isRecord } from '../../../base/is-record.js';
import type { FieldPath } from '../../../base/problems/problem.js';
import { fallsBackTo, url, without } from '../advice/addresses.js';
import { keyPaths } from '../advice/keys.js';
import { filled } from '../advice/placeholders.js';
import { oneOf } from '../advice/values.js';
import {
  type Advice,
  array,
  boolean,
  harmless,
  identity,
  map,
  plugin,
  secret,
  secretFile,
  type Spec,
  string,
  text,
  type Written,
} from '../define.js';
import { buffered } from '../shared/buffer.js';
import { writeHeaders } from '../shared/headers.js';
import type { Writer } from '../writing/writer.js';

function writeBearerToken(source: unknown, path: FieldPath, writer: Writer): Written {
  return writeHeaders(
    'custom_headers',
    undefined,
    [['Authorization', source, path, 'Bearer ']],
    path,
    writer,
  );
}

const fixedValue: Advice = (given) =>
  /^\$[.[]/.test(given) && 'These labels have fixed values. To take one from a field, put it in labels.';

const kubernetesLabels = {
  namespace: '$.kubernetes.namespace_name',
  pod: '$.kubernetes.pod_name',
  pod_id: '$.kubernetes.pod_id',
  container: '$.kubernetes.container_name',
  container_id: '$.kubernetes.docker_id',
  host: '$.kubernetes.host',
};

function withKubernetesLabels(spec: Spec): Spec {
  if (spec.configure_kubernetes_labels !== true) return spec;
  const removed: unknown[] = Array.isArray(spec.remove_keys) ? spec.remove_keys : [];
  return {
    extract_kubernetes_labels: true,
    include_thread_label: true,
    ...spec,
    configure_kubernetes_labels: undefined,
    labels: { ...(isRecord(spec.labels) ? spec.labels : {}), ...kubernetesLabels },
    remove_keys: removed.includes('kubernetes') ? removed : [...removed, 'kubernetes'],
  };
}

export const loki = plugin(
  {
    type: 'loki',
    gem: 'fluent-plugin-grafana-loki',
    description: 'Sends records to Grafana Loki.',
    prepare: withKubernetesLabels,
    exclusive: [['password', 'bearer_token']],
  },
  {
    url: string("The server's URL.", {
      risk: 'network',
      advice: [without('/loki/api/v1/push'), url],
      adviceIfUnset: fallsBackTo('a server of Grafana Cloud'),
    }),
    ca_cert: secretFile('The CA certificate.'),
    cert: secretFile('The client certificate.'),
    key: secretFile("The client's private key."),
    ...harmless({
      username: identity('The user name.'),
      password: secret('The password.'),
      bearer_token: secret('A bearer token, by valueFrom.', { write: writeBearerToken }),
      tenant: string('The Loki tenant.', filled),
      insecure_tls: boolean('Skip certificate checks.'),
      labels: map('Labels taken from fields.', text, { section: 'label', advice: keyPaths }),
      extra_labels: map('Labels with fixed values.', text, { advice: fixedValue }),
      extract_kubernetes_labels: boolean("Use the pod's labels."),
      configure_kubernetes_labels: boolean(
        'Label by namespace, pod, container and host, and remove the kubernetes field.',
      ),
      include_thread_label: boolean('Label by flush thread when there are several.'),
      line_format: string('json or key_value.', { unset: 'json', ...oneOf('json key_value') }),
      remove_keys: array('The keys to leave out.', text, { advice: keyPaths }),
      drop_single_key: boolean('Send only the value of a record with one field.'),
    }),
    ...buffered,
  },
);
