# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/sending/protocol'
require 'bulkhead/sending/shipment'

class ShipmentTest < Minitest::Test
  Outcome = Bulkhead::Outcome

  def ship(records, proven: false, &)
    Bulkhead::Shipment.new([records], proven:, &).tap { |shipment| shipment.step while shipment.more? }
  end

  def test_each_record_is_stored_once_or_kept_or_rejected_whatever_the_destination_does
    random = Random.new(15)
    500.times do
      records = (0...random.rand(1..40)).to_a
      poison = records.select { random.rand < 0.15 }
      most = random.rand(1..50)
      stored = []
      shipment = ship(records) { |part| answer(part, random, poison, most, stored) }

      assert_equal records, (stored + shipment.remaining + shipment.rejected).sort
      assert_empty shipment.rejected - poison
      assert_equal shipment.obstacle.nil?, shipment.remaining.empty?
    end
  end

  def test_a_destination_that_refuses_everything_gets_few_requests_and_nothing_is_given_up
    requests = 0
    shipment = ship((1..10_000).to_a) { Outcome.of(:invalid, (requests += 1).to_s) }

    assert_equal [4, 10_000, []], [requests, shipment.remaining.size, shipment.rejected]
    refute_predicate shipment, :progress?
  end

  def test_items_that_fit_no_records_settle_none_by_their_place
    later = ship([1, 2, 3]) { Bulkhead::PartialAnswers.mixed(%i[accepted passing], '') }

    assert_equal [[1, 2, 3], :passing], [later.remaining, later.obstacle.kind]
  end

  def test_requests_keep_to_both_limits_and_a_large_record_goes_alone
    protocol = Bulkhead::Protocol.new(records: 3, bytes: 5)

    assert_equal [%w[a b c], %w[d eeee], %w[fffffff], %w[g]], protocol.requests(%w[a b c d eeee fffffff g])
  end

  def test_retry_after_is_seconds_or_a_date
    wait = ->(header) { Bulkhead::Reply.new(429, '', header).seconds_to_wait }

    assert_equal [7, nil, nil], ['7', 'soon', nil].map(&wait)
    assert_in_delta 3600, wait.call((Time.now + 3600).httpdate), 60
  end

  private

  def answer(part, random, poison, most, stored)
    return Outcome.of(%i[passing denied].sample(random:), '') if random.rand < 0.03
    return Outcome.of(:impossible, '') if part.size > most
    return Outcome.of(:invalid, '') if part.intersect?(poison) && (part.one? || random.rand < 0.7)

    items = part.map { |record| poison.include?(record) ? :invalid : :accepted }
    stored.concat(part - poison)
    items.all?(:accepted) ? Outcome.new(:accepted) : Bulkhead::PartialAnswers.mixed(items, '')
  end
end
