# frozen_string_literal: true

require_relative '../patches/fluent_filter'
require_relative '../pieces/plugins'
require_relative '../pieces/teardown'
require_relative 'filter_run'
require_relative 'watchdog'

module Bulkhead
  # One version of a Flow's filters, running.
  class Chain
    # The filters' router. `<match>` directives and timers emit into it too.
    class FilterRouter < PluginRouter
      private

      def intercept(tag, stream)
        filter_run = FilterRun.current
        return listener.from_timer { emit_stream(tag, stream) } unless filter_run

        filter_run.nested { yield MeteredStream.new(stream) }
      end
    end

    INTERRUPTIONS = [Watchdog::Stalled, FilterRun::Looping, *ALL_ERRORS].freeze

    attr_reader :stage, :plugins

    # `on_fault` hears of whatever makes the filters unfit to run, with the record that they were at.
    def initialize(flow, stage, &on_problem)
      @flow = flow
      @host = flow.host
      @stage = stage
      @on_problem = on_problem
      @router = FilterRouter.new(self)
      @meter = Watchdog.meter
      @key = CrashLog.key(stage.piece.content_hash, flow.id)
      @lock = Mutex.new
      @plugins = []
      @registry = @host.metrics.of_filters.registry_for(flow)
    end

    def start
      @host.launch(stage.piece, @key) do
        @leased = true
        directives = Bulkhead.killable { stage.piece.directives(@host.files.dir) }
        directives.each_with_index { |directive, index| add(directive, index) }
        plugins.reverse_each { |plugin| starting { plugin.start.then { plugin.after_start } } }
      end
      @open = true
      @host.metrics.expose(plugins)
      @host.metrics.of_filters.keep(@flow, @registry.used)
    end

    # What the filters still keep, such as unfinished multi-line records, comes out now.
    def stop
      @lock.synchronize { @open = false }
      @host.metrics.conceal(plugins)
      CurrentPiece.from_now_on(stage.piece)
      Teardown.call(plugins)
      @host.files.release(stage.piece) if @leased
    end

    # What came out, as targets with batches, or nil when the batch has to be held.
    def run(batch)
      @lock.synchronize { guarded(batch) { @router.emit_stream(batch.tag, batch.stream) } if @open }
    end

    # For records that a filter's timer emits. Those take no lock in Fluentd either.
    def from_timer(&) = guarded(nil, &)&.each { |target, batch| target.call(batch) }

    def emit_events(tag, stream) = forward(@flow.output_target, tag, stream)
    def label(name) = @host.label_router(stage, name, self)
    def thread_died(error) = @on_problem.call(error, nil)

    def emit_error_event(tag, time, record, _error)
      forward(@flow.reject_target, tag, Fluent::OneEventStream.new(time, record))
    end

    def handle_emits_error(tag, stream, _error) = forward(@flow.reject_target, tag, stream)

    def forward(target, tag, stream)
      filter_run = FilterRun.current
      filter_run ? filter_run.collect(target, tag, stream) : target.call(Batch.from_stream(tag, stream))
    end

    private

    def starting(&) = @host.running(stage.piece, @key) { Bulkhead.killable(&) }

    def add(directive, index)
      plugin = Plugins.create(directive, stage.piece, "#{@flow.id}:#{index}", @router)
      plugins << plugin
      FilterPatch.apply(plugin) if directive.name == 'filter'
      PrometheusFilterPatch.apply(plugin, @registry) if directive['@type'] == 'prometheus'
      starting { plugin.configure(directive) }
      @router.add_rule(directive.arg.empty? ? '**' : directive.arg, plugin)
    end

    def guarded(batch, &work)
      filter_run = FilterRun.new(@meter)
      outputs = (@flow.output_target unless @flow.global?)
      @host.running(stage.piece, @key) do
        @host.watchdog.guard(@meter) { filter_run.run(&work).results(outputs) }
      end
    rescue SystemStackError, NoMemoryError
      batch && one_by_one(batch)
    rescue *INTERRUPTIONS => e
      @open = false unless @on_problem.call(e, filter_run.record) == :carry_on
      nil
    end

    # One record was too much for a filter. Only that one is rejected.
    def one_by_one(batch)
      return [[@flow.reject_target, batch]] if batch.size == 1

      batch.singles.flat_map do |single|
        guarded(single) { @router.emit_stream(single.tag, single.stream) } or return nil
      end
    end
  end
end
