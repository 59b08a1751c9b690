# frozen_string_literal: true

# Some plugins format a record that they cannot send as nothing, and only log that.

require_relative '../reliance'

module Bulkhead
  # Makes that an error, for which the Feeder rejects the record.
  module EmptyFormatPatch
    Reliance.on 'Fluent::Plugin::Output', methods: ['format(tag, time, record)']

    # In front of the plugin's own singleton methods, which is where `splunk_hec` puts its `format`.
    def self.apply(plugin) = plugin.singleton_class.prepend(self)

    def format(_tag, _time, _record)
      text = super
      text.is_a?(String) && !text.empty? ? text : raise(ArgumentError, 'the record cannot be formatted')
    end
  end
end
