/** Bulkhead does not run syslog-ng. Its resources are stored as written, with the defaults that they always had. */
import * as kubernetes from './kubernetes.js';
import { array, type Field, open } from '../../base/schema/field.js';
import { embedded, listOf, named, within } from './kubernetes.js';

const description = 'A part of a syslog-ng setup, which Bulkhead does not run.';

export const uncheckedSpec = open(description);

const containers = array('', kubernetes.container);

const pod = within({
  containers,
  initContainers: containers,
  ephemeralContainers: containers,
  imagePullSecrets: listOf(named),
  volumes: array('', kubernetes.podVolume),
});

const metrics = within({
  serviceMonitorConfig: within({
    relabelings: kubernetes.relabelings(''),
    metricRelabelings: kubernetes.relabelings(''),
    tlsConfig: kubernetes.scrapeTls,
  }),
});

const service = within({ spec: kubernetes.serviceSpec });

export const syslogNGSpec = embedded(description, {
  statefulSet: within({ spec: within({ template: within({ spec: pod }) }) }),
  configCheckPod: pod,
  serviceAccount: within({ imagePullSecrets: listOf(named) }),
  service,
  metrics,
  metricsService: service,
  bufferVolumeMetrics: metrics,
  bufferVolumeMetricsService: service,
  bufferVolumeMetricsLivenessProbe: kubernetes.probe(''),
});

const source = within({ secretKeyRef: within(named) });
const secret = within({ valueFrom: source, mountFrom: source });
const certificates = { ca_file: secret, cert_file: secret, key_file: secret };
const tls = within({ ...certificates, ca_dir: secret });
const overHttp = within({ tls, password: secret });
const overGrpc = within({ auth: within({ tls: within(certificates) }) });

export const syslogNGOutputSpec: Field = embedded(description, {
  elasticsearch: overHttp,
  'elasticsearch-datastream': overHttp,
  http: overHttp,
  loggly: within({ tls, token: secret }),
  logscale: within({ token: secret, url: secret }),
  loki: overGrpc,
  mongodb: within({ uri: secret }),
  openobserve: overHttp,
  opentelemetry: overGrpc,
  redis: within({ auth: secret }),
  s3: within({ access_key: secret, secret_key: secret }),
  splunk_hec_event: within({ tls, password: secret, token: secret }),
  'sumologic-http': within({ tls, collector: secret, url: secret }),
  'sumologic-syslog': within({ tls }),
  syslog: within({ tls }),
});
