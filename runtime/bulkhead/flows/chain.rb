# frozen_string_literal: true

require_relative '../patches/fluent_filter'
require_relative '../patches/grep_filter'
require_relative '../pieces/plugins'
require_relative '../pieces/teardown'
require_relative 'filter_run'
require_relative 'line_keeping'
require_relative 'rejections'
require_relative 'watchdog'

module Bulkhead
  # One version of a Flow's filters, running. Several namespaces' turns can be in it at once.
  class Chain
    # The filters' router. `<match>` directives and timers emit into it too.
    class FilterRouter < PluginRouter
      private

      def intercept(tag, stream)
        filter_run = FilterRun.current
        return listener.from_timer(tag) { emit_stream(tag, stream) } unless filter_run

        filter_run.nested { yield MeteredStream.new(stream) }
      end
    end

    INTERRUPTIONS = [Watchdog::Stalled, FilterRun::Looping, *ALL_ERRORS].freeze

    UNPARSED = /\Apattern not match|\A\S+ does not exist\z/n

    attr_reader :stage, :plugins

    # The block hears of whatever makes the filters unfit to run, with the account whose records they were at.
    def initialize(flow, stage, &on_problem)
      @flow = flow
      @host = flow.host
      @stage = stage
      @on_problem = on_problem
      @routers = [@router = FilterRouter.new(self)]
      @key = Activity.key(stage.piece.content_hash, flow.id)
      @lock = Mutex.new
      @state = :starting
      @runs = 0
      @plugins = []
      @registry = @host.metrics.of_filters.registry_for(flow)
      @keeping = LineKeeping.new(@host.parameters.wait_limit, @host.turns) do |source|
        flow.hold.folder(source)
      end
    end

    def start
      @host.launch(stage.piece, @key, @flow.account) do
        @leased = true
        directives = Bulkhead.killable { stage.piece.directives(@host.files.dir) }
        directives.each_with_index { |directive, index| add(directive, index) }
        plugins.reverse_each { |plugin| starting { plugin.start.then { plugin.after_start } } }
      end
      @state = :open
      @host.metrics.expose(plugins)
      @host.metrics.of_filters.keep(@flow, @registry.used)
    end

    # What the filters still keep, such as unfinished multi-line records, comes out now.
    def stop
      @lock.synchronize { @state = :closed }
      sleep 0.01 until @runs.zero?
      @host.metrics.conceal(plugins)
      CurrentPiece.from_now_on(stage.piece)
      Teardown.call(plugins)
      @keeping.close(lost: @lost)
      @host.files.release(stage.piece) if @leased
    end

    # Yields each target with its batch, and returns true. Returns false when the batch has to be held.
    def run(batch, &)
      return false unless @lock.synchronize { @runs += 1 if @state == :open }

      begin
        @keeping.during(batch) { !filtered(batch)&.each(&).nil? }
      ensure
        @lock.synchronize { @runs -= 1 }
      end
    end

    # Returns whether lines may be waiting in it.
    def sweep?
      @keeping.close(lost: true).then { @lost = false } if @lost
      @keeping.sweep?
    end

    # For records that a filter's timer emits. Those take no lock in Fluentd either.
    def from_timer(tag, &)
      results = guarded(@keeping.source_of(tag), &) or return @lost = true
      results.each { |target, batch| target.call(batch) }
    rescue SystemCallError
      @lost = true
    end

    def emit_events(tag, stream) = forward(@flow.output_target, tag, stream)
    def label(name) = @host.label_router(stage, name, self)
    def thread_died(error) = @on_problem.call(error, nil)

    def emit_error_event(tag, time, record, error)
      filter = FilterRun.current&.filter
      count_rejected(filter, error, record, 1) unless goes_on?(filter, error)
      forward(@flow.reject_target, tag, Fluent::OneEventStream.new(time, record))
    end

    def handle_emits_error(tag, stream, error)
      count_rejected(nil, error, Packing.columns(stream).last, stream.size)
      forward(@flow.reject_target, tag, stream)
    end

    def forward(target, tag, stream)
      filter_run = FilterRun.current
      filter_run ? filter_run.collect(target, tag, stream) : from_timer(tag) { forward(target, tag, stream) }
    end

    private

    # These tell of an error, and lose no record by it.
    def goes_on?(filter, error)
      case filter&.config&.[]('@type')
      when 'prometheus' then true
      when 'parser' then filter.reserve_data && UNPARSED.match?(error.message.b)
      end
    end

    def count_rejected(filter, error, record, count)
      text = stage.piece.scrubber.scrub(Rejections.describe(error, record))
      cause = Rejections::Cause.new(plugins.index(filter), text)
      FilterRun.current&.then { |filter_run| filter_run.rejected[cause] += count }
    end

    def starting(&) = @host.running(stage.piece, @key, @flow.account) { Bulkhead.killable(&) }

    def add(directive, index)
      plugin = Plugins.create(directive, stage.piece, "#{@flow.id}:#{index}", @router)
      plugins << plugin
      FilterPatch.apply(plugin) if directive.name == 'filter'
      GrepFilterPatch.apply(plugin) if directive['@type'] == 'grep'
      PrometheusFilterPatch.apply(plugin, @registry) if directive['@type'] == 'prometheus'
      starting { plugin.configure(directive) }
      @routers.each { |router| router.add_rule(directive.arg.empty? ? '**' : directive.arg, plugin) }
      @keeping.add(plugin, directive['@type']) { FilterRouter.new(self).tap { |rest| @routers << rest } }
    end

    def filtered(batch)
      guarded(batch.source, batch.size) { @router.emit_stream(batch.tag, batch.stream) }
    rescue SystemStackError, NoMemoryError
      one_by_one(batch)
    end

    # What came out, as targets with batches, or nil. Shared filters are set aside for one namespace only.
    def guarded(source, taken = 0, &work)
      filter_run = FilterRun.new(source)
      key = @flow.shared? && source ? Activity.key(@key, source.namespace) : @key
      @host.running(stage.piece, @host.allowed(key), source || @flow.account) do
        outputs = (@flow.output_target unless @flow.global?)
        results = @host.watchdog.guard(filter_run) { filter_run.run(&work).results(outputs) }
        results.tap { @flow.filtered(taken, filter_run.rejected) }
      end
    rescue SystemStackError, NoMemoryError
      raise
    rescue *INTERRUPTIONS => e
      @state = :closed unless @on_problem.call(e, source) == :carry_on
      nil
    end

    # One record was too much for a filter. Only that one is rejected.
    def one_by_one(batch)
      return batch.singles.flat_map { |single| filtered(single) or return nil } if batch.size > 1

      @flow.filtered(1, { Rejections::Cause.new(nil, 'a record is too much for a filter') => 1 })
      [[@flow.reject_target, batch]]
    end
  end
end
