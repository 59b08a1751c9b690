# frozen_string_literal: true

# Excon and the Elasticsearch client unpack a gzipped answer whole, and it can grow a thousandfold.

require_relative '../reliance'
require_relative '../outputs/answer'

module Bulkhead
  # Stops an Output's reading where it outgrows an answer. A flush's own chunk is always less than that.
  module ZlibGzipReaderPatch
    Reliance.on 'Zlib::GzipReader', from: 'zlib', methods: %w[read readpartial eof? external_encoding]

    def read(length = nil, *)
      answer = (Answer.current unless length) or return super
      whole = ''.b
      answer.check((whole << readpartial(64 << 10)).bytesize) until eof?
      # At the end this verifies the checksum.
      whole.force_encoding(external_encoding) << super
    end

    Zlib::GzipReader.prepend(self)
  end
end
