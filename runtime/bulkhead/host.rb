# frozen_string_literal: true

require_relative 'base'
require_relative 'disk/inventory'
require_relative 'disk/accounts'
require_relative 'flows/label_router'
require_relative 'pieces/current_piece'
require_relative 'pieces/piece_files'
require_relative 'pieces/piece_cache'
require_relative 'pieces/self_guard'
require_relative 'reports/report_feed'
require_relative 'reports/metrics'
require_relative 'flow_registry'
require_relative 'shard_set'
require_relative 'work/crash_log'
require_relative 'work/scheduler'

module Bulkhead
  # One worker's share of the aggregator: what all Flows have in common, and the way in for records.
  class Host
    class SetAside < Fluent::ConfigError; end

    # After the time for flushing, what is left of a pod's 30 s is for stopping.
    STOP_SECONDS = 10
    CATCH_UP_SECONDS = 3
    # Past this many, Flows stay dormant until their trials. Thousands of built ones would fill the memory.
    MANY_TRIALS = 20

    attr_reader :parameters, :scheduler, :watchdog, :accounts, :inventory, :files, :feed, :metrics, :lock,
                :pieces

    def initialize(parameters, log)
      @parameters = parameters
      @log = log
      @lock = Mutex.new
      @scheduler = Scheduler.new(log)
      @watchdog = Watchdog.new(parameters.stall_after)
      @feed = ReportFeed.new(log)
      @metrics = Metrics.new(parameters.metrics, parameters.worker, parameters.workers)
      @registry = FlowRegistry.new(self)
      @pieces = PieceCache.new
      @occupants = {}
      open_files
      open_volume
    end

    # Returns once every shard has loaded, or when the block says to give up.
    def start
      leftovers = @registry.restore(inventory.folders)
      load_shards
      sleep(Scheduler::TICK).then { load_shards } until @shards.complete? || yield
      return unless (@loaded = @shards.complete?)

      schedule_flows(leftovers)
      watchdog.start { @crashes.heartbeat }
      scheduler.start { tick }
    end

    def stop
      started = Bulkhead.now
      wait_for(:caught_up?, started + CATCH_UP_SECONDS)
      @flush_until = started + parameters.flush_for
      wait_for(:stopped?, @flush_until + STOP_SECONDS)
      [scheduler, watchdog].each(&:stop)
      @crashes.close
    end

    def ready? = @loaded && !closing?
    def closing? = !@flush_until.nil?
    def time_to_flush? = Bulkhead.now < @flush_until
    def flush = @registry.built.each { |flow| flow.outputs.flush }

    def receive(tag, stream)
      raise IOError, 'the routes have not loaded yet' unless @loaded

      scheduler.input_is_busy
      tag = Packing.tag(tag)
      times, records = Packing.columns(stream)
      records.map! { |record| Packing.shallow(record) }
      global = @registry.global or return route(tag, times, records)
      global.emit(Batch.of(tag, times, records, exclusive: true)) unless times.empty?
    end

    def route(tag, times, records)
      @registry.split(tag, times, records).each do |flow, batch|
        flow.emit(batch)
        metrics.routed(flow, batch.size)
      end
    end

    def reject(flow, batch)
      metrics.rejected(flow, batch.size)
      error_flow = @registry.error_flow
      error_flow.emit(batch) if error_flow && !error_flow.equal?(flow)
    end

    def flow(id) = @registry[id]

    def label_router(stage, label, sender)
      id = stage.labels[label] or raise Fluent::ConfigError, "label #{label} is out of reach"
      LabelRouter.new(self, id, sender)
    end

    # Whether a label leads to a Flow that is not here, such as one whose shard is still on its way.
    def dead_end?(stage) = stage.labels.any? { |_, id| id != Ids::ERRORS && !@registry.include?(id) }

    # Surrounds a piece's code, so that a crash can be traced to it and its log lines are scrubbed.
    def running(piece, key, &) = @crashes.during(key) { CurrentPiece.with(piece, &) }

    # Surrounds a piece's start, on a thread of its own. Once the block runs, the caller releases the files.
    def launch(piece, key, &)
      raise SetAside, CrashLog::MESSAGE if @crashes.set_aside?(key)

      CurrentPiece.from_now_on(piece)
      files.lease(piece)
      @crashes.during(key, &)
    end

    def default_buffer_path(id)
      BufferPath.default(parameters.buffers_dir, id, parameters.workers, parameters.worker)
    end

    # One slot at a time has the buffer path that goes with an id.
    def occupy?(slot) = (@occupants[slot.id] ||= slot).equal?(slot)
    def occupant?(slot) = @occupants[slot.id].equal?(slot)
    def vacate(slot) = @occupants.delete(slot.id)

    def stepped(flow)
      lazy_flow = @registry.lazy_flow_of(flow) or return
      return feed.publish(flow.id, flow.report).then { lazy_flow.make_dormant_if_proven } unless flow.gone?
      return unless flow.finished?

      @registry.forget(lazy_flow)
      metrics.forget(flow) unless @registry.include?(flow.id)
    end

    private

    def open_files
      dir = parameters.files_dir
      dir = File.join(dir, "worker#{parameters.worker}") if parameters.workers > 1
      @files = PieceFiles.new(dir)
      @crashes = CrashLog.new(File.join(dir, '.bulkhead'), parameters.set_aside_for)
      @shards = ShardSet.new(parameters.shards_dir, parameters.shard_count, @log)
    end

    def open_volume
      @accounts = Accounts.new(parameters.buffers_dir, parameters.workers, @log)
      @inventory = Inventory.new(parameters, accounts, @log)
    end

    # Flows with data on disk go first. The others only have their pieces to try.
    def schedule_flows(leftovers)
      leftovers.each { |flow| flow.assign(nil) if flow.gone? }
      @registry.built.each(&:wake)
      scheduler.later(@registry.dormant)
    end

    def wait_for(state, deadline)
      flows = @registry.built.reject(&state).each(&:wake)
      sleep 0.02 until !@loaded || flows.all?(&state) || Bulkhead.now > deadline
    end

    def tick
      follow(@shards.changes) if !closing? && @shards.worth_a_look?
      accounts.tick { |folder, count| @registry.owner_of(folder)&.dropped(count, :volume) }
      metrics.tick(accounts)
    end

    def follow(changes)
      many = changes.size + scheduler.jobs.waiting_trials > MANY_TRIALS
      take_up(changes).each do |lazy_flow|
        publish_dormant(lazy_flow) if many && !lazy_flow.flow && !lazy_flow.build.gone?
        many && !lazy_flow.flow ? scheduler.soon(lazy_flow) : lazy_flow.wake
      end
    end

    # A few at a time, so that the heap never has every Flow built at once.
    def load_shards
      @shards.changes.each_slice(50) { |changes| take_up(changes).each { |one| publish_dormant(one) } }
    end

    def publish_dormant(lazy_flow)
      feed.publish(lazy_flow.id, lazy_flow.build.report)
      lazy_flow.make_dormant
    end

    def take_up(changes)
      pipelines = changes.filter_map do |id, packed|
        [id, packed && Pipeline.read(packed, pieces)]
      rescue KeyError, NoMethodError, TypeError => e
        @log.error('a pipeline is malformed, and keeps its previous version', id:, cause: e.class)
        nil
      end
      @registry.apply(pipelines)
    end
  end
end
