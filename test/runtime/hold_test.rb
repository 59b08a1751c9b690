# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/disk/hold'
require 'bulkhead/work/pace'

class HoldTest < FolderTest
  def test_a_file_cut_at_any_byte_gives_back_the_batches_before_the_cut
    hold = open_hold
    ends = [[1, 2], [3], [4, 5]].map { |numbers| hold.append(batch(numbers)).then { hold.bytes } }
    path = Dir.glob("#{@dir}/*.hold").first
    whole = File.binread(path)

    (0..whole.size).each do |size|
      File.binwrite(path, whole[0, size])

      assert_equal [[], [1, 2], [1, 2, 3], [1, 2, 3, 4, 5]][ends.count { |at| at <= size }], drain(open_hold)
    end
  end

  def test_random_damage_garbles_nothing_and_is_counted_and_set_aside
    random = Random.new(15)
    Bulkhead::DamagedFiles.volume = @dir
    200.times do
      open_hold.then { |hold| 5.times { |at| hold.append(batch([2 * at, (2 * at) + 1])) } }
      path = Dir.glob("#{@dir}/*.hold").first
      File.binwrite(path, random.bytes(random.rand(1..20)), random.rand(File.size(path)))
      numbers = drain(hold = open_hold)

      assert_equal numbers, (0..9).to_a & numbers
      assert_operator numbers.size, :>=, 6
      next if numbers.size == 10

      assert_predicate hold.collect_damaged, :positive?
      assert_path_exists "#{@dir}/bulkhead/damaged/#{File.basename(path)[/[^.]*/]}"
    end
    assert_equal Bulkhead::DamagedFiles::MOST_FILES, Dir.children("#{@dir}/bulkhead/damaged").size
  ensure
    Bulkhead::DamagedFiles.volume = nil
  end

  def test_a_damaged_batch_is_not_replayed_and_new_records_do_not_follow_it
    open_hold.append(batch([1]))
    path = Dir.glob("#{@dir}/*.hold").first
    File.binwrite(path, "\x07", File.size(path) - 1)
    hold = open_hold
    hold.append(batch([2]))

    assert_equal [2], drain(hold)
  end

  def test_a_damaged_batch_is_counted_once_and_costs_no_other
    hold = open_hold
    ends = [[1], [2, 3], [4]].map { |numbers| hold.append(batch(numbers)).then { hold.bytes } }
    File.binwrite(Dir.glob("#{@dir}/*.hold").first, "\x07", ends[1] - 1)

    assert_equal [[1, 4], 2, 0], [drain(hold), hold.collect_damaged, hold.collect_damaged]
  end

  def test_replay_goes_on_after_a_restart_where_it_stopped
    hold = open_hold
    hold.append(batch((1..10).to_a))
    taken = []
    pace = Bulkhead::Pace.unhurried
    nil while hold.replay(pace) { |part| taken.size + part.size <= 4 && taken.concat(numbers(part)) }

    assert_equal [[1, 2, 3, 4], [5, 6, 7, 8, 9, 10]], [taken, drain(open_hold)]
    assert_empty Dir.children(@dir)
  end

  def test_absorbing_keeps_the_order_of_arrival
    older = open_hold('older').tap { |hold| hold.append(batch([1])) }
    newer = open_hold('newer').tap { |hold| hold.append(batch([2])) }
    newer.absorb(older)

    assert_equal [[], [1, 2]], [drain(older), drain(newer)]
  end

  def test_discarding_counts_the_records_that_were_left
    hold = open_hold
    [[1, 2, 3], [4]].each { |list| hold.append(batch(list)) }
    hold.replay(Bulkhead::Pace.new) { |part| numbers(part) == [1] }

    assert_equal [0, 3], [hold.discard(before: Time.now.to_f - 60), hold.discard]
    assert_empty hold
  end

  private

  def open_hold(name = '') = Bulkhead::Hold.new("#{@dir}/#{name}") { FileUtils.mkdir_p("#{@dir}/#{name}") }
  def batch(list) = Bulkhead::Batch.of('tág', [1] * list.size, list.map { |number| { 'n' => number } })
  def numbers(part) = part.columns.last.map { |record| record['n'] }

  def drain(hold)
    taken = []
    hold.replay(Bulkhead::Pace.unhurried) { |part| taken.concat(numbers(part)) } until hold.empty?
    taken
  end
end
