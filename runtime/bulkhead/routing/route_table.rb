# frozen_string_literal: true

require_relative '../records/batch'
require_relative 'route'

module Bulkhead
  # Sorts records into Flows, namespace first, so that the cost does not grow with the number of tenants.
  class RouteTable
    NONE = [].freeze

    # Takes what no route did.
    attr_accessor :default

    def initialize(lock = Monitor.new)
      @routes = {}.compare_by_identity
      @owners = {}.compare_by_identity
      @by_namespace = {}
      @anywhere = []
      @lock = lock
    end

    # A route of nil takes the target out. With an `owner`, it takes no records that were accepted for another
    # namespace of that name.
    def set(target, route, owner = nil)
      @lock.synchronize do
        unlist(target)
        next unless route

        @owners[target] = owner
        scope = (@routes[target] = route).scope
        scope ? scope.each { |namespace| (@by_namespace[namespace] ||= []) << target } : @anywhere << target
      end
    end

    # A batch for each target. All are packed before any filter can edit a record that they share.
    # Yields the number of records that nothing takes.
    def split(batch)
      columns = batch.columns
      runs = @lock.synchronize { runs_of(columns.last, batch.source) }
      unrouted = runs.sum { |targets, _, indexes| targets.empty? ? indexes.size : 0 }
      yield unrouted if unrouted.positive?
      shared = runs.any? { |targets, _, _| targets.size > 1 }
      by_target(runs).each_with_index.map do |(target, (provisional, indexes)), position|
        part = part_of(batch, columns, indexes, !shared || position.zero?)
        [target, part.tap { part.provisional = provisional }]
      end
    end

    private

    def unlist(target)
      @owners.delete(target)
      route = @routes.delete(target) or return
      return @anywhere.delete(target) unless (scope = route.scope)

      scope.each { |name| @by_namespace.delete(name) if (@by_namespace[name] -= [target]).empty? }
    end

    # Records in a row with equal metadata, as a container's are, go the same way. So do all of a namespace
    # whose routes ask for nothing else, which is far quicker to compare.
    def runs_of(records, source)
      previous = name_only = nil
      runs = []
      records.size.times do |index|
        metadata = Route.metadata(records[index])
        unless name_only ? name_only == metadata['namespace_name'] : metadata == previous
          namespace = (previous = metadata)['namespace_name'].to_s
          name_only = (metadata['namespace_name'] if namespace_only?(namespace))
          targets = targets_of(namespace, metadata, source)
          runs << [targets, targets.map { |target| @routes[target]&.provisional }, []]
        end
        runs.last.last << index
      end
      runs
    end

    def candidates(namespace) = @by_namespace.fetch(namespace, NONE) + @anywhere
    def namespace_only?(namespace) = candidates(namespace).all? { |target| @routes[target].namespace_only? }

    def targets_of(namespace, metadata, source)
      targets = candidates(namespace).select do |target|
        @routes[target].takes?(namespace, metadata) && !inherits?(@owners[target], source)
      end
      default && targets.all? { |target| @routes[target].provisional } ? targets << default : targets
    end

    def inherits?(owner, source) = owner && owner.namespace == source&.namespace && !owner.equal?(source)

    def by_target(runs)
      runs.each_with_object({}.compare_by_identity) do |(targets, provisionals, indexes), parts|
        targets.zip(provisionals) do |target, provisional|
          (parts[target] ||= [provisional, []]).last.concat(indexes)
        end
      end
    end

    def part_of(batch, columns, indexes, exclusive)
      return batch.copy(exclusive ? columns : nil) if indexes.size == batch.size

      own = columns.map { |column| indexes.map { |index| column[index] } }
      Batch.of(batch.tag, *own, exclusive:).from(batch.source)
    end
  end
end
