# frozen_string_literal: true

# Usage: fluentd -r supervise.rb -c CONFIG ...
# Puts Bulkhead's supervisor in the place of Fluentd's, once Fluentd has read its arguments and its config.
require_relative 'bulkhead/support'

Bulkhead::Support.verify
require_relative 'bulkhead/supervisor/launch'
require_relative 'bulkhead/patches/fluent_supervisor'

Bulkhead::SupervisorPatch.instead = ->(fluentd) { exit(Bulkhead::Launch.new(fluentd).call) }
