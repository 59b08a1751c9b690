# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/processes/activity'
require 'bulkhead/processes/role'
require 'bulkhead/supervisor/inquest'

class InquestTest < FolderTest
  Snapshot = Data.define(:entries, :last_heartbeat)

  def setup
    super
    @suspicions = Bulkhead::Suspicions.new(@dir)
    @inquest = Bulkhead::Inquest.new(@suspicions, 1800, log)
  end

  # The namespaces' work began in this order.
  def crash(*namespaces)
    entries = namespaces.map.with_index(100) do |name, at|
      Bulkhead::Activity::Entry.new("piece of #{name}", at, at, name)
    end
    culprit = Bulkhead::Inquest.culprit(Snapshot.new(entries.reverse, 100))
    @inquest.ended?(Bulkhead::Role.new(:cell, 1, 1), 'died', culprit)
    @suspicions.refresh
  end

  def set_aside = %w[killer busy other].select { |name| @suspicions.objection(1, "piece of #{name}") }

  def test_three_crashes_with_changing_company_set_a_piece_aside
    crash('busy', 'killer')
    crash('other', 'killer')

    assert_empty set_aside
    crash('killer')

    assert_equal %w[killer], set_aside
  end

  def test_a_neighbour_that_began_last_is_not_set_aside_for_what_another_did
    4.times { crash('killer', 'busy') }
    3.times { crash('killer') }

    assert_equal %w[killer], set_aside
  end

  def test_constant_company_only_delays_the_verdict
    8.times { crash('busy', 'killer') }

    assert_empty set_aside
    crash('busy', 'killer')

    assert_equal %w[killer], set_aside
  end
end
