---
# Generated from src/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterflows.logging.banzaicloud.io
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: logging.banzaicloud.io
  scope: Namespaced
  names:
    kind: ClusterFlow
    listKind: ClusterFlowList
    singular: clusterflow
    plural: clusterflows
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
          description: Which of the cluster's logs to take, how to change them and where they go.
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
          description: Which of the cluster's logs to take, how to change them and where they go.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: Which of the cluster's logs to take, how to change them and where they go.
              type: object
              properties:
                filters:
                  description: The filters that records pass through, in order.
                  type: array
                  items:
                    description: One filter. Set exactly one of its fields.
                    type: object
                    properties:
                      concat:
                        description: Joins lines that belong together into one record.
                        type: object
                        properties:
                          timeout_label:
                            description: The flowLabel that gets records flushed by the timer.
                            type: string
                          key:
                            description: The field to join. Defaults to the log line.
                            type: string
                          separator:
                            description: What goes between the lines. A blank one counts as empty.
                            type: string
                          n_lines:
                            description: Join this many lines.
                            type: integer
                          multiline_start_regexp:
                            description: The first line of a record.
                            type: string
                          multiline_end_regexp:
                            description: The last line of a record.
                            type: string
                          continuous_line_regexp:
                            description: A line that continues a record.
                            type: string
                          stream_identity_key:
                            description: The field that tells streams apart.
                            type: string
                          flush_interval:
                            description: Seconds to wait for the next line. The aggregator waits 5 unless this is set.
                            type: integer
                          use_first_timestamp:
                            description: Use the time of the first line.
                            type: boolean
                          partial_key:
                            description: The field that marks a line as partial.
                            type: string
                          partial_value:
                            description: Its value on a partial line.
                            type: string
                          keep_partial_key:
                            description: Keep partial_key in the record.
                            type: boolean
                          use_partial_metadata:
                            description: true joins by Docker's partial metadata.
                            type: string
                          keep_partial_metadata:
                            description: true keeps that metadata.
                            type: string
                          partial_metadata_format:
                            description: docker-fluentd, docker-journald or docker-journald-lowercase.
                            type: string
                          use_partial_cri_logtag:
                            description: Join by the CRI log tag.
                            type: boolean
                          partial_cri_logtag_key:
                            description: The field with the CRI log tag.
                            type: string
                          partial_cri_stream_key:
                            description: The field with the CRI stream.
                            type: string
                      dedot:
                        description: Replaces the dots in keys.
                        type: object
                        properties:
                          de_dot_nested:
                            description: Also change nested keys.
                            type: boolean
                          de_dot_separator:
                            description: What replaces a dot.
                            type: string
                      detectExceptions:
                        description: Joins the lines of a stack trace into one record.
                        type: object
                        properties:
                          match_tag:
                            description: The tags of the records to take.
                            type: string
                          remove_tag_prefix:
                            description: The prefix to take off the tag.
                            type: string
                          message:
                            description: The field that holds the line.
                            type: string
                          languages:
                            description: The languages to look for.
                            type: array
                            items:
                              type: string
                          multiline_flush_interval:
                            description: How long to wait for the next line. The aggregator waits 2 seconds unless this is set.
                            type: string
                          max_lines:
                            description: The most lines in a trace.
                            type: integer
                          max_bytes:
                            description: The most bytes in a trace.
                            type: integer
                          stream:
                            description: The field that tells streams apart.
                            type: string
                          force_line_breaks:
                            description: Put a line break between lines that have none. The aggregator does unless this is false.
                            type: boolean
                      elasticsearch_genid:
                        description: Gives each record an id, so that a retry makes no duplicate.
                        type: object
                        properties:
                          hash_id_key:
                            description: The key for the id.
                            type: string
                          hash_type:
                            description: md5, sha1, sha256 or sha512.
                            type: string
                          use_record_as_seed:
                            description: Derive the id from the record, not from chance.
                            type: boolean
                          use_entire_record:
                            description: Derive it from every field.
                            type: boolean
                          record_keys:
                            description: The fields to derive it from.
                            type: string
                          separator:
                            description: What joins those fields.
                            type: string
                          include_tag_in_seed:
                            description: Derive it from the tag too.
                            type: boolean
                          include_time_in_seed:
                            description: Derive it from the time too.
                            type: boolean
                      geoip:
                        description: Adds the location of an IP address.
                        type: object
                        properties:
                          geoip_database:
                            description: A GeoIP database file.
                            type: string
                          geoip2_database:
                            description: A GeoIP2 database file.
                            type: string
                          geoip_lookup_keys:
                            description: The fields that hold addresses.
                            type: string
                          backend_library:
                            description: geoip, geoip2_compat or geoip2_c.
                            type: string
                          skip_adding_null_record:
                            description: Add nothing for an unknown address.
                            type: boolean
                          records:
                            description: The fields to set.
                            type: array
                            items:
                              description: Values by key.
                              type: object
                              additionalProperties:
                                type: string
                      grep:
                        description: Keeps or drops records by the values of their fields.
                        type: object
                        properties:
                          regexp:
                            description: Keep the records that fit.
                            type: array
                            items:
                              description: A test of one field.
                              type: object
                              required:
                                - key
                                - pattern
                              properties:
                                key:
                                  description: The field to test.
                                  type: string
                                pattern:
                                  description: The regular expression.
                                  type: string
                          exclude:
                            description: Drop the records that fit.
                            type: array
                            items:
                              description: A test of one field. See spec.filters.grep.regexp.
                              type: object
                              required:
                                - key
                                - pattern
                              properties:
                                key:
                                  type: string
                                pattern:
                                  type: string
                          or:
                            description: Groups in which one condition is enough.
                            type: array
                            items:
                              description: Conditions of one kind.
                              type: object
                              properties:
                                regexp:
                                  description: Keep the records that fit.
                                  type: array
                                  items:
                                    description: A test of one field. See spec.filters.grep.regexp.
                                    type: object
                                    required:
                                      - key
                                      - pattern
                                    properties:
                                      key:
                                        type: string
                                      pattern:
                                        type: string
                                exclude:
                                  description: Drop the records that fit.
                                  type: array
                                  items:
                                    description: A test of one field. See spec.filters.grep.regexp.
                                    type: object
                                    required:
                                      - key
                                      - pattern
                                    properties:
                                      key:
                                        type: string
                                      pattern:
                                        type: string
                          and:
                            description: Groups in which every condition must hold.
                            type: array
                            items:
                              description: Conditions of one kind. See spec.filters.grep.or.
                              type: object
                              properties:
                                regexp:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                      - key
                                      - pattern
                                    properties:
                                      key:
                                        type: string
                                      pattern:
                                        type: string
                                exclude:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                      - key
                                      - pattern
                                    properties:
                                      key:
                                        type: string
                                      pattern:
                                        type: string
                      kube_events_timestamp:
                        description: Copies the time of a Kubernetes event into one field.
                        type: object
                        properties:
                          timestamp_fields:
                            description: Three fields to try, in order.
                            type: array
                            items:
                              type: string
                          mapped_time_key:
                            description: The key for the time.
                            type: string
                      parser:
                        description: Parses one field of each record into fields.
                        type: object
                        properties:
                          parse:
                            description: The format of the field.
                            type: object
                            properties:
                              custom_pattern_path:
                                description: A file of grok pattern definitions.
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
                              time_format:
                                description: The strptime format of the time.
                                type: string
                              timezone:
                                description: The zone of times that name none.
                                type: string
                              keep_time_key:
                                description: Keep the time field in the record.
                                type: boolean
                              type:
                                description: The parser, such as json, regexp, logfmt, grok or multi_format.
                                type: string
                              format:
                                description: The parser of one multi_format pattern.
                                type: string
                              expression:
                                description: The regular expression, with named groups.
                                type: string
                              types:
                                description: Conversions, as in "size:integer,ok:bool".
                                type: string
                              time_key:
                                description: The field that holds the time.
                                type: string
                              time_type:
                                description: string, unixtime, float or mixed.
                                type: string
                              utc:
                                description: Read times as UTC.
                                type: boolean
                              local_time:
                                description: Meant to read times as local.
                                type: boolean
                              estimate_current_event:
                                description: Use the current time for a record that has none.
                                type: boolean
                              null_empty_string:
                                description: Turn empty strings into null.
                                type: boolean
                              null_value_pattern:
                                description: Turn values that fit this into null.
                                type: string
                              grok_pattern:
                                description: A single grok pattern.
                                type: string
                              grok_failure_key:
                                description: The key that says why no grok pattern fitted.
                                type: string
                              grok_name_key:
                                description: The key for the fitting grok pattern's name.
                                type: string
                              multiline_start_regexp:
                                description: The first line of a record, for multiline_grok.
                                type: string
                              keys:
                                description: The column names for csv and tsv.
                                type: string
                              delimiter:
                                description: What separates the fields.
                                type: string
                              delimiter_pattern:
                                description: A regular expression that separates ltsv fields.
                                type: string
                              label_delimiter:
                                description: What separates an ltsv label from its value.
                                type: string
                              format_key:
                                description: The key for the fitting pattern's format_name.
                                type: string
                              format_firstline:
                                description: The first line of a record, for multiline.
                                type: string
                              multiline:
                                description: The expressions for the lines of a record, for multiline.
                                type: array
                                items:
                                  type: string
                              patterns:
                                description: The formats that multi_format tries, in order.
                                type: array
                                items:
                                  description: One format to try.
                                  type: object
                                  properties:
                                    custom_pattern_path:
                                      description: A file of grok pattern definitions. See spec.filters.parser.parse.custom_pattern_path.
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
                                    time_format:
                                      description: The strptime format of the time.
                                      type: string
                                    timezone:
                                      description: The zone of times that name none.
                                      type: string
                                    keep_time_key:
                                      description: Keep the time field in the record.
                                      type: boolean
                                    type:
                                      description: The parser, such as json, regexp, logfmt, grok or multi_format.
                                      type: string
                                    format:
                                      description: The parser of one multi_format pattern.
                                      type: string
                                    expression:
                                      description: The regular expression, with named groups.
                                      type: string
                                    types:
                                      description: Conversions, as in "size:integer,ok:bool".
                                      type: string
                                    time_key:
                                      description: The field that holds the time.
                                      type: string
                                    time_type:
                                      description: string, unixtime, float or mixed.
                                      type: string
                                    utc:
                                      description: Read times as UTC.
                                      type: boolean
                                    local_time:
                                      description: Meant to read times as local.
                                      type: boolean
                                    estimate_current_event:
                                      description: Use the current time for a record that has none.
                                      type: boolean
                                    null_empty_string:
                                      description: Turn empty strings into null.
                                      type: boolean
                                    null_value_pattern:
                                      description: Turn values that fit this into null.
                                      type: string
                                    grok_pattern:
                                      description: A single grok pattern.
                                      type: string
                                    grok_failure_key:
                                      description: The key that says why no grok pattern fitted.
                                      type: string
                                    grok_name_key:
                                      description: The key for the fitting grok pattern's name.
                                      type: string
                                    multiline_start_regexp:
                                      description: The first line of a record, for multiline_grok.
                                      type: string
                                    format_name:
                                      description: The name to report when this format fits.
                                      type: string
                                    grok_patterns:
                                      description: Grok patterns, tried in order.
                                      type: array
                                      items:
                                        description: One grok pattern.
                                        type: object
                                        required:
                                          - pattern
                                        properties:
                                          time_format:
                                            description: The strptime format of the time.
                                            type: string
                                          timezone:
                                            description: The zone of times that name none.
                                            type: string
                                          keep_time_key:
                                            description: Keep the time field in the record.
                                            type: boolean
                                          name:
                                            description: The name to report when this pattern fits.
                                            type: string
                                          pattern:
                                            description: The grok pattern.
                                            type: string
                                          time_key:
                                            description: The field that holds the time.
                                            type: string
                              grok_patterns:
                                description: Grok patterns, tried in order.
                                type: array
                                items:
                                  description: One grok pattern. See spec.filters.parser.parse.patterns.grok_patterns.
                                  type: object
                                  required:
                                    - pattern
                                  properties:
                                    time_format:
                                      type: string
                                    timezone:
                                      type: string
                                    keep_time_key:
                                      type: boolean
                                    name:
                                      type: string
                                    pattern:
                                      type: string
                                    time_key:
                                      type: string
                          parsers:
                            description: Removed. Use parse.
                            type: array
                            items:
                              description: A parser. See spec.filters.parser.parse.
                              type: object
                              properties:
                                custom_pattern_path:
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
                                time_format:
                                  type: string
                                timezone:
                                  type: string
                                keep_time_key:
                                  type: boolean
                                type:
                                  type: string
                                format:
                                  type: string
                                expression:
                                  type: string
                                types:
                                  type: string
                                time_key:
                                  type: string
                                time_type:
                                  type: string
                                utc:
                                  type: boolean
                                local_time:
                                  type: boolean
                                estimate_current_event:
                                  type: boolean
                                null_empty_string:
                                  type: boolean
                                null_value_pattern:
                                  type: string
                                grok_pattern:
                                  type: string
                                grok_failure_key:
                                  type: string
                                grok_name_key:
                                  type: string
                                multiline_start_regexp:
                                  type: string
                                keys:
                                  type: string
                                delimiter:
                                  type: string
                                delimiter_pattern:
                                  type: string
                                label_delimiter:
                                  type: string
                                format_key:
                                  type: string
                                format_firstline:
                                  type: string
                                multiline:
                                  type: array
                                  items:
                                    type: string
                                patterns:
                                  type: array
                                  items:
                                    type: object
                                    properties:
                                      custom_pattern_path:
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
                                      time_format:
                                        type: string
                                      timezone:
                                        type: string
                                      keep_time_key:
                                        type: boolean
                                      type:
                                        type: string
                                      format:
                                        type: string
                                      expression:
                                        type: string
                                      types:
                                        type: string
                                      time_key:
                                        type: string
                                      time_type:
                                        type: string
                                      utc:
                                        type: boolean
                                      local_time:
                                        type: boolean
                                      estimate_current_event:
                                        type: boolean
                                      null_empty_string:
                                        type: boolean
                                      null_value_pattern:
                                        type: string
                                      grok_pattern:
                                        type: string
                                      grok_failure_key:
                                        type: string
                                      grok_name_key:
                                        type: string
                                      multiline_start_regexp:
                                        type: string
                                      format_name:
                                        type: string
                                      grok_patterns:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                            - pattern
                                          properties:
                                            time_format:
                                              type: string
                                            timezone:
                                              type: string
                                            keep_time_key:
                                              type: boolean
                                            name:
                                              type: string
                                            pattern:
                                              type: string
                                            time_key:
                                              type: string
                                grok_patterns:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                      - pattern
                                    properties:
                                      time_format:
                                        type: string
                                      timezone:
                                        type: string
                                      keep_time_key:
                                        type: boolean
                                      name:
                                        type: string
                                      pattern:
                                        type: string
                                      time_key:
                                        type: string
                          key_name:
                            description: The field to parse. Defaults to the log line.
                            type: string
                          reserve_data:
                            description: Keep the other fields of the record.
                            type: boolean
                          reserve_time:
                            description: Keep the time of the record.
                            type: boolean
                          remove_key_name_field:
                            description: Remove the field once it is parsed.
                            type: boolean
                          replace_invalid_sequence:
                            description: Replace invalid bytes and parse again.
                            type: boolean
                          inject_key_prefix:
                            description: A prefix for the parsed keys.
                            type: string
                          hash_value_field:
                            description: Put the parsed fields under this key.
                            type: string
                          emit_invalid_record_to_error:
                            description: Also send records that do not parse to the error output.
                            type: boolean
                      prometheus:
                        description: Makes metrics from records.
                        type: object
                        properties:
                          metrics:
                            description: The metrics to export.
                            type: array
                            items:
                              description: One metric.
                              type: object
                              required:
                                - name
                                - type
                                - desc
                              properties:
                                name:
                                  description: Its name, which all Flows share.
                                  type: string
                                type:
                                  description: counter, gauge, summary or histogram.
                                  type: string
                                desc:
                                  description: Its help text.
                                  type: string
                                key:
                                  description: The field that holds the value.
                                  type: string
                                buckets:
                                  description: The bounds of a histogram, with commas between.
                                  type: string
                                labels:
                                  description: Label values by name.
                                  type: object
                                  additionalProperties:
                                    type: string
                          labels:
                            description: Label values by name.
                            type: object
                            additionalProperties:
                              type: string
                      raw:
                        description: Any filter, in Fluentd syntax. The Logging must set enableRawFluentdFilter.
                        type: object
                        properties:
                          config:
                            description: What goes inside <filter>, with @type.
                            type: string
                      record_modifier:
                        description: Adds, rewrites and removes fields.
                        type: object
                        properties:
                          prepare_value:
                            description: Ruby that runs once at the start.
                            type: string
                          replaces:
                            description: Replacements inside fields.
                            type: array
                            items:
                              description: One replacement.
                              type: object
                              required:
                                - key
                                - expression
                                - replace
                              properties:
                                key:
                                  description: The field to change.
                                  type: string
                                expression:
                                  description: The regular expression to look for.
                                  type: string
                                replace:
                                  description: What takes its place.
                                  type: string
                          records:
                            description: The fields to set. ${…} is Ruby.
                            type: array
                            items:
                              description: Values by key.
                              type: object
                              additionalProperties:
                                type: string
                          char_encoding:
                            description: An encoding to set, or "from:to" to convert.
                            type: string
                          remove_keys:
                            description: The keys to remove, with commas between.
                            type: string
                          whitelist_keys:
                            description: The only keys to keep, with commas between.
                            type: string
                      record_transformer:
                        description: Adds, changes and removes fields.
                        type: object
                        properties:
                          enable_ruby:
                            description: Read ${…} in records as Ruby.
                            type: boolean
                          records:
                            description: The fields to set.
                            type: array
                            items:
                              description: Values by key.
                              type: object
                              additionalProperties:
                                type: string
                          auto_typecast:
                            description: Keep the type of a value that is a single placeholder.
                            type: boolean
                          remove_keys:
                            description: The keys to remove, with commas between.
                            type: string
                          renew_record:
                            description: Start from an empty record.
                            type: boolean
                          keep_keys:
                            description: The keys to keep with renew_record.
                            type: string
                          renew_time_key:
                            description: The field whose Unix time becomes the time of the record.
                            type: string
                      stdout:
                        description: Prints each record to the aggregator's log.
                        type: object
                        properties:
                          output_type:
                            description: The formatter, such as json or hash.
                            type: string
                      tag_normaliser:
                        description: Gives each record a tag made from its Kubernetes metadata.
                        type: object
                        properties:
                          match_tag:
                            description: The tags of the records to take.
                            type: string
                          format:
                            description: The new tag. It must not fit match_tag.
                            type: string
                      throttle:
                        description: Limits the rate of records in each group.
                        type: object
                        properties:
                          group_key:
                            description: The fields that make a group.
                            type: string
                          group_bucket_period_s:
                            description: The period, in seconds.
                            type: integer
                          group_bucket_limit:
                            description: The most records in a period.
                            type: integer
                          group_drop_logs:
                            description: Drop the records past the limit.
                            type: boolean
                          group_reset_rate_s:
                            description: The rate below which a limited group resumes.
                            type: integer
                          group_warning_delay_s:
                            description: Seconds between warnings.
                            type: integer
                      useragent:
                        description: Parses a User-Agent header.
                        type: object
                        properties:
                          key_name:
                            description: The field that holds the header.
                            type: string
                          out_key:
                            description: The key for the result.
                            type: string
                          delete_key:
                            description: Remove the header afterwards.
                            type: boolean
                          flatten:
                            description: Write flat keys instead of an object.
                            type: boolean
                globalOutputRefs:
                  description: The ClusterOutputs that get the records.
                  type: array
                  items:
                    type: string
                outputRefs:
                  description: The old list of outputs. It delivers nothing. Deprecated. Use localOutputRefs for Outputs and globalOutputRefs for ClusterOutputs.
                  type: array
                  items:
                    type: string
                flowLabel:
                  description: A Fluentd label, such as @audit, by which other Flows can send records here.
                  type: string
                includeLabelInRouter:
                  description: Whether the match rules apply. When unset, they do unless flowLabel is set.
                  type: boolean
                loggingRef:
                  description: Only the Logging with the same loggingRef takes this resource.
                  type: string
                selectors:
                  description: Labels that the pod must all have. Deprecated. Use match with select.labels.
                  type: object
                  additionalProperties:
                    type: string
                match:
                  description: Which records to take. The first rule that fits a record decides.
                  type: array
                  items:
                    type: object
                    properties:
                      select:
                        description: Takes the records that fit every criterion.
                        type: object
                        properties:
                          labels:
                            description: Labels that the pod must all have.
                            type: object
                            additionalProperties:
                              type: string
                          hosts:
                            description: The nodes that the pod may run on.
                            type: array
                            items:
                              type: string
                          container_names:
                            description: The containers that the record may come from.
                            type: array
                            items:
                              type: string
                          namespaces:
                            description: The namespaces that the pod may be in.
                            type: array
                            items:
                              type: string
                          namespaces_regex:
                            description: Regular expressions, one of which the pod's namespace must match.
                            type: array
                            items:
                              type: string
                          namespace_labels:
                            description: Labels that the pod's namespace must all have.
                            type: object
                            additionalProperties:
                              type: string
                      exclude:
                        description: Leaves out the records that fit every criterion. See spec.match.select.
                        type: object
                        properties:
                          labels:
                            type: object
                            additionalProperties:
                              type: string
                          hosts:
                            type: array
                            items:
                              type: string
                          container_names:
                            type: array
                            items:
                              type: string
                          namespaces:
                            type: array
                            items:
                              type: string
                          namespaces_regex:
                            type: array
                            items:
                              type: string
                          namespace_labels:
                            type: object
                            additionalProperties:
                              type: string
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
