# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/routing/route_table'

# Random routes and records go through the label router gem and through our table.
class RoutingTest < Minitest::Test
  GOLD = { 'tier' => 'gold' }.freeze
  NAMESPACES = { 'a' => GOLD, 'b' => { 'tier' => 'iron' }, 'ab' => GOLD, 'c' => {} }.freeze
  LABELS = { 'app' => %w[web db], 'app.kubernetes.io/name' => %w[x y] }.freeze

  # Stands at the end of one label.
  Sink = Struct.new(:numbers) do
    def emit_stream(_tag, stream) = numbers.concat(stream.map { |_, record| record['n'] })
  end

  def test_routes_as_the_label_router_does
    @random = Random.new(6)
    routed = Array.new(150) do
      flows = Array.new(5) { |index| ["@#{index}", Array.new(@random.rand(4)) { rule }] }.to_h
      records = Array.new(60) { |number| record(number) }
      reference(flows, records).tap { |expected| assert_equal expected, ours(flows, records), flows.inspect }
    end

    assert_operator routed.count { |result| result.key?('@default') && result.size > 2 }, :>, 50
  end

  def test_a_provisional_route_still_leaves_its_records_to_the_default
    table = Bulkhead::RouteTable.new
    table.default = :default
    table.set(:wide, Bulkhead::Route.new('rules' => [{ 'exclude' => false }], 'provisional' => true))

    parts = table.split(batch([{}])).to_h

    assert_equal({ wide: true, default: nil }, parts.transform_values(&:provisional))
  end

  def test_a_changed_route_applies_to_a_tag_that_was_seen_before
    table = Bulkhead::RouteTable.new
    targets = [%w[a], [], %w[a b], nil].map do |names|
      rule = { 'exclude' => false, 'labelledNamespaces' => names }
      table.set(:flow, names && Bulkhead::Route.new('rules' => [rule], 'provisional' => false))
      table.split(batch([{ 'kubernetes' => { 'namespace_name' => 'a' } }])) { nil }.map(&:first)
    end

    assert_equal [[:flow], [], [:flow], []], targets
  end

  def test_records_in_a_row_part_ways_wherever_a_route_tells_them_apart
    flows = { '@a' => [{ 'namespaces' => %w[a] }], '@b' => [{ 'namespaces' => %w[b] }],
              '@host' => [{ 'namespaces' => %w[b], 'hosts' => %w[h2] }] }
    flows.each_value { |rules| rules.first.merge!('exclude' => false, 'namespaceLabels' => {}) }
    records = [%w[a h1], %w[a h2], %w[b h1], %w[b h2], [nil, 'h2'], %w[a h2]].map.with_index do |pod, number|
      { 'n' => number, 'kubernetes' => %w[namespace_name host].zip(pod).to_h }
    end

    assert_equal({ '@a' => [0, 1, 5], '@b' => [2, 3], '@host' => [3], '@default' => [4] },
                 ours(flows, records))
  end

  private

  def batch(records) = Bulkhead::Batch.of('tag', [1] * records.size, records)
  def pick(list) = list.sample(random: @random)
  def some(list) = @random.rand < 0.6 ? [] : list.sample(1 + @random.rand(2), random: @random)

  def rule
    { 'exclude' => @random.rand < 0.3, 'namespaces' => some(NAMESPACES.keys),
      'namespacePatterns' => some(%w[^a b$ . ^$]),
      'labels' => some(LABELS.keys).to_h { |key| [key, pick(LABELS[key])] }, 'hosts' => some(%w[h1 h2]),
      'containers' => some(%w[c1 c2]), 'namespaceLabels' => @random.rand < 0.2 ? { 'tier' => 'gold' } : {} }
  end

  def record(number)
    return { 'n' => number } if @random.rand < 0.1

    namespace = pick(NAMESPACES.keys)
    labels = LABELS.transform_values { |values| pick([*values, nil]) }.compact
    metadata = { 'namespace_name' => namespace, 'labels' => pick([labels, labels, nil]),
                 'host' => pick(['h1', 'h2', nil]),
                 'container_name' => pick(['c1', 'c2', nil]) }
    { 'n' => number, 'kubernetes' => metadata.compact,
      'kubernetes_namespace' => { 'labels' => NAMESPACES[namespace] } }
  end

  def element(name, attributes, children = []) = Fluent::Config::Element.new(name, '', attributes, children)

  def match(rule)
    names = { 'namespaces' => 'namespaces', 'namespaces_regex' => 'namespacePatterns', 'labels' => 'labels',
              'hosts' => 'hosts', 'container_names' => 'containers', 'namespace_labels' => 'namespaceLabels' }
    parameters = names.transform_values { |name| JSON.generate(rule[name]) }
    element('match', parameters.merge('negate' => rule['exclude'].to_s))
  end

  def reference(flows, records)
    sinks = Hash.new { |all, label| all[label] = Sink.new([]) }
    router = Fluent::Plugin.new_output('label_router')
    router.define_singleton_method(:event_emitter_router) { |label| sinks[label] }
    routes = flows.map { |name, rules| element('route', { '@label' => name }, rules.map(&method(:match))) }
    router.configure(element('match', { 'default_route' => '@default', 'sticky_tags' => 'false' }, routes))
    router.process('tag', Fluent::MultiEventStream.new([1] * records.size, records))
    sinks.transform_values(&:numbers).reject { |_, numbers| numbers.empty? }
  end

  # The operator resolves namespace labels to namespaces.
  def resolved(rule)
    return rule if rule['namespaceLabels'].empty?

    rule.merge('labelledNamespaces' => NAMESPACES.select { |_, labels| labels == GOLD }.keys)
  end

  def ours(flows, records)
    table = Bulkhead::RouteTable.new
    table.default = '@default'
    flows.each do |label, rules|
      fields = { 'rules' => rules.map { |rule| resolved(rule) }, 'provisional' => false }
      table.set(label, Bulkhead::Route.new(fields))
    end
    parts = table.split(batch(records))
    parts.to_h.transform_values { |batch| batch.columns.last.map { |record| record['n'] } }
  end
end
