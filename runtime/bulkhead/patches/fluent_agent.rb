# frozen_string_literal: true

# The check of a main config must go on past a plugin that reaches for the network.

require_relative '../reliance'

module Bulkhead
  # Tells the MainRun which directive is being configured.
  module AgentPatch
    Reliance.on 'Fluent::Agent',
                methods: ['add_match(type, pattern, conf)', 'add_filter(type, pattern, conf)']

    def add_match(*, directive) = MainRun.current.during(directive) { super }
    def add_filter(*, directive) = MainRun.current.during(directive) { super }

    Fluent::Agent.prepend(self)
  end
end
