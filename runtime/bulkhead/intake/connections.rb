# frozen_string_literal: true

require_relative '../processes/bell'
require_relative 'framer'
require_relative 'garbage'
require_relative 'origin'

module Bulkhead
  # Reads the forward input's connections, and bounds the memory that their unfinished records take together.
  class Connections
    LARGE_BYTES = 1 << 20
    MOST_LARGE = 2
    SERIALIZER = :to_msgpack.to_proc
    # Collectors keep renewing them. Each leaves some memory that Ruby does not count, and only a full
    # collection frees.
    COLLECT_CONNECTIONS = 500

    # The block gets the namespace and the Origin of each record that is too large.
    def initialize(&on_oversized)
      @on_oversized = on_oversized
      @opened = 0
      @bell = Bell.new
      @large = Set.new.compare_by_identity
    end

    # Yields as the forward input's own reader does, which `json_feeder` is.
    def read(connection, json_feeder)
      GC.start if ((@opened += 1) % COLLECT_CONNECTIONS).zero?
      bytes = 0
      on_oversized = ->(namespace, tag) { @on_oversized.call(namespace, Origin.new(connection, tag)) }
      framer = Framer.new(on_oversized) do |message, last|
        yield message, last ? bytes : 0, SERIALIZER
        bytes = 0 if last
      end
      feeder = nil
      connection.on(:close) { closed(framer) }
      connection.data do |data|
        @bell.ring
        bytes += data.bytesize
        (feeder ||= data.start_with?('[', '{') ? json_feeder : ->(more) { feed(framer, more) }).call(data)
      end
    end

    private

    # Raising closes the connection, and its sender tries again.
    def feed(framer, data)
      framer.feed(data)
      Garbage.collect_if_due
      return @large.delete(framer) if framer.buffered < LARGE_BYTES
      return if (@large << framer).size <= MOST_LARGE

      raise IOError, "#{MOST_LARGE} other connections are sending very large records"
    rescue StandardError
      closed(framer)
      raise
    end

    def closed(framer) = @large.delete(framer)
  end
end
