# frozen_string_literal: true

require_relative '../volume/space'
require_relative 'inbox'

module Bulkhead
  # Keeps the volume from filling up. Those who have more than a fair share of it lose records.
  # When nobody has, the collectors are made to wait.
  class VolumeGuard
    # Shares of the volume, past the reserve: where the oldest records go, and where nothing more comes in.
    EVICTION = 0.02
    FLOOR = 0.04
    # Of a limit that the kubelet enforces.
    LIMIT_RESERVE = 0.15
    PROBE_SECONDS = 10
    # While nothing is written. The first record after that makes a probe due.
    RESTING_PROBE_SECONDS = 60
    ROOM_SECONDS = 60
    # Figures lag while records move between files, and backlogs drain unevenly. So blame takes this multiple
    # of a fair share, for this long, and the source waits meanwhile.
    EXCESS = 1.25
    EXCESS_SECONDS = 2
    # Less than this of ours is not why a volume is full, and giving it up would help nobody.
    LITTLE = 128 << 20
    LEAST_FILE_BYTES = 64 << 10
    # So many sources may begin to send before they are counted.
    FEW = 8
    # `spare` is what can be written before the reserve begins.
    Reading = Data.define(:size, :free, :spare)

    # Set once the cells have said what they have. Nobody's share is known before.
    attr_writer :counted

    # `limit` is in bytes, or nil. `reserve` is the share of the file system to leave free.
    def initialize(dir, limit, reserve, log)
      @dir = dir
      @limit = limit
      @reserve = reserve
      @log = log
      @written = 0
      @active = FEW
      @probed_at = -Float::INFINITY
      @blamed = []
      @excess_since = {}
    end

    def size = @reading&.size

    # An inbox's file goes only when all of it is routed. Were those of all sources together more than the
    # reserve, a full volume could leave none of them the room to get there.
    def file_bytes = ((size || Float::INFINITY) / 20 / @active).clamp(LEAST_FILE_BYTES, Inbox::FILE_BYTES)

    # Between two probes the free space is estimated, so that a burst cannot outrun them.
    def wrote(bytes) = @written += bytes
    def tight? = @reading && spare.negative?
    def unjudged? = tight? && !@judged

    def probe_due?
      age = Bulkhead.now - @probed_at
      pace = @written.zero? ? RESTING_PROBE_SECONDS : PROBE_SECONDS
      age > pace || (@reading && ((tight? && age > 0.5) || @written > @reading.free / 20))
    end

    # It starts programs, so it runs without the intake's lock. The block has to take that.
    def probe
      @probed_at = Bulkhead.now
      before = @written
      reading = [file_system, (limited if @limit)].compact.min_by(&:spare) or return
      yield(-> { (@reading = reading).then { @written -= before } })
    rescue SystemCallError => e
      @log.warn('free space on the buffer volume is unknown', error: e) unless @warned
      @warned = true
    end

    # Returns the sources whose blame has changed. A blamed one keeps a little room to pass records through.
    def judge(sources)
      @active = [sources.count(&:active?), FEW].max
      before = @blamed.each { |source| source.blamed = nil }
      @share = fair_share(sources)
      @blamed = lasting(sources.select { @share && _1.bytes > @share * (before.include?(_1) ? 1 : EXCESS) })
      @blamed.each { |source| source.blamed = size / 200 }
      (before - @blamed) + (@blamed - before)
    end

    # Whether a source's records have to stay with the collector for now.
    def withhold?(source)
      return tight? unless @counted
      return false if @share.nil? || source.blamed || !tight?

      spare < -size * FLOOR || (@blamed.empty? && source.bytes > @share / 10)
    end

    # The source that has to give up its oldest records, and how many bytes.
    def eviction
      over = @share ? -spare - (size * EVICTION) : 0
      largest = @blamed.max_by(&:bytes)
      [largest, [over, largest.bytes - @share].min.ceil] if largest && over.positive?
    end

    private

    def spare = @reading.spare - @written

    def lasting(sources)
      @excess_since = sources.to_h { |source| [source, @excess_since[source] || Bulkhead.now] }
      sources.select { |source| Bulkhead.now - @excess_since[source] >= EXCESS_SECONDS }
    end

    def fair_share(sources)
      @judged = tight?
      ours = @judged ? sources.sum(&:bytes) : 0
      return unless @judged && ours > [size / 10, LITTLE].min

      room(ours + (@reading.free - @written).clamp(0, size / 10)) / sources.count(&:active?)
    end

    # The most that there has been lately. A hold's file goes only once all of it is replayed, so while
    # backlogs drain the room seems to shrink, and the last to drain would seem to have too much.
    def room(bytes)
      outdated = @room.nil? || bytes >= @room.first || Bulkhead.now - @room.last > ROOM_SECONDS
      @room = [bytes, Bulkhead.now] if outdated
      @room.first
    end

    def file_system
      space = VolumeSpace.of(@dir) or return
      Reading.new(space.total, space.available, space.available - (space.total * @reserve))
    end

    # Until an inbox's file goes, its records are there twice.
    def limited
      free = @limit - (VolumeSpace.used_by(@dir) or return)
      Reading.new(@limit, free, free - (@limit * LIMIT_RESERVE) - [Inbox::FILE_BYTES, @limit / 4].min)
    end
  end
end
