# frozen_string_literal: true

module Bulkhead
  # What the host needs to know of the ids that the operator gives to pipelines and slots.
  module Ids
    GLOBAL_FILTERS = 'globalFilter'
    ERRORS = 'main-fluentd-error'
    # The end of a slot's id. A plugin may add a suffix to the Output's name.
    OUTPUT = /:(?<kind>(?:cluster)?output):(?<namespace>[^:]+):(?<name>[^:_]+)\w*\z/

    # The kind, namespace and name of a slot's Output, or nil for the Output for errors, which is not named.
    def self.output_of(slot_id)
      match = OUTPUT.match(slot_id) or return
      kind = match[:kind] == 'output' ? 'Output' : 'ClusterOutput'
      { kind:, namespace: match[:namespace], name: match[:name] }
    end
  end
end
