# frozen_string_literal: true

# The grep filter logs an error, such as a field that has another shape, and lets the record through.

require 'delegate'
require_relative '../reliance'

module Bulkhead
  # Extends a hosted grep filter, so that such an error rejects the record.
  module GrepFilterPatch
    Reliance.on 'Fluent::Plugin::GrepFilter', from: 'fluent/plugin/filter_grep', methods: %w[log]

    # Raises what it is to warn of.
    class Log < SimpleDelegator
      def warn(*, error: nil, **) = error ? raise(error) : super
    end

    def self.apply(plugin) = plugin.extend(self)

    def log = Log.new(super)
  end
end
