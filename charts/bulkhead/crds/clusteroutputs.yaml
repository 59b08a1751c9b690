---
# Generated from src/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusteroutputs.logging.banzaicloud.io
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: logging.banzaicloud.io
  scope: Namespaced
  names:
    kind: ClusterOutput
    listKind: ClusterOutputList
    singular: clusteroutput
    plural: clusteroutputs
    categories:
      - logging-all
  versions:
    - name: v1alpha1
      served: true
      storage: false
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Active
          type: boolean
          jsonPath: .status.active
        - name: Problems
          type: integer
          jsonPath: .status.problemsCount
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Serving
          type: string
          jsonPath: .status.conditions[?(@.type=="Serving")].reason
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          description: A destination for the Flows of all namespaces. Set exactly one plugin.
          type: object
          x-kubernetes-preserve-unknown-fields: true
    - name: v1beta1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Active
          type: boolean
          jsonPath: .status.active
        - name: Problems
          type: integer
          jsonPath: .status.problemsCount
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Serving
          type: string
          jsonPath: .status.conditions[?(@.type=="Serving")].reason
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          description: A destination for the Flows of all namespaces. Set exactly one plugin.
          type: object
          required:
            - spec
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: A destination for the Flows of all namespaces. Set exactly one plugin.
              type: object
              properties:
                awsElasticsearch:
                  description: Sends records to Amazon Elasticsearch Service.
                  type: object
                  properties:
                    host:
                      description: The server's name or address.
                      type: string
                    port:
                      description: The server's port.
                      type: integer
                    hosts:
                      description: Several servers, with commas between.
                      type: string
                    ca_file:
                      description: The CA certificate.
                      type: object
                      properties:
                        value:
                          description: The value itself.
                          type: string
                        valueFrom:
                          description: Use the content of a key as the value.
                          type: object
                          properties:
                            secretKeyRef:
                              description: A key of a Secret in the same namespace.
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  description: The name of the Secret.
                                  type: string
                                  default: ""
                                key:
                                  description: The key in the Secret.
                                  type: string
                                optional:
                                  description: Leave the field unset when the Secret or the key is missing.
                                  type: boolean
                        mountFrom:
                          description: Mount a key as a file, and use its path as the value.
                          type: object
                          properties:
                            secretKeyRef:
                              description: A key of a Secret in the same namespace.
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  description: The name of the Secret.
                                  type: string
                                  default: ""
                                key:
                                  description: The key in the Secret.
                                  type: string
                                optional:
                                  description: Leave the field unset when the Secret or the key is missing.
                                  type: boolean
                    client_cert:
                      description: The client certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    client_key:
                      description: The client's private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    template_name:
                      description: The name of an index template to install.
                      type: string
                    template_file:
                      description: That template. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    templates:
                      description: A JSON object of template names and files.
                      type: string
                    data_stream_enable:
                      description: Meant to write to a data stream.
                      type: boolean
                    validate_client_version:
                      description: Check that the client fits the server's version.
                      type: boolean
                    sniffer_class_name:
                      description: The Ruby class that finds the nodes.
                      type: string
                    retry_tag:
                      description: Emit rejected records again under this tag.
                      type: string
                    time_parse_error_tag:
                      description: The tag of the error for a bad time.
                      type: string
                    scheme:
                      description: http or https.
                      type: string
                    path:
                      description: A prefix for the URL path.
                      type: string
                    user:
                      description: The user name.
                      type: string
                    password:
                      description: The password. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    client_key_pass:
                      description: The passphrase of the private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    ssl_verify:
                      description: Check the server's certificate.
                      type: boolean
                    ssl_version:
                      description: The TLS version, such as TLSv1_2.
                      type: string
                    custom_headers:
                      description: A JSON object of extra headers.
                      type: string
                    http_backend:
                      description: excon or typhoeus.
                      type: string
                    request_timeout:
                      description: How long to wait for an answer.
                      type: string
                    compression_level:
                      description: no_compression, best_speed, best_compression or default_compression.
                      type: string
                    bulk_message_request_threshold:
                      description: The size at which a request is split.
                      type: string
                    reload_connections:
                      description: Ask the cluster for its nodes from time to time.
                      type: boolean
                    reload_after:
                      description: The requests between those reloads.
                      type: string
                    reload_on_failure:
                      description: Reload the nodes after a failure.
                      type: boolean
                    reconnect_on_error:
                      description: Connect again after any error.
                      type: boolean
                    resurrect_after:
                      description: When to try a dead node again.
                      type: string
                    index_name:
                      description: The index to write to.
                      type: string
                    target_index_key:
                      description: The field that names a record's index.
                      type: string
                    include_index_in_url:
                      description: Name the index in the URL.
                      type: boolean
                    logstash_format:
                      description: Write to an index for each day.
                      type: boolean
                    logstash_prefix:
                      description: The start of those names.
                      type: string
                    logstash_prefix_separator:
                      description: What comes before the date.
                      type: string
                    logstash_dateformat:
                      description: The strftime format of the date.
                      type: string
                    utc_index:
                      description: Take that date in UTC.
                      type: boolean
                    index_date_pattern:
                      description: The date in the name of a rollover index.
                      type: string
                    application_name:
                      description: The application in the name of a rollover index.
                      type: string
                    data_stream_name:
                      description: The data stream.
                      type: string
                    data_stream_template_name:
                      description: Its index template.
                      type: string
                    customize_template:
                      description: A JSON object of replacements in the template.
                      type: string
                    template_overwrite:
                      description: Replace a template that exists.
                      type: boolean
                    use_legacy_template:
                      description: Use the old template API.
                      type: boolean
                    max_retry_putting_template:
                      description: The retries for installing the template.
                      type: string
                    fail_on_putting_template_retry_exceed:
                      description: Fail to start when those run out.
                      type: boolean
                    write_operation:
                      description: index, create, update or upsert.
                      type: string
                    id_key:
                      description: The field with the document's id.
                      type: string
                    routing_key:
                      description: The field with the routing value.
                      type: string
                    pipeline:
                      description: The ingest pipeline.
                      type: string
                    include_timestamp:
                      description: Add @timestamp.
                      type: boolean
                    time_key:
                      description: The field to take @timestamp from.
                      type: string
                    time_key_format:
                      description: The strptime format of that field.
                      type: string
                    time_precision:
                      description: The digits after the second.
                      type: string
                    include_tag_key:
                      description: Add the tag.
                      type: boolean
                    tag_key:
                      description: The key for the tag.
                      type: string
                    remove_keys:
                      description: The keys to leave out, with commas between.
                      type: string
                    remove_keys_on_update:
                      description: The keys to leave out of updates.
                      type: string
                    remove_keys_on_update_key:
                      description: The field that lists those keys.
                      type: string
                    flatten_hashes:
                      description: Flatten nested objects.
                      type: boolean
                    flatten_hashes_separator:
                      description: What joins the flattened keys.
                      type: string
                    suppress_doc_wrap:
                      description: Send updates without the doc wrapper.
                      type: boolean
                    suppress_type_name:
                      description: Send no document type.
                      type: boolean
                    prefer_oj_serializer:
                      description: Write JSON with Oj.
                      type: boolean
                    unrecoverable_error_types:
                      description: The server errors that are not retried.
                      type: string
                    ignore_exceptions:
                      description: The exception classes to ignore.
                      type: string
                    exception_backup:
                      description: Back up a chunk whose exception is ignored.
                      type: boolean
                    with_transporter_log:
                      description: Log the client's requests.
                      type: boolean
                    enable_ilm:
                      description: Set up index lifecycle management.
                      type: boolean
                    verify_es_version_at_startup:
                      description: Ask the server for its version.
                      type: boolean
                    api_key:
                      description: An API key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    ssl_min_version:
                      description: The oldest TLS version. Needs ssl_max_version.
                      type: string
                    ssl_max_version:
                      description: The newest TLS version. Needs ssl_min_version.
                      type: string
                    content_type:
                      description: application/json or application/x-ndjson.
                      type: string
                    default_elasticsearch_version:
                      description: The major version to assume.
                      type: string
                    max_retry_get_es_version:
                      description: The retries for asking the version.
                      type: string
                    fail_on_detecting_es_version_retry_exceed:
                      description: Fail to start when those run out.
                      type: boolean
                    type_name:
                      description: The document type.
                      type: string
                    target_type_key:
                      description: The field that names a record's type.
                      type: string
                    rollover_index:
                      description: Write through a rollover alias.
                      type: boolean
                    deflector_alias:
                      description: The name of that alias.
                      type: string
                    index_prefix:
                      description: "The start of the name of a rollover index. Deprecated. Use index_name: the plugin no longer starts with this set."
                      type: string
                    ilm_policy_id:
                      description: The name of the lifecycle policy.
                      type: string
                    ilm_policy:
                      description: That policy, as JSON.
                      type: string
                    ilm_policy_overwrite:
                      description: Replace a policy that exists.
                      type: boolean
                    data_stream_ilm_name:
                      description: The name of the data stream's lifecycle policy.
                      type: string
                    data_stream_ilm_policy:
                      description: That policy, as JSON.
                      type: string
                    data_stream_ilm_policy_overwrite:
                      description: Replace that policy if it exists.
                      type: boolean
                    data_stream_template_use_index_patterns_wildcard:
                      description: End the template's index pattern with *.
                      type: boolean
                    log_es_400_reason:
                      description: Log why the server rejects a record.
                      type: boolean
                    flush_interval:
                      description: The time between flushes.
                      type: string
                    endpoint:
                      description: The domain.
                      type: object
                      properties:
                        url:
                          description: Its URL.
                          type: string
                        assume_role_web_identity_token_file:
                          description: A web identity token. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        ecs_container_credentials_relative_uri:
                          description: The path to ask ECS for credentials at. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        region:
                          description: The AWS region.
                          type: string
                        access_key_id:
                          description: The access key id. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        secret_access_key:
                          description: The secret access key. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        assume_role_arn:
                          description: A role to assume. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        assume_role_session_name:
                          description: A name for the session. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        sts_credentials_region:
                          description: The region to ask STS in. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                    buffer:
                      description: How records are stored and retried before delivery.
                      type: object
                      properties:
                        type:
                          description: file or memory.
                          type: string
                        path:
                          description: Where chunks are stored. A tenant always gets the default.
                          type: string
                        tags:
                          description: The keys that records are grouped into chunks by, with commas between.
                          type: string
                        timekey:
                          description: The span of time that one chunk covers.
                          type: string
                        chunk_limit_records:
                          description: The most records in a chunk.
                          type: integer
                        chunk_limit_size:
                          description: The largest size of a chunk.
                          type: string
                        chunk_full_threshold:
                          description: The share of its size limit at which a chunk is queued.
                          type: string
                        total_limit_size:
                          description: The largest size of the whole buffer.
                          type: string
                        queue_limit_length:
                          description: The most chunks in the buffer.
                          type: integer
                        queued_chunks_limit_size:
                          description: The most chunks that wait to be flushed.
                          type: integer
                        overflow_action:
                          description: "When full: throw_exception, block or drop_oldest_chunk."
                          type: string
                        flush_mode:
                          description: default, lazy, interval or immediate.
                          type: string
                        flush_interval:
                          description: The time between flushes in interval mode.
                          type: string
                        flush_thread_count:
                          description: How many threads flush at once.
                          type: integer
                        flush_thread_interval:
                          description: Seconds that a flush thread sleeps when idle.
                          type: string
                        flush_thread_burst_interval:
                          description: Seconds between flushes while chunks are waiting.
                          type: string
                        retry_wait:
                          description: The wait before the first retry.
                          type: string
                        retry_max_interval:
                          description: The longest wait between retries.
                          type: string
                        retry_exponential_backoff_base:
                          description: The factor by which the wait grows.
                          type: string
                        disabled:
                          description: Leave the buffer section out.
                          type: boolean
                        compress:
                          description: "How chunks are stored: text, gzip or zstd."
                          type: string
                        delayed_commit_timeout:
                          description: How long an asynchronous write may stay unconfirmed.
                          type: string
                        disable_chunk_backup:
                          description: Discard a chunk that can never be sent, with no backup.
                          type: boolean
                        flush_at_shutdown:
                          description: Flush before stopping.
                          type: boolean
                        retry_forever:
                          description: Never give up, whatever retry_max_times and retry_timeout say.
                          type: boolean
                        retry_max_times:
                          description: The retries before the queue is dropped.
                          type: integer
                        retry_timeout:
                          description: The time of retrying before the queue is dropped.
                          type: string
                        retry_randomize:
                          description: Vary the waits at random.
                          type: boolean
                        retry_secondary_threshold:
                          description: The share of retry_timeout before a secondary output takes over.
                          type: string
                        retry_type:
                          description: exponential_backoff or periodic.
                          type: string
                        timekey_wait:
                          description: How long a chunk waits for late records.
                          type: string
                        timekey_use_utc:
                          description: Fill time placeholders in UTC.
                          type: boolean
                        timekey_zone:
                          description: The time zone for time placeholders.
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: How each record is written.
                      type: object
                      properties:
                        type:
                          description: The formatter.
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          description: End each record with a line break.
                          type: boolean
                        message_key:
                          description: The key that single_value writes.
                          type: string
                azurestorage:
                  description: Appends records to blobs in Azure Storage.
                  type: object
                  required:
                    - azure_storage_account
                    - azure_container
                  properties:
                    azure_storage_account:
                      description: The storage account. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    azure_container:
                      description: The container.
                      type: string
                    auto_create_container:
                      description: Create the container if it is missing.
                      type: boolean
                    format:
                      description: The formatter.
                      type: string
                    azure_storage_access_key:
                      description: An access key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    azure_storage_sas_token:
                      description: A shared access signature. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    azure_cloud:
                      description: The Azure cloud, such as AZUREPUBLICCLOUD.
                      type: string
                    azure_imds_api_version:
                      description: The version of the metadata API.
                      type: string
                    azure_object_key_format:
                      description: The pattern of blob names.
                      type: string
                    path:
                      description: A prefix for blob names.
                      type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                cloudwatch:
                  description: Sends records to Amazon CloudWatch Logs.
                  type: object
                  required:
                    - region
                  properties:
                    endpoint:
                      description: Another URL for the service.
                      type: string
                    http_proxy:
                      description: The URL of a proxy.
                      type: string
                    aws_use_sts:
                      description: Assume a role.
                      type: boolean
                    concurrency:
                      description: How many threads send at once.
                      type: integer
                    aws_key_id:
                      description: The access key id. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    aws_sec_key:
                      description: The secret access key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    region:
                      description: The AWS region.
                      type: string
                    aws_sts_role_arn:
                      description: The role to assume.
                      type: string
                    aws_sts_session_name:
                      description: A name for the session.
                      type: string
                    aws_instance_profile_credentials_retries:
                      description: The retries for instance credentials.
                      type: integer
                    auto_create_stream:
                      description: Create missing groups and streams.
                      type: boolean
                    log_group_name:
                      description: The log group.
                      type: string
                    log_group_name_key:
                      description: The field that names the group.
                      type: string
                    use_tag_as_group:
                      description: Name the group after the tag.
                      type: boolean
                    log_stream_name:
                      description: The log stream.
                      type: string
                    log_stream_name_key:
                      description: The field that names the stream.
                      type: string
                    use_tag_as_stream:
                      description: Name the stream after the tag.
                      type: boolean
                    log_group_aws_tags:
                      description: A JSON object of tags for a new group.
                      type: string
                    log_group_aws_tags_key:
                      description: The field with those tags.
                      type: string
                    retention_in_days:
                      description: How long a new group keeps records.
                      type: string
                    retention_in_days_key:
                      description: The field with that time.
                      type: string
                    remove_log_group_name_key:
                      description: true removes the group's field.
                      type: string
                    remove_log_stream_name_key:
                      description: true removes the stream's field.
                      type: string
                    remove_log_group_aws_tags_key:
                      description: true removes the tags' field.
                      type: string
                    remove_retention_in_days:
                      description: Meant to remove the retention field.
                      type: string
                    message_keys:
                      description: The fields that make the message.
                      type: string
                    max_message_length:
                      description: The length at which a message is cut.
                      type: integer
                    max_events_per_batch:
                      description: The most records in a request.
                      type: integer
                    include_time_key:
                      description: Add the time to the record.
                      type: boolean
                    localtime:
                      description: Write that time as local.
                      type: boolean
                    json_handler:
                      description: yajl or json.
                      type: string
                    log_rejected_request:
                      description: true logs rejected requests.
                      type: string
                    put_log_events_retry_wait:
                      description: The wait before a throttled request is retried.
                      type: string
                    put_log_events_retry_limit:
                      description: The retries for a throttled request.
                      type: integer
                    put_log_events_disable_retry_limit:
                      description: Retry without limit.
                      type: boolean
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                datadog:
                  description: Sends records to Datadog.
                  type: object
                  required:
                    - api_key
                  properties:
                    host:
                      description: The intake to send to.
                      type: string
                    port:
                      description: Its port without TLS.
                      type: string
                    ssl_port:
                      description: Its port with TLS.
                      type: string
                    api_key:
                      description: The API key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    use_http:
                      description: Send over HTTP instead of TCP.
                      type: boolean
                    use_ssl:
                      description: Use TLS.
                      type: boolean
                    no_ssl_validation:
                      description: Skip certificate checks.
                      type: boolean
                    use_json:
                      description: Send whole records as JSON.
                      type: boolean
                    use_compression:
                      description: Compress requests.
                      type: boolean
                    compression_level:
                      description: From 1 to 9.
                      type: string
                    max_retries:
                      description: The retries for a request. -1 has no limit.
                      type: string
                    max_backoff:
                      description: The most seconds between retries.
                      type: string
                    service:
                      description: The service of every record.
                      type: string
                    dd_source:
                      description: The source of every record.
                      type: string
                    dd_sourcecategory:
                      description: The category of that source.
                      type: string
                    dd_hostname:
                      description: The host of every record.
                      type: string
                    dd_tags:
                      description: Tags, as in "env:prod,team:web".
                      type: string
                    include_tag_key:
                      description: Add Fluentd's tag.
                      type: boolean
                    tag_key:
                      description: The key for that tag.
                      type: string
                    timestamp_key:
                      description: The key for the time.
                      type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                elasticsearch:
                  description: Sends records to Elasticsearch.
                  type: object
                  properties:
                    host:
                      description: The server's name or address.
                      type: string
                    port:
                      description: The server's port.
                      type: integer
                    hosts:
                      description: Several servers, with commas between.
                      type: string
                    ca_file:
                      description: The CA certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    client_cert:
                      description: The client certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    client_key:
                      description: The client's private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    template_name:
                      description: The name of an index template to install.
                      type: string
                    template_file:
                      description: That template. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    templates:
                      description: A JSON object of template names and files.
                      type: string
                    data_stream_enable:
                      description: Write to a data stream.
                      type: boolean
                    validate_client_version:
                      description: Check that the client fits the server's version.
                      type: boolean
                    sniffer_class_name:
                      description: The Ruby class that finds the nodes.
                      type: string
                    retry_tag:
                      description: Emit rejected records again under this tag.
                      type: string
                    time_parse_error_tag:
                      description: The tag of the error for a bad time.
                      type: string
                    scheme:
                      description: http or https.
                      type: string
                    path:
                      description: A prefix for the URL path.
                      type: string
                    user:
                      description: The user name.
                      type: string
                    password:
                      description: The password. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    client_key_pass:
                      description: The passphrase of the private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    ssl_verify:
                      description: Check the server's certificate.
                      type: boolean
                    ssl_version:
                      description: The TLS version, such as TLSv1_2.
                      type: string
                    custom_headers:
                      description: A JSON object of extra headers.
                      type: string
                    http_backend:
                      description: excon or typhoeus.
                      type: string
                    request_timeout:
                      description: How long to wait for an answer.
                      type: string
                    compression_level:
                      description: no_compression, best_speed, best_compression or default_compression.
                      type: string
                    bulk_message_request_threshold:
                      description: The size at which a request is split.
                      type: string
                    reload_connections:
                      description: Ask the cluster for its nodes from time to time.
                      type: boolean
                    reload_after:
                      description: The requests between those reloads.
                      type: string
                    reload_on_failure:
                      description: Reload the nodes after a failure.
                      type: boolean
                    reconnect_on_error:
                      description: Connect again after any error.
                      type: boolean
                    resurrect_after:
                      description: When to try a dead node again.
                      type: string
                    index_name:
                      description: The index to write to.
                      type: string
                    target_index_key:
                      description: The field that names a record's index.
                      type: string
                    include_index_in_url:
                      description: Name the index in the URL.
                      type: boolean
                    logstash_format:
                      description: Write to an index for each day.
                      type: boolean
                    logstash_prefix:
                      description: The start of those names.
                      type: string
                    logstash_prefix_separator:
                      description: What comes before the date.
                      type: string
                    logstash_dateformat:
                      description: The strftime format of the date.
                      type: string
                    utc_index:
                      description: Take that date in UTC.
                      type: boolean
                    index_date_pattern:
                      description: The date in the name of a rollover index.
                      type: string
                    application_name:
                      description: The application in the name of a rollover index.
                      type: string
                    data_stream_name:
                      description: The data stream.
                      type: string
                    data_stream_template_name:
                      description: Its index template.
                      type: string
                    customize_template:
                      description: A JSON object of replacements in the template.
                      type: string
                    template_overwrite:
                      description: Replace a template that exists.
                      type: boolean
                    use_legacy_template:
                      description: Use the old template API.
                      type: boolean
                    max_retry_putting_template:
                      description: The retries for installing the template.
                      type: string
                    fail_on_putting_template_retry_exceed:
                      description: Fail to start when those run out.
                      type: boolean
                    write_operation:
                      description: index, create, update or upsert.
                      type: string
                    id_key:
                      description: The field with the document's id.
                      type: string
                    routing_key:
                      description: The field with the routing value.
                      type: string
                    pipeline:
                      description: The ingest pipeline.
                      type: string
                    include_timestamp:
                      description: Add @timestamp.
                      type: boolean
                    time_key:
                      description: The field to take @timestamp from.
                      type: string
                    time_key_format:
                      description: The strptime format of that field.
                      type: string
                    time_precision:
                      description: The digits after the second.
                      type: string
                    include_tag_key:
                      description: Add the tag.
                      type: boolean
                    tag_key:
                      description: The key for the tag.
                      type: string
                    remove_keys:
                      description: The keys to leave out, with commas between.
                      type: string
                    remove_keys_on_update:
                      description: The keys to leave out of updates.
                      type: string
                    remove_keys_on_update_key:
                      description: The field that lists those keys.
                      type: string
                    flatten_hashes:
                      description: Flatten nested objects.
                      type: boolean
                    flatten_hashes_separator:
                      description: What joins the flattened keys.
                      type: string
                    suppress_doc_wrap:
                      description: Send updates without the doc wrapper.
                      type: boolean
                    suppress_type_name:
                      description: Send no document type.
                      type: boolean
                    prefer_oj_serializer:
                      description: Write JSON with Oj.
                      type: boolean
                    unrecoverable_error_types:
                      description: The server errors that are not retried.
                      type: string
                    ignore_exceptions:
                      description: The exception classes to ignore.
                      type: string
                    exception_backup:
                      description: Back up a chunk whose exception is ignored.
                      type: boolean
                    with_transporter_log:
                      description: Log the client's requests.
                      type: boolean
                    enable_ilm:
                      description: Set up index lifecycle management.
                      type: boolean
                    verify_es_version_at_startup:
                      description: Ask the server for its version.
                      type: boolean
                    api_key:
                      description: An API key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    ssl_min_version:
                      description: The oldest TLS version. Needs ssl_max_version.
                      type: string
                    ssl_max_version:
                      description: The newest TLS version. Needs ssl_min_version.
                      type: string
                    content_type:
                      description: application/json or application/x-ndjson.
                      type: string
                    default_elasticsearch_version:
                      description: The major version to assume.
                      type: string
                    max_retry_get_es_version:
                      description: The retries for asking the version.
                      type: string
                    fail_on_detecting_es_version_retry_exceed:
                      description: Fail to start when those run out.
                      type: boolean
                    type_name:
                      description: The document type.
                      type: string
                    target_type_key:
                      description: The field that names a record's type.
                      type: string
                    rollover_index:
                      description: Write through a rollover alias.
                      type: boolean
                    deflector_alias:
                      description: The name of that alias.
                      type: string
                    index_prefix:
                      description: "The start of the name of a rollover index. Deprecated. Use index_name: the plugin no longer starts with this set."
                      type: string
                    ilm_policy_id:
                      description: The name of the lifecycle policy.
                      type: string
                    ilm_policy:
                      description: That policy, as JSON.
                      type: string
                    ilm_policy_overwrite:
                      description: Replace a policy that exists.
                      type: boolean
                    data_stream_ilm_name:
                      description: The name of the data stream's lifecycle policy.
                      type: string
                    data_stream_ilm_policy:
                      description: That policy, as JSON.
                      type: string
                    data_stream_ilm_policy_overwrite:
                      description: Replace that policy if it exists.
                      type: boolean
                    data_stream_template_use_index_patterns_wildcard:
                      description: End the template's index pattern with *.
                      type: boolean
                    log_es_400_reason:
                      description: Log why the server rejects a record.
                      type: boolean
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                file:
                  description: Writes records to files on the aggregator.
                  type: object
                  required:
                    - path
                  properties:
                    path:
                      description: The start of each file name, with chunk keys filled in.
                      type: string
                    path_suffix:
                      description: The end of each file name.
                      type: string
                    symlink_path:
                      description: Link to the newest chunk, under the name "true".
                      type: boolean
                    add_path_suffix:
                      description: End file names with path_suffix.
                      type: boolean
                    append:
                      description: Add to an existing file instead of numbering new ones.
                      type: boolean
                    compress:
                      description: text or gzip.
                      type: string
                    recompress:
                      description: Compress again what the buffer has compressed.
                      type: boolean
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                forward:
                  description: Sends records to another Fluentd or Fluent Bit.
                  type: object
                  required:
                    - servers
                  properties:
                    verify_connection_at_startup:
                      description: Connect to each server at the start.
                      type: boolean
                    tls_cert_path:
                      description: The CA certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    tls_client_cert_path:
                      description: The client certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    tls_client_private_key_path:
                      description: The client's private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    transport:
                      description: tcp or tls.
                      type: string
                    compress:
                      description: text, gzip or zstd.
                      type: string
                    time_as_integer:
                      description: Send times in whole seconds.
                      type: boolean
                    require_ack_response:
                      description: Wait for each chunk to be acknowledged. The aggregator does unless this is false.
                      type: boolean
                    ack_response_timeout:
                      description: Seconds to wait for an acknowledgement.
                      type: integer
                    connect_timeout:
                      description: Seconds to wait for a connection.
                      type: integer
                    send_timeout:
                      description: Seconds to wait while sending.
                      type: integer
                    hard_timeout:
                      description: Seconds without a heartbeat before a server counts as down.
                      type: integer
                    recover_wait:
                      description: Seconds before a server counts as up again.
                      type: integer
                    heartbeat_type:
                      description: transport, tcp, udp or none.
                      type: string
                    heartbeat_interval:
                      description: Seconds between heartbeats.
                      type: integer
                    phi_failure_detector:
                      description: Judge servers by the timing of their heartbeats.
                      type: boolean
                    phi_threshold:
                      description: The score at which a server counts as down.
                      type: integer
                    dns_round_robin:
                      description: Spread the load over a name's addresses.
                      type: boolean
                    expire_dns_cache:
                      description: Seconds to remember an address. 0 remembers none.
                      type: integer
                    ignore_network_errors_at_startup:
                      description: Start even when a name does not resolve.
                      type: boolean
                    keepalive:
                      description: Keep connections open.
                      type: boolean
                    keepalive_timeout:
                      description: Seconds to keep a connection.
                      type: integer
                    tls_version:
                      description: The TLS version, such as TLSv1_2.
                      type: string
                    tls_ciphers:
                      description: The allowed ciphers.
                      type: string
                    tls_insecure_mode:
                      description: Skip all certificate checks.
                      type: boolean
                    tls_allow_self_signed_cert:
                      description: Accept a self-signed certificate.
                      type: boolean
                    tls_verify_hostname:
                      description: Check the name in the certificate.
                      type: boolean
                    tls_client_private_key_passphrase:
                      description: The passphrase of the private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    tls_cert_logical_store_name:
                      description: A certificate store. Windows only.
                      type: string
                    tls_cert_thumbprint:
                      description: A certificate in that store. Windows only.
                      type: string
                    tls_cert_use_enterprise_store:
                      description: Use the enterprise store. Windows only.
                      type: boolean
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    security:
                      description: The shared-key handshake.
                      type: object
                      required:
                        - self_hostname
                        - shared_key
                      properties:
                        self_hostname:
                          description: The name that this end gives in the handshake.
                          type: string
                        shared_key:
                          description: The key that both ends know.
                          type: string
                        user_auth:
                          description: For the receiving end.
                          type: boolean
                        allow_anonymous_source:
                          description: For the receiving end.
                          type: boolean
                    servers:
                      description: The receivers.
                      type: array
                      items:
                        description: One receiver.
                        type: object
                        required:
                          - host
                        properties:
                          host:
                            description: Its name or address.
                            type: string
                          port:
                            description: Its port.
                            type: integer
                          name:
                            description: Its name in logs and in its certificate.
                            type: string
                          shared_key:
                            description: The shared key for this receiver. See spec.awsElasticsearch.ca_file.
                            type: object
                            properties:
                              value:
                                type: string
                              valueFrom:
                                type: object
                                properties:
                                  secretKeyRef:
                                    type: object
                                    required:
                                      - key
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                                      key:
                                        type: string
                                      optional:
                                        type: boolean
                              mountFrom:
                                type: object
                                properties:
                                  secretKeyRef:
                                    type: object
                                    required:
                                      - key
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                                      key:
                                        type: string
                                      optional:
                                        type: boolean
                          username:
                            description: The user name. See spec.awsElasticsearch.ca_file.
                            type: object
                            properties:
                              value:
                                type: string
                              valueFrom:
                                type: object
                                properties:
                                  secretKeyRef:
                                    type: object
                                    required:
                                      - key
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                                      key:
                                        type: string
                                      optional:
                                        type: boolean
                              mountFrom:
                                type: object
                                properties:
                                  secretKeyRef:
                                    type: object
                                    required:
                                      - key
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                                      key:
                                        type: string
                                      optional:
                                        type: boolean
                          password:
                            description: The password. See spec.awsElasticsearch.ca_file.
                            type: object
                            properties:
                              value:
                                type: string
                              valueFrom:
                                type: object
                                properties:
                                  secretKeyRef:
                                    type: object
                                    required:
                                      - key
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                                      key:
                                        type: string
                                      optional:
                                        type: boolean
                              mountFrom:
                                type: object
                                properties:
                                  secretKeyRef:
                                    type: object
                                    required:
                                      - key
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                                      key:
                                        type: string
                                      optional:
                                        type: boolean
                          standby:
                            description: Use it only when another is down.
                            type: boolean
                          weight:
                            description: Its share of the load.
                            type: integer
                gcs:
                  description: Stores records in Google Cloud Storage.
                  type: object
                  required:
                    - bucket
                    - project
                  properties:
                    bucket:
                      description: The bucket.
                      type: string
                    auto_create_bucket:
                      description: Create the bucket if it is missing.
                      type: boolean
                    keyfile:
                      description: A service account's key file.
                      type: string
                    credentials_json:
                      description: A service account's key, as JSON. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    project:
                      description: The project.
                      type: string
                    client_retries:
                      description: The retries for a request.
                      type: integer
                    client_timeout:
                      description: Seconds to wait for an answer.
                      type: integer
                    path:
                      description: A prefix for object names.
                      type: string
                    object_key_format:
                      description: The pattern of object names.
                      type: string
                    hex_random_length:
                      description: The length of %{hex_random}.
                      type: integer
                    overwrite:
                      description: Replace an object that exists.
                      type: boolean
                    store_as:
                      description: gzip, json or text.
                      type: string
                    transcoding:
                      description: Let the service decompress on download.
                      type: boolean
                    acl:
                      description: A predefined ACL, such as private.
                      type: string
                    storage_class:
                      description: The storage class, such as nearline.
                      type: string
                    encryption_key:
                      description: An AES-256 key of your own.
                      type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                    object_metadata:
                      description: Metadata for each object.
                      type: array
                      items:
                        description: One entry.
                        type: object
                        required:
                          - key
                          - value
                        properties:
                          key:
                            description: Its name.
                            type: string
                          value:
                            description: Its value.
                            type: string
                gelf:
                  description: Sends records to Graylog.
                  type: object
                  required:
                    - host
                    - port
                  properties:
                    host:
                      description: The server's name or address.
                      type: string
                    port:
                      description: The server's port.
                      type: integer
                    protocol:
                      description: udp or tcp.
                      type: string
                    tls_options:
                      description: TLS settings. ca, cert and key name files.
                      type: object
                      additionalProperties:
                        type: string
                    tls:
                      description: Use TLS over tcp.
                      type: boolean
                    max_bytes:
                      description: The size at which a field is cut.
                      type: integer
                    udp_transport_type:
                      description: WAN or LAN, which sets the size of a datagram.
                      type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                http:
                  description: Sends records to an HTTP endpoint.
                  type: object
                  required:
                    - endpoint
                  properties:
                    endpoint:
                      description: The URL to send to.
                      type: string
                    proxy:
                      description: The URL of a proxy.
                      type: string
                    tls_ca_cert_path:
                      description: The CA certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    tls_client_cert_path:
                      description: The client certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    tls_private_key_path:
                      description: The client's private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    http_method:
                      description: post or put.
                      type: string
                    content_type:
                      description: The Content-Type header.
                      type: string
                    json_array:
                      description: Send one JSON array instead of lines.
                      type: boolean
                    compress:
                      description: text or gzip.
                      type: string
                    headers:
                      description: Extra headers.
                      type: object
                      additionalProperties:
                        type: string
                    secretHeaders:
                      description: Extra headers whose values come from Secrets, by valueFrom.
                      type: object
                      additionalProperties:
                        description: The whole value. See spec.awsElasticsearch.ca_file.
                        type: object
                        properties:
                          value:
                            type: string
                          valueFrom:
                            type: object
                            properties:
                              secretKeyRef:
                                type: object
                                required:
                                  - key
                                properties:
                                  name:
                                    type: string
                                    default: ""
                                  key:
                                    type: string
                                  optional:
                                    type: boolean
                          mountFrom:
                            type: object
                            properties:
                              secretKeyRef:
                                type: object
                                required:
                                  - key
                                properties:
                                  name:
                                    type: string
                                    default: ""
                                  key:
                                    type: string
                                  optional:
                                    type: boolean
                    headers_from_placeholders:
                      description: Extra headers, with chunk keys filled in.
                      type: object
                      additionalProperties:
                        type: string
                    open_timeout:
                      description: Seconds to wait for a connection.
                      type: integer
                    read_timeout:
                      description: Seconds to wait for an answer.
                      type: integer
                    ssl_timeout:
                      description: Seconds that a TLS session lasts.
                      type: integer
                    reuse_connections:
                      description: Keep connections open.
                      type: boolean
                    error_response_as_unrecoverable:
                      description: Give up on a chunk after an error that is not retried.
                      type: boolean
                    retryable_response_codes:
                      description: The status codes that are retried.
                      type: array
                      items:
                        type: integer
                    tls_ciphers:
                      description: The allowed ciphers.
                      type: string
                    tls_private_key_passphrase:
                      description: The passphrase of the private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    tls_verify_mode:
                      description: peer or none.
                      type: string
                    tls_version:
                      description: The TLS version, such as TLSv1_2.
                      type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                    auth:
                      description: Basic authentication.
                      type: object
                      required:
                        - username
                        - password
                      properties:
                        username:
                          description: The user name. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        password:
                          description: The password. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                kafka:
                  description: Sends records to Kafka.
                  type: object
                  required:
                    - brokers
                    - format
                  properties:
                    brokers:
                      description: host:port pairs, with commas between.
                      type: string
                    share_producer:
                      description: Use one producer for all threads.
                      type: boolean
                    keytab:
                      description: The Kerberos keytab. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    ssl_ca_cert:
                      description: The CA certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    ssl_client_cert:
                      description: The client certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    ssl_client_cert_chain:
                      description: That certificate's chain. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    ssl_client_cert_key:
                      description: The client's private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    rdkafka_options:
                      description: Properties of the librdkafka client, for use_rdkafka.
                      type: object
                      properties:
                        bootstrap.servers:
                          description: Addresses to connect to.
                          type: string
                        metadata.broker.list:
                          description: Addresses to connect to.
                          type: string
                        sasl.oauthbearer.token.endpoint.url:
                          description: Addresses to connect to.
                          type: string
                        sasl.kerberos.keytab:
                          description: A file to read.
                          type: string
                        ssl.ca.location:
                          description: A file to read.
                          type: string
                        ssl.certificate.location:
                          description: A file to read.
                          type: string
                        ssl.crl.location:
                          description: A file to read.
                          type: string
                        ssl.key.location:
                          description: A file to read.
                          type: string
                        ssl.keystore.location:
                          description: A file to read.
                          type: string
                        plugin.library.paths:
                          description: A native library to load.
                          type: string
                        ssl.engine.location:
                          description: A native library to load.
                          type: string
                        ssl.providers:
                          description: The OpenSSL providers to load.
                          type: string
                        sasl.kerberos.kinit.cmd:
                          description: The shell command that renews the ticket.
                          type: string
                        internal.termination.signal:
                          description: A signal that the client sends to its own process.
                          type: integer
                        sasl.oauthbearer.client.secret:
                          description: A credential.
                          type: string
                        sasl.password:
                          description: A credential.
                          type: string
                        ssl.key.password:
                          description: A credential.
                          type: string
                        ssl.key.pem:
                          description: A credential.
                          type: string
                        ssl.keystore.password:
                          description: A credential.
                          type: string
                        background_event_cb:
                          description: Cannot be set from text.
                          type: string
                        closesocket_cb:
                          description: Cannot be set from text.
                          type: string
                        connect_cb:
                          description: Cannot be set from text.
                          type: string
                        default_topic_conf:
                          description: Cannot be set from text.
                          type: string
                        error_cb:
                          description: Cannot be set from text.
                          type: string
                        interceptors:
                          description: Cannot be set from text.
                          type: string
                        log_cb:
                          description: Cannot be set from text.
                          type: string
                        oauthbearer_token_refresh_cb:
                          description: Cannot be set from text.
                          type: string
                        opaque:
                          description: Cannot be set from text.
                          type: string
                        open_cb:
                          description: Cannot be set from text.
                          type: string
                        resolve_cb:
                          description: Cannot be set from text.
                          type: string
                        socket_cb:
                          description: Cannot be set from text.
                          type: string
                        stats_cb:
                          description: Cannot be set from text.
                          type: string
                        throttle_cb:
                          description: Cannot be set from text.
                          type: string
                        broker.address.family:
                          description: See librdkafka.
                          type: string
                        broker.version.fallback:
                          description: See librdkafka.
                          type: string
                        builtin.features:
                          description: See librdkafka.
                          type: string
                        client.id:
                          description: See librdkafka.
                          type: string
                        debug:
                          description: See librdkafka.
                          type: string
                        sasl.kerberos.principal:
                          description: See librdkafka.
                          type: string
                        sasl.kerberos.service.name:
                          description: See librdkafka.
                          type: string
                        sasl.mechanisms:
                          description: See librdkafka.
                          type: string
                        sasl.oauthbearer.client.id:
                          description: See librdkafka.
                          type: string
                        sasl.oauthbearer.config:
                          description: See librdkafka.
                          type: string
                        sasl.oauthbearer.extensions:
                          description: See librdkafka.
                          type: string
                        sasl.oauthbearer.method:
                          description: See librdkafka.
                          type: string
                        sasl.oauthbearer.scope:
                          description: See librdkafka.
                          type: string
                        sasl.username:
                          description: See librdkafka.
                          type: string
                        security.protocol:
                          description: See librdkafka.
                          type: string
                        ssl.ca.pem:
                          description: See librdkafka.
                          type: string
                        ssl.certificate.pem:
                          description: See librdkafka.
                          type: string
                        ssl.cipher.suites:
                          description: See librdkafka.
                          type: string
                        ssl.curves.list:
                          description: See librdkafka.
                          type: string
                        ssl.endpoint.identification.algorithm:
                          description: See librdkafka.
                          type: string
                        ssl.engine.id:
                          description: See librdkafka.
                          type: string
                        ssl.sigalgs.list:
                          description: See librdkafka.
                          type: string
                        topic.blacklist:
                          description: See librdkafka.
                          type: string
                        allow.auto.create.topics:
                          description: See librdkafka.
                          type: boolean
                        api.version.request:
                          description: See librdkafka.
                          type: boolean
                        enable.random.seed:
                          description: See librdkafka.
                          type: boolean
                        enable.sasl.oauthbearer.unsecure.jwt:
                          description: See librdkafka.
                          type: boolean
                        enable.ssl.certificate.verification:
                          description: See librdkafka.
                          type: boolean
                        log.connection.close:
                          description: See librdkafka.
                          type: boolean
                        log.queue:
                          description: See librdkafka.
                          type: boolean
                        log.thread.name:
                          description: See librdkafka.
                          type: boolean
                        socket.keepalive.enable:
                          description: See librdkafka.
                          type: boolean
                        socket.nagle.disable:
                          description: See librdkafka.
                          type: boolean
                        topic.metadata.refresh.sparse:
                          description: See librdkafka.
                          type: boolean
                        api.version.fallback.ms:
                          description: Milliseconds.
                          type: integer
                        api.version.request.timeout.ms:
                          description: Milliseconds.
                          type: integer
                        broker.address.ttl:
                          description: Milliseconds.
                          type: integer
                        connections.max.idle.ms:
                          description: Milliseconds.
                          type: integer
                        metadata.max.age.ms:
                          description: Milliseconds.
                          type: integer
                        reconnect.backoff.max.ms:
                          description: Milliseconds.
                          type: integer
                        reconnect.backoff.ms:
                          description: Milliseconds.
                          type: integer
                        sasl.kerberos.min.time.before.relogin:
                          description: Milliseconds.
                          type: integer
                        socket.blocking.max.ms:
                          description: Milliseconds.
                          type: integer
                        socket.connection.setup.timeout.ms:
                          description: Milliseconds.
                          type: integer
                        socket.timeout.ms:
                          description: Milliseconds.
                          type: integer
                        statistics.interval.ms:
                          description: Milliseconds.
                          type: integer
                        topic.metadata.propagation.max.ms:
                          description: Milliseconds.
                          type: integer
                        topic.metadata.refresh.fast.interval.ms:
                          description: Milliseconds.
                          type: integer
                        topic.metadata.refresh.interval.ms:
                          description: Milliseconds.
                          type: integer
                        message.copy.max.bytes:
                          description: Bytes.
                          type: integer
                        message.max.bytes:
                          description: Bytes.
                          type: integer
                        receive.message.max.bytes:
                          description: Bytes.
                          type: integer
                        socket.receive.buffer.bytes:
                          description: Bytes.
                          type: integer
                        socket.send.buffer.bytes:
                          description: Bytes.
                          type: integer
                        enabled_events:
                          description: See librdkafka.
                          type: integer
                        log_level:
                          description: See librdkafka.
                          type: integer
                        max.in.flight:
                          description: See librdkafka.
                          type: integer
                        max.in.flight.requests.per.connection:
                          description: See librdkafka.
                          type: integer
                        socket.max.fails:
                          description: See librdkafka.
                          type: integer
                    principal:
                      description: The Kerberos principal.
                      type: string
                    use_rdkafka:
                      description: Use the librdkafka client.
                      type: boolean
                    client_id:
                      description: The name that brokers see.
                      type: string
                    topic_key:
                      description: The chunk key that names the topic.
                      type: string
                    default_topic:
                      description: The topic otherwise.
                      type: string
                    use_default_for_unknown_topic:
                      description: Use default_topic when a topic does not exist.
                      type: boolean
                    exclude_topic_key:
                      description: Remove the topic's field.
                      type: boolean
                    partition_key:
                      description: The field with the partition number.
                      type: string
                    partition_key_key:
                      description: The field with the partition key.
                      type: string
                    default_partition_key:
                      description: The partition key otherwise.
                      type: string
                    exclude_partion_key:
                      description: Meant to remove the partition key's field.
                      type: boolean
                    message_key_key:
                      description: The field with the message key.
                      type: string
                    default_message_key:
                      description: The message key otherwise.
                      type: string
                    headers:
                      description: Headers for every message.
                      type: object
                      additionalProperties:
                        type: string
                    headers_from_record:
                      description: Headers taken from fields.
                      type: object
                      additionalProperties:
                        type: string
                    required_acks:
                      description: The acknowledgements to wait for. -1 is all replicas.
                      type: integer
                    ack_timeout:
                      description: Seconds to wait for them.
                      type: integer
                    idempotent:
                      description: Let brokers discard repeats.
                      type: boolean
                    compression_codec:
                      description: The codec, such as gzip or snappy.
                      type: string
                    max_send_retries:
                      description: The retries for a send.
                      type: integer
                    max_send_limit_bytes:
                      description: Reject a record above this size.
                      type: integer
                    discard_kafka_delivery_failed:
                      description: Meant to drop messages that could not be delivered.
                      type: boolean
                    kafka_agg_max_bytes:
                      description: Meant to limit the size of a batch.
                      type: integer
                    kafka_agg_max_messages:
                      description: Meant to limit the length of a batch.
                      type: integer
                    get_kafka_client_log:
                      description: Show the client's log.
                      type: boolean
                    username:
                      description: The SASL user name. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    password:
                      description: The SASL password. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    scram_mechanism:
                      description: sha256 or sha512.
                      type: string
                    sasl_over_ssl:
                      description: Allow SASL only over TLS.
                      type: boolean
                    ssl_ca_certs_from_system:
                      description: Trust the system's CA certificates.
                      type: boolean
                    ssl_verify_hostname:
                      description: Check the name in the certificate.
                      type: boolean
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                kinesisFirehose:
                  description: Sends records to Amazon Data Firehose.
                  type: object
                  required:
                    - delivery_stream_name
                  properties:
                    delivery_stream_name:
                      description: The delivery stream.
                      type: string
                    append_new_line:
                      description: End each record with a line break.
                      type: boolean
                    aws_key_id:
                      description: The access key id. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    aws_sec_key:
                      description: The secret access key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    aws_ses_token:
                      description: A session token. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    aws_iam_retries:
                      description: Meant to limit credential look-ups.
                      type: integer
                    region:
                      description: The AWS region.
                      type: string
                    retries_on_batch_request:
                      description: The retries for records that a batch rejects.
                      type: integer
                    reset_backoff_if_success:
                      description: Shorten the wait again when some records get through.
                      type: boolean
                    batch_request_max_count:
                      description: The most records in a request.
                      type: integer
                    batch_request_max_size:
                      description: The most bytes in a request.
                      type: integer
                    assume_role_credentials:
                      description: A role to assume.
                      type: object
                      required:
                        - role_arn
                        - role_session_name
                      properties:
                        role_arn:
                          description: Its ARN.
                          type: string
                        role_session_name:
                          description: A name for the session.
                          type: string
                        policy:
                          description: A JSON policy that narrows it.
                          type: string
                        duration_seconds:
                          description: How long a session lasts.
                          type: string
                        external_id:
                          description: The external id that the role asks for.
                          type: string
                    process_credentials:
                      description: Credentials from a command.
                      type: object
                      required:
                        - process
                      properties:
                        process:
                          description: The command.
                          type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                kinesisStream:
                  description: Sends records to an Amazon Kinesis data stream.
                  type: object
                  required:
                    - stream_name
                  properties:
                    stream_name:
                      description: The stream.
                      type: string
                    partition_key:
                      description: The field that picks the shard.
                      type: string
                    aws_key_id:
                      description: The access key id. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    aws_sec_key:
                      description: The secret access key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    aws_ses_token:
                      description: A session token. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    aws_iam_retries:
                      description: Meant to limit credential look-ups.
                      type: integer
                    region:
                      description: The AWS region.
                      type: string
                    retries_on_batch_request:
                      description: The retries for records that a batch rejects.
                      type: integer
                    reset_backoff_if_success:
                      description: Shorten the wait again when some records get through.
                      type: boolean
                    batch_request_max_count:
                      description: The most records in a request.
                      type: integer
                    batch_request_max_size:
                      description: The most bytes in a request.
                      type: integer
                    assume_role_credentials:
                      description: A role to assume. See spec.kinesisFirehose.assume_role_credentials.
                      type: object
                      required:
                        - role_arn
                        - role_session_name
                      properties:
                        role_arn:
                          type: string
                        role_session_name:
                          type: string
                        policy:
                          type: string
                        duration_seconds:
                          type: string
                        external_id:
                          type: string
                    process_credentials:
                      description: Credentials from a command. See spec.kinesisFirehose.process_credentials.
                      type: object
                      required:
                        - process
                      properties:
                        process:
                          type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                lmLogs:
                  description: Sends records to LogicMonitor.
                  type: object
                  required:
                    - company_name
                  properties:
                    company_name:
                      description: The account, which starts the host name.
                      type: string
                    company_domain:
                      description: The rest of the host name.
                      type: string
                    http_proxy:
                      description: The URL of a proxy.
                      type: string
                    flush_interval:
                      description: Meant as the time between flushes.
                      type: string
                    access_id:
                      description: The id of an API token. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    access_key:
                      description: Its key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    bearer_token:
                      description: A bearer token, in place of those two. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    resource_mapping:
                      description: A JSON object that maps fields to resource properties.
                      type: string
                    device_less_logs:
                      description: Tie records to no resource.
                      type: boolean
                    include_metadata:
                      description: Send the other fields too.
                      type: boolean
                    force_encoding:
                      description: The encoding to read messages in.
                      type: string
                    debug:
                      description: Log each request.
                      type: boolean
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                logdna:
                  description: Sends records to Mezmo (LogDNA).
                  type: object
                  required:
                    - api_key
                    - hostname
                  properties:
                    ingester_domain:
                      description: The URL of the service.
                      type: string
                    ingester_endpoint:
                      description: The path under it.
                      type: string
                    api_key:
                      description: The ingestion key.
                      type: string
                    hostname:
                      description: The host of every record.
                      type: string
                    app:
                      description: The application of every record.
                      type: string
                    tags:
                      description: Tags, with commas between.
                      type: string
                    request_timeout:
                      description: How long to wait for an answer.
                      type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                logz:
                  description: Sends records to Logz.io.
                  type: object
                  required:
                    - endpoint
                  properties:
                    endpoint:
                      description: The listener.
                      type: object
                      properties:
                        url:
                          description: The URL without its port.
                          type: string
                        port:
                          description: The port.
                          type: integer
                        token:
                          description: The shipping token. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                    output_include_time:
                      description: Add the time.
                      type: boolean
                    output_include_tags:
                      description: Add the tag.
                      type: boolean
                    gzip:
                      description: Compress requests.
                      type: boolean
                    bulk_limit:
                      description: The most bytes in a request.
                      type: integer
                    bulk_limit_warning_limit:
                      description: How much of an oversized record is logged.
                      type: integer
                    http_idle_timeout:
                      description: Seconds to keep an idle connection.
                      type: integer
                    retry_count:
                      description: The retries for a request.
                      type: integer
                    retry_sleep:
                      description: Seconds before the first retry.
                      type: integer
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                loki:
                  description: Sends records to Grafana Loki.
                  type: object
                  properties:
                    url:
                      description: The server's URL.
                      type: string
                    ca_cert:
                      description: The CA certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    cert:
                      description: The client certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    key:
                      description: The client's private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    username:
                      description: The user name. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    password:
                      description: The password. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    bearer_token:
                      description: A bearer token, by valueFrom. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    tenant:
                      description: The Loki tenant.
                      type: string
                    insecure_tls:
                      description: Skip certificate checks.
                      type: boolean
                    labels:
                      description: Labels taken from fields.
                      type: object
                      additionalProperties:
                        type: string
                    extra_labels:
                      description: Labels with fixed values.
                      type: object
                      additionalProperties:
                        type: string
                    extract_kubernetes_labels:
                      description: Use the pod's labels.
                      type: boolean
                    configure_kubernetes_labels:
                      description: Label by namespace, pod, container and host, and remove the kubernetes field.
                      type: boolean
                    include_thread_label:
                      description: Label by flush thread when there are several.
                      type: boolean
                    line_format:
                      description: json or key_value.
                      type: string
                    remove_keys:
                      description: The keys to leave out.
                      type: array
                      items:
                        type: string
                    drop_single_key:
                      description: Send only the value of a record with one field.
                      type: boolean
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                mattermost:
                  description: Posts records to a Mattermost channel.
                  type: object
                  required:
                    - webhook_url
                  properties:
                    webhook_url:
                      description: The URL of an incoming webhook. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    ca_path:
                      description: The CA certificates. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    channel_id:
                      description: The channel.
                      type: string
                    message_title:
                      description: The title of each post.
                      type: string
                    message:
                      description: Its text, with %s for the records.
                      type: string
                    message_color:
                      description: Its colour, in hex.
                      type: string
                    enable_tls:
                      description: Use TLS.
                      type: boolean
                newrelic:
                  description: Sends records to New Relic.
                  type: object
                  properties:
                    base_uri:
                      description: The URL of the Log API.
                      type: string
                    api_key:
                      description: An insert key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    license_key:
                      description: A licence key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                nullout:
                  description: Discards records.
                  type: object
                  properties:
                    never_flush:
                      description: Fail every write, for testing.
                      type: boolean
                opensearch:
                  description: Sends records to OpenSearch.
                  type: object
                  properties:
                    host:
                      description: The server's name or address.
                      type: string
                    port:
                      description: The server's port.
                      type: integer
                    hosts:
                      description: Several servers, with commas between.
                      type: string
                    ca_file:
                      description: The CA certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    client_cert:
                      description: The client certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    client_key:
                      description: The client's private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    template_name:
                      description: The name of an index template to install.
                      type: string
                    template_file:
                      description: That template. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    templates:
                      description: A JSON object of template names and files.
                      type: string
                    data_stream_enable:
                      description: Write to a data stream.
                      type: boolean
                    validate_client_version:
                      description: Check that the client fits the server's version.
                      type: boolean
                    sniffer_class_name:
                      description: The Ruby class that finds the nodes.
                      type: string
                    retry_tag:
                      description: Emit rejected records again under this tag.
                      type: string
                    time_parse_error_tag:
                      description: The tag of the error for a bad time.
                      type: string
                    scheme:
                      description: http or https.
                      type: string
                    path:
                      description: A prefix for the URL path.
                      type: string
                    user:
                      description: The user name.
                      type: string
                    password:
                      description: The password. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    client_key_pass:
                      description: The passphrase of the private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    ssl_verify:
                      description: Check the server's certificate.
                      type: boolean
                    ssl_version:
                      description: The TLS version, such as TLSv1_2.
                      type: string
                    custom_headers:
                      description: A JSON object of extra headers.
                      type: string
                    http_backend:
                      description: excon or typhoeus.
                      type: string
                    request_timeout:
                      description: How long to wait for an answer.
                      type: string
                    compression_level:
                      description: no_compression, best_speed, best_compression or default_compression.
                      type: string
                    bulk_message_request_threshold:
                      description: The size at which a request is split.
                      type: string
                    reload_connections:
                      description: Ask the cluster for its nodes from time to time.
                      type: boolean
                    reload_after:
                      description: The requests between those reloads.
                      type: string
                    reload_on_failure:
                      description: Reload the nodes after a failure.
                      type: boolean
                    reconnect_on_error:
                      description: Connect again after any error.
                      type: boolean
                    resurrect_after:
                      description: When to try a dead node again.
                      type: string
                    index_name:
                      description: The index to write to.
                      type: string
                    target_index_key:
                      description: The field that names a record's index.
                      type: string
                    include_index_in_url:
                      description: Name the index in the URL.
                      type: boolean
                    logstash_format:
                      description: Write to an index for each day.
                      type: boolean
                    logstash_prefix:
                      description: The start of those names.
                      type: string
                    logstash_prefix_separator:
                      description: What comes before the date.
                      type: string
                    logstash_dateformat:
                      description: The strftime format of the date.
                      type: string
                    utc_index:
                      description: Take that date in UTC.
                      type: boolean
                    index_date_pattern:
                      description: The date in the name of a rollover index.
                      type: string
                    application_name:
                      description: The application in the name of a rollover index.
                      type: string
                    data_stream_name:
                      description: The data stream.
                      type: string
                    data_stream_template_name:
                      description: Its index template.
                      type: string
                    customize_template:
                      description: A JSON object of replacements in the template.
                      type: string
                    template_overwrite:
                      description: Replace a template that exists.
                      type: boolean
                    use_legacy_template:
                      description: Use the old template API.
                      type: boolean
                    max_retry_putting_template:
                      description: The retries for installing the template.
                      type: string
                    fail_on_putting_template_retry_exceed:
                      description: Fail to start when those run out.
                      type: boolean
                    write_operation:
                      description: index, create, update or upsert.
                      type: string
                    id_key:
                      description: The field with the document's id.
                      type: string
                    routing_key:
                      description: The field with the routing value.
                      type: string
                    pipeline:
                      description: The ingest pipeline.
                      type: string
                    include_timestamp:
                      description: Add @timestamp.
                      type: boolean
                    time_key:
                      description: The field to take @timestamp from.
                      type: string
                    time_key_format:
                      description: The strptime format of that field.
                      type: string
                    time_precision:
                      description: The digits after the second.
                      type: string
                    include_tag_key:
                      description: Add the tag.
                      type: boolean
                    tag_key:
                      description: The key for the tag.
                      type: string
                    remove_keys:
                      description: The keys to leave out, with commas between.
                      type: string
                    remove_keys_on_update:
                      description: The keys to leave out of updates.
                      type: string
                    remove_keys_on_update_key:
                      description: The field that lists those keys.
                      type: string
                    flatten_hashes:
                      description: Flatten nested objects.
                      type: boolean
                    flatten_hashes_separator:
                      description: What joins the flattened keys.
                      type: string
                    suppress_doc_wrap:
                      description: Send updates without the doc wrapper.
                      type: boolean
                    suppress_type_name:
                      description: Send no document type.
                      type: boolean
                    prefer_oj_serializer:
                      description: Write JSON with Oj.
                      type: boolean
                    unrecoverable_error_types:
                      description: The server errors that are not retried.
                      type: string
                    ignore_exceptions:
                      description: The exception classes to ignore.
                      type: string
                    exception_backup:
                      description: Back up a chunk whose exception is ignored.
                      type: boolean
                    with_transporter_log:
                      description: Log the client's requests.
                      type: boolean
                    verify_os_version_at_startup:
                      description: Ask the server for its version.
                      type: boolean
                    selector_class_name:
                      description: The Ruby class that picks a node.
                      type: string
                    default_opensearch_version:
                      description: The major version to assume.
                      type: integer
                    max_retry_get_os_version:
                      description: The retries for asking the version.
                      type: integer
                    fail_on_detecting_os_version_retry_exceed:
                      description: Fail to start when those run out.
                      type: boolean
                    catch_transport_exception_on_retry:
                      description: Retry transport errors at the start.
                      type: boolean
                    http_backend_excon_nonblock:
                      description: Use non-blocking sockets.
                      type: boolean
                    index_separator:
                      description: What joins the parts of an index name.
                      type: string
                    target_index_affinity:
                      description: Update a document in the index that has it.
                      type: boolean
                    parent_key:
                      description: The field with the parent's id.
                      type: string
                    time_key_exclude_timestamp:
                      description: Add no @timestamp when time_key is set.
                      type: boolean
                    emit_error_for_missing_id:
                      description: Treat a record without its id as an error.
                      type: boolean
                    emit_error_label_event:
                      description: Send rejected records to the error output.
                      type: boolean
                    unrecoverable_record_types:
                      description: The record errors that are not retried.
                      type: string
                    truncate_caches_interval:
                      description: How often to forget known templates and aliases.
                      type: string
                    log_os_400_reason:
                      description: Log why the server rejects a record.
                      type: boolean
                    endpoint:
                      description: An Amazon OpenSearch Service domain.
                      type: object
                      required:
                        - url
                      properties:
                        url:
                          description: Its URL.
                          type: string
                        assume_role_web_identity_token_file:
                          description: A web identity token. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        ecs_container_credentials_relative_uri:
                          description: The path to ask ECS for credentials at. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        region:
                          description: The AWS region.
                          type: string
                        access_key_id:
                          description: The access key id. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        secret_access_key:
                          description: The secret access key. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        assume_role_arn:
                          description: A role to assume. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        assume_role_session_name:
                          description: A name for the session. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        sts_credentials_region:
                          description: The region to ask STS in. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                opentelemetry:
                  description: Sends records as OTLP logs over HTTP, encoded as Protocol Buffers.
                  type: object
                  required:
                    - endpoint
                  properties:
                    endpoint:
                      description: The URL of the receiver. /v1/logs is added unless it ends with that.
                      type: string
                    proxy:
                      description: The URL of a proxy.
                      type: string
                    tls_ca_cert_path:
                      description: The CA certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    tls_client_cert_path:
                      description: The client certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    tls_private_key_path:
                      description: The client's private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    headers:
                      description: Extra headers.
                      type: object
                      additionalProperties:
                        type: string
                    secretHeaders:
                      description: Extra headers whose values come from Secrets, by valueFrom.
                      type: object
                      additionalProperties:
                        description: The whole value. See spec.awsElasticsearch.ca_file.
                        type: object
                        properties:
                          value:
                            type: string
                          valueFrom:
                            type: object
                            properties:
                              secretKeyRef:
                                type: object
                                required:
                                  - key
                                properties:
                                  name:
                                    type: string
                                    default: ""
                                  key:
                                    type: string
                                  optional:
                                    type: boolean
                          mountFrom:
                            type: object
                            properties:
                              secretKeyRef:
                                type: object
                                required:
                                  - key
                                properties:
                                  name:
                                    type: string
                                    default: ""
                                  key:
                                    type: string
                                  optional:
                                    type: boolean
                    compress:
                      description: gzip, which is the default, or none.
                      type: string
                    timeout:
                      description: How long to wait for a connection or an answer. The default is 30s.
                      type: string
                    resource_attributes:
                      description: Further attributes for every resource, such as k8s.cluster.name.
                      type: object
                      additionalProperties:
                        type: string
                    body_key:
                      description: The field that is the body. The default is the first of message, log and msg.
                      type: string
                    tls_private_key_passphrase:
                      description: The passphrase of the private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    tls_verify_mode:
                      description: peer or none.
                      type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                oss:
                  description: Stores records in Alibaba Cloud OSS.
                  type: object
                  required:
                    - endpoint
                    - bucket
                    - access_key_id
                    - access_key_secret
                  properties:
                    endpoint:
                      description: The address of the service.
                      type: string
                    auto_create_bucket:
                      description: Create the bucket if it is missing.
                      type: boolean
                    check_bucket:
                      description: Look for the bucket at the start. The aggregator always does.
                      type: boolean
                    oss_sdk_log_dir:
                      description: The folder for the client's log.
                      type: string
                    store_as:
                      description: The archive format, such as gzip, json or text.
                      type: string
                    bucket:
                      description: The bucket.
                      type: string
                    access_key_id:
                      description: The access key id. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    access_key_secret:
                      description: Its secret. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    path:
                      description: A prefix for object names.
                      type: string
                    key_format:
                      description: The pattern of object names.
                      type: string
                    index_format:
                      description: The sprintf format of %{index}.
                      type: string
                    hex_random_length:
                      description: The length of %{hex_random}.
                      type: integer
                    check_object:
                      description: Look for a free name before writing.
                      type: boolean
                    overwrite:
                      description: Replace an object that exists.
                      type: boolean
                    upload_crc_enable:
                      description: Check uploads by CRC.
                      type: boolean
                    download_crc_enable:
                      description: Check downloads by CRC.
                      type: boolean
                    open_timeout:
                      description: Seconds to wait for a connection.
                      type: integer
                    read_timeout:
                      description: Seconds to wait for an answer.
                      type: integer
                    warn_for_delay:
                      description: Warn about records older than this.
                      type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                rabbitmq:
                  description: Publishes records to a RabbitMQ exchange.
                  type: object
                  required:
                    - exchange
                    - exchange_type
                  properties:
                    host:
                      description: The broker's name or address.
                      type: string
                    hosts:
                      description: Several brokers.
                      type: array
                      items:
                        type: string
                    port:
                      description: The broker's port.
                      type: integer
                    tls_ca_certificates:
                      description: CA certificate files.
                      type: array
                      items:
                        type: string
                    tls_cert:
                      description: The client certificate file.
                      type: string
                    tls_key:
                      description: The client's private key file.
                      type: string
                    user:
                      description: The user name. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    pass:
                      description: The password. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    vhost:
                      description: The virtual host.
                      type: string
                    auth_mechanism:
                      description: The SASL mechanism.
                      type: string
                    tls:
                      description: Use TLS.
                      type: boolean
                    verify_peer:
                      description: Check the broker's certificate.
                      type: boolean
                    connection_timeout:
                      description: Seconds to wait for a connection.
                      type: integer
                    continuation_timeout:
                      description: Milliseconds to wait for an answer.
                      type: integer
                    heartbeat:
                      description: Seconds between heartbeats, or "server".
                      type: string
                    frame_max:
                      description: The most bytes in a frame.
                      type: integer
                    automatically_recover:
                      description: Meant to connect again after a failure. The Output always does.
                      type: boolean
                    network_recovery_interval:
                      description: Seconds between those attempts.
                      type: integer
                    recovery_attempts:
                      description: The most attempts.
                      type: integer
                    exchange:
                      description: The exchange.
                      type: string
                    exchange_type:
                      description: direct, fanout, topic or headers.
                      type: string
                    exchange_durable:
                      description: Declare the exchange as durable.
                      type: boolean
                    exchange_no_declare:
                      description: Do not declare the exchange.
                      type: boolean
                    routing_key:
                      description: The routing key. Defaults to the tag.
                      type: string
                    id_key:
                      description: The field with the message id.
                      type: string
                    persistent:
                      description: Have the broker store messages on disk.
                      type: boolean
                    timestamp:
                      description: Set each message's time.
                      type: boolean
                    content_type:
                      description: The content type of messages.
                      type: string
                    content_encoding:
                      description: The content encoding of messages.
                      type: string
                    message_type:
                      description: The type of messages.
                      type: string
                    app_id:
                      description: The application id of messages.
                      type: string
                    priority:
                      description: The priority of messages.
                      type: integer
                    expiration:
                      description: Milliseconds until a message expires.
                      type: integer
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                raw:
                  description: Any output plugin of the image, in Fluentd syntax. For ClusterOutputs and trusted namespaces.
                  type: object
                  required:
                    - config
                  properties:
                    config:
                      description: What goes inside <match>, with @type. ${secrets.NAME} stands for an entry of secrets.
                      type: string
                    secrets:
                      description: Values and files from Secrets, by name.
                      type: object
                      additionalProperties:
                        description: One value. See spec.awsElasticsearch.ca_file.
                        type: object
                        properties:
                          value:
                            type: string
                          valueFrom:
                            type: object
                            properties:
                              secretKeyRef:
                                type: object
                                required:
                                  - key
                                properties:
                                  name:
                                    type: string
                                    default: ""
                                  key:
                                    type: string
                                  optional:
                                    type: boolean
                          mountFrom:
                            type: object
                            properties:
                              secretKeyRef:
                                type: object
                                required:
                                  - key
                                properties:
                                  name:
                                    type: string
                                    default: ""
                                  key:
                                    type: string
                                  optional:
                                    type: boolean
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                redis:
                  description: Stores each record as a hash in Redis.
                  type: object
                  properties:
                    host:
                      description: The server's name or address.
                      type: string
                    port:
                      description: The server's port.
                      type: integer
                    db_number:
                      description: The database.
                      type: integer
                    password:
                      description: The password. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    insert_key_prefix:
                      description: The start of each key.
                      type: string
                    strftime_format:
                      description: The format of the time in each key.
                      type: string
                    allow_duplicate_key:
                      description: Use the prefix alone as the key.
                      type: boolean
                    ttl:
                      description: Seconds until a key expires.
                      type: integer
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                relabel:
                  description: Hands records to another Flow.
                  type: object
                  required:
                    - label
                  properties:
                    label:
                      description: The flowLabel of that Flow.
                      type: string
                s3:
                  description: Stores records in Amazon S3 or a compatible store.
                  type: object
                  required:
                    - s3_bucket
                  properties:
                    s3_endpoint:
                      description: The URL of a compatible store.
                      type: string
                    proxy_uri:
                      description: The URL of a proxy.
                      type: string
                    auto_create_bucket:
                      description: true creates a missing bucket.
                      type: string
                    check_bucket:
                      description: false skips looking for the bucket at the start.
                      type: string
                    check_apikey_on_start:
                      description: false skips trying the keys at the start.
                      type: string
                    ssl_ca_bundle:
                      description: A file of CA certificates.
                      type: string
                    ssl_ca_directory:
                      description: A folder of CA certificates.
                      type: string
                    aws_key_id:
                      description: The access key id. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    aws_sec_key:
                      description: The secret access key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    store_as:
                      description: The archive format, such as gzip, json or text.
                      type: string
                    s3_bucket:
                      description: The bucket.
                      type: string
                    s3_region:
                      description: The AWS region.
                      type: string
                    path:
                      description: A prefix for object names.
                      type: string
                    s3_object_key_format:
                      description: The pattern of object names.
                      type: string
                    index_format:
                      description: The sprintf format of %{index}.
                      type: string
                    hex_random_length:
                      description: The length of %{hex_random}.
                      type: string
                    oneeye_format:
                      description: Lay objects out by cluster, date, namespace, pod and container.
                      type: boolean
                    clustername:
                      description: The cluster in that layout.
                      type: string
                    check_object:
                      description: false skips looking for a free name.
                      type: string
                    overwrite:
                      description: true replaces an object that exists.
                      type: string
                    storage_class:
                      description: The storage class, such as STANDARD_IA.
                      type: string
                    s3_metadata:
                      description: A JSON object of metadata for each object.
                      type: string
                    acl:
                      description: A canned ACL, such as private.
                      type: string
                    grant_full_control:
                      description: Who gets every permission.
                      type: string
                    grant_read:
                      description: Who may read objects.
                      type: string
                    grant_read_acp:
                      description: Who may read their ACLs.
                      type: string
                    grant_write_acp:
                      description: Who may change their ACLs.
                      type: string
                    use_server_side_encryption:
                      description: AES256 or aws:kms.
                      type: string
                    ssekms_key_id:
                      description: The KMS key.
                      type: string
                    sse_customer_algorithm:
                      description: The algorithm for a key of your own.
                      type: string
                    sse_customer_key:
                      description: That key.
                      type: string
                    sse_customer_key_md5:
                      description: Its MD5 digest.
                      type: string
                    force_path_style:
                      description: true puts the bucket in the path, not the host.
                      type: string
                    enable_transfer_acceleration:
                      description: true uses Transfer Acceleration.
                      type: string
                    signature_version:
                      description: The version of request signatures.
                      type: string
                    compute_checksums:
                      description: false sends no checksums.
                      type: string
                    ssl_verify_peer:
                      description: false skips certificate checks.
                      type: string
                    use_bundled_cert:
                      description: true trusts the SDK's CA certificates.
                      type: string
                    aws_iam_retries:
                      description: The retries for instance credentials.
                      type: string
                    warn_for_delay:
                      description: Warn about records older than this.
                      type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                    compress:
                      description: Parquet settings.
                      type: object
                      properties:
                        schema_file:
                          description: The file with the schema.
                          type: string
                        schema_type:
                          description: avro or bigquery.
                          type: string
                        record_type:
                          description: The format of the records, such as jsonl.
                          type: string
                        parquet_compression_codec:
                          description: The codec, such as snappy.
                          type: string
                        parquet_page_size:
                          description: The size of a page.
                          type: string
                        parquet_row_group_size:
                          description: The size of a row group.
                          type: string
                    assume_role_credentials:
                      description: A role to assume. See spec.kinesisFirehose.assume_role_credentials.
                      type: object
                      required:
                        - role_arn
                        - role_session_name
                      properties:
                        role_arn:
                          type: string
                        role_session_name:
                          type: string
                        policy:
                          type: string
                        duration_seconds:
                          type: string
                        external_id:
                          type: string
                    instance_profile_credentials:
                      description: Use the instance's credentials.
                      type: object
                      properties:
                        ip_address:
                          description: The address of the metadata service.
                          type: string
                        port:
                          description: Its port.
                          type: string
                        http_open_timeout:
                          description: Seconds to wait for a connection.
                          type: string
                        http_read_timeout:
                          description: Seconds to wait for an answer.
                          type: string
                        retries:
                          description: The retries for a request.
                          type: string
                    shared_credentials:
                      description: Use a credentials file of the aggregator.
                      type: object
                      properties:
                        path:
                          description: The file.
                          type: string
                        profile_name:
                          description: The profile in it.
                          type: string
                splunkHec:
                  description: Sends records to Splunk's HTTP Event Collector.
                  type: object
                  required:
                    - hec_host
                    - hec_token
                  properties:
                    hec_host:
                      description: The collector's name or address.
                      type: string
                    hec_port:
                      description: The collector's port.
                      type: integer
                    ca_file:
                      description: The CA certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    ca_path:
                      description: A folder of CA certificates. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    client_cert:
                      description: The client certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    client_key:
                      description: The client's private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                    hec_token:
                      description: The collector's token. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    protocol:
                      description: http or https.
                      type: string
                    insecure_ssl:
                      description: Skip certificate checks.
                      type: boolean
                    ssl_ciphers:
                      description: The allowed ciphers.
                      type: string
                    open_timeout:
                      description: Seconds to wait for a connection.
                      type: integer
                    read_timeout:
                      description: Seconds to wait for an answer.
                      type: integer
                    idle_timeout:
                      description: Seconds to keep an idle connection.
                      type: integer
                    data_type:
                      description: event or metric.
                      type: string
                    metrics_from_event:
                      description: Make a metric of every field.
                      type: boolean
                    metric_name_key:
                      description: The field with the metric's name.
                      type: string
                    metric_value_key:
                      description: The field with the metric's value.
                      type: string
                    index:
                      description: The index.
                      type: string
                    index_key:
                      description: The field that names the index.
                      type: string
                    host:
                      description: The host of every event.
                      type: string
                    host_key:
                      description: The field that names the host.
                      type: string
                    source:
                      description: The source of every event.
                      type: string
                    source_key:
                      description: The field that names the source.
                      type: string
                    sourcetype:
                      description: The source type of every event.
                      type: string
                    sourcetype_key:
                      description: The field that names the source type.
                      type: string
                    keep_keys:
                      description: Keep those fields in the event.
                      type: boolean
                    coerce_to_utf8:
                      description: Replace bytes that are not UTF-8.
                      type: boolean
                    non_utf8_replacement_string:
                      description: What replaces them.
                      type: string
                    fields:
                      description: Indexed fields, each with the key that it comes from.
                      type: object
                      additionalProperties:
                        type: string
                sqs:
                  description: Sends records to an Amazon SQS queue.
                  type: object
                  properties:
                    sqs_url:
                      description: The queue's URL.
                      type: string
                    aws_key_id:
                      description: The access key id. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    aws_sec_key:
                      description: The secret access key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    region:
                      description: The AWS region.
                      type: string
                    queue_name:
                      description: The queue's name, in place of its URL.
                      type: string
                    create_queue:
                      description: Create the queue if it is missing.
                      type: boolean
                    message_group_id:
                      description: The group in a FIFO queue.
                      type: string
                    delay_seconds:
                      description: Seconds before a message shows.
                      type: integer
                    include_tag:
                      description: Add the tag.
                      type: boolean
                    tag_property_name:
                      description: The key for the tag.
                      type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                syslog:
                  description: Sends records as RFC 5424 syslog messages.
                  type: object
                  required:
                    - host
                  properties:
                    host:
                      description: The server's name or address.
                      type: string
                    port:
                      description: The server's port. The plugin needs it.
                      type: integer
                    trusted_ca_path:
                      description: The CA certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    client_cert_path:
                      description: The client certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    private_key_path:
                      description: The client's private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    transport:
                      description: tls, tcp or udp.
                      type: string
                    version:
                      description: The TLS version, such as TLSv1_2.
                      type: string
                    insecure:
                      description: Skip all certificate checks.
                      type: boolean
                    allow_self_signed_cert:
                      description: Accept a self-signed certificate.
                      type: boolean
                    enable_system_cert_store:
                      description: Trust the system's CA certificates.
                      type: boolean
                    verify_fqdn:
                      description: Check the name in the certificate.
                      type: boolean
                    fqdn:
                      description: The name to expect there.
                      type: string
                    private_key_passphrase:
                      description: The passphrase of the private key. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    slow_flush_log_threshold:
                      description: Seconds after which a flush is logged as slow.
                      type: string
                    format:
                      description: Where the parts of a message come from.
                      type: object
                      properties:
                        type:
                          description: Another formatter.
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        rfc6587_message_size:
                          description: Start each message with its length.
                          type: boolean
                        hostname_field:
                          description: The field with the host name.
                          type: string
                        app_name_field:
                          description: The field with the application.
                          type: string
                        proc_id_field:
                          description: The field with the process id.
                          type: string
                        message_id_field:
                          description: The field with the message id.
                          type: string
                        structured_data_field:
                          description: The field with the structured data.
                          type: string
                        log_field:
                          description: The field with the message.
                          type: string
                vmwareLogInsight:
                  description: Sends records to VMware Aria Operations for Logs.
                  type: object
                  properties:
                    host:
                      description: The server's name or address.
                      type: string
                    port:
                      description: The server's port.
                      type: integer
                    ca_file:
                      description: The CA certificate. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    scheme:
                      description: The protocol.
                      type: string
                      enum:
                        - http
                        - https
                    path:
                      description: The path of the ingestion API.
                      type: string
                    agent_id:
                      description: The id that ends that path.
                      type: string
                    http_method:
                      description: The HTTP method.
                      type: string
                      enum:
                        - post
                    serializer:
                      description: The encoding of requests.
                      type: string
                      enum:
                        - json
                    ssl_verify:
                      description: Check the server's certificate.
                      type: boolean
                    authentication:
                      description: The kind of authentication.
                      type: string
                      enum:
                        - nil
                        - basic
                    username:
                      description: The user name. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    password:
                      description: The password. See spec.awsElasticsearch.ca_file.
                      type: object
                      properties:
                        value:
                          type: string
                        valueFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                        mountFrom:
                          type: object
                          properties:
                            secretKeyRef:
                              type: object
                              required:
                                - key
                              properties:
                                name:
                                  type: string
                                  default: ""
                                key:
                                  type: string
                                optional:
                                  type: boolean
                    request_retries:
                      description: The retries for a request.
                      type: integer
                    request_timeout:
                      description: Seconds to wait for an answer.
                      type: integer
                    rate_limit_msec:
                      description: Drop requests that come sooner than this after the last.
                      type: integer
                    max_batch_size:
                      description: The most bytes in a request.
                      type: integer
                    raise_on_error:
                      description: Treat a failed request as an error.
                      type: boolean
                    http_conn_debug:
                      description: Log the HTTP traffic.
                      type: boolean
                    log_text_keys:
                      description: The fields that make the text.
                      type: array
                      items:
                        type: string
                    flatten_hashes:
                      description: Flatten nested objects.
                      type: boolean
                    flatten_hashes_separator:
                      description: What joins the flattened keys.
                      type: string
                    shorten_keys:
                      description: Replacements inside keys.
                      type: object
                      additionalProperties:
                        type: string
                    config_param:
                      description: Meant for further settings.
                      type: object
                      additionalProperties:
                        type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                vmwareLogIntelligence:
                  description: Sends records to VMware Log Intelligence.
                  type: object
                  required:
                    - endpoint_url
                    - verify_ssl
                    - headers
                  properties:
                    endpoint_url:
                      description: The URL to send to.
                      type: string
                    verify_ssl:
                      description: Check the server's certificate.
                      type: boolean
                    http_compress:
                      description: Compress requests.
                      type: boolean
                    headers:
                      description: The headers of each request.
                      type: object
                      required:
                        - authorization
                        - content_type
                        - structure
                      properties:
                        authorization:
                          description: The Authorization header. See spec.awsElasticsearch.ca_file.
                          type: object
                          properties:
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                            mountFrom:
                              type: object
                              properties:
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                        content_type:
                          description: The Content-Type header.
                          type: string
                        structure:
                          description: The structure header.
                          type: string
                    buffer:
                      description: How records are stored and retried before delivery. See spec.awsElasticsearch.buffer.
                      type: object
                      properties:
                        type:
                          type: string
                        path:
                          type: string
                        tags:
                          type: string
                        timekey:
                          type: string
                        chunk_limit_records:
                          type: integer
                        chunk_limit_size:
                          type: string
                        chunk_full_threshold:
                          type: string
                        total_limit_size:
                          type: string
                        queue_limit_length:
                          type: integer
                        queued_chunks_limit_size:
                          type: integer
                        overflow_action:
                          type: string
                        flush_mode:
                          type: string
                        flush_interval:
                          type: string
                        flush_thread_count:
                          type: integer
                        flush_thread_interval:
                          type: string
                        flush_thread_burst_interval:
                          type: string
                        retry_wait:
                          type: string
                        retry_max_interval:
                          type: string
                        retry_exponential_backoff_base:
                          type: string
                        disabled:
                          type: boolean
                        compress:
                          type: string
                        delayed_commit_timeout:
                          type: string
                        disable_chunk_backup:
                          type: boolean
                        flush_at_shutdown:
                          type: boolean
                        retry_forever:
                          type: boolean
                        retry_max_times:
                          type: integer
                        retry_timeout:
                          type: string
                        retry_randomize:
                          type: boolean
                        retry_secondary_threshold:
                          type: string
                        retry_type:
                          type: string
                        timekey_wait:
                          type: string
                        timekey_use_utc:
                          type: boolean
                        timekey_zone:
                          type: string
                    format:
                      description: How each record is written. See spec.awsElasticsearch.format.
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - out_file
                            - json
                            - ltsv
                            - csv
                            - msgpack
                            - hash
                            - single_value
                        add_newline:
                          type: boolean
                        message_key:
                          type: string
                loggingRef:
                  description: Only the Logging with the same loggingRef takes this resource.
                  type: string
                protected:
                  description: Only ClusterFlows may use this destination.
                  type: boolean
                allowedNamespaces:
                  description: "The namespaces whose Flows may use this destination: a list of names, or a label selector. All, if it is unset."
                  x-kubernetes-preserve-unknown-fields: true
            status:
              description: What the operator found.
              type: object
              properties:
                active:
                  description: The current spec is deployed.
                  type: boolean
                staleSince:
                  description: Since when the current spec of a Flow has not been what runs.
                  type: string
                problems:
                  description: What is wrong, each entry with its field.
                  type: array
                  items:
                    type: string
                problemsCount:
                  description: The number of problems.
                  type: integer
                warnings:
                  description: What is allowed and probably not intended.
                  type: array
                  items:
                    type: string
                observedGeneration:
                  description: The generation that this status is about.
                  type: integer
                conditions:
                  description: The state in the standard form, for kubectl wait and GitOps tools.
                  type: array
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        description: Ready, Serving, Delivering or Stalled.
                        type: string
                      status:
                        description: Whether it holds.
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        description: Why, in one word.
                        type: string
                      message:
                        description: Why, in a sentence.
                        type: string
                      lastTransitionTime:
                        description: When the status last changed.
                        type: string
                      observedGeneration:
                        description: The generation that this is about.
                        type: integer
              default:
                observedGeneration: -1
