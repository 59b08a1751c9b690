# frozen_string_literal: true

require 'socket'
require_relative 'piece_check'
require_relative 'process_state'

module Bulkhead
  # The process that each job's fork is made of. It has Fluentd loaded and never sees a piece: a fork gets
  # its own from the checker, over a socket that the forker only passes on.
  class Forker
    REGISTRIES = %w[OUTPUT FILTER BUFFER PARSER FORMATTER].freeze

    # Has a line for each fork that has ended.
    attr_reader :pipe

    def self.start
      PieceCheck.boot
      Privacy.hide_process if Privacy::AVAILABLE
      new
    end

    def initialize
      @sockets, sockets = UNIXSocket.pair
      plugins, @plugins = IO.pipe
      @pipe, endings = IO.pipe
      @pid = fork do
        [@sockets, @plugins, @pipe].each(&:close)
        Loop.new(sockets, plugins, endings).run
      ensure
        exit!(0)
      end
      [sockets, plugins, endings].each(&:close)
      @asked = Set.new
    end

    def bytes = ProcessState.of(@pid).resident_bytes

    # Returns the socket to the new fork.
    def request_fork
      ours, theirs = UNIXSocket.pair
      @sockets.send_io(theirs)
      theirs.close
      ours
    end

    # Later forks find these plugins loaded, as `OUTPUT s3`. A fork names them, so no path is taken.
    def preload(names)
      Array(names).grep(/\A(#{REGISTRIES.join('|')}) [\w-]{1,64}\z/o).first(20).each do |name|
        @plugins.write_nonblock("#{name}\n", exception: false) if @asked.add?(name)
      end
    end

    def each_exit
      while pipe.wait_readable(0)
        pid, ending = (pipe.gets or abort 'the process that starts checks has ended').chomp.split(' ', 2)
        yield Integer(pid), ending
      end
    end

    def stop
      Process.kill(:KILL, @pid)
      Process.wait(@pid)
    end

    # What runs in the forker's own process.
    class Loop
      def initialize(sockets, plugins, endings)
        @sockets = sockets
        @plugins = plugins
        @endings = endings
        @forks = 0
      end

      # A waiting job goes before a plugin, which can take a second to load.
      def run
        $stdin.reopen(File::NULL)
        $stdout.reopen(File::NULL, 'w')
        loop do
          ready, = IO.select([@sockets, @plugins], nil, nil, (0.05 if @forks.positive?))
          ready&.include?(@sockets) ? start(@sockets.recv_io) : ready && preload(*@plugins.readline.split)
          reap
        end
      end

      private

      def start(socket)
        @forks += 1
        fork do
          [@sockets, @plugins, @endings].each(&:close)
          PieceCheck.new(socket).run
        ensure
          exit!(1)
        end
        socket.close
      end

      def reap
        while @forks.positive?
          before = Process.times
          pid, status = Process.wait2(-1, Process::WNOHANG)
          break unless pid

          @forks -= 1
          @endings.puts "#{pid} #{ending_of(status, before)}"
        end
      end

      def ending_of(status, before)
        return "exit #{status.exitstatus}" if status.exited?

        seconds = Process.times.then { |now| now.cutime + now.cstime - before.cutime - before.cstime }
        "signal #{Signal.signame(status.termsig)} #{seconds}"
      end

      # If a plugin fails to load here, it fails again in each piece's fork.
      def preload(section, type)
        return if ProcessState.of(Process.pid).resident_bytes > CheckLimits::CONTAINER_BYTES / 4

        registry = Fluent::Plugin.const_get("#{section}_REGISTRY")
        registry.lookup(type)
        settle unless @plugins.wait_readable(0)
      rescue *ALL_ERRORS, Offline::Reached
        RegistryPatch.forget(registry, type)
      end

      # A fork that has to collect garbage copies the whole heap.
      def settle
        @rehearsed ||= PieceCheck.rehearse
        GC.start
      end
    end
  end
end
