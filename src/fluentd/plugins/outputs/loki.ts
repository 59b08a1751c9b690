import { isRecord } from '../../../base/is-record.js';
import {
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
} from '../define.js';
import { buffered } from '../shared/buffer.js';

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
  },
  {
    url: string("The server's URL.", { risk: 'network' }),
    ca_cert: secretFile('The CA certificate.'),
    cert: secretFile('The client certificate.'),
    key: secretFile("The client's private key."),
    ...harmless({
      username: identity('The user name.'),
      password: secret('The password.'),
      tenant: string('The Loki tenant.'),
      insecure_tls: boolean('Skip certificate checks.'),
      labels: map('Labels taken from fields.', text, { section: 'label' }),
      extra_labels: map('Labels with fixed values.', text),
      extract_kubernetes_labels: boolean("Use the pod's labels."),
      configure_kubernetes_labels: boolean(
        'Label by namespace, pod, container and host, and remove the kubernetes field.',
      ),
      include_thread_label: boolean('Label by flush thread when there are several.'),
      line_format: string('json or key_value.', { unset: 'json' }),
      remove_keys: array('The keys to leave out.', text),
      drop_single_key: boolean('Send only the value of a record with one field.'),
    }),
    ...buffered,
  },
);
