# frozen_string_literal: true

# An error at an input's start, such as one about a certificate, names neither its file nor its parameter.

require_relative '../reliance'

module Bulkhead
  # Extends an input of a main config, to tell the MainRun which directive is being started.
  module InputPatch
    RELIANCE = Reliance.on 'Fluent::Plugin::Input', methods: %w[start], variables: %i[@config]

    def self.apply(input) = RELIANCE.verify_variables(input).extend(self)

    def start = MainRun.current.during(@config) { super }
    def cert_option_create_context(*) = MainRun.current.during(@config.elements('transport').first) { super }
  end
end
