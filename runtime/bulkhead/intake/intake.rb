# frozen_string_literal: true

require_relative '../base'
require_relative '../disk/damaged_files'
require_relative '../processes/suspicions'
require_relative '../records/batch'
require_relative '../reports/intake_metrics'
require_relative '../reports/report_feed'
require_relative 'cell_server'
require_relative 'directory'
require_relative 'dispatcher'
require_relative 'input_gate'
require_relative 'inquiries'
require_relative 'merged_reports'
require_relative 'notes'
require_relative 'origin'
require_relative 'sorter'
require_relative 'sources'
require_relative 'stopping'
require_relative 'unknown_senders'
require_relative 'volume_guard'

module Bulkhead
  # Writes what arrives into an inbox for each namespace, after which it can be acknowledged.
  # It runs no filter and no Output, so no tenant can make it wait.
  class Intake
    TICK = 0.1
    SURVEY_SECONDS = 1
    # While nothing is on the volume. A record, or a word from a cell, ends the rest.
    REST_SECONDS = 5

    attr_reader :feed, :cells, :inquiries

    # `dir` has the inboxes. `series` is nil with no metrics.
    def initialize(parameters, role, dir:, suspicions:, series:, log:)
      @role = role
      @dir = dir
      @hold_age = parameters.hold_age
      @suspicions = suspicions
      @log = log
      @lock = Monitor.new
      @stirred = Thread::Queue.new
      @metrics = IntakeMetrics.new(series)
      @notes = Notes.new(parameters.failing_after, @hold_age) { |source| @dispatcher.link_for(source) }
      @guard = VolumeGuard.new(parameters.buffers_dir, parameters.volume_limit, parameters.volume_reserve,
                               log)
      connect_parts(parameters.dropping_for)
      guard_input(parameters)
      @stopping = Stopping.new(parameters.deliver_within, @lock, @sources, @dispatcher)
    end

    def start
      [@sources, @unknown].each(&:load) if @dir
      @gate.refresh
      @surveyed_at = 0
      probe
      @thread = Thread.new { loop { pause.then { tick } } }
      @thread.name = 'bulkhead_intake'
    end

    # Once the first cell has listed every namespace. After that, records are taken with or without cells.
    def ready? = @ready ||= @lock.synchronize { @dispatcher.ready? }
    def empty? = @lock.synchronize { @sources.lively.all? { |source| source.inbox.empty? } }

    def receive(tag, stream)
      raise IOError, 'the routes have not loaded yet' unless ready? && @dir

      tag = Packing.tag(tag)
      bytes, count = packed(tag, stream)
      origin = Origin.current
      @gate.admits?(origin) ? take(tag, bytes, count) : screen(origin, tag, bytes)
    end

    def oversized(namespace, origin)
      @lock.synchronize do
        next @unknown.drop(origin, 1) unless namespace.empty? || @gate.admits?(origin)

        lose(@sources.current(namespace), 1, :oversized)
      end
    end

    # The block stops a cell that runs in this process.
    def stop
      @stopping.wait_for_inboxes { !ready? || empty? }
      block_given? ? yield : @lock.synchronize { @dispatcher.links.each { |link| link.post('stop') } }
      @stopping.wait_for_cells
      @lock.synchronize do
        @thread&.kill
        @sources.all.each { |source| source.inbox.tidy(0) }
      end
    end

    private

    def connect_parts(dropping_for)
      directory = Directory.new
      @feed = ReportFeed.new(@log)
      @sources = Sources.new(@dir, directory, dropping_for, &method(:lose))
      @dispatcher = Dispatcher.new(@role.cells)
      @reports = MergedReports.new(feed, directory, @dispatcher, @role.cells)
      parts = { directory:, sources: @sources, dispatcher: @dispatcher, reports: @reports, guard: @guard }
      @cells = CellServer.new(lock: @lock, stir: method(:stir), **parts) do |namespace, tag, bytes, records|
        store(@sources.current(namespace), tag, bytes.b, records, true)
      end
      @inquiries = Inquiries.new(@lock, directory, @sources, cells)
    end

    def guard_input(parameters)
      @gate = InputGate.new(parameters.shards_dir, @log)
      dir = @dir && File.join(parameters.buffers_dir, UnknownFolder::PATH)
      @unknown = UnknownSenders.new(dir, @gate, @guard, @metrics, parameters.dropping_for)
    end

    def packed(tag, stream)
      return [stream.to_msgpack_stream.b, stream.size] if stream.is_a?(Fluent::MessagePackEventStream)

      Batch.from_stream(tag, stream).then { |batch| [batch.bytes, batch.size] }
    end

    def take(tag, bytes, count)
      Sorter.parts(bytes, count).each { |part| @lock.synchronize { accept(tag, part) } }
    end

    # With no shortcut: a record must be nameless as a cell reads it, whatever its bytes look like.
    def screen(origin, tag, bytes)
      stir
      Sorter.unpacked_parts(bytes).each do |part|
        @lock.synchronize { part.namespace.empty? ? accept(tag, part) : @unknown.hold(origin, tag, part) }
      end
    end

    def accept(tag, part)
      source = @sources.current(part.namespace)
      store(source, tag, part.bytes, part.records, false)
      @metrics.received(source.namespace, part.bytes.bytesize, part.records)
    end

    # Records past a budget are acknowledged, since a refusal would hold up their whole node.
    def store(source, tag, bytes, records, filtered)
      source.sent
      stir
      judge_volume if @guard.unjudged?
      raise IOError, 'the buffer volume is nearly full' if @guard.withhold?(source)

      reason = source.refusal(bytes.bytesize) and return lose(source, records, reason)
      source.inbox.append(tag, bytes, records, filtered, file_bytes: @guard.file_bytes)
      @guard.wrote(bytes.bytesize)
      @dispatcher.dispatch(source)
    end

    def lose(source, count, reason)
      return unless count.positive?

      @metrics.dropped(source.namespace, reason, count)
      @sources.count_dropped(source, count)
      @surveyed_at = 0 if source.losses.note(reason)
    end

    def stir = (@stirred << true if @stirred.empty?)

    # With every inbox empty, nothing is due before the next survey or record.
    def pause
      sleep TICK
      return unless @stirred.empty? && ready? && empty? && !@guard.tight? && !@unknown.releasing?

      blank = @lock.synchronize { @sources.lively.empty? && @unknown.blank? }
      @stirred.pop(timeout: (blank ? REST_SECONDS : SURVEY_SECONDS) - TICK)
    ensure
      @stirred.clear
    end

    def tick
      probe if @guard.probe_due?
      @lock.synchronize do
        @dispatcher.retry_waiting
        @unknown.release { |*batch| take(*batch) } if ready?
        survey if Bulkhead.now - @surveyed_at >= SURVEY_SECONDS
      end
    rescue StandardError => e
      @log.error('the intake met an error, and goes on', error: e, at: e.backtrace&.first)
    end

    def probe
      @guard.probe do |take|
        @lock.synchronize do
          take.call
          judge_volume
          @guard.eviction&.then { |source, bytes| evict(source, bytes) }
        end
      end
    end

    def judge_volume = @guard.judge(@sources.all).each { |source| @dispatcher.tell_rooms(source) }

    # From wherever most of it is.
    def evict(source, bytes)
      number, usage = source.usage.max_by { |_, each| each.bytes }
      link = @dispatcher.links.find { |each| each.number == number }
      return link.post('evict', *source.key, bytes) if link && usage.bytes > source.inbox.bytes

      goal = [source.inbox.bytes - bytes, 0].max
      lose(source, source.inbox.discard_oldest, :volume) while source.inbox.bytes > goal
    end

    def survey
      @surveyed_at = Bulkhead.now
      @suspicions.refresh
      @sources.prune
      sources = @sources.lively
      purge
      DamagedFiles.prune(before: Time.now.to_f - @hold_age)
      sources.each { |source| sweep(source) if source.inbox.files.positive? }
      @gate.refresh
      @unknown.survey(Time.now.to_f - @hold_age)
      @reports.note(@notes.of(sources, @suspicions.suspects), @unknown.note)
      tell_cells(sources)
      measure(sources)
    end

    def measure(sources)
      @metrics.survey(sources, @suspicions)
      @metrics.backlog(sources) do |source|
        @dispatcher.link_for(source) && !source.throttled? && !@suspicions.suspects.key?(source.namespace)
      end
    end

    def sweep(source)
      source.inbox.tidy
      lose(source, source.inbox.discard(before: Time.now.to_f - @hold_age), :expired)
      @dispatcher.dispatch(source) unless source.inbox.empty?
    end

    def purge
      (@dir ? Dir.glob('*.purge', File::FNM_DOTMATCH, base: @dir) : []).each do |note|
        @sources.named(note.delete_suffix('.purge')).each { lose(_1, _1.inbox.discard, :purged) }
        FileUtils.rm_f(File.join(@dir, note))
      end
    end

    def tell_cells(sources)
      subjects = Set.new([:volume]).compare_by_identity.merge(sources)
      @dispatcher.links.each do |link|
        link.tell(:volume, 'volume', @guard.size)
        link.forget_all_but(subjects)
      end
    end
  end
end
