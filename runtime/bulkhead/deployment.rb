# frozen_string_literal: true

require_relative 'pipeline'
require_relative 'shard_set'

module Bulkhead
  # Brings the pipelines of the shards into a cell: those that it is to run.
  class Deployment
    # Past this many, Flows stay dormant until their trials. Thousands of built ones would fill the memory.
    MANY_TRIALS = 20
    MANY_FLOWS = 2000

    # With `lists`, it tells the intake of every pipeline.
    def initialize(shards:, pieces:, registry:, scheduler:, assignment:, intake:, lists:, log:)
      @shards = shards
      @pieces = pieces
      @registry = registry
      @scheduler = scheduler
      @assignment = assignment
      @intake = intake
      @lists = lists
      @log = log
      @left_to_suspects = Hash.new { |all, namespace| all[namespace] = {} }
    end

    # Returns whether every shard loaded before the block said to give up.
    # Flows with data on disk go first. The others only have their pieces to try.
    def load?(folders)
      leftovers = @registry.restore(folders)
      changes = @shards.changes
      changes = sleep(Scheduler::TICK).then { @shards.changes } until @shards.complete? || yield
      return false unless @shards.complete?

      list_all(changes) if @lists
      load_shards(changes)
      leftovers.each { |flow| flow.assign(nil) if flow.gone? }
      @registry.built.each(&:wake)
      @scheduler.later(@registry.dormant)
      true
    end

    # Loading leaves the heap's free room in sizes that records do not use, so collections would come far more
    # often. Call it before any plugin loads, since not every gem survives a compaction.
    def compact = (Process.warmup if Process.respond_to?(:warmup) && @registry.dormant.size >= MANY_FLOWS)

    def follow
      change(@shards.changes) if @shards.worth_a_look?
      released = @assignment.released
      return if released.empty?

      released.each { |namespace| change(@left_to_suspects.delete(namespace).to_h) }
      @intake.post('suspects', @assignment.suspects)
    end

    private

    def change(changes)
      many = changes.size + @scheduler.jobs.waiting_trials > MANY_TRIALS
      take_up(changes, tell: @lists).each do |lazy_flow|
        publish_dormant(lazy_flow) if many && !lazy_flow.flow && !lazy_flow.build.gone?
        many && !lazy_flow.flow ? @scheduler.soon(lazy_flow) : lazy_flow.wake
      end
    end

    # This is all that the intake needs to take records. It keeps them until the cell has loaded.
    def list_all(changes)
      changes.each { |id, packed| unless_malformed(id) { list(id, packed) } }
      @intake.post('listed')
    end

    def list(id, packed) = @intake.post('pipeline', id, packed && Pipeline.listing(packed))

    # A few at a time, so that the heap never has every Flow built at once.
    def load_shards(changes)
      changes.each_slice(50) do |some|
        take_up(some, tell: false).each do |one|
          one.begin_dormant&.tap { |report| @intake.report(one.id, report) } || publish_dormant(one)
        end
      end
    end

    def publish_dormant(lazy_flow)
      @intake.report(lazy_flow.id, lazy_flow.build.report)
      lazy_flow.make_dormant
    end

    # While the cell serves, the intake hears of a namespace's uid only once its Flows are here.
    def take_up(changes, tell:)
      pipelines = changes.filter_map { |id, packed| read(id, packed) }
      own = pipelines.map { |id, pipeline| [id, (pipeline if runs?(id, pipeline))] }
      own.each { |id, pipeline| @intake.report(id, nil) unless pipeline }
      @registry.apply(own).tap { pipelines.each { |id, pipeline| list(id, pipeline&.packed) } if tell }
    end

    def read(id, packed) = unless_malformed(id) { [id, packed && Pipeline.read(packed, @pieces)] }

    def unless_malformed(id)
      yield
    rescue KeyError, NoMethodError, TypeError => e
      @log.error('a pipeline is malformed, and keeps its previous version', id:, cause: e.class)
      nil
    end

    def runs?(id, pipeline)
      @left_to_suspects.each_value { |own| own.delete(id) }
      return false unless pipeline
      return true if @assignment.runs?(pipeline)

      namespace = pipeline.namespace
      @left_to_suspects[namespace][id] = pipeline.packed if @assignment.suspects.include?(namespace)
      false
    end
  end
end
