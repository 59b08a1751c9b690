# frozen_string_literal: true

require_relative '../patches/fluent_filter'
require_relative '../patches/grep_filter'
require_relative '../pieces/plugins'
require_relative '../pieces/teardown'
require_relative 'filter_run'
require_relative 'line_keeping'
require_relative 'rejector'
require_relative 'watchdog'

module Bulkhead
  # One version of a Flow's filters, running. Several namespaces' turns can be in it at once.
  class Chain
    # The filters' router. `<match>` directives and timers emit into it too.
    class FilterRouter < PluginRouter
      def emit_error_event(*, error) = (super unless listener.dismiss?(error))

      private

      def intercept(tag, stream)
        filter_run = FilterRun.current
        return listener.from_timer(tag) { emit_stream(tag, stream) } unless filter_run

        filter_run.nested { yield MeteredStream.new(stream) }
      end
    end

    INTERRUPTIONS = [Watchdog::Stalled, FilterRun::Looping, *ALL_ERRORS].freeze

    # Stands before a `<match>`, which would otherwise read a stream that no FilterRun follows.
    Match = Struct.new(:plugin) do
      def emit_events(tag, stream) = plugin.emit_events(tag, MeteredStream.new(stream))
    end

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
      @rejector = Rejector.new(flow, stage.piece, @plugins = [])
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
      results = guarded(FilterRun.new(@keeping.source_of(tag)), &) or return @lost = true
      results.each { |target, batch| target.call(batch) }
    rescue SystemCallError
      @lost = true
    end

    def emit_events(tag, stream) = forward(@flow.output_target, tag, stream)
    def label(name) = @host.label_router(stage, name, self)
    def thread_died(error) = @on_problem.call(error, nil)

    def dismiss?(error) = @rejector.dismiss?(FilterRun.current, error)

    def emit_error_event(tag, time, record, error)
      within_run(tag) { @rejector.call(_1, _1.filter, tag, Fluent::OneEventStream.new(time, record), error) }
    end

    def handle_emits_error(tag, stream, error)
      within_run(tag) { @rejector.call(_1, nil, tag, stream, error) }
    end

    def forward(target, tag, stream) = within_run(tag) { _1.collect(target, tag, stream) }

    private

    def within_run(tag)
      FilterRun.current ? yield(FilterRun.current) : from_timer(tag) { yield FilterRun.current }
    end

    def starting(&) = @host.running(stage.piece, @key, @flow.account) { Bulkhead.killable(&) }

    def add(directive, index)
      plugin = Plugins.create(directive, stage.piece, "#{@flow.id}:#{index}", @router)
      plugins << plugin
      adapt(plugin, directive) if directive.name == 'filter'
      starting { plugin.configure(directive) }
      collector = directive.name == 'filter' ? plugin : Match.new(plugin)
      @routers.each { |router| router.add_rule(directive.arg.empty? ? '**' : directive.arg, collector) }
      @keeping.add(plugin, directive['@type']) { FilterRouter.new(self).tap { |rest| @routers << rest } }
    end

    def adapt(filter, directive)
      FilterPatch.apply(filter)
      GrepFilterPatch.apply(filter) if directive['@type'] == 'grep'
      PrometheusFilterPatch.apply(filter, @registry) if directive['@type'] == 'prometheus'
      @rejector.unsilence(filter, directive)
    end

    # A filter's Ruby can change the tag in place, and other Flows get the same batch.
    def filtered(batch)
      filter_run = FilterRun.new(batch.source, batch)
      guarded(filter_run) { @router.emit_stream(batch.tag.dup, filter_run.stream) }
    rescue SystemStackError, NoMemoryError
      one_by_one(batch)
    end

    # What came out, as targets with batches, or nil. Shared filters are set aside for one namespace only.
    def guarded(filter_run, &work)
      source = filter_run.source
      key = @flow.shared? && source ? Activity.key(@key, source.namespace) : @key
      @host.running(stage.piece, @host.allowed(key), source || @flow.account) do
        outputs = (@flow.output_target unless @flow.global?)
        results = @host.watchdog.guard(filter_run) { filter_run.run(&work).results(outputs) }
        results.tap { @flow.accounting.filtered(filter_run, passed(results)) }
      end
    rescue SystemStackError, NoMemoryError
      raise
    rescue *INTERRUPTIONS => e
      @state = :closed unless @on_problem.call(e, source) == :carry_on
      nil
    end

    def passed(results) = results.sum { |target, part| target.equal?(@flow.output_target) ? part.size : 0 }

    # One record was too much for a filter. Only that one is rejected.
    def one_by_one(batch)
      return batch.singles.flat_map { |single| filtered(single) or return nil } if batch.size > 1

      @rejector.too_much(batch)
    end
  end
end
