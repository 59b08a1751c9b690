# frozen_string_literal: true

require 'msgpack'
require 'socket'

module Bulkhead
  # Messages between the intake and a cell, in order. Sending never waits, since the other side may be stuck.
  class Channel
    # A socket's path may have only about a hundred bytes. `dir` is its folder, opened.
    def self.short_path(dir, path) = "/proc/self/fd/#{dir.fileno}/#{File.basename(path)}"

    def initialize(socket)
      @socket = socket
      @outgoing = Thread::Queue.new
      @writer = Thread.new { write }
      @writer.name = 'bulkhead_channel'
    end

    def post(*message)
      @outgoing << MessagePack.pack(message)
    rescue ClosedQueueError
      nil
    end

    # Yields each message, until either side closes. Equal strings in them are one object.
    def each(&)
      unpacker = MessagePack::Unpacker.new(symbolize_keys: true, freeze: true)
      while (bytes = receive)
        unpacker.feed_each(bytes, &)
      end
    end

    def close
      @outgoing.close
      @writer.join(1)
      @socket.close
    end

    private

    def receive
      @socket.readpartial(65_536)
    rescue IOError, SystemCallError
      nil
    end

    def write
      while (bytes = @outgoing.pop)
        bytes << @outgoing.pop until @outgoing.empty?
        @socket.write(bytes)
      end
    rescue IOError, SystemCallError
      @outgoing.close
    end
  end
end
