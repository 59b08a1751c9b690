# frozen_string_literal: true

require 'test_helper'
require 'timeout'
require 'bulkhead/supervisor/signals'

class SignalsTest < Minitest::Test
  def setup = @signals = Bulkhead::Signals.new('URG', 'WINCH')
  def teardown = %w[URG WINCH].each { |name| trap(name, 'DEFAULT') }

  def test_a_signal_ends_the_wait
    Thread.new { Thread.pass until Thread.main.stop? && Process.kill('WINCH', Process.pid) }

    assert_equal('WINCH', Timeout.timeout(30) { @signals.next(within: 3600) })
  end

  def test_a_signal_to_a_fork_is_not_heard
    Process.wait(fork { Process.kill('URG', Process.pid).then { exit!(0) } })

    assert_nil @signals.next(within: 0)
  end
end
