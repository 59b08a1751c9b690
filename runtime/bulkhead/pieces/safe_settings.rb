# frozen_string_literal: true

module Bulkhead
  # Changes the parameters with which a plugin would lose records. The piece's text stays kube-logging's.
  module SafeSettings
    CHUNK_ID = '${chunk_id}'
    # The parameter that names an object, and its gem's default.
    OBJECT_NAMES = {
      's3' => ['s3_object_key_format', '%{path}%{time_slice}_%{index}.%{file_extension}'],
      'gcs' => ['object_key_format', '%{path}%{time_slice}_%{index}.%{file_extension}'],
      'oss' => ['key_format', '%{path}/%{time_slice}_%{index}_%{thread_id}.%{file_extension}'],
      'azure-storage-append-blob' => ['azure_object_key_format', '%{path}%{time_slice}-%{index}.log']
    }.freeze
    # Where the chunk's id goes: before the index, or else before the extension.
    PLACES = [/(?=[_-]%\{index\})/, /(?=\.(%\{file_extension\}|\w+)\z)|\z/].freeze

    DEFAULTS = {
      'forward' => { 'require_ack_response' => 'true' },
      'concat' => { 'flush_interval' => '5' },
      'detect_exceptions' => { 'multiline_flush_interval' => '2', 'force_line_breaks' => 'true' }
    }.freeze

    # A 413 splits a bulk request. The plugins' own splitting pairs answers with the wrong records.
    whole_bulks = { 'bulk_message_request_threshold' => '-1' }
    keep_failed = { 'drop_failed_records_after_batch_request_retries' => 'false' }
    FORCED = {
      'elasticsearch' => whole_bulks, 'opensearch' => whole_bulks,
      'aws-elasticsearch-service' => whole_bulks,
      'kinesis_streams' => keep_failed, 'kinesis_firehose' => keep_failed,
      'datadog' => { 'max_retries' => '-1' },
      # The producer is not made for several threads.
      'kafka2' => { 'share_producer' => 'false', 'discard_kafka_delivery_failed' => 'false' },
      # Without the check, the plugin never opens its bucket.
      'oss' => { 'check_bucket' => 'true' }
    }.freeze

    class << self
      def apply(directive)
        type = directive['@type']
        DEFAULTS.fetch(type, {}).each { |name, value| directive[name] ||= value }
        FORCED.fetch(type, {}).each { |name, value| directive[name] = value }
        name_objects(directive, *OBJECT_NAMES[type]) if OBJECT_NAMES.key?(type)
        name_keys(directive) if type == 'redis'
      end

      private

      # No gem knows `%{uuid_hash}`, which is in kube-logging's default for S3.
      def name_objects(directive, parameter, default)
        format = directive.fetch(parameter, default).gsub('%{uuid_hash}') { CHUNK_ID }
        random = format.include?('%{uuid_flush}') && !directive['@type'].start_with?('azure')
        unique = random || format.include?(CHUNK_ID)
        place = PLACES.find { |each| each.match?(format) }
        directive[parameter] = unique ? format : format.sub(place) { "_#{CHUNK_ID}" }
      end

      # The plugin numbers its keys afresh in each chunk.
      def name_keys(directive)
        prefix = directive.fetch('insert_key_prefix', '${tag}')
        return if prefix.include?(CHUNK_ID) || Fluent::Config.bool_value(directive['allow_duplicate_key'])

        directive['insert_key_prefix'] = "#{prefix}.#{CHUNK_ID}"
      end
    end
  end
end
