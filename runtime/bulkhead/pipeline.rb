# frozen_string_literal: true

require_relative 'disk/budget'
require_relative 'pieces/piece'
require_relative 'routing/route'

module Bulkhead
  # One Flow as a shard has it. `shared` says that it takes the records of more than one tenant.
  Pipeline = Data.define(
    :packed, :role, :label, :shared, :fallback, :namespace, :uid, :budget, :sources, :route, :filters, :slots
  ) do
    def self.read(packed, pieces)
      fields = packed.fields
      stage = ->(given) { read_stage(given, packed, pieces) }
      namespace, uid, budget = fields.fetch('owner').fetch_values('namespace', 'uid', 'budget')
      new(
        packed:, role: fields.fetch('role'), label: fields['label'], namespace:, uid:,
        budget: Budget.read(budget), sources: fields.dig('owner', 'sources'),
        shared: fields.dig('source', 'kind') != 'Flow', fallback: fields.fetch('fallback', true),
        route: Route.new(fields.fetch('route')), filters: stage.call(fields.fetch('filters')),
        slots: fields.fetch('outputs').to_h { |slot| [slot.fetch('id'), stage.call(slot.fetch('stage'))] }
      )
    end

    def self.read_stage(given, packed, pieces)
      given && Stage.new(pieces.get(given.fetch('piece'), packed.files), given.fetch('labels'))
    end

    def content_hash = packed.content_hash
    def administrators? = budget.nil?
    def pieces = [filters, *slots.values].compact.map(&:piece)
    def proven? = pieces.all? { |piece| piece.proven || piece.blank? }

    # What the intake's Directory takes. The budget of namespaces with no override is under nil.
    def listing
      budgets = sources && [[nil, sources['budget']], *sources['overrides']]
      others = budgets&.map { |name, fields| [name, Budget.read(fields)&.to_h&.values] }
      [content_hash, namespace, uid, budget&.to_h&.values, shared, others]
    end
  end
end
