# frozen_string_literal: true

require_relative 'disk/budget'
require_relative 'pieces/piece'
require_relative 'routing/route'

module Bulkhead
  # One Flow as a shard has it. `shared` says that it takes the records of more than one tenant.
  Pipeline = Data.define(
    :packed, :role, :label, :shared, :fallback, :namespace, :uid, :budget, :route, :filters, :slots
  ) do
    def self.read(packed, pieces)
      fields = packed.fields
      stage = ->(given) { read_stage(given, packed, pieces) }
      namespace, uid, budget = fields.fetch('owner').fetch_values('namespace', 'uid', 'budget')
      new(
        packed:, role: fields.fetch('role'), label: fields['label'], namespace:, uid:,
        budget: Budget.read(budget), shared: shared?(fields), fallback: fields.fetch('fallback', true),
        route: Route.new(fields.fetch('route')), filters: stage.call(fields.fetch('filters')),
        slots: fields.fetch('outputs').to_h { |slot| [slot.fetch('id'), stage.call(slot.fetch('stage'))] }
      )
    end

    # What the intake's Directory takes. The budget of namespaces with no override is under nil.
    def self.listing(packed)
      fields = packed.heading
      namespace, uid, budget = fields.fetch('owner').fetch_values('namespace', 'uid', 'budget')
      sources = fields.dig('owner', 'sources')
      budgets = sources && [[nil, sources['budget']], *sources['overrides']]
      others = budgets&.map { |name, own| [name, Budget.read(own)&.to_h&.values] }
      [packed.content_hash, namespace, uid, Budget.read(budget)&.to_h&.values, shared?(fields), others]
    end

    def self.shared?(fields) = fields.dig('source', 'kind') != 'Flow'

    def self.read_stage(given, packed, pieces)
      given && Stage.new(pieces.get(given.fetch('piece'), packed.files), given.fetch('labels'))
    end

    def content_hash = packed.content_hash
    def administrators? = budget.nil?
    def pieces = [filters, *slots.values].compact.map(&:piece)
    def proven? = pieces.all? { |piece| piece.proven || piece.blank? }
  end
end
