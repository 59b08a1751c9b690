# frozen_string_literal: true

module Bulkhead
  # Runs plugin code that may wait, a few jobs at a time, each on a thread of its own. Namespaces take turns.
  class Jobs
    # How many jobs compute at once. One that waits for the network is not counted, so it delays nobody.
    WIDTH = 3
    # One namespace's jobs leave room for the others'.
    OWN_WIDTH = 2
    # Trials are in no hurry: one computes at a time, and few that are younger than this wait for the network.
    TRIAL_SECONDS = 0.5
    TRIAL_WIDTH = 6
    # With this, a thread keeps the interpreter for an eighth of the usual time. Plugins' threads inherit it.
    PRIORITY = -3

    # One start, stop or send of held records. It can be killed only where it says so.
    class Job
      attr_reader :kind, :account, :started_at

      def initialize(kind, account, notify, work)
        @kind = kind
        @account = account
        @notify = notify
        @work = work
      end

      def done? = @done
      def age = started_at ? Bulkhead.now - started_at : 0
      def busy? = @thread.status == 'run' || age < 0.05
      def cancel = @thread ? @thread.kill : @done = true

      def launch(log)
        @started_at = Bulkhead.now
        @thread = Bulkhead.unkillable { Thread.new { perform(log) } }
        @notify.call
      end

      private

      def perform(log)
        Thread.current.priority = PRIORITY
        @work.call
      rescue *ALL_ERRORS => e
        log.error("a #{kind} job failed", error: e, at: e.backtrace&.first)
      ensure
        @done = true
        @notify.call
      end
    end

    def initialize(log)
      @log = log
      @urgent = {}.compare_by_identity
      @trials = []
      @running = []
    end

    # The newest trial goes first, so an edit does not queue behind a burst.
    # Like everything here, this is for the scheduler's thread only.
    def submit(kind, account, notify, &work)
      Job.new(kind, account, notify, work).tap do |job|
        (kind == :trial ? @trials : @urgent[account] ||= []) << job
      end
    end

    def waiting? = !(@urgent.empty? && @trials.empty?)
    def waiting_trials = @trials.size

    def pump
      @running.reject!(&:done?)
      while (job = next_job)
        @running << job.tap { job.launch(@log) } unless job.done?
      end
    end

    private

    def next_job
      return unless waiting?

      busy = @running.select(&:busy?)
      return if busy.size >= WIDTH

      next_urgent(busy) || (@trials.pop if room_for_trial?)
    end

    def next_urgent(busy)
      account, own = @urgent.find { |each, _| busy.count { |job| job.account.equal?(each) } < OWN_WIDTH }
      return unless @urgent.delete(account)

      own.shift.tap { @urgent[account] = own unless own.empty? }
    end

    # An Output that was tried has to be stopped again, so stops count too.
    def room_for_trial?
      young = @running.select { |job| job.age < TRIAL_SECONDS && %i[trial stop].include?(job.kind) }
      young.size < TRIAL_WIDTH && young.none? { |job| job.kind == :trial && job.busy? }
    end
  end
end
