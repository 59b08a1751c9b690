# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/work/crash_log'

class CrashLogTest < FolderTest
  GUILTY = Bulkhead::CrashLog.key('guilty')
  INNOCENT = Bulkhead::CrashLog.key('innocent')

  def test_the_third_crash_sets_a_piece_aside
    verdicts = Array.new(3) do
      crash { |log| log.during(GUILTY) { exit! } }
      reopened.set_aside?(GUILTY)
    end

    assert_equal [false, false, true], verdicts
  end

  def test_a_piece_that_always_runs_beside_the_guilty_one_is_not_blamed
    3.times do
      crash do |log|
        log.during(GUILTY) do
          beside = Thread.new { log.during(INNOCENT) { sleep } }
          Thread.pass until beside.stop?
          exit!
        end
      end
    end

    assert_equal([true, false], reopened.then { |log| [log.set_aside?(GUILTY), log.set_aside?(INNOCENT)] })
  end

  def test_a_strike_from_an_earlier_kill_does_not_put_the_blame_on_a_bystander
    crash { |log| log.during(INNOCENT) { exit! } }
    2.times { crash { |log| log.during(INNOCENT) { log.during(GUILTY) { exit! } } } }
    crash { |log| log.during(GUILTY) { exit! } }

    assert_equal([true, false], reopened.then { |log| [log.set_aside?(GUILTY), log.set_aside?(INNOCENT)] })
  end

  def test_a_piece_that_had_finished_is_not_blamed
    3.times { crash { |log| log.during(INNOCENT) { nil }.then { exit! } } }

    refute reopened.set_aside?(INNOCENT)
  end

  private

  def reopened = Bulkhead::CrashLog.new(@dir, 60)
  def crash = Process.wait(fork { yield reopened.tap(&:heartbeat) })
end
