# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/chunks/framing'

class FramingTest < Minitest::Test
  RECORDS = ['{}', "{\"a\":{\"b\":\"}\\\"{\\\\\"}}\n", "{\"long\":\"#{'x' * 100_000}\"}\n,",
             '{"c":[{}]}'].freeze

  def ends(data) = Bulkhead::Framing::Objects.enum_for(:each_end, data.b).to_a

  def test_objects_end_where_their_braces_close
    assert_equal (1..4).map { RECORDS.first(_1).sum(&:bytesize) }, ends(RECORDS.join)
  end

  def test_an_object_that_is_cut_short_has_no_end
    record = RECORDS[1].chomp

    record.size.times { |length| assert_equal [2], ends("{}#{record[0, length]}") }
  end
end
