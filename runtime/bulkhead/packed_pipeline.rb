# frozen_string_literal: true

require 'msgpack'

module Bulkhead
  # A pipeline as one string instead of some forty objects, with the files that it names.
  class PackedPipeline
    NO_FILES = {}.freeze

    attr_reader :content_hash, :files

    def initialize(fields, shard_files)
      @content_hash = fields.fetch('hash')
      @bytes = MessagePack.pack(fields)
      own = shard_files.select { |name, _| @bytes.include?(name.b) }
      @files = own.empty? ? NO_FILES : own
    end

    def fields = MessagePack.unpack(@bytes, freeze: true)
  end
end
