# frozen_string_literal: true

require_relative '../records/batch'
require_relative 'route'

module Bulkhead
  # Takes a slice of an inbox through the global filters and to the Flows whose routes fit.
  class Router
    def initialize(registry, intake, metrics)
      @registry = registry
      @intake = intake
      @metrics = metrics
    end

    def receive(batch, filtered)
      global = (@registry.global unless filtered)
      return global.emit(batch) if global

      filtered ? route(batch) : pass_on(batch)
    end

    # For records that the global filters have had. Those that are not their source's own go to the inbox of
    # the namespace that they name, whose budget and cell they belong to.
    def pass_on(batch)
      times, records = batch.columns
      own = batch.source&.namespace
      return route(batch.copy([times, records])) if records.all? { |record| Route.namespace(record) == own }

      records.each_index.group_by { |index| Route.namespace(records[index]) }.each do |namespace, indexes|
        part = Batch.of(batch.tag, *[times, records].map { |column| indexes.map { column[_1] } })
        namespace == own ? route(part.from(batch.source)) : @intake.store(namespace, part)
      end
    end

    private

    def route(batch)
      parts = @registry.split(batch) do |count|
        @metrics.unrouted(batch.source, count)
        batch.source.counts.add(:unrouted, count)
      end
      parts.each do |flow, part|
        flow.emit(part)
        @metrics.routed(flow, part.size)
      end
    end
  end
end
