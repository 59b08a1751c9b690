# frozen_string_literal: true

require 'securerandom'

module Bulkhead
  # The latest report of each Flow, and what changed since any cursor. Each change of state is logged once.
  class ReportFeed
    GONE_LIMIT = 10_000
    ORDINARY_STATES = %w[running starting ok].freeze

    def initialize(log)
      @log = log
      @epoch = SecureRandom.hex(8)
      @reports = {}
      # Ordered by cursor.
      @changed_at = {}
      @cursor = @floor = 0
      @lock = Mutex.new
      @news = ConditionVariable.new
    end

    # A report of nil says that the Flow is gone.
    def publish(id, report)
      previous = @reports[id]
      return if previous == report

      @lock.synchronize do
        report ? @reports[id] = report : @reports.delete(id)
        @changed_at.delete(id)
        @changed_at[id] = @cursor += 1
        forget_gone if @changed_at.size - @reports.size > GONE_LIMIT
        @news.broadcast
      end
      log_changes(id, previous, report)
    end

    # Waits up to `wait` seconds for something to change.
    def read(epoch, cursor, wait)
      @lock.synchronize do
        @news.wait(@lock, wait) if epoch == @epoch && cursor == @cursor && wait.positive? && !@closed
        full = epoch != @epoch || cursor.nil? || !cursor.between?(@floor, @cursor)
        { version: 1, epoch: @epoch, cursor: @cursor, full:, flows: full ? @reports.dup : since(cursor) }
      end
    end

    def close
      @lock.synchronize do
        @closed = true
        @news.broadcast
      end
    end

    private

    def since(cursor)
      @changed_at.keys.reverse.take_while { |id| @changed_at[id] > cursor }.to_h { |id| [id, @reports[id]] }
    end

    def forget_gone
      @changed_at.select! { |id, _| @reports.key?(id) }
      @floor = @cursor
    end

    def log_changes(id, previous, report)
      return (@log.info('flow is gone', id:) unless previous[:hash].empty?) unless report

      before = previous ? states(id, previous) : {}
      states(id, report).each do |subject, (state, cause)|
        next if before.key?(subject) ? before[subject] == [state, cause] : ORDINARY_STATES.include?(state)

        fields = { id: subject[1].to_s, cause: }.compact
        @log.public_send(cause ? :warn : :info, "#{subject[0]} is #{state}", fields)
      end
    end

    def states(id, report)
      all = { ['flow', id] => report.values_at(:state, :message) }
      all[['flow', id, :losses]] = ['dropping records', report[:dropping]] if report[:dropping]
      all[['flow', id, :backlog]] = ['behind', report[:behind][:cause]] if report[:behind]
      all[['flow', id, :waiting]] = ['holding some records', report[:waiting]] if report[:waiting]
      report[:outputs].each { |slot, output| all[['output', slot]] = output.values_at(:state, :message) }
      report[:stranded]&.each { |slot, cause| all[['retired output', slot]] = ['stranded', cause] }
      all
    end
  end
end
