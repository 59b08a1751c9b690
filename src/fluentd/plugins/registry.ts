import type { ValueOf, ValuesOf } from '../../base/schema/field.js';
import { concat } from './filters/concat.js';
import { dedot } from './filters/dedot.js';
import { detectExceptions } from './filters/detect-exceptions.js';
import { elasticsearchGenid } from './filters/elasticsearch-genid.js';
import { geoip } from './filters/geoip.js';
import { grep } from './filters/grep.js';
import { kubeEventsTimestamp } from './filters/kube-events-timestamp.js';
import { parser } from './filters/parser.js';
import { prometheus } from './filters/prometheus.js';
import { raw } from './filters/raw.js';
import { recordModifier } from './filters/record-modifier.js';
import { recordTransformer } from './filters/record-transformer.js';
import { stdout } from './filters/stdout.js';
import { tagNormaliser } from './filters/tag-normaliser.js';
import { throttle } from './filters/throttle.js';
import { useragent } from './filters/useragent.js';
import type { forwardInputField } from './forward-input.js';
import { awsElasticsearch } from './outputs/aws-elasticsearch.js';
import { azurestorage } from './outputs/azurestorage.js';
import { cloudwatch } from './outputs/cloudwatch.js';
import { datadog } from './outputs/datadog.js';
import { elasticsearch } from './outputs/elasticsearch.js';
import { file } from './outputs/file.js';
import { forward } from './outputs/forward.js';
import { gcs } from './outputs/gcs.js';
import { gelf } from './outputs/gelf.js';
import { http } from './outputs/http.js';
import { kafka } from './outputs/kafka.js';
import { kinesisFirehose } from './outputs/kinesis-firehose.js';
import { kinesisStream } from './outputs/kinesis-stream.js';
import { lmLogs } from './outputs/lm-logs.js';
import { logdna } from './outputs/logdna.js';
import { logz } from './outputs/logz.js';
import { loki } from './outputs/loki.js';
import { mattermost } from './outputs/mattermost.js';
import { newrelic } from './outputs/newrelic.js';
import { nullout } from './outputs/nullout.js';
import { opensearch } from './outputs/opensearch.js';
import { opentelemetry } from './outputs/opentelemetry.js';
import { oss } from './outputs/oss.js';
import { rabbitmq } from './outputs/rabbitmq.js';
import { raw as rawOutput } from './outputs/raw.js';
import { redis } from './outputs/redis.js';
import { relabel } from './outputs/relabel.js';
import { s3 } from './outputs/s3.js';
import { splunkHec } from './outputs/splunk-hec.js';
import { sqs } from './outputs/sqs.js';
import { syslog } from './outputs/syslog.js';
import { vmwareLogInsight } from './outputs/vmware-log-insight.js';
import { vmwareLogIntelligence } from './outputs/vmware-log-intelligence.js';

/** By their keys in an Output's spec. */
export const outputFields = {
  awsElasticsearch,
  azurestorage,
  cloudwatch,
  datadog,
  elasticsearch,
  file,
  forward,
  gcs,
  gelf,
  http,
  kafka,
  kinesisFirehose,
  kinesisStream,
  lmLogs,
  logdna,
  logz,
  loki,
  mattermost,
  newrelic,
  nullout,
  opensearch,
  opentelemetry,
  oss,
  rabbitmq,
  raw: rawOutput,
  redis,
  relabel,
  s3,
  splunkHec,
  sqs,
  syslog,
  vmwareLogInsight,
  vmwareLogIntelligence,
};

/** By their keys in an item of `filters`. */
export const filterFields = {
  concat,
  dedot,
  detectExceptions,
  elasticsearch_genid: elasticsearchGenid,
  geoip,
  grep,
  kube_events_timestamp: kubeEventsTimestamp,
  parser,
  prometheus,
  raw,
  record_modifier: recordModifier,
  record_transformer: recordTransformer,
  stdout,
  tag_normaliser: tagNormaliser,
  throttle,
  useragent,
};

export type OutputPlugins = ValuesOf<typeof outputFields>;
export type FilterPlugins = ValuesOf<typeof filterFields>;
export type ForwardInput = ValueOf<typeof forwardInputField>;
