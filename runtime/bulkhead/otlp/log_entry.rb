# frozen_string_literal: true

module Bulkhead
  module Otlp
    # One record in the terms of OpenTelemetry's log data model and semantic conventions.
    class LogEntry
      BODY_KEYS = %w[message log msg].freeze
      SEVERITY_KEYS = %w[level severity severity_text log.level loglevel levelname lvl].freeze
      SEVERITIES = {
        1 => %w[trace], 5 => %w[debug], 9 => %w[info information informational], 10 => %w[notice],
        13 => %w[warn warning], 17 => %w[error err severe], 18 => %w[crit critical], 19 => %w[alert],
        21 => %w[fatal panic emerg emergency]
      }.flat_map { |number, names| names.product([number]) }.to_h.freeze
      TRACE_KEYS = %w[trace_id traceId traceID trace.id].freeze
      SPAN_KEYS = %w[span_id spanId spanID span.id].freeze
      TRACEPARENT = /\A00-(\h{32})-(\h{16})-(\h\h)\z/
      RESOURCE = {
        'namespace_name' => 'k8s.namespace.name', 'pod_name' => 'k8s.pod.name', 'pod_id' => 'k8s.pod.uid',
        'container_name' => 'k8s.container.name', 'host' => 'k8s.node.name', 'docker_id' => 'container.id'
      }.freeze
      SERVICE_LABELS = %w[app.kubernetes.io/instance app.kubernetes.io/name app].freeze
      ANNOTATION = 'resource.opentelemetry.io/'
      IMAGE = %r{\A([^@]*?)(?::([^:/@]+))?(?:@|\z)}

      class << self
        # The resource attributes for a record's `kubernetes` field.
        def resource(pod)
          labels, annotations = pod.values_at('labels', 'annotations').map { Hash.try_convert(_1) || {} }
          chosen = annotations.select { |key, _| key.to_s.start_with?(ANNOTATION) }
          RESOURCE.to_h { |key, name| [name, pod[key]] }.merge(
            image(pod['container_image']), service(pod, labels),
            labels.transform_keys { "k8s.pod.label.#{_1}" },
            chosen.transform_keys { _1.delete_prefix(ANNOTATION) }
          ).compact
        end

        private

        def image(reference)
          name, tag = IMAGE.match(reference.to_s.scrub).captures
          { 'container.image.name' => (name unless name.empty?), 'container.image.tags' => tag && [tag] }
        end

        def service(pod, labels)
          { 'service.name' => labels.values_at(*SERVICE_LABELS).compact.first || pod['container_name'],
            'service.namespace' => pod['namespace_name'],
            'service.version' => labels['app.kubernetes.io/version'] }
        end
      end

      attr_reader :pod, :body, :severity_text, :trace_id, :span_id, :flags, :attributes

      # What gets a place of its own is left out of the attributes.
      def initialize(record, body_key)
        @attributes = record.except('logtag')
        @pod = record['kubernetes'].is_a?(Hash) ? @attributes.delete('kubernetes') : {}
        @severity_text = take(SEVERITY_KEYS, /./)
        read_trace
        stream = take(%w[stream], /\Astd(out|err)\z/)
        read_body(body_key ? [body_key] : BODY_KEYS)
        @attributes['log.iostream'] = stream if stream
      end

      def severity_number = severity_text && SEVERITIES[severity_text.b.downcase]

      private

      def take(keys, pattern)
        key = keys.find { |each| attributes[each].is_a?(String) && pattern.match?(attributes[each].b) }
        attributes.delete(key) if key
      end

      def read_trace
        trace_id, span_id, flags = take(%w[traceparent], TRACEPARENT)&.match(TRACEPARENT)&.captures
        @trace_id = trace_id || take(TRACE_KEYS, /\A\h{32}\z/)
        @span_id = span_id || take(SPAN_KEYS, /\A\h{16}\z/)
        @flags = flags&.hex
      end

      # A record without a line of text is itself the body.
      def read_body(keys)
        key = keys.find { attributes.key?(_1) }
        @body = key ? attributes.delete(key) : attributes
        @attributes = {} unless key
      end
    end
  end
end
