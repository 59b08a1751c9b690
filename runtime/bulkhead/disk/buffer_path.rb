# frozen_string_literal: true

require 'digest'
require_relative '../patches/fluent_file_chunk'

module Bulkhead
  # Where one buffer's chunk files are: `<prefix>.<b or q><chunk id>.<suffix>`, each with a `.meta` beside it.
  class BufferPath
    # What is left of a file name's 255 bytes beside a chunk's id and endings.
    NAME_LIMIT = 209

    # `root` is set where Fluentd derives the path from a plugin's own folder.
    attr_reader :prefix, :suffix, :root

    class << self
      # kube-logging's layout, so that buffers survive a takeover in either direction.
      def default(buffers_dir, id, workers, worker)
        return new(File.join(buffers_dir, file_name(id, NAME_LIMIT)), 'buffer') if workers + worker == 1

        under(File.join(buffers_dir, "worker#{worker}", file_name(id, 255)))
      end

      def under(root) = new(File.join(root, 'buffer', 'buffer'), 'log', root)

      def from_pattern(pattern) = new(*pattern.split('.*.', 2))

      private

      def file_name(id, limit)
        return id if id.bytesize <= limit && id.match?(/\A[\w:.-]+\z/)

        "#{id.gsub(/[^\w:.-]/, '_')[0, 100]}-#{Digest::SHA256.hexdigest(id)}"
      end
    end

    def initialize(prefix, suffix, root = nil)
      @prefix = prefix
      @suffix = suffix
      @root = root
    end

    def pattern = "#{prefix}.*.#{suffix}"

    # Finds this buffer's chunks and no other's.
    def glob = "#{prefix.gsub(/[\\*?{}\[\]]/) { |char| "\\#{char}" }}.[bq]#{'[0-9a-f]' * 32}.#{suffix}"

    # Oldest first: a chunk's id starts with its time.
    def chunks = Dir.glob(glob).sort_by { |path| id_of(path) }

    # Brings a chunk here as a queued one, and returns its new path.
    # The data file moves last, since a chunk is found by that file.
    def take(path, copy: false)
      target = "#{prefix}.q#{id_of(path)}.#{suffix}"
      FileUtils.mkdir_p(File.dirname(target))
      ['.meta', ''].each do |ending|
        FileUtils.public_send(copy ? :cp : :mv, path + ending, target + ending) if File.exist?(path + ending)
      end
      target
    end

    # Deletes a chunk, and returns how many records it had.
    def discard(path)
      FileChunkPatch.open(path).tap(&:close).size
    rescue FileChunkPatch::Unreadable, SystemCallError
      0
    ensure
      FileUtils.rm_f([path, "#{path}.meta"])
    end

    private

    def id_of(path) = path[/.*\.[bq](\h{32})\./, 1]
  end
end
