# frozen_string_literal: true

# Fluentd's errors do not say which of several equal sections is wrong.

require_relative '../reliance'

module Bulkhead
  # Tells the Locator where the conversion of a section failed.
  module SectionGeneratorPatch
    Reliance.on 'Fluent::Config::SectionGenerator', class_methods: ['generate(proxy, conf, ...)']

    def generate(_proxy, element, *)
      super
    rescue *ALL_ERRORS => e
      Locator.failure = [e, element, Locator.last_read] unless Locator.failure&.first.equal?(e)
      raise
    end

    def self.install = Fluent::Config::SectionGenerator.singleton_class.prepend(self)
  end
end
