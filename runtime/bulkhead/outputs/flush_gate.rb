# frozen_string_literal: true

require_relative '../bounds'
require_relative 'flush_lane'

module Bulkhead
  # Bounds the flushes under way, each of which has its chunk in memory.
  #
  # Light flushes never wait for heavy ones, nor those of a healthy Output for those of one that is known to
  # be slow or failing: each has its lane. A flush that is overdue and in another Output's way moves to the
  # slow lane, or is cut off if that is full.
  class FlushGate
    CHUNK = Bounds::CHUNK
    LIGHT = CHUNK / 32
    LOOK_SECONDS = 0.25

    # One chunk on its way. `sender` stands for its Output, and can `cut_off` all of that Output's flushes.
    class Flush
      attr_reader :sender, :account, :weight, :patience
      # A namespace's flushes go in this order, so an Output that is quick passes those that hang.
      attr_reader :due_at
      attr_accessor :lane

      def initialize(sender, account, weight, patience)
        @sender = sender
        @account = account
        @weight = weight
        @patience = patience
        @due_at = Bulkhead.now + patience
        @thread = Thread.current
        @turn = Queue.new
      end

      def start
        @started_at = Bulkhead.now
        @turn.close
      end

      def started? = @turn.closed?
      def wait(seconds) = @turn.pop(timeout: seconds)
      def cut_off = sender.cut_off(self)
      def age = Bulkhead.now - @started_at

      # The patience that a hung Output has built up does not hold for a much quicker one that waits.
      # A thread that computes is not waiting for an answer.
      def overdue_for?(waiter) = age > [patience, 2 * waiter.patience].min && @thread.status == 'sleep'
    end

    def initialize
      @lock = Mutex.new
      light = { process_bytes: CHUNK, namespace_bytes: CHUNK / 4, namespace_count: 32 }
      @light = [FlushLane.new(**light), FlushLane.new(**light)]
      @heavy = [4, 2].map do |chunks|
        FlushLane.new(process_bytes: chunks * CHUNK, namespace_bytes: chunks * CHUNK / 2, namespace_count: 8)
      end
    end

    # Waits for the flush's turn, for as long as the block is true. The caller must `leave` in any case.
    def enter(flush, slow:)
      quick_lane, slow_lane = lanes_for(flush)
      @lock.synchronize { (slow || flush.weight > Bounds::RECORD ? slow_lane : quick_lane).join(flush) }
      until flush.started? || !yield
        make_way(flush, slow_lane)&.cut_off
        flush.wait(LOOK_SECONDS)
      end
    end

    def leave(flush) = @lock.synchronize { flush.lane&.leave(flush) }

    PROCESS = new

    private

    def lanes_for(flush) = flush.weight <= LIGHT ? @light : @heavy

    # Returns the flush to cut off, if that is what it takes.
    def make_way(flush, slow_lane)
      @lock.synchronize do
        next if flush.started?

        others = flush.lane.in_the_way_of(flush).reject { |other| other.sender.equal?(flush.sender) }
        oldest = others.select { |other| other.overdue_for?(flush) }.max_by(&:age)
        oldest unless oldest && oldest.lane != slow_lane && slow_lane.adopt?(oldest)
      end
    end
  end
end
