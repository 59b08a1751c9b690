# frozen_string_literal: true

require_relative '../text/scrubber'
require_relative 'excerpt'

module Bulkhead
  # Those who watch one Flow's records. A Flow that nobody watches has none of this.
  class Watches
    PER_SECOND = 20
    MOST_WAITING = 100
    # A watcher that has not asked for this long is gone.
    LAPSE_SECONDS = 10
    PLAIN = Scrubber.new([])

    # `allowance` is how many records it may take now.
    Watch = Struct.new(:rejected, :samples, :skipped, :allowance, :allowed_at, :asked_at)

    def initialize(flow)
      @flow = flow
      @all = {}
      @lock = Mutex.new
    end

    def include?(id) = @all.key?(id)

    def count
      @lock.synchronize { @all.delete_if { |_, watch| Bulkhead.now - watch.asked_at > LAPSE_SECONDS }.size }
    end

    # What has come since this watcher last asked. Each sample is JSON.
    def collect(id, rejected)
      @lock.synchronize do
        watch = @all[id] ||= Watch.new(rejected, [], 0, PER_SECOND, Bulkhead.now)
        watch.asked_at = Bulkhead.now
        { samples: watch.samples.slice!(0..), skipped: watch.skipped }.tap { watch.skipped = 0 }
      end
    end

    def passed(batch)
      offer(false, batch.source, batch.size) do |count|
        Batch.cut(batch.tag, batch.bytes, 0, count).batch.columns.transpose.map { sample(*_1) }
      end
    end

    # The block gives the `error`, and the `filter` or `output` that met it.
    def rejected(source, stream)
      offer(true, source, stream.size) do |count|
        Packing.columns(stream).transpose.first(count).map { |time, record| sample(time, record, yield) }
      end
    end

    private

    def offer(rejected, source, count)
      return unless source.nil? || source.equal?(@flow.account)

      @all.values.select { |watch| watch.rejected == rejected }.each do |watch|
        taken = @lock.synchronize { take(watch, count) }
        samples = taken.positive? ? yield(taken) : []
        @lock.synchronize { watch.samples.concat(samples) }
      end
    end

    def take(watch, count)
      now = Bulkhead.now
      watch.allowance = [watch.allowance + ((now - watch.allowed_at) * PER_SECOND), PER_SECOND].min
      watch.allowed_at = now
      [count, watch.allowance.floor, MOST_WAITING - watch.samples.size].min.clamp(0..).tap do |taken|
        watch.allowance -= taken
        watch.skipped += count - taken
      end
    end

    def sample(time, record, rejection = nil)
      excerpt = Excerpt.new([*@flow.own_pieces.select(&:confidential?).map(&:scrubber), PLAIN])
      rejection &&= rejection.compact.transform_values { |text| excerpt.text(text) }
      record = excerpt.of(Packing.shallow(record))
      JSON.generate({ time: time.to_f, record:, rejection:, cut: excerpt.cut? || nil }.compact)
    end
  end
end
