# frozen_string_literal: true

require_relative 'contents'
require_relative 'lock'

module Bulkhead
  # Runs Fluentd on a removed replica's volume until nothing undelivered is left there.
  class Drain
    class Unfinished < StandardError; end

    PAUSE = 0.25
    MOST_OWNERS_NAMED = 5

    def initialize(buffers_dir, seconds, command)
      @buffers_dir = buffers_dir
      @seconds = seconds
      @command = command
      @deadline = now + seconds
    end

    # Stopping can put records from memory back on the volume, so only a look after that counts.
    def call
      %w[TERM INT].each { |signal| trap(signal) { @told_to_stop = true } }
      @lock = VolumeLock.new(@buffers_dir)
      raise Unfinished, 'a replica is using the volume' unless @lock.taken?

      deliver while contents.deliverable? && !(why = reason_to_stop)
      left = contents
      raise Unfinished, "#{why || 'Fluentd has given up on them'}; #{describe(left)}" if left.files.any?
    end

    private

    def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    def contents = Contents.new(@buffers_dir)

    def reason_to_stop
      return 'the pod was stopped' if @told_to_stop
      return 'a replica needs the volume' if @giving_way ||= @lock.wanted?
      return "Fluentd ended by itself (#{@death})" if @death

      "it was not done within #{@seconds} s" if now > @deadline
    end

    def deliver
      fluentd = Process.detach(spawn({ 'BULKHEAD_DRAINING' => 'true' }, *@command, @lock.file => @lock.file))
      while contents.deliverable? && !reason_to_stop
        @death = fluentd.value.to_s.sub(/\Apid \d+ /, '') if fluentd.join(PAUSE)
      end
    ensure
      stop(fluentd) if fluentd
    end

    def stop(fluentd)
      Process.kill(:TERM, fluentd.pid) if fluentd.alive?
      fluentd.join
    rescue Errno::ESRCH
      nil
    end

    def describe(left)
      owners = left.owners
      more = " and #{owners.size - MOST_OWNERS_NAMED} more" if owners.size > MOST_OWNERS_NAMED
      "#{left.bytes} bytes are left, of #{owners.first(MOST_OWNERS_NAMED).join(', ')}#{more}"
    end
  end
end
