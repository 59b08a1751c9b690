# frozen_string_literal: true

module Bulkhead
  # The signals that a process has had. They go through a pipe, since a push from a trap does not end its own
  # thread's wait for a queue.
  class Signals
    # A fork inherits the traps and the pipe, and its signals are not this process's.
    def initialize(*names)
      @names = names
      @reader, writer = IO.pipe
      pid = Process.pid
      names.each_with_index do |name, index|
        trap(name) { writer.write_nonblock(index.chr, exception: false) if Process.pid == pid }
      end
    end

    # The name of the next, or nil when none comes in time.
    def next(within:) = (@names.fetch(@reader.sysread(1).ord) if @reader.wait_readable(within))
  end
end
