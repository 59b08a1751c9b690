# frozen_string_literal: true

require_relative '../disk/budget'

module Bulkhead
  # What the intake knows of the pipelines: whose they are, and each namespace's uid and budget.
  # The first cell tells it, so the intake never reads a shard.
  class Directory
    # `budget` is nil for the administrators. `sources` has the budgets of namespaces with no pipeline.
    Entry = Data.define(:id, :content_hash, :namespace, :uid, :budget, :shared, :sources)
    NONE = {}.freeze

    def initialize
      @entries = {}
      @by_namespace = {}
      @shared = {}
    end

    def [](id) = @entries[id]
    def ids = @entries.keys

    # `fields` is nil for a pipeline that is gone.
    def set(id, fields)
      remove(@entries.delete(id)) if @entries.key?(id)
      return unless fields

      content_hash, namespace, uid, budget, shared, sources = fields
      entry = Entry.new(id, content_hash, -namespace, -uid, budget && Budget.new(*budget), shared,
                        read(sources))
      (@by_namespace[entry.namespace] ||= {})[id] = @entries[id] = entry
      @shared[id] = entry if entry.sources
    end

    def known?(namespace) = @by_namespace.key?(namespace)
    def uid(namespace) = newest(namespace)&.uid || ''
    def flow_ids(namespace) = @by_namespace.fetch(namespace, NONE).reject { |_, entry| entry.shared }.keys

    def budget(namespace)
      own = newest(namespace) and return own.budget
      sources = @shared.values.last&.sources or return
      sources.fetch(namespace) { sources[nil] }
    end

    private

    def newest(namespace) = @by_namespace[namespace]&.then { |own| own.values.last }
    def read(sources) = sources&.to_h { |namespace, budget| [namespace, budget && Budget.new(*budget)] }

    def remove(entry)
      @shared.delete(entry.id)
      own = @by_namespace[entry.namespace]
      own.delete(entry.id)
      @by_namespace.delete(entry.namespace) if own.empty?
    end
  end
end
