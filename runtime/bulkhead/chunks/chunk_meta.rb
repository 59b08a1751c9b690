# frozen_string_literal: true

module Bulkhead
  # The `.meta` file beside a chunk, with its id, its number of records and its keys.
  module ChunkMeta
    HEADER = "\xC1\x00".b
    # Fluentd's name of each field, and what it can be.
    FIELDS = {
      id: [String], s: [0..], c: [1..], m: [1..],
      timekey: [nil, Integer], tag: [nil, String], variables: [nil, Hash]
    }.freeze

    class << self
      # Nil when the file is missing, empty or corrupt.
      def read(chunk_path)
        data = File.binread("#{chunk_path}.meta")
        data = data.byteslice(6..).to_s if data.start_with?(HEADER)
        fields = Fluent::MessagePackFactory.msgpack_unpacker(symbolize_keys: true).feed(data).read
        fields if sound?(fields)
      rescue Errno::ENOENT, EOFError, MessagePack::UnpackError, EncodingError, RangeError
        nil
      end

      # With no records, which stands for a number that is not known.
      def write(chunk_path, keys)
        id = [chunk_path[/.*\.[bq](\h{32})\./, 1]].pack('H*')
        time = [File.mtime(chunk_path).to_i, 1].max
        data = Fluent::MessagePackFactory.msgpack_packer.write({ **keys, id:, s: 0, c: time, m: time }).to_s
        File.binwrite("#{chunk_path}.meta", HEADER + [data.bytesize].pack('N') + data)
      end

      private

      def sound?(fields)
        fields.is_a?(Hash) &&
          FIELDS.all? { |name, kinds| kinds.any? { |kind| [fields[name]].any?(kind) } }
      end
    end
  end
end
