# frozen_string_literal: true

module Bulkhead
  # Prometheus's text format, in which a name has one type. Metrics that disagree on it keep their samples and
  # go untyped, which changes no query.
  class MetricsPage
    ENDINGS = { 'histogram' => %w[_bucket _sum _count], 'summary' => %w[_sum _count] }.freeze
    Family = Struct.new(:name, :type, :help, :lines)

    # The names that a metric takes up.
    def self.names(name, type) = ['', *ENDINGS[type.to_s]].map { |ending| "#{name}#{ending}" }

    # One page of several processes', in which series that are equal are added up.
    def self.sum(texts) = new.tap { |page| texts.each { |text| page.read(text) } }.add_up.to_s

    def initialize
      @families = {}
    end

    # The first help text stays.
    def family(name, type, help = nil) = @families[[name, type]] ||= Family.new(name, type, help, [])

    # Adds a page that has each TYPE before its HELP, as this class and the client library write it.
    def read(text)
      current = nil
      text.b.each_line(chomp: true) do |line|
        if line.start_with?('# TYPE ') then current = family(*line.split.last(2))
        elsif line.start_with?('# HELP ') then current.help ||= line.split(/ /, 4).last
        else current.lines << line
        end
      end
    end

    # A time is no amount, so the first stays.
    def add_up
      @families.each_value do |family|
        family.lines = family.lines.group_by { |line| line[0, line.rindex(' ')] }.map do |series, lines|
          next lines.first if lines.one? || family.name.end_with?('_timekey')

          "#{series} #{lines.sum { |line| line[series.size..].to_f }}"
        end
      end
      self
    end

    def to_s
      takers = @families.keys.flat_map { |key| MetricsPage.names(*key) }.tally
      sound, disputed = @families.values.partition do |family|
        MetricsPage.names(family.name, family.type).all? { |name| takers[name] == 1 }
      end
      (sound + untyped(disputed)).flat_map do |family|
        ["# TYPE #{family.name} #{family.type}", "# HELP #{family.name} #{family.help}", *family.lines]
      end.push('').join("\n")
    end

    private

    def untyped(families)
      families.flat_map(&:lines).group_by { |line| line[/\A[^{ ]+/] }.map do |name, lines|
        Family.new(name, 'untyped', 'Flows export this name with different types.', lines)
      end
    end
  end
end
