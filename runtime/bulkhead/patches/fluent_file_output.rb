# frozen_string_literal: true

# A tag or a record can put `..` into the placeholders of a `file` Output's path, and nothing bounds
# what it writes. It locks its files only when Fluentd has several workers, and the suspects' cell is none.

require 'tmpdir'
require_relative '../reliance'
require_relative 'fluent_chunk'

module Bulkhead
  # Extends a `file` Output that must stay in one folder, and within its namespace's budget.
  module FileOutputPatch
    Reliance.on 'Fluent::Plugin::Output', methods: ['extract_placeholders(str, chunk)', 'write(chunk)']

    Reliance.on(
      'Fluent::Plugin::FileOutput',
      from: 'fluent/plugin/out_file', variables: %i[@need_lock],
      sample: lambda do
        directive = Fluent::Config::Element.new('match', '**', { 'path' => "#{Dir.tmpdir}/sample" }, [])
        directive.add_element('buffer', 'time').merge!('@type' => 'memory', 'timekey' => '60')
        Fluent::Plugin::FileOutput.new.tap { |output| output.configure(directive) }
      end
    )

    # After `configure`, for any `file` Output.
    def self.share(plugin) = plugin.instance_variable_set(:@need_lock, true)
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
