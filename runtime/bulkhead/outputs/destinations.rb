# frozen_string_literal: true

module Bulkhead
  # Where a configured Output will connect to over TCP. Types that connect as they start are not listed.
  module Destinations
    ADDRESS = %r{\A(?:(?<scheme>\w+)://)?(?:[^/]*@)?(?:\[(?<host>.+)\]|(?<host>[^:/?]+))(?::(?<port>\d+))?}
    PORTS = { 'http' => 80, 'https' => 443 }.freeze
    PROXIES = %w[proxy proxy_uri http_proxy].freeze

    at = ->(host, port) { "#{host.count(':') > 1 && !host.start_with?('[') ? "[#{host}]" : host}:#{port}" }
    aws = lambda do |service, endpoint = 'endpoint'|
      lambda do |out|
        region = out.config['region'] || out.config['s3_region']
        usual = region && !region.start_with?('cn-', 'us-iso', 'eu-iso', 'eusc-')
        out.config[endpoint] || ("https://#{service}.#{region}.amazonaws.com" if usual)
      end
    end
    search = lambda do |out|
      next if out.config['cloud_id']

      urls = out.config.elements('endpoint').map { |endpoint| endpoint['url'] }
      hosts = out.hosts&.split(',')&.map { |host| host.include?(':') ? host : at[host, out.port] }
      urls.any? ? urls : hosts || at[out.host, out.port]
    end
    brokers = ->(out) { Array(out.brokers).flat_map { |list| list.split(',') } }
    BY_TYPE = {
      'http' => :endpoint, 'loki' => :url, 'newrelic' => :base_uri, 'logzio_buffered' => :endpoint_url,
      'bulkhead_otlp' => :endpoint,
      'logdna' => :ingester_domain, 'mattermost' => :webhook_url, 'vmware_log_intelligence' => :endpoint_url,
      'lm' => ->(out) { "https://#{out.company_name}.#{out.config['company_domain'] || 'logicmonitor.com'}" },
      'datadog' => ->(out) { at[out.host, out.use_ssl ? out.ssl_port : out.port] },
      'splunk_hec' => ->(out) { out.config['full_url'] || at[out.hec_host, out.hec_port] },
      'vmware_loginsight' => ->(out) { at[out.host, out.port] },
      'redis' => ->(out) { at[out.host, out.port] },
      'syslog_rfc5424' => ->(out) { at[out.host, out.port] unless out.transport == 'udp' },
      'forward' => ->(out) { out.config.elements('server').map { at[_1['host'], _1['port'] || 24_224] } },
      'kafka2' => brokers, 'rdkafka2' => brokers, 'elasticsearch' => search, 'opensearch' => search,
      'aws-elasticsearch-service' => search, 's3' => aws['s3', 's3_endpoint'], 'sqs' => aws['sqs', 'sqs_url'],
      'cloudwatch_logs' => aws['logs'], 'kinesis_streams' => aws['kinesis'],
      'kinesis_firehose' => aws['firehose']
    }.transform_values(&:to_proc).freeze

    class << self
      # Pairs of a host and a port, of which one has to answer. None where that cannot be told beforehand:
      # behind the pod's proxy, or when records fill in the name.
      def of(plugin)
        return [] if ENV.any? { |name, _| name.match?(/\Ahttps?_proxy\z/i) }

        texts = plugin.config.values_at(*PROXIES).compact.reject(&:empty?)
        texts = Array(BY_TYPE[plugin.config['@type']]&.call(plugin)) if texts.empty?
        addresses = texts.map { |text| read(text.to_s.strip) }
        addresses.all? ? addresses : []
      rescue NoMethodError
        # Another version of the plugin has other parameters.
        []
      end

      private

      def read(text)
        match = ADDRESS.match(text) or return
        port = match[:port]&.to_i || PORTS[match[:scheme]]
        [match[:host], port] if port && !match[:host].match?(/[$%]/)
      end
    end
  end
end
