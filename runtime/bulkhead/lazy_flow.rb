# frozen_string_literal: true

require_relative 'flows/flow'
require_relative 'pipeline'

module Bulkhead
  # Builds a Flow only when it is needed, because every live object slows each of Ruby's full collections.
  # A Flow that has never had a record, and has nothing to do, is dormant: only its packed pipeline is here.
  class LazyFlow
    # `flow` is nil while it is dormant.
    attr_reader :id, :account, :flow

    def initialize(host, id, uid, account, lock)
      @host = host
      @id = id
      @uid = uid
      @account = account
      @lock = lock
    end

    def key = [@uid, id]

    # A pipeline of nil says that the Flow is gone.
    def assign(pipeline) = @flow ? take_up(pipeline) : @pending = [pipeline]

    # From any thread. The Flow never becomes dormant again, since the caller may keep it.
    def use = @used ? @flow : @lock.synchronize { build.tap { @used = true } }

    def build = @lock.synchronize { @flow || (@flow = new_flow.tap { |flow| take_up_pending(flow) }) }
    def wake = @host.scheduler.wake(self)
    def step = build.step

    # Lets go of an idle Flow. Pieces that have never started get their trial at the next `step`.
    def make_dormant
      @lock.synchronize do
        next if @used || !@flow.idle?

        @dormant = @pipeline.packed
        @proven = @pipeline.proven?
        @fallback = @flow.fallback
        @flow.outputs.vacate
        @flow = @pipeline = nil
      end
    end

    # At the start, for a Flow that has no data. It is never built, which would take longer than all else.
    # Returns its report, or nil when it has to be built after all.
    def begin_dormant
      pipeline = @pending&.first
      return if @flow || pipeline.nil? || pipeline.route.problem || @host.inventory.unowned_buffers?

      @dormant = pipeline.packed
      @pending = nil
      outputs = pipeline.slots.transform_values do |stage|
        stage ? { state: 'starting', piece: stage.piece.content_hash } : { state: 'held' }
      end
      { hash: pipeline.content_hash, state: pipeline.filters ? 'running' : 'holding', outputs: }
    end

    def make_dormant_if_proven = (make_dormant if !@used && @pipeline&.proven?)

    private

    def new_flow
      Flow.new(@host, id, @uid, account).tap do |flow|
        next unless @dormant

        @pipeline = Pipeline.read(@dormant, @host.pieces)
        @pipeline.pieces.each { |piece| piece.proven = true } if @proven
        flow.resume(@pipeline, @fallback)
        @dormant = @fallback = nil
      end
    end

    def take_up_pending(flow)
      take_up(@pending.first, flow) if @pending
      @pending = nil
    end

    def take_up(pipeline, flow = @flow) = flow.assign(@pipeline = pipeline)
  end
end
