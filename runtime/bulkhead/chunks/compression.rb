# frozen_string_literal: true

require 'stringio'
require 'zlib'

module Bulkhead
  # Reads a chunk's data a little at a time. Fluentd's own readers take it all at once.
  module Compression
    BLOCK = 64 << 10
    # Zstandard gives all that its input holds, which can be thousands of times as much.
    ZSTD_BLOCK = 1024
    MAGIC = { gzip: "\x1F\x8B".b, zstd: "\x28\xB5\x2F\xFD".b }.freeze

    # The compressed data ends early, or is corrupt.
    class Broken < StandardError; end

    class << self
      # :gzip, :zstd or :text.
      def of(head) = MAGIC.find { |_, magic| head.start_with?(magic) }&.first || :text

      def each_block(io, kind, &)
        case kind
        when :gzip then each_gzip_block(io, &)
        when :zstd then each_zstd_block(io, &)
        else yield io.read(BLOCK) until io.eof?
        end
      end

      # Of what one write compressed. A gzip member ends with that number.
      def plain_size(data, kind)
        return data.byteslice(-4, 4).unpack1('V') if kind == :gzip

        enum_for(:each_block, StringIO.new(data), kind).sum(&:bytesize)
      end

      private

      def each_gzip_block(io)
        until io.eof?
          member = Zlib::GzipReader.new(io)
          yield member.readpartial(BLOCK) until member.eof?
          surplus = member.unused.to_s.bytesize
          member.finish
          io.pos -= surplus
        end
      rescue Zlib::Error, EOFError => e
        raise Broken, e.message
      end

      def each_zstd_block(io)
        stream = Zstd::StreamingDecompress.new
        yield unzstd(stream, io.read(ZSTD_BLOCK)) until io.eof?
      end

      def unzstd(stream, data)
        stream.decompress(data).b
      rescue RuntimeError => e
        raise Broken, e.message
      end
    end
  end
end
