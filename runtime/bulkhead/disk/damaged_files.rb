# frozen_string_literal: true

require 'fileutils'

module Bulkhead
  # Keeps a copy of each damaged file, for whoever wants to look for more in it than its reader found.
  # The copies are in no namespace's budget, so they are few.
  module DamagedFiles
    FOLDER = 'bulkhead/damaged'
    MOST_BYTES = 32 << 20
    MOST_FILES = 100

    class << self
      attr_writer :volume

      # A name without dots is taken for no hold and no chunk.
      def set_aside(path) # rubocop:disable Naming/AccessorMethodName
        return unless @volume

        name = File.basename(path).sub(/(\.\d+\.\d+)?\.hold\z/, '').tr('.', '_')
        target = File.join(FileUtils.mkdir_p(folder).first, name)
        FileUtils.cp(path, target) unless File.exist?(target)
        prune
      rescue SystemCallError
        nil
      end

      # Deletes the oldest past the bounds, and those from before a time.
      def prune(before: 0)
        bytes = 0
        copies.each_with_index do |(path, stat), index|
          over = (bytes += stat.size) > MOST_BYTES || index >= MOST_FILES
          FileUtils.rm_f(path) if (over && index.positive?) || stat.mtime.to_f < before
        end
      rescue SystemCallError
        nil
      end

      private

      def folder = File.join(@volume, FOLDER)

      def copies
        paths = @volume && Dir.exist?(folder) ? Dir.children(folder).map { File.join(folder, _1) } : []
        paths.map { |path| [path, File.stat(path)] }.sort_by { |_, stat| stat.mtime }.reverse
      end
    end
  end
end
