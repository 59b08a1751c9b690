# frozen_string_literal: true

require_relative '../chunks/salvage'
require_relative '../disk/written_files'
require_relative '../patches/fluent_buffer'
require_relative '../patches/fluent_file_buffer'
require_relative '../patches/fluent_output'
require_relative '../pieces/plugins'
require_relative '../pieces/teardown'
require_relative '../sending/sender'
require_relative 'feeder'
require_relative 'flushes'
require_relative 'parking'

module Bulkhead
  # One instance of an Output's plugin, from `configure` to `terminate`.
  class RunningOutput
    # How long a flush that is under way gets to finish before it is cut off, and later repeated.
    GRACE = 1

    attr_reader :stage, :buffer_path, :plugin, :feeder, :parking, :flushes, :sender

    def initialize(slot, stage, buffer_path, health)
      @slot = slot
      @host = slot.flow.host
      @folder = slot.folder
      @stage = stage
      @buffer_path = buffer_path
      @health = health
      @key = Activity.key(stage.piece.content_hash)
      @calls = {}.compare_by_identity
      @lost_in_flush = []
    end

    def start
      @host.launch(stage.piece, @key, @slot.flow.account) do
        @leased = true
        configure(Bulkhead.killable { stage.piece.directives(@host.files.dir) }.first)
        attach_buffer
        count_written_files
        # Noted anew for each step, since only what began lately is suspected of a crash.
        running { Bulkhead.killable { plugin.start.then { plugin.after_start } } }
      end
      open_for_records
    end

    # Also for one that failed to start. Its chunks stay where they are.
    def stop
      CurrentPiece.from_now_on(stage.piece)
      feeder&.close
      @host.metrics.conceal([plugin])
      halt_flushes if plugin
    ensure
      dismantle if plugin
      @folder.buffer = nil
      @host.files.release(stage.piece) if @leased
    end

    def buffer = (plugin.buffer if plugin.is_a?(Fluent::Plugin::Output))
    def drained? = buffer.nil? || buffer.bulkhead_chunks.empty?
    def flush_at_shutdown? = plugin.bulkhead_flush_at_shutdown?
    def halting? = @halting
    def broken? = @broken
    def hurry? = @hurry &&= !halting? && buffer.queued?
    def calling_since = @calls.values.min

    # Sends what is staged without waiting for its time.
    def flush
      return unless buffer

      hurry
      plugin.submit_flush_once
    end

    def hurry
      buffer.enqueue_all(true)
      hurry_queue
    end

    def hurry_queue = @hurry = true

    def running(&) = @host.running(stage.piece, @key, @slot.flow.account, &)

    # Surrounds every call to the destination. Fluentd's flush loop survives only a StandardError.
    def call_destination(&)
      @calls[Thread.current] = Bulkhead.now
      Thread.exit if @cut_off
      running { Bulkhead.killable(&) }
    rescue SystemStackError, NoMemoryError => e
      raise Fluent::UnrecoverableError, "#{e.class}: #{e.message}"
    rescue ScriptError, SystemExit, SecurityError => e
      raise "#{e.class}: #{e.message}"
    ensure
      @calls.delete(Thread.current)
    end

    def new_probe = Probe.new(@slot.flow, stage.piece, Destinations.of(plugin))
    def next_flush = (plugin.bulkhead_next_flush if buffer && !halting?)

    def delivered(count)
      count -= @lost_in_flush.pop until @lost_in_flush.empty? || count <= 0
      return unless count.positive?

      @slot.counts.add(:delivered, count)
      @host.metrics.delivered(@slot, count)
      return if @health.delivered

      @health.delivered = true
      @slot.flow.wake
    end

    # For records that the destination leaves out of a request that it accepts.
    def lost_in_flush(count)
      @lost_in_flush << count
      dropped(count, :refused)
    end

    def flushed
      parking&.delivered
      recovered = @health.problem?
      @health.succeeded(:flush)
      @hurry = true if recovered && buffer
      @slot.flow.wake if recovered
    end

    def failed(error)
      @host.metrics.failed(@slot) unless halting?
      @health.failed(:flush, stage.piece.scrubber.describe(error)) unless halting?
      @slot.flow.wake
    end

    def refused(chunk, error)
      parking.refused(chunk)
      failed(error)
    end

    def dropped(count, reason) = @slot.dropped(count, reason)
    def reject(batch) = @slot.reject(batch, 'the destination refuses this record, and accepts others')

    # As the listener of the plugin's router: what it emits again, for another try, comes back to it alone.
    def emit_events(tag, stream) = forward(@slot.method(:keep), tag, stream)
    def emit_error_event(tag, time, record, error) = handle_emits_error(tag, [[time, record]], error)
    def handle_emits_error(tag, stream, _error) = forward(method(:reject), tag, stream)
    def label(name) = @host.label_router(stage, name, self)

    def forward(target, tag, stream)
      Bulkhead.unkillable do
        target.call(Batch.from_stream(tag, stream).from(Thread.current[:bulkhead_source]))
      end
    end

    # What the plugin emits meanwhile stays that namespace's.
    def on_behalf_of(source)
      outer = Thread.current[:bulkhead_source]
      Thread.current[:bulkhead_source] = source
      yield
    ensure
      Thread.current[:bulkhead_source] = outer
    end

    def thread_died(error)
      @broken = true
      failed(error)
    end

    private

    def configure(directive)
      @plugin = Plugins.create(directive, stage.piece, @slot.id, PluginRouter.new(self))
      OutputPatch.apply(plugin, self)
      Plugins.point_buffer(plugin, directive, buffer_path, keep_path: keep_path?)
      running { Bulkhead.killable { plugin.configure(directive) } }
      FileOutputPatch.share(plugin) if directive['@type'] == 'file' && !@host.role.whole?
    end

    # In the suspects' cell, an administrator's own path would be a shared cell's too.
    def keep_path? = stage.piece.trusted? && !@slot.retired? && !@host.role.suspects?

    def attach_buffer
      buffered = buffer && plugin.bulkhead_buffered?
      bound_buffer if buffered
      target = buffered ? BufferPath.from_pattern(buffer.path) : @folder.private_buffer_path
      @folder.move_to(target, resume: buffered)
      @folder.note('format' => stage.piece.chunk_format)
    end

    def bound_buffer
      on_disk = buffer.is_a?(Fluent::Plugin::FileBuffer)
      plugin.bulkhead_use_file_buffer((buffer_path.pattern unless buffer_path.root)) unless on_disk
      BufferPatch.apply(buffer, @folder)
      FileBufferPatch.apply(buffer, Salvage.new(plugin) { |count| dropped(count, :damaged) })
      @sender = Sender.new(self, @host.parameters.retry_wait)
      patience = @host.parameters.failing_after / 4.0
      @flushes = Flushes.new(buffer, @folder.account, @health, patience) { |cause| thread_died(cause) }
    end

    def count_written_files
      return unless plugin.is_a?(FileOutputPatch)

      dir = stage.piece.confined_to
      written = @folder.account.written(dir) { WrittenFiles.new(dir) }
      plugin.bulkhead_count(written, @folder.account)
    end

    def open_for_records
      @folder.buffer = buffer
      @parking = Parking.new(@folder, buffer, @host.parameters.retry_wait)
      # Nothing is appended to a chunk that a crash may have torn.
      flush unless drained?
      @feeder = Feeder.new(self, @slot)
      @host.metrics.expose([plugin])
    end

    def halt_flushes
      @halting = true
      flushes&.close
      deadline = Bulkhead.now + (@health.problem? ? 0 : GRACE)
      sleep 0.01 while feeder && buffer && !buffer.dequeued.empty? && Bulkhead.now < deadline
      # Or shutting down would wait for chunks that no thread flushes any more.
      plugin.bulkhead_skip_flush_at_shutdown
      @cut_off = true
      Teardown.kill(@calls.keys)
    end

    # The buffer's path and files are freed even when the plugin's own steps fail or hang.
    def dismantle
      own_buffer = buffer
      Teardown.call([plugin])
      Teardown.attempt(own_buffer, :stop) if own_buffer && !own_buffer.stopped?
      Teardown.attempt(own_buffer, :close) if own_buffer && !own_buffer.closed?
      remove_empty_folders if buffer_path.root && !@slot.retired?
    end

    def remove_empty_folders
      [File.dirname(buffer_path.prefix), buffer_path.root].each { |dir| Dir.rmdir(dir) }
    rescue SystemCallError
      nil
    end
  end
end
