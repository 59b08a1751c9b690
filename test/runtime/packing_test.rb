# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/records/batch'

class PackingTest < Minitest::Test
  EVERY_TYPE = [nil, true, -1, 200, -70_000, 2**40, 1.5, 'x' * 40, 'x' * 70_000, "\xff".b, [0] * 20,
                (1..20).to_h { |key| [key.to_s, key] }].freeze

  def test_cutting_leaves_ordinary_records_as_they_are
    bytes = Bulkhead::Batch.of('tag', [Fluent::EventTime.now] * 2, [{ 'all' => EVERY_TYPE }, {}]).bytes

    assert_equal bytes, Bulkhead::DepthCutter.cut(bytes)
  end

  def test_a_packed_record_that_is_too_deep_is_cut_and_its_neighbours_stay
    deep = (1..200).reduce(EVERY_TYPE) { |inner, _| { 'in' => inner, 'beside' => 1 } }
    bytes = [{ 'n' => 1 }, deep, { 'n' => 3 }].map { |record| [1, record].to_msgpack }.join

    first, cut, last = Bulkhead::Packing.columns(Fluent::MessagePackEventStream.new(bytes)).last

    assert_equal [{ 'n' => 1 }, 1, { 'n' => 3 }], [first, cut['beside'], last]
  end

  def test_keys_of_any_number_length_and_encoding_are_read_as_they_were_sent
    keys = ['', 'é', "\xff", 'a', "a\0", 'x' * 300, *(1..200).map { |number| "key#{number}" }]
    records = [keys, keys.reverse].map { |own| own.each_with_index.to_h }
    bytes = records.map { |record| [1, record].to_msgpack }.join

    assert_equal records, Bulkhead::Batch.cut('tag', bytes, 0, 2).batch.columns.last
  end

  def test_whatever_a_filter_makes_can_be_read_back
    record = { 'big' => 2**80, 'time' => Time.at(0).utc }
    record.merge!('self' => record, 'again' => record)
    stream = Fluent::MultiEventStream.new([1.5, 'never', 1], [record, {}, 'no record'])

    times, records = Bulkhead::Batch.from_stream(:tag, stream).columns

    assert_equal [{ 'big' => (2**80).to_s, 'time' => Time.at(0).utc.to_s, 'self' => '[nested too deeply]',
                    'again' => '[nested too deeply]' }, {}], records
    assert_equal Fluent::EventTime.new(1, 500_000_000), times.first
  end
end
