# frozen_string_literal: true

# A cell writes its Activity to a mapped file, and Ruby's only interface for one is experimental.

require_relative '../reliance'

module Bulkhead
  # Maps a file without Ruby's warning about that.
  module IOBufferPatch
    Reliance.on 'IO::Buffer', class_methods: %w[map], methods: %w[set_value set_string clear]

    def self.map(path)
      warnings = Warning[:experimental]
      Warning[:experimental] = false
      File.open(path, 'r+b') { |file| IO::Buffer.map(file) }
    ensure
      Warning[:experimental] = warnings
    end
  end
end
