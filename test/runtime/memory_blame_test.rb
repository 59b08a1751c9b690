# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/processes/activity'
require 'bulkhead/supervisor/memory_watch'

# The cell is made up here, so that its growth and its page faults are exact.
class MemoryBlameTest < Minitest::Test
  Work = Data.define(:entries)
  Cell = Struct.new(:pid, :anonymous_bytes, :activity, :faults) do
    def page_faults(_thread) = faults
  end

  def setup
    @cell = Cell.new(1, 0, nil, 0)
    @watch = Bulkhead::MemoryWatch.new(400_000_000, nil)
    @watch.look([@cell])
  end

  def test_work_is_blamed_for_the_pages_that_it_touched
    grow(1000, 'filter', 'greedy', touched: 900)

    assert_equal %w[filter greedy], @watch.culprit(@cell)
  end

  def test_work_is_not_blamed_for_what_grew_beside_it
    grow(1000, 'filter', 'bystander', touched: 3)

    assert_nil @watch.culprit(@cell)
  end

  def test_the_pieces_of_a_namespace_count_together
    20.times { |index| grow(index == 7 ? 500 : 100, "output #{index}", 'many') }
    grow(700, 'filter', 'neighbour')

    assert_equal ['output 7', 'many'], @watch.culprit(@cell)
  end

  private

  def grow(pages, key, namespace, touched: pages)
    @cell.anonymous_bytes += pages * Bulkhead::Child::PAGE_BYTES
    @cell.faults += touched
    @cell.activity = Work.new([Bulkhead::Activity::Entry.new(key, 1, 1, namespace)])
    @watch.look([@cell])
  end
end
