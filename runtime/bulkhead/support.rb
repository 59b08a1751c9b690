# frozen_string_literal: true

# This file and the entry points must parse on the old Rubies that they turn away.
require 'fluent/config/error'
require 'fluent/version'

module Bulkhead
  # The image is too old, or lacks something that a patch relies on.
  class Unsupported < Fluent::ConfigError
    # What the operator and the command line look for.
    def line
      "bulkhead-unsupported #{message}"
    end
  end

  # The oldest Fluentd and Ruby that the host plugin and the checker run on.
  module Support
    FLUENTD = '1.16'
    RUBY = '3.2'

    def self.verify
      reason = problem
      raise Unsupported, reason if reason
    end

    def self.fluentd_since?(version)
      Gem::Version.new(Fluent::VERSION).release >= Gem::Version.new(version)
    end

    def self.problem(fluentd = Fluent::VERSION, ruby = RUBY_VERSION)
      pairs = [[fluentd, FLUENTD], [ruby, RUBY]]
      return if pairs.all? { |found, least| Gem::Version.new(found) >= Gem::Version.new(least) }

      "the image has Fluentd #{fluentd} on Ruby #{ruby}; " \
        "Bulkhead needs Fluentd #{FLUENTD} on Ruby #{RUBY} or newer"
    end
  end
end
