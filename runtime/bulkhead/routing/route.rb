# frozen_string_literal: true

module Bulkhead
  # Which records a Flow takes, with the semantics of kube-logging's label_router.
  class Route
    NONE = {}.freeze

    # A select or an exclude: every criterion that is not empty must hold.
    class Rule
      # `scope` has the only namespaces that can fit, or is nil when any can.
      attr_reader :exclude, :scope, :problem

      def initialize(fields)
        @exclude = fields.fetch('exclude')
        @scope = [filled(fields['namespaces']), fields['labelledNamespaces']].compact.reduce(:&)
        @scope = @scope.to_set if @scope && @scope.size > 8
        @patterns = filled(fields['namespacePatterns'])&.filter_map { |source| compile(source) }
        @labels = filled(fields['labels'])
        @hosts = filled(fields['hosts'])
        @containers = filled(fields['containers'])
      end

      def namespace_only? = !(@labels || @hosts || @containers)

      def fits?(namespace, metadata)
        listed?(@scope, namespace) && listed?(@hosts, metadata['host']) &&
          listed?(@containers, metadata['container_name']) && labelled?(metadata['labels']) &&
          matched?(namespace)
      end

      private

      def filled(list) = (list unless list.nil? || list.empty?)
      def listed?(list, value) = list.nil? || list.include?(value.to_s)
      def labelled?(labels) = @labels.nil? || (labels.is_a?(Hash) && @labels <= labels)

      def matched?(namespace)
        @patterns.nil? || @patterns.any? { |pattern| pattern.match?(namespace) }
      rescue ArgumentError, EncodingError, RegexpError
        false
      end

      # In place of a pattern that Ruby refuses, the rule lets more records in, never fewer.
      def compile(source)
        Regexp.new(source, timeout: 0.05)
      rescue RegexpError => e
        @problem = "a namespace pattern is invalid: #{e.message}"
        // unless exclude
      end
    end

    def self.metadata(record)
      metadata = record['kubernetes']
      metadata.is_a?(Hash) ? metadata : NONE
    end

    def self.namespace(record) = metadata(record)['namespace_name'].to_s

    attr_reader :provisional, :problem

    def initialize(fields)
      @rules = fields.fetch('rules').map { |rule| Rule.new(rule) }
      @problem = @rules.filter_map(&:problem).first
      @provisional = fields.fetch('provisional') || !problem.nil?
    end

    # The namespaces that it can take records from, or nil for any.
    def scope
      scopes = @rules.reject(&:exclude).map(&:scope)
      scopes.flat_map(&:to_a).uniq if scopes.all?
    end

    def namespace_only? = @rules.all?(&:namespace_only?)

    def takes?(namespace, metadata)
      rule = @rules.find { |candidate| candidate.fits?(namespace, metadata) }
      rule ? !rule.exclude : false
    end

    def takes_record?(record) = takes?(Route.namespace(record), Route.metadata(record))
  end
end
