# frozen_string_literal: true

require_relative '../intake/input_gate'
require_relative 'contents'
require_relative 'lock'

module Bulkhead
  # Runs Fluentd on a removed replica's volume until nothing undelivered is left there.
  class Drain
    class Unfinished < StandardError; end

    PAUSE = 0.25
    MOST_OWNERS_NAMED = 5

    # Fluentd's own log has what there is to say of the input's rules.
    module NoLog
      def self.info(...) = nil
      def self.warn(...) = nil
    end

    def initialize(buffers_dir, shards_dir, seconds, command)
      @buffers_dir = buffers_dir
      @gate = InputGate.new(shards_dir, NoLog)
      @seconds = seconds
      @command = command
      @deadline = now + seconds
    end

    # Stopping can put records from memory back on the volume, so only a look after that counts.
    def call
      %w[TERM INT].each { |signal| trap(signal) { @told_to_stop = true } }
      @lock = VolumeLock.new(@buffers_dir)
      raise Unfinished, 'a replica is using the volume' unless @lock.taken?

      deliver while deliverable? && !(why = reason_to_stop)
      left = what_is_left(contents, why || 'Fluentd has given up on them')
      raise Unfinished, left if left
    end

    private

    def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    def contents = Contents.new(@buffers_dir)

    def deliverable?
      @gate.refresh
      contents.then { _1.deliverable? || _1.unknown.deliverable?(@gate) }
    end

    def reason_to_stop
      return 'the pod was stopped' if @told_to_stop
      return 'a replica needs the volume' if @giving_way ||= @lock.wanted?
      return "Fluentd ended by itself (#{@death})" if @death

      "it was not done within #{@seconds} s" if now > @deadline
    end

    def deliver
      fluentd = Process.detach(spawn({ 'BULKHEAD_DRAINING' => 'true' }, *@command, @lock.file => @lock.file))
      while deliverable? && !reason_to_stop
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

    def what_is_left(left, why)
      return "#{why}; #{left.bytes} bytes are left, of #{naming(left.owners)}" if left.files.any?
      return "#{why}; records are left of senders that are now let in" if left.unknown.deliverable?(@gate)

      left.unknown.waiting.then { |held| describe_unknown(held) if held.any? }
    end

    # The operator knows this message by its first words.
    def describe_unknown(held)
      addresses = held.map { |each| each.address&.to_s || 'an input of your own' }.uniq.sort
      "only unknown senders' records are left, #{held.sum(&:bytes)} bytes from #{naming(addresses)}"
    end

    def naming(owners)
      more = " and #{owners.size - MOST_OWNERS_NAMED} more" if owners.size > MOST_OWNERS_NAMED
      "#{owners.first(MOST_OWNERS_NAMED).join(', ')}#{more}"
    end
  end
end
