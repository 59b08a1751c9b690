# frozen_string_literal: true

require_relative 'base'
require_relative 'disk/inventory'
require_relative 'disk/accounts'
require_relative 'flows/label_router'
require_relative 'inspection/inspector'
require_relative 'pieces/current_piece'
require_relative 'pieces/piece_files'
require_relative 'pieces/piece_cache'
require_relative 'pieces/self_guard'
require_relative 'processes/assignment'
require_relative 'processes/intake_link'
require_relative 'reports/metrics'
require_relative 'routing/router'
require_relative 'deployment'
require_relative 'flow_registry'
require_relative 'work/inbox_readers'
require_relative 'work/scheduler'
require_relative 'work/turns'

module Bulkhead
  # What a cell runs: its Flows, and all that they have in common.
  class Host
    class SetAside < Fluent::ConfigError; end

    # After the time for flushing, what is left of a pod's 30 s is for stopping.
    STOP_SECONDS = 8
    CATCH_UP_SECONDS = 3

    attr_reader :parameters, :role, :scheduler, :turns, :watchdog, :accounts, :inventory, :files, :metrics,
                :pieces, :router, :log

    # `intake` is an IntakeLink. `series` is nil with no metrics.
    def initialize(parameters, role, intake:, suspicions:, activity:, series:, log:)
      @parameters = parameters
      @role = role
      @intake = intake
      @activity = activity
      @log = log
      @state = :loading
      @occupants = {}
      @assignment = Assignment.new(role, suspicions, parameters.worker, parameters.workers)
      @metrics = Metrics.new(series, parameters.worker, parameters.workers)
      prepare_work
      prepare_flows
      @inspector = Inspector.new(@registry, accounts)
    end

    # Returns once every shard has loaded, or when the block says to give up. `on_stop` is called when the
    # intake says to stop, or the cell has nothing left to do.
    def start(on_stop, &)
      @on_stop = on_stop
      @intake.listen { |message| hear(message) }
      @intake.post('hello', role.number, @assignment.suspects)
      return unless @deployment.load?(inventory.folders, &)

      accounts.tick(@intake, metrics)
      @intake.post('loaded')
      # The channel's thread sends that first, so the intake goes on meanwhile.
      Thread.pass
      @deployment.compact
      @state = :running
      turns.start
      watchdog.start { |may_rest| @activity.heartbeat(may_rest) }
      scheduler.start { tick }
    end

    def stop
      stop_flows if @state == :running
      [turns, scheduler, watchdog].each(&:stop)
      @activity.end_heartbeat
      @intake.close
    end

    def closing? = @state == :closing
    # In a drain, or at a stop that no drain will follow. Nothing then waits for its time.
    def delivering? = parameters.draining? || !@catch_up_until.nil?
    def time_to_flush? = Bulkhead.now < @flush_until
    def flush = @registry.built.each { |flow| flow.outputs.flush }

    def error_flow_for(flow) = @registry.error_flow.then { |errors| errors unless errors.equal?(flow) }
    def lost(folder, count, reason) = @registry.owner_of(folder)&.lost(folder, count, reason)
    # Tells a namespace's Flows what `globalFilters` have done to some of its records.
    def remark(source, what) = @intake.remark(source, what)
    def global = @registry.global
    def flow(id) = @registry[id]

    def label_router(stage, label, sender)
      id = stage.labels[label] or raise Fluent::ConfigError, "label #{label} is out of reach"
      LabelRouter.new(self, id, sender)
    end

    # Whether a label leads to a Flow that is not here, such as one whose shard is still on its way.
    def dead_end?(stage) = stage.labels.any? { |_, id| id != Ids::ERRORS && !@registry.include?(id) }

    # Surrounds a piece's code, so that its cost and a crash can be traced, and its log lines are scrubbed.
    def running(piece, key, account, &) = @activity.during(key, account) { CurrentPiece.with(piece, &) }

    # Returns the key, unless the supervisor has set it aside.
    def allowed(key) = @assignment.objection(key)&.then { |objection| raise SetAside, objection } || key

    # Surrounds a piece's start, on a thread of its own. Once the block runs, the caller releases the files.
    def launch(piece, key, account, &)
      allowed(key)
      CurrentPiece.from_now_on(piece)
      files.lease(piece)
      @activity.during(key, account, &)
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
      return @intake.report(flow.id, flow.report).then { lazy_flow.make_dormant_if_proven } unless flow.gone?
      return unless flow.finished?

      @registry.forget(lazy_flow)
      metrics.forget(flow) unless @registry.include?(flow.id)
    end

    private

    def prepare_work
      @scheduler = Scheduler.new(log)
      @turns = Turns.new(@activity, log)
      @watchdog = Watchdog.new(parameters.stall_after)
      @accounts = Accounts.new
      @evictions = Thread::Queue.new
      @readers = InboxReaders.new(turns, @intake) { |batch, filtered| received?(batch, filtered) }
    end

    def prepare_flows
      @files = PieceFiles.new(files_dir)
      @pieces = PieceCache.new
      @inventory = Inventory.new(parameters, accounts, @assignment, log)
      @registry = FlowRegistry.new(self)
      @router = Router.new(@registry, @intake, metrics)
      shards = ShardSet.new(parameters.shards_dir, parameters.shard_count, log)
      @deployment = Deployment.new(shards:, pieces:, scheduler:, log:, registry: @registry, intake: @intake,
                                   assignment: @assignment, lists: role.number.zero?)
    end

    def files_dir
      alone = parameters.workers == 1 && parameters.worker.zero?
      alone ? parameters.files_dir : File.join(parameters.files_dir, "worker#{parameters.worker}")
    end

    def hear(message)
      case message
      in ['batch', namespace, uid, *place] then @readers.add(accounts.account(namespace, uid), *place)
      in ['room', namespace, uid, budget, *others]
        accounts.account(namespace, uid).told(budget && Budget.new(*budget), *others)
      in ['evict', namespace, uid, bytes] then @evictions << [accounts.account(namespace, uid), bytes]
      in ['volume', bytes] then accounts.volume_bytes = bytes
      in ['metrics'] then Thread.new { @intake.post('metrics', metrics.page) }
      in ['ask', serial, *question] then Thread.new { @intake.post('answer', serial, answer(question)) }
      in ['deliver', time] then @catch_up_until = time
      in ['stop'] then @on_stop.call
      end
    end

    def answer(question)
      case question
      in ['counts', *flow] then @inspector.counts(*flow)
      in ['records', *watch] then @inspector.records(*watch)
      end
    end

    # What a cell that is closing leaves in an inbox is the next one's.
    def received?(batch, filtered)
      return false if closing? || @assignment.objection(batch.source.turn_key)

      scheduler.input_is_busy
      router.receive(batch, filtered)
      batch.source.counts.add(:received, batch.size)
      true
    end

    def stop_flows
      caught_up = [Bulkhead.now + CATCH_UP_SECONDS, *@catch_up_until].max
      wait_for(:caught_up?, caught_up)
      @flush_until = caught_up - CATCH_UP_SECONDS + parameters.flush_for
      @state = :closing
      wait_for(:stopped?, @flush_until + STOP_SECONDS)
    end

    def wait_for(state, deadline)
      flows = @registry.built.reject(&state).each(&:wake)
      sleep 0.02 until flows.all?(&state) || Bulkhead.now > deadline
    end

    def tick
      @deployment.follow unless closing?
      @readers.resume
      evict(*@evictions.pop) until @evictions.empty?
      accounts.tick(@intake, metrics)
      [metrics, @inspector].each(&:tick)
      @on_stop.call if @assignment.needless? && accounts.empty? && @readers.idle?
    end

    def evict(account, bytes) = accounts.evict(account, bytes) { |*loss| lost(*loss, :volume) }
  end
end
