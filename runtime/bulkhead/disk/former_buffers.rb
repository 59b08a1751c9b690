# frozen_string_literal: true

require 'zlib'
require_relative 'buffer_path'

module Bulkhead
  # Where kube-logging kept the chunks of Outputs with a path of their own.
  # The operator writes that down at a takeover.
  module FormerBuffers
    FILE = 'takeover.json.gz'

    # Pairs of a plugin id and a BufferPath that still has chunks.
    def self.read(dir, log)
      record = JSON.parse(Zlib.gunzip(File.binread(File.join(dir, FILE))).force_encoding(Encoding::UTF_8))
      raise RangeError unless record['version'] == 1

      buffers = record.fetch('buffers')
      pairs = buffers.map { |one| [one['slot'], BufferPath.from_pattern(one.fetch('pattern'))] }
      pairs.select { |_, path| File.writable?(File.dirname(path.prefix)) && !path.chunks.empty? }
    rescue Errno::ENOENT
      []
    rescue StandardError => e
      log.warn('the record of the takeover cannot be read, so former buffers are left alone', cause: e.class)
      []
    end
  end
end
