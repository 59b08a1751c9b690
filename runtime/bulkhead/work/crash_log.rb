# frozen_string_literal: true

require 'digest'
require_relative '../patches/io_buffer'

module Bulkhead
  # Finds the piece that keeps killing the process.
  # What is running is noted in a mapped file, which outlives a crash.
  class CrashLog
    # An entry in the file has a piece's key and when it began to run.
    # The first has only the time of the last heartbeat.
    ENTRIES = 256
    KEY_BYTES = 16
    ENTRY_BYTES = KEY_BYTES + 8
    # What had been running for longer than this when the process died was waiting, most likely for
    # a destination.
    RECENT = 3
    # Anything can be running when the pod is killed, so one strike, or two, prove nothing.
    STRIKES = 3
    MOST_STRIKES = 5
    STRIKE_SECONDS = 900
    MESSAGE = 'it was running each of the last times that Fluentd died, and is set aside for now'

    def self.key(*parts) = Digest::SHA256.digest(parts.join("\n"))[0, KEY_BYTES]

    def initialize(dir, set_aside_seconds)
      FileUtils.mkdir_p(dir)
      @set_aside_seconds = set_aside_seconds
      @history_path = File.join(dir, 'crashes.v1.json')
      @strikes, @set_aside_until = read_history
      running_path = File.join(dir, 'running.v1')
      judge(suspects(File.binread(running_path))) if File.size?(running_path) == ENTRIES * ENTRY_BYTES
      @last_chances = @strikes.filter_map { |hex, times| [hex].pack('H*') if times.size >= STRIKES - 1 }
      @turn = Monitor.new
      @turn_began = Bulkhead.now
      @map = map(running_path)
      @free = (1...ENTRIES).to_a
    end

    def set_aside?(key) = @set_aside_until.fetch(key.unpack1('H*'), 0) > Time.now.to_f

    def heartbeat = @map.set_value(:f64, KEY_BYTES, Bulkhead.now)

    def during(key, &) = @last_chances.include?(key) ? alone { note(key, &) } : note(key, &)

    def close = @map.clear(0)

    private

    # No system call, since this surrounds every batch.
    def note(key)
      entry = @free.pop or return yield
      begin
        @map.set_string(key, entry * ENTRY_BYTES)
        @map.set_value(:f64, (entry * ENTRY_BYTES) + KEY_BYTES, Bulkhead.now)
        yield
      ensure
        @map.set_value(:f64, (entry * ENTRY_BYTES) + KEY_BYTES, 0.0)
        @free.push(entry)
      end
    end

    # Suspects on their last chance run one at a time, so that the next crash tells them apart.
    def alone
      sleep 0.01 until (entered = @turn.try_enter) || Bulkhead.now - @turn_began > RECENT
      @turn_began = Bulkhead.now if entered
      yield
    ensure
      @turn.exit if entered
    end

    def map(path)
      File.binwrite(path, "\0" * (ENTRIES * ENTRY_BYTES))
      IOBufferPatch.map(path)
    end

    def read_history
      JSON.parse(File.read(@history_path)).fetch_values('strikes', 'bans')
    rescue Errno::ENOENT, JSON::ParserError, KeyError
      [{}, {}]
    end

    # The one that began last comes first.
    def suspects(bytes)
      (_, died_at), *entries = bytes.unpack("H#{2 * KEY_BYTES}E" * ENTRIES).each_slice(2).to_a
      recent = entries.select { |_, began| began.positive? && began > died_at - RECENT }
      recent.sort_by { |_, began| -began }.map(&:first).uniq
    end

    # Two pieces that keep running at the same crashes need more strikes, for which each runs alone.
    def struck_out(suspects)
      rivals = suspects.count { |key| @strikes[key].size >= STRIKES - 1 } > 1
      suspects.find { |key| @strikes[key].size >= (rivals ? MOST_STRIKES : STRIKES) }
    end

    def judge(suspects)
      now = Time.now.to_f
      suspects.each { |key| (@strikes[key] ||= []) << now }
      @strikes.delete_if { |_, times| times.keep_if { |time| time > now - STRIKE_SECONDS }.empty? }
      # One that has been set aside before gets no second round of strikes.
      culprit = suspects.find { |key| @set_aside_until.key?(key) } || struck_out(suspects)
      @set_aside_until[culprit] = now + @set_aside_seconds if culprit
      @strikes.clear if culprit
      File.write(@history_path, JSON.generate('strikes' => @strikes, 'bans' => @set_aside_until))
    end
  end
end
