# frozen_string_literal: true

require_relative 'reliance'

module Bulkhead
  # Knows the files of `patches/`, which hold every change to a class that is not ours.
  # Each checks what it relies on as it loads.
  module Patches
    FOLDER = File.join(__dir__, 'patches')
    # By the type of the third-party plugin that they load with.
    FOR_PLUGINS = {
      'sqs' => %w[aws sqs_output], 'cloudwatch_logs' => %w[aws cloudwatch_logs_output],
      'vmware_log_intelligence' => %w[http_client], 'logdna' => %w[http_client], 'gelf' => %w[gelf_transport],
      'rabbitmq' => %w[rabbitmq_output], 'azure-storage-append-blob' => %w[azure_output],
      'kafka2' => %w[kafka_output], 'rdkafka2' => %w[rdkafka_output],
      'concat' => %w[concat_filter], 'detect_exceptions' => %w[detect_exceptions_output],
      'prometheus' => %w[prometheus_aggregator prometheus_filter prometheus_metric prometheus_store
                         prometheus_text]
    }.freeze
    # By the gem of an HTTP client, for whichever plugin loads it.
    FOR_CLIENTS = {
      'excon' => %w[excon_response excon_socket], 'faraday' => %w[faraday_connection],
      'ethon' => %w[ethon_easy]
    }.freeze
    FOR_GEMS = [*FOR_CLIENTS.values, *FOR_PLUGINS.values].flatten.freeze
    # Those of the checker and of `try`. All others are the aggregator's.
    FOR_TOOLS = %w[
      addrinfo fluent_agent fluent_config_element fluent_input fluent_section_generator
      ip_socket object resolv resolv_dns tcp_server udp_socket unix_socket
    ].freeze

    class << self
      def apply_to(plugin, type, backend = nil)
        load_for(type)
        load_files(FOR_CLIENTS['ethon']) if backend == 'typhoeus' && usable?('ethon')
        load_files(FOR_CLIENTS['excon']) if defined?(::Excon)
        load_files(FOR_CLIENTS['faraday']) if defined?(::Faraday)
        extend_plugin(plugin, type)
      end

      def extend_plugin(plugin, type)
        case type
        when 'sqs' then SqsOutputPatch.apply(plugin)
        when 'cloudwatch_logs' then CloudwatchLogsOutputPatch.apply(plugin)
        when 'splunk_hec', 'kinesis_streams', 'kinesis_firehose', 'gelf' then EmptyFormatPatch.apply(plugin)
        when 'forward' then ForwardOutputPatch.apply(plugin)
        when 'kafka2' then KafkaOutputPatch.apply(plugin)
        when 'rdkafka2' then RdkafkaOutputPatch.apply(plugin)
        when 'rabbitmq' then RabbitMQOutputPatch.apply(plugin)
        when 'syslog_rfc5424' then SyslogOutputPatch.apply(plugin)
        when 'azure-storage-append-blob' then AzureOutputPatch.apply(plugin)
        end
      end

      # The patch of a filter that keeps lines, or nil for any other.
      def keeper(type)
        case type
        when 'concat' then ConcatFilterPatch
        when 'detect_exceptions' then DetectExceptionsOutputPatch
        end
      end

      # These two load all that an aggregator on this image could, so they are for a throw-away process.
      def verify_fluentd
        names = Dir.children(FOLDER).map { |file| File.basename(file, '.rb') }
        load_files(names.sort - FOR_TOOLS - FOR_GEMS)
      end

      def verify_gems = load_files(FOR_GEMS - without_gem)

      # The patches whose gem this image lacks. It loads all the other gems.
      def without_gem
        present = FOR_CLIENTS.select { |gem, _| usable?(gem) }.values +
                  FOR_PLUGINS.select { |type, _| loadable?(type) }.values
        FOR_GEMS - present.flatten
      end

      private

      def load_for(type) = load_files(FOR_PLUGINS.fetch(type, []))
      def load_files(names) = names.each { |name| require File.join(FOLDER, name) }

      def usable?(gem)
        require gem
        true
      rescue LoadError
        false
      end

      # A plugin that is absent, or fails to load for reasons of its own, fails only the Outputs that use it.
      def loadable?(type)
        (type == 'concat' ? Fluent::Plugin::FILTER_REGISTRY : Fluent::Plugin::OUTPUT_REGISTRY).lookup(type)
        true
      rescue Exception # rubocop:disable Lint/RescueException
        false
      end
    end
  end
end
