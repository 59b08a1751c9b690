# frozen_string_literal: true

# A tag or a record can put `..` into the placeholders of a `file` Output's path.

require_relative '../reliance'

module Bulkhead
  # Extends a `file` Output that must stay in one folder.
  module FileOutputPatch
    Reliance.on 'Fluent::Plugin::Output', methods: ['extract_placeholders(str, chunk)']

    def self.apply(plugin, folder) = plugin.extend(self).bulkhead_folder = folder

    attr_writer :bulkhead_folder

    def extract_placeholders(*)
      path = super
      inside = File.absolute_path(path).start_with?(File.join(File.absolute_path(@bulkhead_folder), ''))
      return path if inside && !path.b.split('/').include?('..')

      raise Fluent::UnrecoverableError, "the path leaves #{@bulkhead_folder} once it is filled in"
    end
  end
end
