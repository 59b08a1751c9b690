# frozen_string_literal: true

module Bulkhead
  # Collects the entries of one forward message, and hands them on in batches of a size that suits a turn.
  class PackedRecords
    BATCH_BYTES = 256 << 10
    # Room for a line of 16 MiB and its metadata.
    RECORD_BYTES = 17 << 20
    # Each becomes an object of up to 200 bytes when it is unpacked.
    RECORD_VALUES = 250_000
    NAMESPACE = /\xAEnamespace_name(?:\xD9(?<long>[\x20-\x3F])|(?<short>[\xA1-\xBF]))/n

    # The block gets each full batch, with its number of records. `on_oversized` gets a record's namespace.
    def initialize(splitter, on_oversized, &on_batch)
      @splitter = splitter
      @on_oversized = on_oversized
      @on_batch = on_batch
      @count = 0
    end

    # Passes up to `most` entries, and returns how many were there.
    def pass(most = Float::INFINITY)
      passed = 0
      while passed < most
        before = @splitter.whole
        whole = @splitter.next?
        next passed += 1 if (@oversized || oversized?(before, whole)) && skip?(before, whole)
        break unless whole

        passed += 1
        @count += 1
        @on_batch.call(*rest) if @splitter.whole >= BATCH_BYTES
      end
      passed
    end

    # The entries that have not been handed on, and their number.
    def rest(bytes = @splitter.whole) = [@splitter.take(bytes), @count].tap { @count = 0 }

    private

    def oversized?(before, whole)
      ends = whole ? @splitter.whole : @splitter.bytes.bytesize
      ends - before > RECORD_BYTES || @splitter.parts > RECORD_VALUES
    end

    # Returns whether the entry has ended.
    def skip?(before, whole)
      @on_batch.call(*rest(before)) if @count.positive?
      @oversized = "#{@oversized}".b + (whole ? @splitter.take : @splitter.forget) # rubocop:disable Style/RedundantInterpolation
      @namespace = namespace_in(@oversized) || @namespace
      # The name may lie across two reads.
      @oversized = @oversized.byteslice(-[@oversized.bytesize, 100].min..)
      return false unless whole

      @on_oversized.call(@namespace.to_s)
      @oversized = @namespace = nil
      true
    end

    def namespace_in(bytes)
      match = NAMESPACE.match(bytes, bytes.byterindex("\xAEnamespace_name".b) || bytes.bytesize) or return
      bytes.byteslice(match.end(0), match[:long]&.ord || (match[:short].ord - 0xa0))
    end
  end
end
