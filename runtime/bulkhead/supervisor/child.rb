# frozen_string_literal: true

require 'etc'

module Bulkhead
  # The intake or a cell, as the supervisor sees it: a process that it starts, measures and ends.
  class Child
    PAGE_BYTES = Etc.sysconf(Etc::SC_PAGESIZE)
    # One that lived for less than this waits longer before each new start.
    SHORT_LIFE = 10
    LONGEST_WAIT = 10

    # `state` is :absent, :running, :paused, :stopping or :ended. `cause` is why the supervisor ended it.
    attr_reader :role, :pid, :state, :cause
    # What it is at, if it is a cell.
    attr_accessor :activity

    def initialize(role)
      @role = role
      @state = :absent
      @short_lives = @start_at = 0
    end

    def absent? = state == :absent
    def serving? = %i[running paused].include?(state)
    def due? = absent? && Bulkhead.now >= @start_at
    # Whether this start is on its way to end as early as the last two.
    def short_lived? = @short_lives >= 2 && Bulkhead.now - @started_at <= SHORT_LIFE

    def start(&)
      @pid = fork(&)
      @started_at = Bulkhead.now
      @cause = nil
      @state = :running
    end

    def signal(name) = (Process.kill(name, pid) unless absent?)

    def pause = (change(:paused, :STOP) if state == :running)
    def resume = (change(:running, :CONT) if state == :paused)

    def stop(within:)
      return unless serving?

      resume
      @deadline = Bulkhead.now + within
      change(:stopping, :TERM)
    end

    def kill(cause = nil)
      return if absent? || state == :ended

      @cause = cause
      change(:ended, :KILL)
    end

    # Yields the status, and whether the supervisor had asked for that, if the process has ended.
    def reap
      kill if state == :stopping && Bulkhead.now > @deadline
      _, status = (Process.wait2(pid, Process::WNOHANG) unless absent?)
      return unless status

      asked = !serving? && cause.nil?
      @short_lives = asked || Bulkhead.now - @started_at > SHORT_LIFE ? 0 : @short_lives + 1
      @start_at = Bulkhead.now + (0.25 * (@short_lives - 3)).clamp(0, LONGEST_WAIT)
      @state = :absent
      yield status, asked
    end

    # Pages that it shares with the supervisor count in full.
    def anonymous_bytes
      _, resident, of_files = read('statm').split
      (resident.to_i - of_files.to_i) * PAGE_BYTES
    end

    # What its TCP sockets have yet to send, or have received and it has not read.
    def socket_bytes
      own = open_files
      %w[tcp tcp6].flat_map { |table| read("net/#{table}").lines.drop(1) }.sum do |line|
        queues, inode = line.split.values_at(4, 9)
        own.include?("socket:[#{inode}]") ? queues.split(':').sum(&:hex) : 0
      end
    end

    def processor_seconds = stat('stat').values_at(11, 12).sum(&:to_i).fdiv(Etc.sysconf(Etc::SC_CLK_TCK))
    def page_faults(thread) = stat("task/#{thread}/stat")[7].to_i
    def computing?(thread) = stat("task/#{thread}/stat").first == 'R'

    private

    def change(state, name)
      signal(name)
      @state = state
    end

    def open_files
      Dir.glob("/proc/#{pid}/fd/*").to_set do |link|
        File.readlink(link)
      rescue SystemCallError
        nil
      end
    end

    # The fields after the name, which may have spaces.
    def stat(file) = read(file).rpartition(')').last.split

    def read(file)
      absent? ? '' : File.binread("/proc/#{pid}/#{file}")
    rescue SystemCallError
      ''
    end
  end
end
