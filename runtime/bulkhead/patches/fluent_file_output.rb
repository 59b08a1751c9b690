# frozen_string_literal: true

# A tag or a record can put `..` into the placeholders of a `file` Output's path, and nothing bounds
# what it writes.

require_relative '../reliance'
require_relative 'fluent_chunk'

module Bulkhead
  # Extends a `file` Output that must stay in one folder, and within its namespace's budget.
  module FileOutputPatch
    Reliance.on 'Fluent::Plugin::Output', methods: ['extract_placeholders(str, chunk)', 'write(chunk)']

    def self.apply(plugin, folder) = plugin.extend(self).bulkhead_folder = folder

    attr_writer :bulkhead_folder

    def bulkhead_count(written_files, account)
      @bulkhead_written = written_files
      @bulkhead_account = account
    end

    def write(chunk) = @bulkhead_written.adding(ChunkPatch.plain_size(chunk), @bulkhead_account) { super }

    def extract_placeholders(*)
      path = super
      inside = File.absolute_path(path).start_with?(File.join(File.absolute_path(@bulkhead_folder), ''))
      return path if inside && !path.b.split('/').include?('..')

      raise Fluent::UnrecoverableError, "the path leaves #{@bulkhead_folder} once it is filled in"
    end
  end
end
