# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/base'
require 'bulkhead/work/pace'

class PaceTest < Minitest::Test
  def test_only_a_small_rest_joins_the_turn_before_it
    pace = Bulkhead::Pace.new(0.02, 400)

    assert_equal([1, 400, 600, 400, 400], [1, 400, 600, 601, 0].map { |left| pace.size_for(left) })
  end

  def test_records_that_were_not_taken_come_one_at_a_time
    pace = Bulkhead::Pace.new(0.02, 400)
    pace.measure(400) { false }

    assert_equal 1, pace.size_for(2)
  end

  def test_work_that_only_waits_gets_shorter_turns_too
    pace = Bulkhead::Pace.new(0.02, 400)
    pace.measure(400) { sleep 0.16 }

    assert_operator pace.size, :<=, 100
  end
end
