# frozen_string_literal: true

require 'English'
require 'fluent/plugin/buf_file'

module Bulkhead
  # What a hosted Output does differently from one at Fluentd's root. `bulkhead` is its RunningOutput.
  module OutputHooks
    attr_accessor :bulkhead

    # A flush thread can be killed while it talks to the destination, and never while it updates the buffer.
    def try_flush = Bulkhead.unkillable { super unless bulkhead.halting? }
    def write(chunk) = bulkhead.call_destination { super }
    def try_write(chunk) = bulkhead.call_destination { super }

    def commit_write(*, **)
      super.tap { bulkhead.delivered unless Thread.current[:bulkhead_refusing] }
    end

    def update_retry_state(_chunk_id, _secondary, error = nil)
      bulkhead.failed(error || IOError.new('the destination did not acknowledge a chunk'))
      super
    end

    # Fluentd gives up on a chunk after an answer such as 401. We keep it for when that is put right.
    def backup_chunk(chunk, secondary, delayed)
      Thread.current[:bulkhead_refusing] = true
      bulkhead.refused(chunk, $ERROR_INFO)
      commit_write(chunk.unique_id, secondary:, delayed:)
    rescue SystemCallError
      rollback_write(chunk.unique_id)
    ensure
      Thread.current[:bulkhead_refusing] = false
    end

    def handle_limit_reached(_error)
      bulkhead.dropped(buffer.queued_records, :retries)
      super
    end

    # Queued chunks go out without Fluentd's pause between chunks.
    def next_flush_time = !@retry && bulkhead.hurry? ? Time.now : super

    # Overflow is the hold's business. Only dropping the oldest chunk, which the user asked for, happens here.
    def write_guard
      yield
    rescue Fluent::Plugin::Buffer::BufferOverflowError
      raise unless @buffer_config.overflow_action == :drop_oldest_chunk && !buffer.storable?

      bulkhead.dropped(buffer.bulkhead_discard_oldest || raise, :overflow)
      retry
    end
  end

  # The same for its buffer. `bulkhead` is the slot's Store.
  module BufferHooks
    attr_accessor :bulkhead

    def bulkhead_chunks = synchronize { [*stage&.values, *queue, *dequeued&.values] }
    def bulkhead_bytes = [@stage_size_metrics, @queue_size_metrics].sum { |metric| metric&.get.to_i }
    def bulkhead_files = persistent? ? 2 * [stage, queue, dequeued].sum { |chunks| chunks&.size.to_i } : 0

    # Returns the number of records, or nil when every chunk is being flushed.
    def bulkhead_discard_oldest
      enqueue_all(true) unless queued?
      chunk = dequeue_chunk or return
      chunk.size.tap { purge_chunk(chunk.unique_id) }
    end

    def generate_chunk(metadata)
      if persistent?
        allowed = bulkhead.account.chunk_allowed?
        raise Fluent::Plugin::Buffer::BufferOverflowError, 'too many files' unless allowed

        bulkhead.claim
      end
      super
    end

    # Copies of dropped chunks would be outside every budget.
    def evacuate_chunk(_chunk) = nil

    private

    def escaped_patterns(patterns) = patterns.map { |pattern| BufferPath.from_pattern(pattern).glob }
  end
end
