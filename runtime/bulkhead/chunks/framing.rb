# frozen_string_literal: true

require 'strscan'

module Bulkhead
  # Where records end in a chunk. Each kind's `each_end` yields the offset behind each whole record.
  module Framing
    PACKED_START = /\A[\x80-\x9F\xDC-\xDF]/n

    # Records that end with `ending`.
    Lines = Data.define(:ending) do
      def each_end(data)
        at = 0
        while (found = data.byteindex(ending, at))
          yield at = found + ending.bytesize
        end
      end
    end

    # JSON objects that need not have a line each, as `splunk_hec` writes them.
    module Objects
      def self.each_end(data)
        scanner = StringScanner.new(data)
        while scanner.skip('{') && pass_object?(scanner)
          scanner.skip(/\n?,?/n)
          yield scanner.pos
        end
      end

      # By searching, since one pattern for a whole object takes time and memory for each byte of a long text.
      def self.pass_object?(scanner)
        depth = 1
        while depth.positive? && scanner.skip_until(/[{}"]/n)
          case scanner.matched
          when '{' then depth += 1
          when '}' then depth -= 1
          else scanner.get_byte while scanner.skip_until(/["\\]/n) && scanner.matched != '"'
          end
          return false unless scanner.matched?
        end
        depth.zero?
      end
      private_class_method :pass_object?
    end

    # MessagePack.
    module Packed
      def self.each_end(data)
        unpacker = MessagePack::Unpacker.new(allow_unknown_ext: true).feed(data)
        at = 0
        # Zeros are what a file system fills in for data that it lost.
        until data.getbyte(at).to_i.zero?
          unpacker.skip
          yield at = data.bytesize - unpacker.buffer.size
        end
      rescue EOFError, MessagePack::UnpackError
        nil
      end
    end

    # `head` is how the chunk begins, and `sample` a record as the Output formats it now. An edit may have
    # changed the format in between, so the two must agree. Returns nil when the ends cannot be told.
    def self.of(head, sample)
      packed = [head, sample].count { |data| PACKED_START.match?(data) }
      return (Packed if packed == 2) if packed.positive?
      return (of_json(head) if head.start_with?('{')) if sample.start_with?('{')

      Lines.new("\n") if sample.end_with?("\n")
    end

    # The `http` Output's arrays have a comma behind each line.
    def self.of_json(head) = head[/\n,?/]&.then { |ending| Lines.new(ending) } || Objects
    private_class_method :of_json
  end
end
