# frozen_string_literal: true

require 'msgpack'

module Bulkhead
  # A pipeline as one string instead of some forty objects, with the files that it names.
  class PackedPipeline
    NO_FILES = {}.freeze
    # These are packed first, so that they can be read without the rest.
    HEADING = %w[owner source].freeze

    attr_reader :content_hash, :files

    def initialize(fields, shard_files)
      @content_hash = -fields.fetch('hash')
      @bytes = MessagePack.pack([fields.slice(*HEADING), fields.except(*HEADING)])
      own = shard_files.select { |name, _| @bytes.include?(name.b) }
      @files = own.empty? ? NO_FILES : own
    end

    def heading = MessagePack::Unpacker.new.feed(@bytes).tap(&:read_array_header).read
    def fields = MessagePack.unpack(@bytes, freeze: true).reduce(:merge)
  end
end
