# frozen_string_literal: true

require 'fileutils'
require 'securerandom'
require_relative 'check_limits'
require_relative 'process_state'

module Bulkhead
  # The checker's side of one job's process: hands it the job, measures it, and takes its answer.
  class Fork
    LONGEST_ANSWER = 1 << 20
    LONGEST_START_SECONDS = 60

    attr_reader :job, :pid, :bytes
    # How the process ended, as the forker tells it: `exit 3`, or `signal SEGV 0.2` with its processor time.
    attr_writer :ending

    def initialize(job, forker)
      @job = job
      @forker = forker
      @socket = forker.request_fork
      @started = @measured_at = Bulkhead.now
      @folder = File.join(PieceCheck::BUFFERS_DIR, "check-#{SecureRandom.hex(8)}")
      @heard = +''
      @bytes = @waited = 0
    end

    # Nil once nothing more can come.
    def pipe = (@socket unless @silent)

    # Whether it waits, or has computed for longer than loading a plugin takes.
    def slow? = @slow

    # Whether the verdict rests on a signal, which need not be the piece's doing.
    def signalled? = @signalled

    # Nil while there is none yet.
    def verdict
      listen
      return answer if @heard.include?("\n") || @heard.bytesize > LONGEST_ANSWER
      return verdict_on_ending if @ending
      return measure if pid

      abort 'the checker cannot start a process' if age > LONGEST_START_SECONDS
    end

    # What the piece has started goes with it.
    def close
      @socket.close
      Process.kill(:KILL, -pid) if pid
    rescue Errno::ESRCH, Errno::EPERM
      nil
    ensure
      FileUtils.rm_rf(@folder)
    end

    private

    def age = Bulkhead.now - @started
    def failed(message) = CheckLimits.failed(message)

    # The first line is the process's id, which it says before it has seen the job.
    def listen
      text = @socket.read_nonblock(LONGEST_ANSWER, exception: false)
      @silent = text.nil?
      @heard << text.force_encoding(Encoding::UTF_8).scrub if text.is_a?(String)
      hand_over(Integer(@heard.slice!(/\A.*\n/))) if !pid && @heard.include?("\n")
    rescue Errno::ECONNRESET
      @silent = true
    end

    # In a thread, since a process that is stopped reads nothing.
    def hand_over(pid)
      @pid = pid
      @parent_bytes = @forker.bytes
      Thread.new do
        @socket.write(@folder, "\n", JSON.generate(job), "\n")
      rescue IOError, SystemCallError
        nil
      end
    end

    def answer
      verdict = JSON.parse(@heard.lines.first)
      return verdict if verdict.is_a?(Hash) && %w[passed failed unsupported].include?(verdict['outcome'])

      raise JSON::ParserError
    rescue JSON::ParserError
      failed('it garbled the answer of its check')
    end

    def measure
      state = ProcessState.of(pid)
      @bytes = state.bytes_beside(@parent_bytes)
      count_waiting(state)
      @slow ||= @waited >= 0.5 || state.cpu_seconds > 1
      return too_large if bytes > CheckLimits::PIECE_BYTES && !job.patches? && !job.main?
      return if @waited < CheckLimits::WALL_SECONDS

      @signalled = @stopped
      failed("it was still waiting after #{CheckLimits::WALL_SECONDS.round} s")
    end

    # A process that is starved of processor time does not wait, and is not to blame.
    def count_waiting(state)
      since = @measured_at
      @measured_at = Bulkhead.now
      @waited += [@measured_at - since, 0.1].min unless state.computing?
      @stopped = true if state.stopped?
    end

    def too_large = failed("loading it took more than #{CheckLimits::PIECE_BYTES / 1_000_000} MB of memory")

    def verdict_on_ending
      how, code, cpu_seconds = @ending.split
      return failed("it ended Fluentd with exit code #{code}") if how == 'exit'

      spent = cpu_seconds.to_f >= 0.9 * CheckLimits::CPU_SECONDS
      return failed("loading it took more than #{CheckLimits::CPU_SECONDS} s of processor time") if spent

      @signalled = true
      failed("it crashed Fluentd with SIG#{code}")
    end
  end
end
