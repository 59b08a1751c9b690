# frozen_string_literal: true

require 'test_helper'
require 'timeout'
require 'bulkhead/disk/account'
require 'bulkhead/processes/role'
require 'bulkhead/supervisor/processor_watch'

class ActivityTest < FolderTest
  Cell = Struct.new(:activity, :processor_seconds, :pid, :state, :role)

  def setup
    super
    @activity = Bulkhead::Activity.create(File.join(@dir, 'activity'))
    @account = Bulkhead::Account.new('shop', 'uid') { nil }
  end

  def resting_watchdog
    Thread.new { @activity.heartbeat(true) }.tap do |thread|
      Timeout.timeout(10) { Thread.pass until thread.stop? }
    end
  end

  # Whether the supervisor would end a cell that computes for ever from now on.
  def stuck?
    cell = Cell.new(@activity, 0, 1, :running, Bulkhead::Role.new(:cell, 0, 1))
    watch = Bulkhead::ProcessorWatch.new(0)
    watch.look([cell])
    cell.processor_seconds += 60
    !watch.look([cell]).nil?
  end

  def test_a_cell_at_rest_owes_no_heartbeat
    watchdog = resting_watchdog

    refute_predicate self, :stuck?
    refute_predicate @activity, :at_work?
  ensure
    watchdog.kill
  end

  def test_work_ends_the_rest_at_once
    watchdog = resting_watchdog
    @activity.during('0' * 32, @account) do
      assert_operator @activity.last_heartbeat, :<=, Bulkhead.now
      assert_predicate @activity, :at_work?
      watchdog.join

      assert_predicate self, :stuck?
    end
  end

  def test_there_is_no_rest_while_work_is_under_way
    @activity.during('0' * 32, @account) do
      @activity.heartbeat(true)

      refute_predicate resting_watchdog, :alive?
    end
  end
end
