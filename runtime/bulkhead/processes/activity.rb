# frozen_string_literal: true

require 'digest'
require_relative '../patches/io_buffer'
require_relative 'bell'

module Bulkhead
  # What a cell's threads are at, in a mapped file that the supervisor reads, also after the cell's death.
  # The kernel measures processes and threads, and names no namespace.
  class Activity
    # `key` stands for a piece or an inbox. `namespace` is empty for the administrators' own work.
    Entry = Data.define(:key, :began, :thread, :namespace)

    # The first has only the time of the last heartbeat.
    ENTRIES = 512
    LAYOUT = 'H32EL<Z64'
    ENTRY_BYTES = 92
    BEGAN_AT = 16
    REST_SECONDS = 3
    BEGINNINGS = "x#{BEGAN_AT}Ex#{ENTRY_BYTES - BEGAN_AT - 8}" * (ENTRIES - 1)

    def self.key(*parts) = Digest::SHA256.hexdigest(parts.join("\n"))[0, 32]
    def self.path(folder, number) = File.join(folder, "activity.v2.#{number}")

    def self.create(path)
      File.binwrite(path, "\0" * (ENTRIES * ENTRY_BYTES))
      new(path)
    end

    # With no path, nobody else can read it.
    def initialize(path = nil)
      @map = IOBufferPatch.map(path) if path
      @free = (1...ENTRIES).to_a.reverse
      @bell = Bell.new
      @begun = Thread::Queue.new
    end

    # In a cell that has had no work since the last, it waits for some.
    def heartbeat(may_rest)
      rest if may_rest && @map && !@worked
      @worked = false
      beat(Bulkhead.now)
    end

    def end_heartbeat = beat(0.0)
    def last_heartbeat = @map.get_value(:f64, BEGAN_AT)

    # The thread's processor time goes to the account of the outermost call, and so does any suspicion.
    def during(key, account, &)
      outer = Thread.current[:bulkhead_account]
      outer ? note(key, outer, &) : charging(account) { note(key, account, &) }
    end

    def at_work? = @map.get_string(ENTRY_BYTES).unpack(BEGINNINGS).sum.positive?

    # The innermost of each thread.
    def entries
      all = (1...ENTRIES).filter_map do |index|
        Entry.new(*@map.get_string(index * ENTRY_BYTES, ENTRY_BYTES).unpack(LAYOUT)) if in_use?(index)
      end
      all.group_by(&:thread).map { |_, own| own.max_by(&:began) }
    end

    private

    def in_use?(index) = @map.get_value(:f64, (index * ENTRY_BYTES) + BEGAN_AT).positive?

    def beat(time) = @map&.set_value(:f64, BEGAN_AT, time)

    # A heartbeat in the future tells the supervisor not to expect one before.
    def rest
      @resting = true
      beat(Bulkhead.now + REST_SECONDS)
      @begun.pop(timeout: REST_SECONDS) if @free.size == ENTRIES - 1
    ensure
      @resting = false
      @begun.clear
    end

    def announce_work
      @worked = true
      @bell.ring
      beat(Bulkhead.now).then { @begun << true } if @resting
    end

    def charging(account)
      Thread.current[:bulkhead_account] = account
      before = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
      yield
    ensure
      Thread.current[:bulkhead_account] = nil
      account.spend(Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) - before) if before
    end

    def note(key, account)
      index = (@free.pop if @map) or return yield
      begin
        namespace = (account.namespace if account.budget).to_s
        fields = [key, Bulkhead.now, Thread.current.native_thread_id, namespace]
        @map.set_string(fields.pack(LAYOUT), index * ENTRY_BYTES)
        announce_work
        yield
      ensure
        @map.set_value(:f64, (index * ENTRY_BYTES) + BEGAN_AT, 0.0)
        @free.push(index)
      end
    end
  end
end
