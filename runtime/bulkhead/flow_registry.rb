# frozen_string_literal: true

require_relative 'lazy_flow'
require_relative 'routing/route_table'

module Bulkhead
  # All Flows of this cell, and which of them take records. Only the scheduler's thread changes it.
  class FlowRegistry
    def initialize(host)
      @host = host
      @lock = Monitor.new
      @routes = RouteTable.new(@lock)
      @present = {}
      @roles = {}
      # Also those that are gone and still have data. A namespace made again under its old name has a new uid.
      @known = {}
    end

    def [](id) = @present[id]&.use
    def built_flow(id) = @present[id]&.flow
    def include?(id) = @present.key?(id)
    def global = @roles['global']&.use
    def error_flow = @roles['errors']&.use
    def dormant = @known.values.reject(&:flow)
    # A dormant Flow has no data, and nothing running.
    def built = @known.values.filter_map(&:flow)
    def owner_of(folder) = @known[folder.info.values_at('uid', 'flow')]&.flow

    # A batch for each Flow that takes some of the records.
    def split(...) = @routes.split(...).map { |lazy_flow, batch| [lazy_flow.use, batch] }

    # Data on disk comes back as Flows that are gone, until their pipelines say otherwise.
    def restore(folders)
      folders.sort_by { |folder| folder.info.key?('source') ? 1 : 0 }.each do |folder|
        flow = find_or_add(*folder.info.values_at('flow', 'namespace', 'uid')).use
        flow.restore(folder)
      end
      built
    end

    # `pipelines` has a pipeline, or nil, for each id that changed. Returns the LazyFlows that this touched.
    # No record is routed between these changes.
    def apply(pipelines)
      @lock.synchronize do
        touched = pipelines.flat_map { |id, pipeline| replace(id, pipeline) }
        @routes.default = @roles['default']
        touched
      end
    end

    # nil for a Flow that has since been forgotten, or has become dormant.
    def lazy_flow_of(flow) = @known[[flow.uid, flow.id]].then { |known| known if known&.flow.equal?(flow) }

    def forget(lazy_flow) = @known.delete(lazy_flow.key)

    private

    def find_or_add(id, namespace, uid)
      @known[[uid, id]] ||= LazyFlow.new(@host, id, uid, @host.accounts.account(namespace, uid), @lock)
    end

    def replace(id, pipeline)
      lazy_flow = pipeline && find_or_add(id, pipeline.namespace, pipeline.uid)
      previous = @present[id]
      lazy_flow&.account&.budget = pipeline&.budget
      lazy_flow ? install(lazy_flow, pipeline) : @present.delete(id)
      remove(previous) if previous && !previous.equal?(lazy_flow)
      [lazy_flow, previous].compact
    end

    def install(lazy_flow, pipeline)
      @present[lazy_flow.id] = lazy_flow
      @roles[pipeline.role] = lazy_flow unless pipeline.role == 'flow'
      @routes.set(lazy_flow, (pipeline.route if pipeline.role == 'flow'),
                  (lazy_flow.account unless pipeline.shared))
      lazy_flow.assign(pipeline)
    end

    def remove(lazy_flow)
      @roles.delete_if { |_, other| other.equal?(lazy_flow) }
      @routes.set(lazy_flow, nil)
      lazy_flow.assign(nil)
    end
  end
end
