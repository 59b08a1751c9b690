# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/outputs/health'

class HealthTest < Minitest::Test
  def test_a_slow_start_does_not_wipe_out_a_failed_flush
    health = Bulkhead::Health.new(20)
    health.failed(:flush, 'no answer', since: Bulkhead.now - 30)
    health.failed(:start, 'it hangs')

    assert_equal({ state: 'failing', message: 'it hangs' }, health.report)
    health.succeeded(:start)

    assert_equal({ state: 'failing', message: 'no answer' }, health.report)
    health.succeeded(:flush)

    assert_nil health.report
  end
end
