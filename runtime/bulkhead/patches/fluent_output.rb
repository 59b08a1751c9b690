# frozen_string_literal: true

# An Output at Fluentd's root may block its input, give up on chunks, and take for ever to stop.
# A hosted one keeps its chunks, tells its RunningOutput how each flush went, and can be cut off.
# Its buffer is on disk, whatever its own settings and its plugin's defaults say.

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
        'next_flush_time()', 'write_guard()', 'submit_flush_once()', 'buffer',
        'prefer_buffered_processing()', 'implement?(feature)', 'formatted_to_msgpack_binary()',
        'format(tag, time, record)', 'metadata(tag, time, record)', 'delayed_commit'
      ],
      variables: %i[@retry @buffer @buffering @buffer_config @flush_at_shutdown @flush_mode],
      sample: -> { Sample.configured }
    )

    # What a file buffer has other defaults for, and what plugins set as they are configured.
    BUFFER_SETTINGS = %i[chunk_limit_size total_limit_size queued_chunks_limit_size compress].freeze

    def self.apply(plugin, running_output) = plugin.extend(self).bulkhead = running_output

    attr_accessor :bulkhead

    def bulkhead_flush_at_shutdown? = @flush_at_shutdown
    def bulkhead_skip_flush_at_shutdown = @flush_at_shutdown = false

    # Known before the start, at which a plugin that prefers to do without discards its buffer.
    def bulkhead_buffered? = @buffering.nil? ? prefer_buffered_processing : @buffering

    # After `configure`, so that the plugin's timing and `flush_at_shutdown` stay as they were meant.
    # With no `path`, the buffer is in the plugin's own folder.
    def bulkhead_use_file_buffer(path)
      former = @buffer
      settings = former.config.to_h.merge('@type' => 'file', 'path' => path).compact
      @buffer = Fluent::Plugin.new_buffer('file', parent: self)
      @buffer.configure(Fluent::Config::Element.new('buffer', former.config.arg, settings, []))
      BUFFER_SETTINGS.each { |name| @buffer.public_send(:"#{name}=", former.public_send(name)) }
      @buffer.enable_update_timekeys if chunk_key_time
    end

    # A flush thread can be killed while it calls the destination, and never while it updates the buffer.
    def try_flush
      return if bulkhead.sender.rest.positive?

      Bulkhead.unkillable do
        bulkhead.flushes.with_next_chunk { |chunk| buffer.bulkhead_hand_over(chunk) { super } }
      end
    end

    def write(chunk) = bulkhead.sender.call(chunk) { |part| super(part) }
    def try_write(chunk) = bulkhead.call_destination { super }

    # The Sender has counted what `write` delivered.
    def commit_write(chunk_id, delayed: delayed_commit, **)
      return super if Thread.current[:bulkhead_refusing]

      acknowledged = (buffer.dequeued[chunk_id]&.size if delayed)
      super.tap do
        bulkhead.delivered(acknowledged) if acknowledged
        bulkhead.flushed
      end
    end

    # When the next chunk is due, in Unix seconds, or nil when there is none.
    def bulkhead_next_flush
      staged = buffer.synchronize { buffer.stage.to_a }.map { |keys, chunk| bulkhead_due(keys, chunk) }
      due = buffer.queued? || buffer.dequeued.any? ? 0 : staged.compact.min
      [due, Time.now.to_f + bulkhead.sender.rest, *@retry&.next_time&.to_f].max if due
    end

    def bulkhead_due(keys, chunk)
      by_interval = (chunk.raw_create_at + @buffer_config.flush_interval if @flush_mode == :interval)
      by_timekey = (keys.timekey + @buffer_config.timekey + @buffer_config.timekey_wait if keys.timekey)
      [by_interval, by_timekey].compact.min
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

    # Queued chunks go out without Fluentd's pause between chunks, unless the destination asked for one.
    def next_flush_time = [!@retry && bulkhead.hurry? ? Time.now : super, Time.now + bulkhead.sender.rest].max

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
