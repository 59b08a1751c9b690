# frozen_string_literal: true

require_relative '../text/printable'
require_relative 'metrics_page'

module Bulkhead
  # Writes the metrics of all owners' filters so that no two samples are one series to Prometheus.
  # A metric that is in nobody's way comes out as the client library would write it.
  class FilterExport
    OWNER = 'bulkhead_namespace'
    WORKER = 'bulkhead_worker_id'
    ASIDE = 'bulkhead_flow_metric_'
    # What Prometheus records of each scrape and alert, and the operator's names that alerts read.
    FOREIGN = /\A(?:up|ALERTS(?:_FOR_STATE)?|logging_resource_(?:state|problems)|scrape_(?:duration_seconds|
               timeout_seconds|samples_scraped|samples_post_metric_relabeling|series_added|sample_limit|
               body_size_bytes))\z/x
    ESCAPES = { "\n" => '\n', '\\' => '\\\\', '"' => '\"' }.freeze

    # One set of labels of one metric. `value` is a number, or numbers by bucket, `sum` and `count`.
    # `shared` says that another metric takes up one of its names.
    Row = Struct.new(:definition, :family, :shared, :labels, :value) do
      def name = family.name
    end

    def initialize(entries, others, worker)
      @entries = entries
      @worker = worker
      @taken = others.flat_map { |metric| MetricsPage.names(metric.name, metric.type) }.to_set
      @administrators = entries.keys.reject(&:owner).flat_map { |one| names(one) }.to_set
      @exported = entries.keys.to_h { |one| [one, exported_name(one)] }
      @takers = @exported.flat_map { |one, name| MetricsPage.names(name, one.type) }.tally
    end

    def to_s
      page = MetricsPage.new
      rows = @entries.flat_map { |definition, entry| rows_of(definition, entry, page) }
      tell_apart(rows)
      write(rows)
      page.to_s
    end

    private

    def names(definition) = MetricsPage.names(definition.name, definition.type)

    def rows_of(definition, entry, page)
      help = Printable.escape(entry.help, keep: "\n").gsub(/[\n\\]/, ESCAPES)
      family = page.family(@exported[definition], definition.type, help)
      shared = MetricsPage.names(family.name, family.type).any? { |name| @takers[name] > 1 }
      entry.metric.values.map { |labels, value| Row.new(definition, family, shared, plain(labels), value) }
    end

    def exported_name(definition)
      in_the_way = names(definition).any? do |name|
        @taken.include?(name) || FOREIGN.match?(name) || (definition.owner && @administrators.include?(name))
      end
      in_the_way ? "#{ASIDE}#{definition.name}" : definition.name
    end

    # A metric's own `worker_id` label takes the place of the one that keeps the workers' series apart.
    def plain(given)
      labels = given.to_h { |key, value| [key.name.chomp, Printable.escape(value)] }
      labels[WORKER] = @worker if @worker && (labels['worker_id'] != @worker || labels.key?(WORKER))
      labels
    end

    # An owner label of the tenant's own making is overwritten first, so it cannot pass for another's.
    def tell_apart(rows)
      rows.each { |row| mark(row) if row.name != row.definition.name || row.labels.key?(OWNER) }
      by_series(rows.select(&:shared)).each_value do |equal|
        equal.each { |row| mark(row) } if equal.uniq { |row| row.definition.owner }.size > 1
      end
    end

    # A histogram's buckets go together, so `le` is left out.
    def by_series(rows)
      rows.each_with_object({}) do |row, all|
        labels = identity(row.labels.except('le'))
        MetricsPage.names(row.name, row.definition.type).each { |name| (all[[name, labels]] ||= []) << row }
      end
    end

    def mark(row) = row.labels[OWNER] = row.definition.owner.to_s

    # Prometheus takes an empty label for an absent one.
    def identity(labels) = labels.reject { |_, value| value.empty? }.sort

    # What is still one series has one owner, and is added up.
    def write(rows)
      lines = {}
      rows.each do |row|
        samples(row).each do |name, labels, value|
          text = series(name, labels)
          (lines[row.shared ? series(name, identity(labels)) : text] ||= [row.family, text]) << value
        end
      end
      lines.each_value do |family, text, *values|
        family.lines << "#{text} #{family.type == 'gauge' ? values.last : values.reduce(:+)}"
      end
    end

    # A sum is missing after a first value that was no number.
    def samples(row)
      name = row.name
      row => { labels:, value: }
      return [[name, labels, value]] unless value.is_a?(Hash)

      buckets = value.except('sum', 'count')
      [*buckets.map { |bound, count| ["#{name}_bucket", labels.merge('le' => bound), count] },
       ["#{name}_sum", labels, value['sum'] || 0.0],
       ["#{name}_count", labels, value['count'] || value['+Inf']]]
    end

    def series(name, labels)
      pairs = labels.map { |key, text| %(#{key}="#{text.gsub(/[\\"]/, ESCAPES)}") }
      "#{name}#{"{#{pairs.join(',')}}" unless pairs.empty?}"
    end
  end
end
