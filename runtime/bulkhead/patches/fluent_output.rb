# frozen_string_literal: true

# An Output at Fluentd's root may block its input, give up on chunks, and take for ever to stop.
# A hosted one keeps its chunks, tells its RunningOutput how each flush went, and can be cut off.

require 'English'
require_relative '../reliance'

module Bulkhead
  # Extends a hosted Output. `bulkhead` is its RunningOutput.
  module OutputPatch
    # The least Output that has a buffer.
    class Sample < Fluent::Plugin::Output
      def self.configured
        buffer = Fluent::Config::Element.new('buffer', '', { 'flush_at_shutdown' => 'true' }, [])
        new.tap { |output| output.configure(Fluent::Config::Element.new('match', '**', {}, [buffer])) }
      end

      def write(_chunk) = nil
    end

    Reliance.on(
      'Fluent::Plugin::Output',
      methods: [
        'try_flush()', 'write(chunk)', 'try_write(chunk)', 'commit_write(chunk_id, delayed:, secondary:)',
        'update_retry_state(chunk_id, using_secondary, [error])', 'rollback_write(chunk_id, ...)',
        'backup_chunk(chunk, using_secondary, delayed_commit)', 'handle_limit_reached(error)',
        'next_flush_time()', 'write_guard()', 'submit_flush_once()', 'buffer'
      ],
      variables: %i[@retry @buffer_config @flush_at_shutdown], sample: -> { Sample.configured }
    )

    def self.apply(plugin, running_output) = plugin.extend(self).bulkhead = running_output

    attr_accessor :bulkhead

    def bulkhead_flush_at_shutdown? = @flush_at_shutdown
    def bulkhead_skip_flush_at_shutdown = @flush_at_shutdown = false

    # A flush thread can be killed while it calls the destination, and never while it updates the buffer.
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
end
