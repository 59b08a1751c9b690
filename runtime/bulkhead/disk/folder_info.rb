# frozen_string_literal: true

require 'fileutils'
require 'json'

module Bulkhead
  # Says whose data a folder has. It is there twice, since the data could go nowhere without it.
  module FolderInfo
    # Only a folder of rejected records has this key.
    REJECTED_BY = 'rejectedBy'
    COPIES = %w[record.json record.copy.json].freeze
    FILES = [*COPIES, *COPIES.map { |name| "#{name}.new" }].freeze

    class << self
      def write(dir, info)
        FileUtils.mkdir_p(dir)
        COPIES.map { |name| File.join(dir, name) }.each do |path|
          File.write("#{path}.new", JSON.generate(info), perm: 0o600)
          File.rename("#{path}.new", path)
        end
      end

      def mend(dir, info)
        write(dir, info) unless COPIES.all? { |name| parse(File.join(dir, name)) }
      rescue Errno::ENOSPC
        nil
      end

      # nil when no copy can be read.
      def read(dir) = COPIES.lazy.filter_map { |name| parse(File.join(dir, name)) }.first

      private

      def parse(path)
        info = JSON.parse(File.read(path, encoding: Encoding::UTF_8))
        info if info.is_a?(Hash) && info.values_at('namespace', 'uid', 'flow').all?(String)
      rescue SystemCallError, JSON::ParserError, EncodingError
        nil
      end
    end
  end
end
