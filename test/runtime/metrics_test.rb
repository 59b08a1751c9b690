# frozen_string_literal: true

require_relative 'test_helper'
require 'prometheus/client'
require 'bulkhead/processes/suspicions'
require 'bulkhead/reports/intake_metrics'
require 'bulkhead/reports/metrics'
require 'bulkhead/intake/source'
require 'bulkhead/disk/budget'

class MetricsTest < Minitest::Test
  Account = Struct.new(:namespace)
  Flow = Struct.new(:id, :label, :account)
  Slot = Struct.new(:id, :flow)
  Plugin = Struct.new(:plugin_id)

  def setup
    registry.metrics.each { |metric| registry.unregister(metric.name) }
    @series = Bulkhead::Series.new(1, 2)
    @metrics = Bulkhead::Metrics.new(@series, 1, 2)
    @now = Bulkhead.now
  end

  def test_a_namespace_counts_for_all_its_flows_until_the_last_has_gone
    first, second = %w[first second].map { |name| flow(name) }
    [first, second, second].each { |each| @metrics.routed(each, 2) }
    @metrics.held(first, 1)
    tick
    @metrics.forget(first)
    tick

    own = { namespace: 'team', worker_id: '1' }
    assert_equal({ own => 6 }, values(:bulkhead_routed_records_total))
    assert_equal({ own => 1 }, values(:bulkhead_held_records_total))
    routed = { flow: '@x', id: second.id, worker_id: '1' }
    assert_equal({ routed => 4 }, values(:fluentd_router_records_total))

    @metrics.forget(second)
    tick
    assert_empty(registry.metrics.flat_map { |metric| metric.values.keys })
  end

  def test_the_losses_of_a_flow_outlast_it_by_an_hour
    gone, present = %w[gone present].map { |name| flow(name) }
    [gone, present].each { |each| @metrics.dropped(each, each.account, :budget, 3) }
    @metrics.forget(gone)
    ids = [0, 3500, 200].map do |seconds|
      tick(seconds)
      values(:bulkhead_dropped_records_total).keys.map { |labels| labels[:id] }
    end
    assert_equal [[gone.id, present.id], [gone.id, present.id], [present.id]], ids
  end

  def test_a_failure_names_its_output_and_goes_with_it
    ids = %w[flow:team:app:output:team:a.b flow:team:app:clusteroutput:admin:c_logdna main-fluentd-error]
    ids.each { |id| @metrics.failed(Slot.new(id, flow('app'))) }
    assert_equal [%w[Output team a.b], %w[ClusterOutput admin c], ['ClusterOutput', 'team', '']], failed

    ids.drop(1).each { |id| @metrics.forget_plugin(id) }
    tick
    assert_equal [%w[Output team a.b]], failed
  end

  def test_the_budget_goes_with_the_limit_and_the_use_with_the_data
    metrics = Bulkhead::IntakeMetrics.new(@series)
    source = Bulkhead::Source.new('team', 'uid', '', [], nil)
    seen = [[10, 100], [20, 200], [20, nil], [0, 100]].map do |bytes, budget|
      source.usage[0] = Bulkhead::Source::Usage.new(bytes, 1, 0, nil, nil, false, [])
      source.budget = budget && Bulkhead::Budget.new(budget, budget, nil)
      metrics.survey([source], Bulkhead::Suspicions.new(nil))
      %i[bulkhead_disk_bytes bulkhead_disk_budget_bytes].map { |name| values(name).values }
    end
    assert_equal [[[10], [100]], [[20], [200]], [[20], []], [[], []]], seen
  end

  def test_an_output_that_has_rested_keeps_only_its_count_of_records
    names = %w[output_status_emit_records output_status_retry_count status_retry_count]
    gauges = names.map { |name| registry.gauge(:"fluentd_#{name}", docstring: 'A.', labels: [:plugin_id]) }
    stopped = %w[resting restarted].map { |id| Plugin.new(id) }
    gauges.product(stopped) { |gauge, plugin| gauge.set(1, labels: plugin.to_h) }
    @metrics.expose(stopped)
    @metrics.conceal(stopped)
    @metrics.expose([Plugin.new('restarted')])
    left = [800, 200].map do |seconds|
      tick(seconds)
      gauges.map { |gauge| gauge.values.keys.map { |set| set[:plugin_id] }.join(' ') }
    end
    assert_equal [['resting restarted'] * 3, ['resting restarted', 'restarted', 'restarted']], left
  end

  def test_workers_that_disagree_on_a_type_make_one_page_with_all_their_samples
    merged = Fluent::Plugin::PromMetricsAggregator.new
    { 'summary' => %w[m_sum m_count], 'gauge' => %w[m] }.each_with_index do |(type, names), worker|
      samples = names.map { |name| %(#{name}{w="#{worker}"} 1\n) }.join
      agreed = %(# TYPE n gauge\n# HELP n  A b.\nn{w="#{worker}"} 1\n)
      merged.add_metrics("#{agreed}# TYPE m #{type}\n# HELP m M.\n#{samples}")
    end

    assert_equal ['# TYPE n gauge', '# HELP n  A b.', 'n{w="0"} 1', 'n{w="1"} 1',
                  '# TYPE m_sum untyped', 'm_sum{w="0"} 1', '# TYPE m_count untyped', 'm_count{w="0"} 1',
                  '# TYPE m untyped', 'm{w="1"} 1'], merged.get_metrics.lines(chomp: true).grep_v(/HELP m/)
  end

  private

  def registry = Prometheus::Client.registry
  def values(name) = registry.get(name).values
  def failed = values(:bulkhead_output_failures_total).keys.map { _1.values_at(:kind, :namespace, :name) }
  def flow(name) = Flow.new("flow:team:#{name}", '@x', Account.new('team'))
  def tick(seconds = 0) = @metrics.tick(@now += seconds)
end
