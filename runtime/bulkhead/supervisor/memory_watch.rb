# frozen_string_literal: true

require_relative '../bounds'
require_relative 'container_memory'

module Bulkhead
  # Finds the process to end before the kernel ends the whole container, and what made that process grow.
  class MemoryWatch
    # One large read takes memory at about this many bytes a second.
    FASTEST = 1e9
    PACE = (0.01..0.1)
    # While something grows, it is looked at this many times before it could reach the ceiling.
    LOOKS = 4
    # After this many seconds in which nothing grew, the margin above the ceiling covers a slower pace.
    REST_AFTER = 5
    RESTING_PACE = (0.04..0.1)
    # Growth counts half as much after this many seconds.
    HALF_LIFE = 2.0
    # Under a smaller limit the margin would leave no room for processes at rest, so the kernel decides.
    LEAST_LIMIT = 150_000_000
    # Socket buffers below this share of the ceiling are ordinary traffic.
    SOCKET_SHARE = 0.25

    # `growth` is by the key and namespace of what the process was at, or by nil.
    Trend = Struct.new(:pid, :bytes, :growth, :faults)

    # The seconds until the next look.
    attr_reader :pause

    # The rest of the limit is for the programs' own files, and for a look that comes late.
    def initialize(limit, container = (ContainerMemory.find(limit) if limit >= LEAST_LIMIT))
      limit = Bounds::USUAL_MEMORY if limit < LEAST_LIMIT
      @container = container
      @ceiling = limit - [limit / 8, 50_000_000].max
      @trends = {}.compare_by_identity
      @looked_at = @measured_at = @grew_at = @shared = 0
    end

    # The child to end, when the container has passed the ceiling. Without a cgroup of that limit, which a pod
    # with no limit lacks, the processes' sizes stand in for it.
    def look(children)
      fade
      grew = children.filter_map { |child| follow(child) }.any?
      @grew_at = @looked_at if grew
      room = @container ? @ceiling - @container.unreclaimable_bytes : room_beside(children)
      pace = resting? ? RESTING_PACE : PACE
      @pause = (room / FASTEST / (grew ? LOOKS : 1)).clamp(pace)
      greediest(children) if room.negative?
    end

    def growing? = @grew_at == @looked_at

    # The key and the namespace, or nil when most of the growth came with no known work.
    # A namespace's growth counts together, however many pieces it is spread over.
    def culprit(child)
      by_namespace = @trends[child]&.growth.to_h.group_by { |work, _| work&.last }
      by_namespace.values.max_by { |own| own.sum(&:last) }&.max_by(&:last)&.first
    end

    private

    # What waits in sockets is in no process's size.
    def greediest(children)
      socket_bytes = @container&.socket_bytes.to_i
      return children.max_by(&:socket_bytes) if socket_bytes > @ceiling * SOCKET_SHARE

      children.max_by { |child| @trends[child].growth.values.sum }
    end

    def resting? = @looked_at - @grew_at > REST_AFTER

    def fade
      factor = 0.5**((Bulkhead.now - @looked_at) / HALF_LIFE)
      @looked_at = Bulkhead.now
      @trends.each_value do |trend|
        trend.growth.transform_values! { |bytes| bytes * factor }.delete_if { |_, bytes| bytes < 1 }
      end
    end

    def follow(child)
      bytes = child.anonymous_bytes
      @trends[child] = Trend.new(child.pid, bytes, Hash.new(0), {}) unless @trends[child]&.pid == child.pid
      trend = @trends[child]
      more = bytes - trend.bytes
      trend.bytes = bytes
      share_out(child, trend, more) if more.positive?
    end

    # A thread that touches new memory has page faults, and one that waits for a destination has none.
    # What those faults do not explain came with no known work.
    def share_out(child, trend, bytes)
      pages = bytes / Child::PAGE_BYTES
      weights = child.activity&.entries.to_a.to_h do |entry|
        [entry, new_faults(child, trend, entry.thread).clamp(0, pages)]
      end
      explained = weights.values.sum
      total = [explained, pages].max
      trend.growth[nil] += bytes * (total - explained) / total
      weights.each { |entry, weight| trend.growth[[entry.key, entry.namespace]] += bytes * weight / total }
    end

    def new_faults(child, trend, thread)
      before = trend.faults.fetch(thread, 0)
      trend.faults.shift while trend.faults.size > 1000
      (trend.faults[thread] = child.page_faults(thread)) - before
    end

    # Pages that forks share are slow to count, so that is done only when it could matter.
    def room_beside(children)
      total = children.sum { |child| @trends[child].bytes }
      return @ceiling / 2 if total < @ceiling / 2

      if total - @shared > @ceiling || Bulkhead.now - @measured_at > measuring_pace(total)
        @measured_at = Bulkhead.now
        exact = proportional_bytes([Process.pid, *children.map(&:pid)])
        @shared = exact.zero? ? 0 : total - exact
      end
      @ceiling - total + @shared
    end

    def measuring_pace(total)
      return 60 if total <= @ceiling

      resting? ? 10 : 1
    end

    def proportional_bytes(pids)
      pids.sum do |pid|
        File.read("/proc/#{pid}/smaps_rollup")[/^Pss_Anon:\s*(\d+)/, 1].to_i * 1024
      rescue SystemCallError
        0
      end
    end
  end
end
