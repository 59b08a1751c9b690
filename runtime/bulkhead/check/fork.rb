# frozen_string_literal: true

require 'etc'

module Bulkhead
  # One piece's check in a child process, within limits on processor time, waiting and memory.
  class Fork
    CPU_SECONDS = Integer(ENV.fetch('BULKHEAD_CHECK_CPU_SECONDS', '10'))
    WALL_SECONDS = Float(ENV.fetch('BULKHEAD_CHECK_WALL_SECONDS', '22'))
    MEMORY_BYTES = 2 << 30
    # Any other signal came from outside, and says nothing about the piece.
    CRASHES = %w[SEGV ABRT BUS ILL FPE].freeze

    attr_reader :pipe

    # Runs the block in a child process that cannot write to `hide`, and returns its id.
    def self.confined(hide)
      fork do
        hide.close
        $stderr.reopen(File::NULL)
        %w[TERM INT HUP].each { |signal| trap(signal, 'SYSTEM_DEFAULT') }
        Process.setrlimit(:CORE, 0)
        Process.setrlimit(:CPU, CPU_SECONDS, CPU_SECONDS + 5)
        memory = [MEMORY_BYTES, Process.getrlimit(:DATA).last].min
        Process.setrlimit(:DATA, memory) if RUBY_PLATFORM.include?('linux')
        yield
      ensure
        exit!(1)
      end
    end

    # Whether a child is waiting, or has computed for longer than loading a plugin takes.
    # One that is only starved is not.
    def self.slow?(pid)
      state, *fields = File.read("/proc/#{pid}/stat").rpartition(') ').last.split
      state == 'S' || fields[10, 2].sum(&:to_i) > Etc.sysconf(Etc::SC_CLK_TCK)
    rescue SystemCallError
      true
    end

    # The block returns the verdict. The child cannot write to `hide`.
    def initialize(piece, hide:, &check)
      @piece = piece
      @started = Bulkhead.now
      @answer = +''
      @pipe, writer = IO.pipe
      @pid = Fork.confined(hide) { child(writer, check) }
      writer.close
    end

    def age = Bulkhead.now - @started

    def slow? = age >= 0.5 && Fork.slow?(@pid)

    # Once the child has ended, yields the piece and its verdict if it has one.
    def finished?
      _, status = Process.wait2(@pid, read_answer == :closed ? 0 : Process::WNOHANG)
      Process.kill(:KILL, @pid) if !status && age > 4 * WALL_SECONDS
      return false unless status

      read_answer
      pipe.close
      verdict = @answer.end_with?("\n") ? JSON.parse(@answer.lines.first) : verdict_for(status)
      yield @piece, verdict if verdict
      true
    end

    def leftovers = []

    private

    def read_answer
      while (bytes = pipe.read_nonblock(65_536, exception: false)).is_a?(String)
        @answer << bytes.force_encoding(Encoding::UTF_8)
      end
      :closed unless bytes
    end

    def child(writer, check)
      Thread.new do
        sleep WALL_SECONDS - 2
        nil until asleep?
        answer(writer, failed("it was still waiting after #{WALL_SECONDS.round} s"))
      end
      answer(writer, check.call)
    end

    # One that still computes has been starved of processor time, and is not to blame.
    def asleep?
      before = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
      sleep 2
      Thread.main.stop? && Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) - before < 0.01
    end

    def answer(writer, verdict)
      writer.write("#{JSON.generate(verdict)}\n")
      exit!(0)
    end

    def verdict_for(status)
      return failed("it ended Fluentd with exit code #{status.exitstatus}") if status.exited?

      signal = Signal.signame(status.termsig)
      return failed("loading it took more than #{CPU_SECONDS} s of processor time") if signal == 'XCPU'

      failed("it crashed Fluentd with SIG#{signal}") if CRASHES.include?(signal)
    end

    def failed(message) = { 'outcome' => 'failed', 'message' => message }
  end
end
