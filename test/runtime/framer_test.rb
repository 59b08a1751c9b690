# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/intake/framer'
require 'bulkhead/intake/sorter'

# Random messages in every forward mode, cut into random reads, against what MessagePack itself unpacks.
class FramerTest < Minitest::Test
  MODES = %i[forward packed compressed].freeze

  def setup = @random = Random.new(14)

  def test_gives_back_every_record_once_and_asks_for_each_acknowledgement_last
    120.times do
      sent = Array.new(1 + @random.rand(3)) { entries }
      wire = sent.each_with_index.map { |own, index| encode(pick(MODES), own, "c#{index}") }.join
      messages = frame(wire)

      assert_equal(sent.flatten(1), messages.flat_map { |_, bytes| unpack(bytes) })
      acknowledged = messages.slice_after { |*, options| options['chunk'] }

      assert_equal(sent.map(&:size), acknowledged.map { |own| own.sum { |*, options| options['size'] } })
    end
  end

  def test_sorts_records_by_their_own_namespace
    200.times do
      sent = entries
      parts = Bulkhead::Sorter.parts(sent.map(&:to_msgpack).join, sent.size)

      assert_equal(sent.group_by { |_, record| Bulkhead::Route.namespace(record) },
                   parts.group_by(&:namespace).transform_values { |own| own.flat_map { unpack(_1.bytes) } })
    end
  end

  def test_a_record_past_the_limit_costs_only_itself_and_is_named
    huge = [1, { 'log' => 'x' * (18 << 20), 'kubernetes' => { 'namespace_name' => 'large' } }]
    others = [[2, { 'n' => 1 }], [3, { 'n' => 2 }]]
    MODES.each do |mode|
      named = []
      messages = frame(encode(mode, [others.first, huge, others.last], 'c'), reads: 1 << 20) { named << _1 }

      assert_equal [others, ['large']], [messages.flat_map { |_, bytes| unpack(bytes) }, named]
    end
  end

  def test_a_message_that_ends_within_a_record_is_not_acknowledged
    cut = ['tag', [1, { 'log' => 'text' }].to_msgpack[0..-2], { 'chunk' => 'c' }].to_msgpack

    assert_raises(IOError) { frame(cut) }
  end

  private

  def pick(list) = list.sample(random: @random)
  def unpack(bytes) = MessagePack::Unpacker.new.feed(bytes).each.to_a

  def entries
    names = pick([%w[a], %w[a b], ['n' * 40], ['a', nil]])
    Array.new(1 + @random.rand(40)) do |index|
      name = pick(names)
      [index, { 'v' => value(3), **(name ? { 'kubernetes' => { 'namespace_name' => name } } : {}) }]
    end
  end

  def value(depth)
    case @random.rand(depth.zero? ? 4 : 6)
    when 0 then pick([nil, true, 1.5, -1, 200, -200, 1 << 20, 1 << 40, -(1 << 40)])
    when 1, 2 then 'é' * pick([0, 3, 20, 200, 2000])
    when 3 then @random.rand < 0.02 ? 'x' * 70_000 : @random.bytes(5)
    when 4 then Array.new(pick([0, 2, 17])) { value(depth / 2) }
    else Array.new(pick([0, 2, 17])) { |index| ["k#{index}", value(depth / 2)] }.to_h
    end
  end

  def encode(mode, own, chunk)
    return ['tag', own, { 'chunk' => chunk }].to_msgpack if mode == :forward
    return ['tag', own.map(&:to_msgpack).join, { 'chunk' => chunk }].to_msgpack if mode == :packed

    members = own.each_slice(7).map { |some| Zlib.gzip(some.map(&:to_msgpack).join) }
    ['tag', members.join, { 'chunk' => chunk, 'compressed' => 'gzip' }].to_msgpack
  end

  def frame(wire, reads: pick([7, 500, 70_000]), &on_oversized)
    messages = []
    framer = Bulkhead::Framer.new(on_oversized) { |message| messages << message }
    input = StringIO.new(wire)
    framer.feed(input.read(1 + @random.rand(reads))) until input.eof?
    messages
  end
end
